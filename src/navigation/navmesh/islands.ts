import type { NavMesh } from 'navcat'
import type { Point } from '../../spatial/point.js'
import { rootOf } from '../disjoint-sets.js'
import { withRoomFor } from './lists.js'
import { boundsOf, type Polygon, Side } from './polygons.js'

const UNGROUPED = -1

/**
 * Which polygons a path can join. Those that are connected within a tile form a group, known by the id of its first
 * polygon. Islands are found among the groups, so a change needs no pass over the polygons of other tiles.
 */
export class Islands {
  private readonly mesh: NavMesh
  /** By polygon. */
  private groups: Int32Array = new Int32Array(0)
  /** By group: another group of its island, and after `label` the one that names the island. */
  private parents: Int32Array = new Int32Array(0)
  /** By group: left, top, right and bottom. That of a group which names an island can be grown to the island's. */
  private boxes = new Float64Array(0)
  private hasIslandBoxes = false
  /** By tile: its groups, their boxes, and the pairs of groups that meet on its right and bottom borders. */
  private readonly tileGroups: number[][] = []
  private readonly tileBoxes: number[][] = []
  private readonly tileJoins: number[][] = []

  constructor(mesh: NavMesh) {
    this.mesh = mesh
  }

  /** Only equality means anything: the numbers depend on the order of past changes. */
  of(polygon: number): number {
    return this.parents[this.groups[polygon]!]!
  }

  /** Takes the new polygons of a tile. */
  group(tile: number, polygons: readonly Polygon[]): void {
    const { nodes, links } = this.mesh
    this.groups = withRoomFor(this.groups, nodes.length)
    const { groups } = this
    const corners = new Map<number, number[]>()
    for (const { id } of polygons) groups[id] = UNGROUPED
    for (const { id, bounds } of polygons) {
      if (groups[id] === UNGROUPED) corners.set(id, [])
      const open = [id]
      for (let next = open.pop(); next !== undefined; next = open.pop()) {
        if (groups[next] !== UNGROUPED) continue
        groups[next] = id
        for (const link of nodes[next]!.links) open.push(links[link]!.toNodeIndex)
      }
      corners.get(groups[id]!)!.push(bounds.left, bounds.top, bounds.right, bounds.bottom)
    }
    this.tileGroups[tile] = [...corners.keys()]
    this.tileBoxes[tile] = [...corners.values()].map(boundsOf).flatMap((b) => [b.left, b.top, b.right, b.bottom])
  }

  /** Reads a tile's links to the right and down. It follows `group` of that tile, or of either of those two. */
  join(tile: number, polygons: readonly Polygon[]): void {
    const joins: number[] = []
    for (const { id, node } of polygons) {
      for (const index of node.links) {
        const { side, toNodeIndex } = this.mesh.links[index]!
        if (side !== Side.right && side !== Side.bottom) continue
        const [own, other] = [this.groups[id]!, this.groups[toNodeIndex]!]
        if (joins.at(-2) !== own || joins.at(-1) !== other) joins.push(own, other)
      }
    }
    this.tileJoins[tile] = joins
  }

  /** Merges the groups into islands, by union-find. */
  label(): void {
    this.parents = withRoomFor(this.parents, this.mesh.nodes.length)
    if (this.boxes.length < 4 * this.parents.length) this.boxes = new Float64Array(4 * this.parents.length)
    const { parents } = this
    for (const groups of this.tileGroups) for (const group of groups) parents[group] = group
    for (const joins of this.tileJoins) {
      for (let i = 0; i < joins.length; i += 2) parents[rootOf(parents, joins[i + 1]!)] = rootOf(parents, joins[i]!)
    }
    for (const groups of this.tileGroups) for (const group of groups) parents[group] = rootOf(parents, group)
    this.hasIslandBoxes = false
  }

  /** Writes the corners of the box round an island. */
  measure(island: number, low: Point, high: Point): void {
    if (!this.hasIslandBoxes) this.findBoxes()
    const { boxes } = this
    low.x = boxes[4 * island]!
    low.y = boxes[4 * island + 1]!
    high.x = boxes[4 * island + 2]!
    high.y = boxes[4 * island + 3]!
  }

  private findBoxes(): void {
    const { boxes, parents, tileGroups, tileBoxes } = this
    for (let tile = 0; tile < tileGroups.length; tile++) {
      const groups = tileGroups[tile]!
      for (let i = 0; i < 4 * groups.length; i++) boxes[4 * groups[i >> 2]! + (i & 3)] = tileBoxes[tile]![i]!
    }
    for (let tile = 0; tile < tileGroups.length; tile++) {
      const groups = tileGroups[tile]!
      for (let i = 0; i < groups.length; i++) {
        const own = 4 * groups[i]!
        const whole = 4 * parents[groups[i]!]!
        for (let k = 0; k < 2; k++) boxes[whole + k] = Math.min(boxes[whole + k]!, boxes[own + k]!)
        for (let k = 2; k < 4; k++) boxes[whole + k] = Math.max(boxes[whole + k]!, boxes[own + k]!)
      }
    }
    this.hasIslandBoxes = true
  }
}
