import { make, makeSvg, setSelected } from '../dom.js'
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

  draw({ name, nodes: infos }: TreeInfo, children: readonly number[][], folded: ReadonlySet<number>): void {
    const { measurer } = this
    const roots = rootsOf(infos)
    measurer.font = `500 12px ${getComputedStyle(this.items).fontFamily}`
    const widthOf = (id: number): number =>
      BOX_PADDING + Math.min(MAX_LABEL_WIDTH, Math.ceil(measurer.measureText(infos[id]!.label).width))
    this.layout = layOut(children, folded, widthOf, roots)
    this.nodes = new Map()
    for (const box of this.layout.boxes) {
      const info = infos[box.id]!
      const isFolded = children[box.id]!.length > 0 ? folded.has(box.id) : undefined
      const node = new GraphNode(box, info, { siblings: children[info.parent] ?? roots, isFolded })
      if (info.parent >= 0) node.edge.setAttribute('d', edgeBetween(this.nodes.get(info.parent)!.box, box))
      this.nodes.set(box.id, node)
    }
    this.items.setAttribute('aria-label', name)
    this.items.replaceChildren(...[...this.nodes.values()].map(({ element }) => element))
    this.edges.replaceChildren(...[...this.nodes.values()].map(({ edge }) => edge))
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
