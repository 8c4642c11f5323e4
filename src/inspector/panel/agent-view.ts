import { cssColor, make, section, setText, show } from '../dom.js'
import { activityOf, reasonsFor } from '../model/format.js'
import type { InspectorSession } from '../model/session.js'
import type { FrameState } from '../model/track-buffer.js'
import { BlackboardView } from './blackboard-view.js'
import { QueryView } from './query-view.js'

/** What one agent is doing and why, its last abort, and its keys. */
export class AgentView {
  readonly element: HTMLElement
  private readonly activity = make('p', { class: 'activity' })
  private readonly reasons = make('p', { class: 'quiet reasons' })
  private readonly abort = make('p', { class: 'abort' })
  private readonly blackboard: BlackboardView
  private readonly query: QueryView
  private readonly session: InspectorSession

  constructor(session: InspectorSession) {
    this.session = session
    this.blackboard = new BlackboardView(session)
    this.query = new QueryView(session)
    this.element = make(
      'div',
      {},
      section('Doing', this.activity, this.reasons),
      section('Last abort', this.abort),
      this.query.element,
      this.blackboard.element,
    )
  }

  update(frameState: FrameState | undefined): void {
    show(this.element, frameState !== undefined)
    this.query.update()
    if (!frameState) return
    const { tree, active, results, lastAbort } = frameState
    const isKnown = results[0] !== '-'
    const activity = isKnown ? activityOf(tree.nodes, active) : 'Nothing'
    const reasons = reasonsFor(tree, active, results)
    setText(this.activity, isKnown ? activity : 'Not seen yet')
    this.activity.style.setProperty('--color', cssColor(this.session.colors.of(activity)))
    setText(this.reasons, isKnown ? reasons.join(' · ') : 'Its path shows from its next turn.')
    setText(this.abort, lastAbort ?? 'None while watched.')
    this.abort.classList.toggle('quiet', lastAbort === null)
    this.blackboard.update(frameState)
  }
}
