import { make, makeSvg } from '../../dom.js'
import { edgeBetween, NODE_HEIGHT, type NodeBox } from '../../model/graph-layout.js'
import type { Graph } from '../../panel/graph.js'
import { dropInGraph } from '../model/graph-drop.js'
import type { Path } from '../model/item.js'
import type { EditCommand, NodeEditor } from '../model/node-editor.js'
import type { Dragged, Drop } from '../model/placement.js'
import { type DragNote, type DragTarget, noteOf, type Point } from './drag.js'

/** Within this many CSS pixels of the graph's edge, a drag pans it, at up to this many pixels a millisecond. */
const PAN = { edge: 28, speed: 0.7 }
/** How long a drag must rest to open a folded node, or to pan. One from the palette crosses the edge without panning. */
const REST_MS = { unfold: 600, pan: 200 }
/** From a node's side to the middle of the gap between rows. */
const HALF_GAP = 6

/** One drag over the graph: it marks where the node would land, pans at the edges and opens folded nodes. */
export class GraphDropTarget implements DragTarget {
  private readonly graph: Graph
  private readonly editor: NodeEditor
  private readonly commandAt: (to: Path) => EditCommand
  private readonly dragged: Dragged
  private readonly marker = make('div', { class: 'drop-marker' })
  private readonly edge = makeSvg('path', { class: 'drop-edge' })
  private lifted: HTMLElement | undefined
  private landing: (Drop & { box: NodeBox }) | undefined
  private resting: { id: number | undefined; since: number } | undefined
  private panning: { since: number; last: number } | undefined

  constructor(graph: Graph, editor: NodeEditor, commandAt: (to: Path) => EditCommand, dragged: Dragged) {
    this.graph = graph
    this.editor = editor
    this.commandAt = commandAt
    this.dragged = dragged
  }

  hover(point?: Point): DragNote | undefined {
    const { graph, editor, dragged } = this
    const { viewport, sheet } = graph
    const frame = viewport.element.getBoundingClientRect()
    const isOver =
      point && point.x >= frame.left && point.x <= frame.right && point.y >= frame.top && point.y <= frame.bottom
    graph.element.classList.toggle('dragging', point !== undefined)
    if (point) graph.holdStill()
    if (isOver) this.panAtEdge(point, frame)
    else this.panning = undefined
    this.landing = isOver
      ? dropInGraph(viewport.toContent(point), sheet.layout.boxes, editor.diagram, editor.placement, dragged)
      : undefined
    if (dragged.from) this.lifted ??= sheet.nodes.get(editor.diagram.idOf(dragged.from)!)?.element
    this.lifted?.classList.toggle('lifted', point !== undefined)
    this.mark()
    this.unfoldOnRest()
    return this.landing && noteOf(this.landing, editor.diagram.nodes[this.landing.box.id]!.label)
  }

  drop(): void {
    if (this.landing?.to) this.commandAt(this.landing.to)?.()
  }

  private mark(): void {
    const { marker, edge, landing, graph } = this
    edge.remove()
    if (!landing) return void marker.remove()
    const { box, side, to } = landing
    const isLine = to !== undefined && side !== 'inside'
    const y = !isLine ? box.y : side === 'before' ? box.y - HALF_GAP : box.y + NODE_HEIGHT + HALF_GAP
    marker.dataset.side = to ? side : 'refused'
    Object.assign(marker.style, { left: `${box.x}px`, top: `${y}px`, width: `${box.width}px` })
    if (!marker.isConnected) graph.viewport.content.append(marker)
    if (!isLine) return
    const parent = graph.sheet.nodes.get(graph.ancestorsOf(box.id)[0]!)!.box
    edge.setAttribute('d', edgeBetween(parent, { ...box, y: y - NODE_HEIGHT / 2 }))
    graph.sheet.edges.append(edge)
  }

  private unfoldOnRest(): void {
    const { graph, landing } = this
    const id = landing?.side === 'inside' && graph.folds.nodes.has(landing.box.id) ? landing.box.id : undefined
    if (!this.resting || id !== this.resting.id) this.resting = { id, since: performance.now() }
    else if (id !== undefined && performance.now() - this.resting.since > REST_MS.unfold) graph.toggleFold(id)
  }

  private panAtEdge({ x, y }: Point, { left, right, top, bottom }: DOMRect): void {
    const push = (at: number, low: number, high: number): number =>
      (Math.max(0, low + PAN.edge - at) - Math.max(0, at - high + PAN.edge)) / PAN.edge
    const [dx, dy] = [push(x, left, right), push(y, top, bottom)]
    const now = performance.now()
    const { since, last } = this.panning ?? { since: now, last: now }
    this.panning = dx === 0 && dy === 0 ? undefined : { since, last: now }
    const step = PAN.speed * Math.min(50, now - last)
    if (now - since > REST_MS.pan) this.graph.viewport.panWithin(dx * step, dy * step, this.graph.sheet.layout)
  }
}
