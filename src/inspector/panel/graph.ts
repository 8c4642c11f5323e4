import { holdsFocus, make } from '../dom.js'
import { Folds } from '../model/folds.js'
import { childrenOf, commonShift, NODE_HEIGHT, type NodeBox, rootsOf } from '../model/graph-layout.js'
import { matchNodes } from '../model/match-nodes.js'
import type { TreeInfo } from '../model/timeline.js'
import { type ControlledGraph, GraphControls } from './graph-controls.js'
import { GraphSheet } from './graph-sheet.js'
import type { NodeState } from './node-state.js'
import { Viewport } from './viewport.js'

const areaOf = (box: NodeBox) => ({ ...box, height: NODE_HEIGHT })

/** A tree as a graph that pans, zooms and folds, and as an ARIA tree. The editor edits on one too. */
export class Graph implements ControlledGraph {
  readonly element: HTMLElement
  readonly viewport: Viewport = new Viewport()
  readonly sheet: GraphSheet = new GraphSheet()
  readonly isEditable: boolean
  folds: Folds = new Folds([[]])
  selected = 0
  private readonly controls: GraphControls
  private readonly onBreak: (tree: TreeInfo, node: number) => void
  private readonly onChoose: ((node: number) => void) | undefined
  private readonly foldsOf = new WeakMap<TreeInfo, Folds>()
  private tree: TreeInfo | undefined
  /** The viewport's size and the active node when the view was last adjusted. */
  private lastView: { size?: string; node?: number } = {}

  /** `onChoose` makes it the editor's. Its selected node is then never folded away, and choosing one holds it still. */
  constructor(onBreak: (tree: TreeInfo, node: number) => void, onChoose?: (node: number) => void) {
    this.onBreak = onBreak
    this.onChoose = onChoose
    this.isEditable = onChoose !== undefined
    this.controls = new GraphControls(this)
    this.viewport.content.append(this.sheet.edges, this.sheet.items)
    this.element = make('div', { class: 'graph' }, this.viewport.element, this.controls.element)
  }

  update(tree: TreeInfo, active: readonly number[], stateOf: (node: number) => NodeState): void {
    this.setTree(tree)
    // Each edit restarts the agent, and the folds must not spring open in the moment when it has no path.
    if (!(this.isEditable && active.length === 0) && this.folds.follow(active)) {
      this.build()
      this.lastView = {}
    }
    this.keepInView(active)
    for (const [id, node] of this.sheet.nodes) node.update(stateOf(id))
    this.controls.update()
  }

  /** Another version of the tree on show keeps the folds, the selection and the view. */
  setTree(tree: TreeInfo): void {
    const { tree: previous, viewport, sheet } = this
    if (tree === previous) return
    const children = childrenOf(tree.nodes)
    this.tree = tree
    if (previous?.name === tree.name) {
      const origins = matchNodes(previous.nodes, tree.nodes)
      const inView = sheet.layout.boxes.filter((box) => viewport.shows(areaOf(box)))
      this.folds = this.folds.carriedTo(children, rootsOf(tree.nodes), origins)
      this.selected = Math.max(0, origins.indexOf(this.selected))
      this.build((id) => origins[id]!)
      viewport.shift(commonShift(inView, sheet.layout.boxes, origins))
    } else {
      this.folds = this.foldsOf.get(tree) ?? new Folds(children, rootsOf(tree.nodes))
      this.selected = 0
      this.build()
      this.setFollowing(true)
    }
    this.foldsOf.set(tree, this.folds)
  }

  /** Takes over what another graph shows, and how. */
  continueFrom(other: Graph): void {
    const { tree, folds, selected, lastView } = other
    Object.assign(this, { tree, folds, selected, lastView })
    this.viewport.continueFrom(other.viewport)
    if (tree) this.build()
  }

  /** The selected node, if `tree` is the one on show. */
  selectedIn(tree: TreeInfo): number | undefined {
    return tree === this.tree ? this.selected : undefined
  }

  /** Nearest first. */
  ancestorsOf(id: number): number[] {
    const { nodes } = this.tree!
    const ancestors: number[] = []
    for (let at = nodes[id]!.parent; at >= 0; at = nodes[at]!.parent) ancestors.push(at)
    return ancestors
  }

  select(id: number): void {
    const hadFocus = holdsFocus(this.sheet.items)
    this.selected = id
    if (this.sheet.nodes.has(id)) this.sheet.markSelected(id)
    else this.buildAround(this.ancestorsOf(id).find((above) => this.sheet.nodes.has(above))!)
    if (hadFocus) this.focus()
  }

  /** Selects a node at the user's wish. */
  choose(id: number): void {
    this.select(id)
    this.focus()
    if (this.isEditable) this.holdStill()
    this.onChoose?.(id)
  }

  focus(): void {
    this.sheet.nodes.get(this.selected)?.element.focus({ preventScroll: true })
  }

  /** Stops folding and panning after the agent, which would move nodes from under the pointer. */
  holdStill(): void {
    this.folds.isAutomatic = false
    this.viewport.isManual = true
  }

  reveal(id: number): void {
    this.viewport.reveal(areaOf(this.sheet.nodes.get(id)!.box), this.sheet.layout.height)
  }

  fit(): void {
    this.viewport.fit(this.sheet.layout.width, this.sheet.layout.height, false)
    this.lastView.size = this.viewport.size
  }

  toggleBreak(): void {
    if (this.tree) this.onBreak(this.tree, this.selected)
  }

  toggleFold(id: number): void {
    this.folds.toggle(id)
    this.buildAround(id)
  }

  unfoldBranch(id: number): void {
    this.folds.unfoldBranch(id)
    this.buildAround(id)
  }

  setFolding(isOn: boolean): void {
    this.folds.setAutomatic(isOn)
    this.build()
    this.setFollowing(true)
  }

  setFollowing(isOn: boolean): void {
    this.viewport.isManual = !isOn
    this.lastView = {}
  }

  private build(formerId = (id: number) => id): void {
    const { sheet, folds } = this
    const hadFocus = holdsFocus(sheet.items)
    const ancestors = this.ancestorsOf(this.selected)
    if (this.isEditable) for (const id of ancestors) folds.nodes.delete(id)
    sheet.draw(this.tree!, folds.children, folds.nodes, formerId)
    this.selected = [this.selected, ...ancestors].find((id) => sheet.nodes.has(id))!
    sheet.markSelected(this.selected)
    if (hadFocus) this.focus()
  }

  /** Builds, and pans so that one node stays put on the screen. */
  private buildAround(id: number): void {
    const before = this.sheet.nodes.get(id)!.box.y
    this.build()
    this.viewport.shift(before - this.sheet.nodes.get(id)!.box.y)
  }

  private keepInView(active: readonly number[]): void {
    const { viewport, lastView } = this
    const { layout, nodes } = this.sheet
    const { size } = viewport
    if (viewport.element.clientWidth === 0) return
    const isResized = size !== lastView.size
    const node = active.findLast((id) => nodes.has(id)) ?? 0
    if (viewport.isManual) {
      if (isResized) viewport.keepAfterResize(areaOf(nodes.get(this.selected)!.box), layout.height)
    } else {
      if (isResized) viewport.fit(layout.width, layout.height, true)
      if (isResized || node !== lastView.node) this.reveal(node)
    }
    this.lastView = { size, node }
  }
}
