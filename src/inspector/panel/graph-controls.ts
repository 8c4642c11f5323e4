import { button, iconButton, make, runKeyAction, setAttribute } from '../dom.js'
import type { Folds } from '../model/folds.js'
import type { GraphSheet } from './graph-sheet.js'
import type { Viewport } from './viewport.js'

const ZOOM_STEP = 1.25

/** What the controls need of a `Graph`. */
export interface ControlledGraph {
  readonly viewport: Viewport
  readonly sheet: GraphSheet
  readonly folds: Folds
  readonly selected: number
  readonly isEditable: boolean
  ancestorsOf(id: number): number[]
  choose(id: number): void
  reveal(id: number): void
  fit(): void
  toggleBreak(): void
  toggleFold(id: number): void
  unfoldBranch(id: number): void
  setFolding(isOn: boolean): void
  setFollowing(isOn: boolean): void
}

/** A graph's buttons, and what clicks and keys do on its nodes. */
export class GraphControls {
  readonly element: HTMLElement
  private readonly graph: ControlledGraph
  private readonly follow: HTMLElement
  private readonly fold: HTMLElement

  constructor(graph: ControlledGraph) {
    const { viewport, sheet } = graph
    this.graph = graph
    this.follow = button('Follow', () => graph.setFollowing(viewport.isManual), {
      title: 'Keep the active node in view',
    })
    this.fold = button('Fold', () => graph.setFolding(!graph.folds.isAutomatic), {
      title: 'Fold all but the active path',
    })
    this.element = make(
      'div',
      { class: 'tools' },
      button('Break', () => graph.toggleBreak(), { title: 'Break on the selected node (B)' }),
      this.fold,
      this.follow,
      iconButton('−', 'Zoom the tree out', () => viewport.zoomBy(1 / ZOOM_STEP)),
      iconButton('+', 'Zoom the tree in', () => viewport.zoomBy(ZOOM_STEP)),
      button('Fit', () => graph.fit(), { 'aria-label': 'Fit the tree' }),
    )
    sheet.items.addEventListener('click', (event) => this.click(event))
    sheet.items.addEventListener('keydown', (event) => this.handleKey(event))
  }

  update(): void {
    setAttribute(this.fold, 'aria-pressed', this.graph.folds.isAutomatic)
    setAttribute(this.follow, 'aria-pressed', !this.graph.viewport.isManual)
  }

  private click(event: MouseEvent): void {
    const { graph } = this
    const id = graph.sheet.idAt(event)
    if (id === undefined) return
    const target = event.target as Element
    graph.choose(id)
    if (target.matches('.stop')) graph.toggleBreak()
    if (target.matches('.fold')) event.shiftKey ? graph.unfoldBranch(id) : graph.toggleFold(id)
  }

  /** The keys of the ARIA tree pattern, and a few more. */
  private handleKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const { graph } = this
    const { selected: id, viewport, folds } = graph
    const order = [...graph.sheet.nodes.keys()]
    const [firstChild] = folds.children[id]!
    const isOpen = firstChild !== undefined && !folds.nodes.has(id)
    const go = (to: number | undefined): void => {
      if (to === undefined || to < 0) return
      graph.choose(to)
      viewport.isManual = true
      graph.reveal(to)
    }
    const toggleBreak = (): void => graph.toggleBreak()
    runKeyAction(event, {
      ArrowDown: () => go(order[order.indexOf(id) + 1]),
      ArrowUp: () => go(order[order.indexOf(id) - 1]),
      ArrowRight: () => (folds.nodes.has(id) ? graph.toggleFold(id) : go(firstChild)),
      ArrowLeft: () => (isOpen ? graph.toggleFold(id) : go(graph.ancestorsOf(id)[0])),
      Home: () => go(0),
      End: () => go(order.at(-1)),
      // In the editor, Enter leads to the node's parameters.
      ...(!graph.isEditable && { Enter: toggleBreak }),
      b: toggleBreak,
      B: toggleBreak,
      '*': () => graph.unfoldBranch(id),
      '+': () => viewport.zoomBy(ZOOM_STEP),
      '=': () => viewport.zoomBy(ZOOM_STEP),
      '-': () => viewport.zoomBy(1 / ZOOM_STEP),
      0: () => graph.fit(),
    })
  }
}
