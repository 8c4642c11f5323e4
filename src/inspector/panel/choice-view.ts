import { formatScore, optionNameOf, stateNameOf } from '../../runtime/trace/labels.js'
import { changeDetector, make, section, setChildren, setText, shareBar, show } from '../dom.js'
import type { NodeInfo, NodeScore } from '../model/timeline.js'
import type { FrameState } from '../model/track-buffer.js'

/** Why the agent is in its states: the last transition, and the scores behind each choice by utility. */
export class ChoiceView {
  private readonly transition = make('p')
  private readonly scores = make('div', { class: 'times scores' })
  readonly element: HTMLElement = section('Last choice', this.transition, this.scores)
  private readonly haveScoresChanged = changeDetector()

  update({ tree, active, lastTransition, scores = [] }: FrameState): void {
    const isInState = active.some((id) => tree.nodes[id]!.kind === 'state')
    show(this.element, isInState || lastTransition !== undefined || scores.length > 0)
    show(this.transition, isInState || lastTransition !== undefined)
    setText(this.transition, lastTransition ?? 'None while watched.')
    this.transition.classList.toggle('quiet', lastTransition === undefined)
    show(this.scores, scores.length > 0)
    if (!this.haveScoresChanged([tree, ...scores.flatMap(({ node, score, isChosen }) => [node, score, isChosen])]))
      return
    const chosen = scores.filter(({ isChosen }) => isChosen)
    setChildren(
      this.scores,
      chosen.flatMap(({ node }) => tableOf(tree.nodes, scores, node)),
    )
  }
}

/** The options of one choice, best first, each above its considerations. */
function tableOf(nodes: readonly NodeInfo[], scores: readonly NodeScore[], chosen: number): HTMLElement[] {
  const chooser = nodes[chosen]?.parent ?? -1
  const below = (id: number, isConsideration: boolean): NodeScore[] =>
    scores.filter(
      ({ node }) => nodes[node]!.parent === id && (nodes[node]!.kind === 'consideration') === isConsideration,
    )
  const describe = ({ node, score }: NodeScore): string => {
    const parts = below(node, true).map(describe)
    return `${considerationOf(nodes, node)} ${textOf(score)}${parts.length > 0 ? ` (${parts.join(', ')})` : ''}`
  }
  const options = below(chooser, false).sort((a, b) => Number(b.score) - Number(a.score))
  const top = Math.max(1, ...options.map(({ score }) => Number(score)).filter(Number.isFinite))
  const rows = options.flatMap(({ node, score, isChosen }) => {
    const bar = shareBar(Math.min(1, Math.max(0, Number(score) / top || 0)))
    const reasons = below(node, true).map(describe).join(' · ')
    const tag = isChosen ? 'b' : 'span'
    const row = [make(tag, {}, optionNameOf(nodes, node)), bar, make(tag, {}, textOf(score))]
    return reasons ? [...row, make('p', { class: 'quiet' }, reasons)] : row
  })
  return [make('p', {}, `${stateNameOf(nodes[chooser]?.label ?? '')} chose ${optionNameOf(nodes, chosen)}:`), ...rows]
}

/** What a consideration weighs: `hunger` for `consider($hunger)`, or else its child. */
function considerationOf(nodes: readonly NodeInfo[], id: number): string {
  const { label } = nodes[id]!
  return label === 'consider' ? (nodes[id + 1]?.label ?? label) : label.replace(/^consider\(\$?(.*)\)$/s, '$1')
}

function textOf(score: NodeScore['score']): string {
  return typeof score === 'number' ? formatScore(score) : score
}
