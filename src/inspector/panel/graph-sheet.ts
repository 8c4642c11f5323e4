import { make, makeSvg, setAttribute, setSelected } from '../dom.js'
import { edgeBetween, type GraphLayout, layOut, rootsOf } from '../model/graph-layout.js'
import type { TreeInfo } from '../model/timeline.js'
import { GraphNode } from './graph-node.js'

/** The width of a node's box, less its label. */
const BOX_PADDING = 42
const MAX_LABEL_WIDTH = 250

/** The boxes and edges of a graph's unfolded nodes. */
export class GraphSheet {
  readonly edges: SVGElement = makeSvg('svg', { 'aria-hidden': 'true' })
  readonly items: HTMLElement = make('div', { role: 'tree' })
  layout: GraphLayout = { boxes: [], width: 0, height: 0 }
  /** By id, in reading order. */
  nodes: Map<number, GraphNode> = new Map()
  private readonly measurer = make('canvas').getContext('2d')!

  /** `formerId` gives the id that a node had when last drawn. Its element is kept, which spares laying it out again. */
  draw(
    { name, nodes: infos }: TreeInfo,
    children: readonly number[][],
    folded: ReadonlySet<number>,
    formerId: (id: number) => number,
  ): void {
    const { measurer, items, nodes: former } = this
    const roots = rootsOf(infos)
    measurer.font = `500 12px ${getComputedStyle(this.items).fontFamily}`
    const widthOf = (id: number): number =>
      BOX_PADDING + Math.min(MAX_LABEL_WIDTH, Math.ceil(measurer.measureText(infos[id]!.label).width))
    this.layout = layOut(children, folded, widthOf, roots)
    this.nodes = new Map()
    for (const box of this.layout.boxes) {
      const info = infos[box.id]!
      const isFolded = children[box.id]!.length > 0 ? folded.has(box.id) : undefined
      const old = former.get(formerId(box.id))
      const node = old?.isFor(info) ? old : new GraphNode(box, info)
      if (node === old) former.delete(formerId(box.id))
      node.place(box, { siblings: children[info.parent] ?? roots, isFolded })
      setAttribute(node.edge, 'd', info.parent < 0 ? null : edgeBetween(this.nodes.get(info.parent)!.box, box))
      this.nodes.set(box.id, node)
    }
    items.setAttribute('aria-label', name)
    for (const { element, edge } of former.values()) for (const part of [element, edge]) part.remove()
    let next = items.firstChild
    for (const { element, edge } of this.nodes.values()) {
      if (element === next) next = next.nextSibling
      else items.insertBefore(element, next)
      // Below the edges that are lit.
      if (!edge.parentNode) this.edges.prepend(edge)
    }
  }

  markSelected(id: number): void {
    for (const [other, { element }] of this.nodes) setSelected(element, other === id)
  }

  /** The node that an event happened on. */
  idAt({ target }: Event): number | undefined {
    const id = Number((target as Element).closest<HTMLElement>('.node')?.dataset.id)
    return this.nodes.has(id) ? id : undefined
  }
}
