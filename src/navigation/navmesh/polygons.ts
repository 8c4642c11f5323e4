import { type NavMesh, type NavMeshNode, NodeType } from 'navcat'
import type { Vec2 } from '../../core/math.js'
import type { Bounds } from '../../spatial/shapes.js'

/** A navcat mesh, whose point (x, z) lies at `origin + unit × (x, z)` in the world. */
export interface PlacedMesh {
  readonly mesh: NavMesh
  readonly origin: Readonly<Vec2>
  readonly unit: number
}

/** A convex piece of floor, in world units. */
export interface Polygon {
  /** Its node's index. navcat reuses those, so their order means nothing. */
  readonly id: number
  readonly node: NavMeshNode
  /** x, y, x, y and so on. */
  readonly points: readonly number[]
  readonly bounds: Bounds
  /** In the mesh's units. */
  readonly height: number
}

export const MESH_COLOR = 0x3fa7d6

/** navcat's numbers for where a link leaves its tile. */
export const Side = { right: 0, bottom: 2, left: 4, top: 6, inner: 0xff } as const

/** Off-mesh connections cannot be walked, and navcat's own filter shuts out polygons with no flags. */
export function isFloor(node: NavMeshNode): boolean {
  return node.allocated && node.type === NodeType.POLY && node.flags !== 0
}

export function polygonsOf({ mesh, origin, unit }: PlacedMesh, nodes: readonly NavMeshNode[]): Polygon[] {
  return nodes.map((node) => {
    const { polys, vertices } = mesh.tiles[node.tileId]!
    const corners = polys[node.polyIndex]!.vertices
    const points: number[] = []
    for (const at of corners) points.push(origin.x + unit * vertices[3 * at]!, origin.y + unit * vertices[3 * at + 2]!)
    const height = corners.reduce((sum, at) => sum + vertices[3 * at + 1]!, 0) / corners.length
    return { id: node.index, node, points, bounds: boundsOf(points), height }
  })
}

export function boundsOf(points: readonly number[]): Bounds {
  let [left, top, right, bottom] = points.length > 0 ? [Infinity, Infinity, -Infinity, -Infinity] : [0, 0, 0, 0]
  for (let i = 0; i < points.length; i += 2) {
    left = Math.min(left, points[i]!)
    right = Math.max(right, points[i]!)
    top = Math.min(top, points[i + 1]!)
    bottom = Math.max(bottom, points[i + 1]!)
  }
  return { left, top, right, bottom }
}

/** The half-planes that bound a polygon, as nx, ny, d: a point lies `nx × x + ny × y - d` outside each. */
export function sidesOf(points: readonly number[]): number[] {
  const edges: { x: number; y: number; nx: number; ny: number }[] = []
  let area = 0
  for (let i = 0; i < points.length; i += 2) {
    const x = points[i]!
    const y = points[i + 1]!
    const dx = points[(i + 2) % points.length]! - x
    const dy = points[(i + 3) % points.length]! - y
    const length = Math.sqrt(dx * dx + dy * dy)
    area += (x - points[0]!) * dy - (y - points[1]!) * dx
    if (length > 0) edges.push({ x, y, nx: dy / length, ny: -dx / length })
  }
  const outward = area < 0 ? -1 : 1
  const sides: number[] = []
  edges.forEach(({ x, y, nx, ny }, i) => {
    const before = edges.at(i - 1)!
    const add = (dx: number, dy: number): void => {
      const length = Math.sqrt(dx * dx + dy * dy)
      sides.push(dx / length, dy / length, (dx * x + dy * y) / length)
    }
    if (nx !== before.nx || ny !== before.ny) add(outward * nx, outward * ny)
    // A sharp corner is capped, or a tolerance on its two sides would reach far beyond its tip.
    if (nx * before.nx + ny * before.ny < 0) add(ny - before.ny, before.nx - nx)
  })
  // A polygon that is a single point gets a side that excludes everything.
  return sides.length > 0 ? sides : [0, 0, -Infinity]
}

export function overlap(a: Bounds, b: Bounds): boolean {
  return a.left <= b.right && a.right >= b.left && a.top <= b.bottom && a.bottom >= b.top
}
