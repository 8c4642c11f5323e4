import { button, holdsFocus, make, setAttribute, show } from '../../dom.js'
import type { Graph } from '../../panel/graph.js'
import { readPreferences, writePreference } from '../../preferences.js'

/** In CSS pixels. In a smaller editor, a card would cover most of the graph. */
const MIN_ROOM = { width: 800, height: 480 }
const GAP = 12
/** Leaves room for the fold sign, and for the label to grow while a parameter is typed. */
const GAP_AT_RIGHT = 34

type Area = Pick<DOMRect, 'left' | 'top' | 'right' | 'bottom'>

const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value))
const overlap = (a: Area, b: Area): number =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top))

/** Holds the selected node's form: as a card beside that node where the graph has room, and otherwise as a pane. */
export class FormCard {
  readonly element: HTMLElement
  private readonly graph: Graph
  private readonly pin = button('Pin', () => this.togglePin(), { class: 'pin', title: 'Keep the form in a pane' })
  private isPinned = readPreferences().form === 'pane'
  private isOpen = false
  private viewSize = ''
  /** From the node's corner to the card's. It is chosen once, so that the card does not jump while it is used. */
  private offset: { x: number; y: number } | undefined

  constructor(form: HTMLElement, graph: Graph) {
    const { viewport, sheet } = graph
    this.graph = graph
    this.element = make('div', { class: 'form' }, form, this.pin)
    viewport.element.addEventListener('pointerdown', (event) => sheet.idAt(event) === undefined && this.close())
  }

  open(): void {
    this.isOpen = true
    this.offset = undefined
  }

  close(): void {
    this.isOpen = false
  }

  /** Makes it a card or a pane, and tells if it is a card. `room` is the editor's child that holds it and the graph. */
  arrange(room: HTMLElement): boolean {
    const { graph } = this
    // Not the graph's own size, which shrinks when a fault is listed below it, perhaps while the user types.
    const { clientWidth, clientHeight } = room.parentElement!
    const canFloat = !graph.element.hidden && clientWidth >= MIN_ROOM.width && clientHeight >= MIN_ROOM.height
    const floats = canFloat && !this.isPinned
    room.classList.toggle('with-card', floats)
    show(this.pin, canFloat)
    setAttribute(this.pin, 'aria-pressed', this.isPinned)
    return floats
  }

  update(room: HTMLElement, hasContent: boolean): void {
    const { element, graph } = this
    if (!this.arrange(room)) return void show(element, true)

    const node = graph.sheet.nodes.get(graph.selected)!.element.getBoundingClientRect()
    const view = graph.viewport.element.getBoundingClientRect()
    const isWanted = this.isOpen && hasContent && overlap(node, view) > 0 && !graph.element.matches('.dragging')
    show(element, isWanted || holdsFocus(element))
    if (element.hidden) return
    element.style.setProperty('--most', `${view.height - 2 * GAP}px`)
    if (graph.viewport.size !== this.viewSize && !holdsFocus(element)) this.offset = undefined
    this.viewSize = graph.viewport.size
    this.offset ??= this.bestOffset(node, view)
    const { left, top } = this.areaAt(node.left + this.offset.x, node.top + this.offset.y, view)
    const origin = room.getBoundingClientRect()
    element.style.setProperty('--at', `${Math.round(left - origin.left)}px ${Math.round(top - origin.top)}px`)
  }

  private togglePin(): void {
    this.isPinned = !this.isPinned
    writePreference('form', this.isPinned ? 'pane' : 'card')
    this.open()
  }

  /** The card's area if its corner were here, moved into the view. */
  private areaAt(x: number, y: number, view: DOMRect): Area {
    const { offsetWidth: width, offsetHeight: height } = this.element
    const left = clamp(x, view.left + GAP, view.right - GAP - width)
    const top = clamp(y, view.top + GAP, view.bottom - GAP - height)
    return { left, top, right: left + width, bottom: top + height }
  }

  /** Of the places around the node, the one that covers least of the others, and if possible none of the node itself. */
  private bestOffset(node: DOMRect, view: DOMRect): { x: number; y: number } {
    const { offsetWidth: width, offsetHeight: height } = this.element
    const others = [...this.graph.sheet.nodes.values()].map(({ element }) => element.getBoundingClientRect())
    const beside = [node.right + GAP_AT_RIGHT, node.left - GAP - width].flatMap((x) =>
      [node.top - GAP, node.bottom + GAP - height].map((y) => this.areaAt(x, y, view)),
    )
    const around = [node.bottom + GAP, node.top - GAP - height].flatMap((y) =>
      [node.left, node.right - width].map((x) => this.areaAt(x, y, view)),
    )
    const costOf = (area: Area): number =>
      others.reduce((sum, other) => sum + overlap(area, other), 1000 * overlap(area, node))
    const best = [...beside, ...around].reduce((a, b) => (costOf(b) < costOf(a) ? b : a))
    return { x: best.left - node.left, y: best.top - node.top }
  }
}
