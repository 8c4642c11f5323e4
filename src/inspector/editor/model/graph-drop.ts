import { NODE_HEIGHT, type NodeBox } from '../../model/graph-layout.js'
import type { Diagram } from './diagram.js'
import { isSamePath } from './item.js'
import type { Dragged, Drop, Placement, Side } from './placement.js'

/** How far from a node a drop still counts, in the graph's units. Rows are close, so the reach is mostly sideways. */
const REACH = { x: 90, y: 30 }
/** The part of a node's height, at its top and at its bottom, that means beside it rather than inside. */
const EDGE = 0.25

/** What releasing a drag at a point of the graph would do, and at which node. */
export function dropInGraph(
  { x, y }: { x: number; y: number },
  boxes: readonly NodeBox[],
  diagram: Diagram,
  placement: Placement,
  dragged: Dragged,
): (Drop & { readonly box: NodeBox }) | undefined {
  let box: NodeBox | undefined
  let least = 1
  for (const other of boxes) {
    const dx = Math.max(0, other.x - x, x - other.x - other.width)
    const dy = Math.max(0, other.y - y, y - other.y - NODE_HEIGHT)
    const distance = Math.hypot(dx / REACH.x, dy / REACH.y)
    if (distance < least) [box, least] = [other, distance]
  }
  const path = box && diagram.nodes[box.id]!.path
  if (!box || !path || (dragged.from && isSamePath(path, dragged.from))) return undefined
  const down = (y - box.y) / NODE_HEIGHT
  const nearest: Side = down < 0.5 ? 'before' : 'after'
  const isAtEdge = down < EDGE || down > 1 - EDGE
  // On the middle of a node that can have children, the user means inside it, and must hear if that cannot be.
  const sides: Side[] = placement.isLeaf(path) ? [nearest] : isAtEdge ? [nearest, 'inside'] : ['inside']
  return { ...placement.firstDrop(path, sides, dragged), box }
}
