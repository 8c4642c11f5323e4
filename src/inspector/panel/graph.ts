import { button, iconButton, make, makeSvg, runKeyAction, setAttribute, setSelected } from '../dom.js'
import { Folds } from '../model/folds.js'
import { childrenOf, edgeBetween, type GraphLayout, layOut, NODE_HEIGHT } from '../model/graph-layout.js'
import type { TreeInfo } from '../model/timeline.js'
import { GraphNode, type NodeState } from './graph-node.js'
import { Viewport } from './viewport.js'

const ZOOM_STEP = 1.25
/** The width of a node's box, less its label. */
const BOX_PADDING = 42
const MAX_LABEL_WIDTH = 250

/** A tree as a graph that pans, zooms and folds, and as an ARIA tree. */
export class Graph {
  readonly element: HTMLElement
  private readonly viewport = new Viewport()
  private readonly edges = makeSvg('svg', { 'aria-hidden': 'true' })
  private readonly items = make('div', { role: 'tree' })
  private readonly follow = button('Follow', () => this.setFollowing(this.viewport.isManual), {
    title: 'Keep the active node in view',
  })
  private readonly fold = button('Fold', () => this.setFolding(!this.folds.isAutomatic), {
    title: 'Fold all but the active path',
  })
  private readonly measurer = make('canvas').getContext('2d')!
  private readonly onBreak: (tree: TreeInfo, node: number) => void
  private readonly foldsOf = new WeakMap<TreeInfo, Folds>()
  private tree: TreeInfo | undefined
  private children: number[][] = []
  private layout: GraphLayout = { boxes: [], width: 0, height: 0 }
  private nodes = new Map<number, GraphNode>()
  private focused = 0
  /** The viewport's size and the active node when the view was last adjusted. */
  private lastView: { size?: string; node?: number } = {}

  constructor(onBreak: (tree: TreeInfo, node: number) => void) {
    const { viewport } = this
    this.onBreak = onBreak
    viewport.content.append(this.edges, this.items)
    const tools = make(
      'div',
      { class: 'tools' },
      button('Break', () => this.tree && onBreak(this.tree, this.focused), { title: 'Break on the selected node (B)' }),
      this.fold,
      this.follow,
      iconButton('−', 'Zoom the tree out', () => viewport.zoomBy(1 / ZOOM_STEP)),
      iconButton('+', 'Zoom the tree in', () => viewport.zoomBy(ZOOM_STEP)),
      button('Fit', () => this.fit(), { 'aria-label': 'Fit the tree' }),
    )
    this.element = make('div', { class: 'graph' }, viewport.element, tools)
    this.items.addEventListener('click', (event) => this.click(event.target as HTMLElement))
    this.items.addEventListener('keydown', (event) => this.handleKey(event))
  }

  update(tree: TreeInfo, active: readonly number[], stateOf: (node: number) => NodeState): void {
    if (tree !== this.tree) this.setTree(tree)
    if (this.folds.follow(active)) {
      this.build()
      this.lastView = {}
    }
    this.keepInView(active)
    for (const [id, node] of this.nodes) node.update(stateOf(id))
    setAttribute(this.fold, 'aria-pressed', this.folds.isAutomatic)
    setAttribute(this.follow, 'aria-pressed', !this.viewport.isManual)
  }

  /** The selected node, if `tree` is the one on show. */
  selectedIn(tree: TreeInfo): number | undefined {
    return tree === this.tree ? this.focused : undefined
  }

  private get folds(): Folds {
    return this.foldsOf.get(this.tree!)!
  }

  private setTree(tree: TreeInfo): void {
    this.tree = tree
    this.children = childrenOf(tree.nodes)
    if (!this.foldsOf.has(tree)) this.foldsOf.set(tree, new Folds(this.children))
    this.items.setAttribute('aria-label', tree.name)
    this.focused = 0
    this.build()
    this.setFollowing(true)
  }

