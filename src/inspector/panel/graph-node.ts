import { make, makeSvg, setAttribute, setText, show } from '../dom.js'
import { formatCount } from '../model/format.js'
import type { NodeBox } from '../model/graph-layout.js'
import type { NodeInfo } from '../model/timeline.js'
import type { DraftState, NodeState } from './node-state.js'

export const RESULTS: Readonly<Record<string, string>> = { s: 'succeeded', f: 'failed', r: 'running', a: 'aborted' }

interface TreePosition {
  readonly siblings: readonly number[]
  /** Undefined for a leaf. */
  readonly isFolded: boolean | undefined
}

/** One box of the graph, which is also an item of the ARIA tree, and the edge that leads to it. */
export class GraphNode {
  box: NodeBox
  readonly element: HTMLElement
  readonly edge: SVGElement = makeSvg('path')
  private readonly label: string
  private readonly kind: NodeInfo['kind']
  private readonly fold = make('span', { class: 'fold' })
  private readonly badge = make('span', { class: 'badge' })
  private shown = ''

  constructor(box: NodeBox, { label, kind }: NodeInfo) {
    this.box = box
    this.label = label
    this.kind = kind
    this.element = make(
      'div',
      { class: `node ${kind}`, role: 'treeitem', tabindex: '-1', title: label },
      make('span', { class: 'stop', title: 'Break on this node' }),
      make('span', { class: 'mark' }),
      make('span', { class: 'label' }, label),
      this.badge,
      this.fold,
    )
  }

  isFor({ label, kind }: NodeInfo): boolean {
    return label === this.label && kind === this.kind
  }

  place(box: NodeBox, { siblings, isFolded }: TreePosition): void {
    const { element, fold } = this
    this.box = box
    setAttribute(element, 'data-id', String(box.id))
    setAttribute(element, 'aria-level', String(box.depth + 1))
    setAttribute(element, 'aria-setsize', String(siblings.length))
    setAttribute(element, 'aria-posinset', String(siblings.indexOf(box.id) + 1))
    setAttribute(element, 'aria-expanded', isFolded === undefined ? null : !isFolded)
    setAttribute(fold, 'title', isFolded ? 'Unfold. With Shift, the whole branch' : 'Fold')
    show(fold, isFolded !== undefined)
    Object.assign(element.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px` })
  }

  update({ result, isActive, isBreakpoint, isHit, hasValues, secondsLeft, crowd, draft }: NodeState): void {
    const timer = secondsLeft === undefined ? '' : `${secondsLeft.toFixed(1)} s`
    const count = crowd?.isReached ? `${formatCount(crowd.agents)} inside` : 'never reached'
    const facts = crowd ? [count] : [RESULTS[result], isActive && 'active', timer && `${timer} left`]
    const fault = draft?.fault ?? (draft?.hidesFault ? 'has a fault inside' : undefined)
    const status = [fault, ...facts, isBreakpoint && 'breakpoint', isHit && 'stopped here'].filter(Boolean)
    const shown = [status, crowd?.share, hasValues, draft?.isUnused, draft?.tag].join()
    if (shown === this.shown) return
    this.shown = shown

    const { element, edge } = this
    const wasLit = edge.hasAttribute('class')
    const isLit = crowd ? crowd.agents > 0 : isActive
    // A node that is being edited keeps its name, which a screen reader would otherwise read out on every change.
    setAttribute(element, 'aria-label', [this.label, ...(draft ? [] : status)].join(', '))
    if (draft) this.showDraft(draft, fault, status.join(', '))
    setAttribute(element, 'aria-current', isActive && !crowd ? true : null)
    setAttribute(element, 'data-result', crowd ? null : (RESULTS[result] ?? null))
    setAttribute(element, 'data-crowd', crowd ? (crowd.isReached ? 'reached' : 'never') : null)
    element.classList.toggle('breakpoint', isBreakpoint)
    element.classList.toggle('hit', isHit)
    element.classList.toggle('has-values', hasValues)
    // The square root, so that a few agents in a large crowd still show.
    element.style.setProperty('--heat', String(Math.sqrt(crowd?.share ?? 0)))
    setText(this.badge, crowd ? (crowd.agents > 0 ? formatCount(crowd.agents) : '') : (draft?.tag ?? timer))
    setAttribute(edge, 'class', isLit ? (crowd ? 'warm' : 'lit') : null)
    // SVG paints in document order, and edges from one parent share a trunk.
    if (isLit) edge.parentNode?.append(edge)
    else if (wasLit) edge.parentNode?.prepend(edge)
  }

  private showDraft({ isUnused }: DraftState, fault: string | undefined, description: string): void {
    const { element } = this
    setAttribute(element, 'aria-description', description || null)
    setAttribute(element, 'aria-invalid', fault !== undefined)
    setAttribute(element, 'title', fault ? `${this.label}: ${fault}` : this.label)
    element.classList.toggle('unused', isUnused)
    element.querySelector('.fault')?.remove()
    if (fault) element.append(make('span', { class: 'fault' }, fault))
  }
}
