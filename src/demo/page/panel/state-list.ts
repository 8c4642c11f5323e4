import { Color } from 'pixi.js'
import { countStates } from '../../scaffold/scene.js'
import { statesOf } from '../../scaffold/view.js'
import { formatCount } from '../../scaffold/view-format.js'
import { byId, make, setText } from '../dom.js'
import { icon } from '../icon.js'
import type { Run } from '../run/run.js'

const MAX_STATES_WITH_BARS = 4

/** Builds the legend for a run. Returns the function that refreshes its counts. */
export function listStates(run: Run): () => void {
  const { scene, view, simulation } = run
  const rows = statesOf(view).map((name, state) => {
    const look = view.looks[state]!
    const [share, count] = [make('span', {}), make('b', { class: 'count' })]
    const bar = make('span', { class: 'bar' }, share)
    const item = make('li', { 'data-state': name }, icon(look), make('span', {}, name), bar, count)
    item.hidden = state >= scene.states.length
    share.style.background = new Color(look.color).toHex()
    return { item, share, count }
  })
  byId('states').classList.toggle('many', rows.length > MAX_STATES_WITH_BARS)
  byId('states').replaceChildren(...rows.map(({ item }) => item))

  const counts = rows.map(() => 0)
  return () => {
    countStates(simulation, counts.fill(0))
    for (const [state, { item, share, count }] of rows.entries()) {
      const agents = counts[state]!
      // A state that only an edited tree reaches stays listed for as long as the edit does.
      if (agents > 0 || !run.isEdited) item.hidden = agents === 0 && state >= scene.states.length
      setText(count, formatCount(agents))
      // At least 2px wide, so that a few agents among thousands still show.
      share.style.width = agents > 0 ? `max(2px, ${(agents / simulation.agents.length) * 100}%)` : '0'
    }
  }
}
