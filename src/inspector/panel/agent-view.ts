import { changeDetector, cssColor, make, section, setChildren, setText, show } from '../dom.js'
import { activityOf, type Gap, gapIn, reasonsFor } from '../model/format.js'
import type { InspectorSession } from '../model/session.js'
import type { TreeInfo } from '../model/timeline.js'
import type { FrameState } from '../model/track-buffer.js'
import { BlackboardView } from './blackboard-view.js'
import { ChoiceView } from './choice-view.js'
import { RESULTS } from './graph-node.js'
import { QueryView } from './query-view.js'

/** What one agent is doing and why, the values in the selected node's expressions, its last abort, and its keys. */
export class AgentView {
  readonly element: HTMLElement
  private readonly activity = make('p', { class: 'activity' })
  private readonly reasons = make('p', { class: 'quiet reasons' })
  private readonly abort = make('p', { class: 'abort' })
  private readonly selectedNode = make('p')
  private readonly selectedValues = make('code', { class: 'values' })
  private readonly values = section('Values', this.selectedNode, this.selectedValues)
  private readonly choice = new ChoiceView()
  private readonly haveReasonsChanged = changeDetector()
  private readonly selectedIn: (tree: TreeInfo) => number | undefined
  private readonly blackboard: BlackboardView
  private readonly query: QueryView
  private readonly session: InspectorSession

  constructor(session: InspectorSession, selectedIn: (tree: TreeInfo) => number | undefined) {
    this.selectedIn = selectedIn
    this.session = session
    this.blackboard = new BlackboardView(session)
    this.query = new QueryView(session)
    this.element = make(
      'div',
      {},
      this.values,
      section('Doing', this.activity, this.reasons),
      section('Last abort', this.abort),
      this.choice.element,
      this.query.element,
      this.blackboard.element,
    )
  }

  update(frameState: FrameState | undefined): void {
    show(this.element, frameState !== undefined)
    this.query.update()
    if (!frameState) return
    const { tree, active, lastAbort } = frameState
    const gap = gapIn(frameState)
    const activity = activityOf(tree.nodes, active)
    setText(this.activity, gap?.activity ?? activity)
    this.activity.style.setProperty('--color', cssColor(this.session.colors.of(activity)))
    this.showReasons(frameState, gap)
    this.choice.update(frameState)
    this.showSelected(frameState)
    setText(this.abort, lastAbort ?? 'None while watched.')
    this.abort.classList.toggle('quiet', lastAbort === null)
    this.blackboard.update(frameState)
  }

  private showReasons(frameState: FrameState, gap: Gap | undefined): void {
    const { tree, active, results } = frameState
    const reasons = reasonsFor(tree, active, results)
    const texts = [...reasons.map(({ text }) => text), ...(gap ? [gap.reason] : [])]
    const values = reasons.map(({ node }) => valuesOf(frameState, node))
    if (!this.haveReasonsChanged([...texts, ...values])) return
    const parts = texts.flatMap((text, i) => [
      i > 0 && !values[i - 1] && ' · ',
      text,
      values[i] && make('code', { class: 'values' }, values[i]),
    ])
    setChildren(this.reasons, parts)
  }

  private showSelected(frameState: FrameState): void {
    const { tree, results } = frameState
    const node = this.selectedIn(tree) ?? -1
    const values = valuesOf(frameState, node)
    show(this.values, values !== undefined)
    if (values === undefined) return
    setText(this.selectedNode, [tree.nodes[node]!.label, RESULTS[results[node]!]].filter(Boolean).join(' · '))
    setText(this.selectedValues, values)
  }
}

function valuesOf({ expressions }: FrameState, node: number): string | undefined {
  return expressions?.find((one) => one.node === node)?.text
}
