import { formatCount } from '../../scaffold/view-format.js'
import { byId, setText } from '../dom.js'
import { engineOf } from '../engine/engines.js'
import { showHint } from '../field/hint.js'
import type { Run } from '../run/run.js'
import { listStates } from './state-list.js'

const BACKEND_NOTES = {
  compiled: 'Each tree runs as generated JavaScript',
  interpreted: 'Trees are interpreted, and no code is generated',
  simd: 'Each tree runs as WebAssembly, four agents at a time',
}

/** Counting states reads every agent, so while playing it is spaced out to about this many agents per frame. */
const COUNTED_PER_FRAME = 50_000

/** The page's text and statistics for one run. */
export class StatusPanel {
  private readonly run: Run
  private readonly refreshStates: () => void
  private shownAt = -1
  private countedAt = -Infinity
  private hashedAt = -1
  private revision = 0

  constructor(run: Run) {
    this.run = run
    this.refreshStates = listStates(run)
    const { view, scene, setup, simulation } = run
    const backend = engineOf(simulation)
    document.title = `Picket · ${scene.name}`
    setText(byId('about'), view.aboutVariant?.[setup.variant ?? ''] ?? view.about)
    byId('health').hidden = !view.health
    byId('pause').title = view.avatar?.commands.some(({ code }) => code === 'Space') ? 'P' : 'Space or P'
    byId('auto-row').title =
      view.avatar || view.tools ? 'Plays until you do' : 'Plays whenever your pointer is off the field'
    // A tool shows its own.
    if (!view.tools) showHint(view.hint)
    setText(byId('backend'), `${backend} back end`)
    byId('backend').title = BACKEND_NOTES[backend]
  }

  update(paused: boolean): void {
    const { ticks, revision, view, simulation } = this.run
    // An edit changes the state without a tick.
    if (revision !== this.revision) this.shownAt = this.hashedAt = this.countedAt = -Infinity
    this.revision = revision
    const sinceCount = Math.abs(ticks - this.countedAt)
    if (sinceCount >= (paused ? 1 : Math.min(10, simulation.agents.length / COUNTED_PER_FRAME))) {
      this.countedAt = ticks
      this.refreshStates()
    }
    if (ticks !== this.shownAt) {
      this.shownAt = ticks
      setText(byId('readout'), view.readout(simulation))
      byId<HTMLMeterElement>('health').value = view.health?.(simulation) ?? 0
      setText(byId('banner'), view.banner?.(simulation) ?? '')
      setText(byId('sheet'), view.sheet?.(simulation) ?? '')
      setText(byId('ticks'), formatCount(ticks))
      setText(byId('time'), simulation.behavior.time.toFixed(2))
    }
    // A hash reads the whole state, which is too slow for every frame.
    if (paused && !this.run.isHuge) this.showHash()
    byId('hash-edited').hidden = revision === 0
    byId('hash-row').hidden = !paused
    byId('hash').hidden = ticks !== this.hashedAt
    byId('hash-now').hidden = ticks === this.hashedAt
  }

  showHash(): void {
    const { ticks } = this.run
    if (ticks === this.hashedAt) return
    this.hashedAt = ticks
    setText(byId('hash'), this.run.hash())
  }
}
