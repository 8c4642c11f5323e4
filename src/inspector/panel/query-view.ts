import { messageOf } from '../../core/errors.js'
import type { ExplainedItem } from '../../eqs/api.js'
import { changeDetector, make, section, setText, show } from '../dom.js'
import { type Explanation, explainQuery, queriesOf, RANKED } from '../model/explanation.js'
import type { InspectorSession } from '../model/session.js'

/** Explaining runs the whole query, so a running game gets it only every so many ticks. */
const TICKS_BETWEEN = 15

/** While the queries overlay is on: the selected agent's best items, with each test's share of their scores. */
export class QueryView {
  private readonly choice = make('select', { 'aria-label': 'Query' })
  private readonly summary = make('p', { class: 'quiet' })
  private readonly table = make('table', { 'aria-label': 'Best items' })
  readonly element: HTMLElement = section('Query', this.choice, this.summary, this.table)
  private readonly haveQueriesChanged = changeDetector()
  private readonly session: InspectorSession
  private asked = ''

  constructor(session: InspectorSession) {
    this.session = session
  }

  update(): void {
    const { session } = this
    const { recorder, entity } = session
    const queries = session.isLive && session.overlays.has('queries') ? queriesOf(recorder, entity!) : []
    show(this.element, queries.length > 0)
    if (queries.length === 0) {
      session.explanation = undefined
      this.asked = ''
      return
    }
    if (this.haveQueriesChanged(queries.toSorted()))
      this.choice.replaceChildren(...queries.map((value) => make('option', { value }, value)))
    const { ticks } = recorder.runtime.clock
    const question = `${entity} ${this.choice.value} ${session.isPaused ? ticks : Math.floor(ticks / TICKS_BETWEEN)}`
    if (question !== this.asked) this.ask(this.choice.value, entity!)
    this.asked = question
  }

  private ask(query: string, entity: number): void {
    const { session } = this
    try {
      session.explanation = explainQuery(session.recorder, query, entity)
      setText(this.summary, summaryOf(session.explanation))
      this.table.replaceChildren(...rowsOf(session.explanation.kept.slice(0, RANKED)))
    } catch (error) {
      session.explanation = undefined
      setText(this.summary, messageOf(error))
      this.table.replaceChildren()
    }
  }
}

function summaryOf({ kept, dropped }: Explanation): string {
  const generated = kept.length + dropped.length
  const counts = new Map<string, number>()
  for (const { droppedBy, tests } of dropped) {
    const cause = typeof droppedBy === 'number' ? tests[droppedBy]!.type : `${droppedBy}`
    counts.set(cause, (counts.get(cause) ?? 0) + 1)
  }
  const causes = [...counts].map(([cause, count]) => `${cause} drops ${count}`)
  return generated === 0 ? 'No items now.' : [`${kept.length} of ${generated} items pass`, ...causes].join(' · ')
}

function rowsOf(items: readonly ExplainedItem[]): HTMLElement[] {
  if (items.length === 0) return []
  const row = (tag: 'th' | 'td', cells: string[]) => make('tr', {}, ...cells.map((cell) => make(tag, {}, cell)))
  const columns = [...items[0]!.tests.keys()].filter((i) => items.some(({ tests }) => tests[i]!.share !== 0))
  return [
    row('th', ['#', ...columns.map((i) => items[0]!.tests[i]!.type), 'score']),
    ...items.map(({ tests, score }, rank) =>
      row('td', [`${rank + 1}`, ...columns.map((i) => tests[i]!.share.toFixed(2)), score!.toFixed(2)]),
    ),
  ]
}