  private build(): void {
    const { children, measurer } = this
    const folded = this.folds.nodes
    const { nodes: infos } = this.tree!
    const hadFocus = this.items.matches(':focus-within')
    measurer.font = `500 12px ${getComputedStyle(this.element).fontFamily}`
    const widthOf = (id: number): number =>
      BOX_PADDING + Math.min(MAX_LABEL_WIDTH, Math.ceil(measurer.measureText(infos[id]!.label).width))
    this.layout = layOut(children, folded, widthOf)
    this.nodes = new Map()
    for (const box of this.layout.boxes) {
      const info = infos[box.id]!
      const isFolded = children[box.id]!.length > 0 ? folded.has(box.id) : undefined
      const node = new GraphNode(box, info, { siblings: children[info.parent] ?? [0], isFolded })
      if (box.id > 0) node.edge.setAttribute('d', edgeBetween(this.nodes.get(info.parent)!.box, box))
      this.nodes.set(box.id, node)
    }
    this.items.replaceChildren(...[...this.nodes.values()].map(({ element }) => element))
    this.edges.replaceChildren(...[...this.nodes.values()].map(({ edge }) => edge))
    while (!this.nodes.has(this.focused)) this.focused = infos[this.focused]!.parent
    this.select(this.focused, hadFocus)
  }

  private keepInView(active: readonly number[]): void {
    const { viewport, layout, lastView } = this
    if (viewport.isManual) return
    const { size } = viewport
    const node = active.findLast((id) => this.nodes.has(id)) ?? 0
    if (size !== lastView.size) viewport.fit(layout.width, layout.height, true)
    if (size !== lastView.size || node !== lastView.node) this.reveal(node)
    this.lastView = { size, node }
  }

  private setFollowing(isOn: boolean): void {
    this.viewport.isManual = !isOn
    this.lastView = {}
  }

  private fit(): void {
    this.viewport.fit(this.layout.width, this.layout.height, false)
    this.lastView.size = this.viewport.size
  }

  private reveal(id: number): void {
    this.viewport.reveal({ ...this.nodes.get(id)!.box, height: NODE_HEIGHT }, this.layout.height)
  }

  private select(id: number, takesFocus: boolean): void {
    for (const [other, { element }] of this.nodes) setSelected(element, other === id)
    this.focused = id
    if (takesFocus) this.nodes.get(id)!.element.focus({ preventScroll: true })
  }

  /** Folds or unfolds a node, and pans so that it stays put on the screen. */
  private toggleFold(id: number): void {
    const before = this.nodes.get(id)!.box.y
    this.folds.toggle(id)
    this.build()
    this.viewport.shift(before - this.nodes.get(id)!.box.y)
  }

  private setFolding(isOn: boolean): void {
    this.folds.setAutomatic(isOn)
    this.build()
    this.setFollowing(true)
  }

  private click(target: HTMLElement): void {
    const id = Number(target.closest<HTMLElement>('.node')?.dataset.id)
    if (!this.nodes.has(id)) return
    this.select(id, true)
    if (target.matches('.stop')) this.onBreak(this.tree!, id)
    if (target.matches('.fold')) this.toggleFold(id)
  }

  /** The keys of the ARIA tree pattern, and a few more. */
  private handleKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const { focused: id, viewport } = this
    const order = [...this.nodes.keys()]
    const [firstChild] = this.children[id]!
    const isOpen = firstChild !== undefined && !this.folds.nodes.has(id)
    const go = (to: number | undefined): void => {
      if (to === undefined || to < 0) return
      this.select(to, true)
      viewport.isManual = true
      this.reveal(to)
    }
    const toggleBreak = (): void => this.onBreak(this.tree!, id)
    runKeyAction(event, {
      ArrowDown: () => go(order[order.indexOf(id) + 1]),
      ArrowUp: () => go(order[order.indexOf(id) - 1]),
      ArrowRight: () => (this.folds.nodes.has(id) ? this.toggleFold(id) : go(firstChild)),
      ArrowLeft: () => (isOpen ? this.toggleFold(id) : go(this.tree!.nodes[id]!.parent)),
      Home: () => go(0),
      End: () => go(order.at(-1)),
      Enter: toggleBreak,
      b: toggleBreak,
      B: toggleBreak,
      '+': () => viewport.zoomBy(ZOOM_STEP),
      '=': () => viewport.zoomBy(ZOOM_STEP),
      '-': () => viewport.zoomBy(1 / ZOOM_STEP),
      0: () => this.fit(),
    })
  }
}
