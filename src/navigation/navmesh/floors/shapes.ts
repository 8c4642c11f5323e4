import type { Bounds, Shape } from '../../../spatial/shapes.js'
import { boundsOf, MESH_COLOR, overlap } from '../polygons.js'
import type { FloorState } from './floor-state.js'
import { type FloorSurface, verticesOf } from './floor-surface.js'
import type { MeshData } from './level-data.js'
import type { PlacedLink } from './portal-graph.js'

const SHUT = 0xff5a4d
const COSTLY = 0xc98a3d
const CHEAP = 0x6fd08c
const LINK = 0xd98cff

interface Drawn {
  readonly mesh: MeshData
  readonly surface: FloorSurface
  readonly state: FloorState
  readonly links: ReadonlyMap<number, PlacedLink>
}

/** The polygons, filled where they are shut or have a cost, and each link with a point where it can be left. */
export function floorShapes({ mesh, surface, state, links }: Drawn, within: Bounds | undefined): Shape[] {
  const shapes: Shape[] = []
  mesh.polygons.forEach((polygon, id) => {
    if (id >= surface.keptCount) return
    if (within && !overlap(surface.bounds[id]!, within)) return
    const corners = verticesOf(mesh, polygon).slice(0, 3 * polygon.corners)
    const outline = { points: corners.filter((_, i) => i % 3 < 2), heights: corners.filter((_, i) => i % 3 === 2) }
    const cost = state.costs[id]!
    const fill = surface.isShut[id] === 1 ? SHUT : cost > 1 ? COSTLY : cost < 1 ? CHEAP : undefined
    if (fill !== undefined) shapes.push({ kind: 'polygon', ...outline, color: fill, alpha: 0.3, filled: true })
    shapes.push({ kind: 'polygon', ...outline, color: MESH_COLOR, alpha: 0.5 })
  })
  for (const { id, from, to } of links.values()) {
    const points = [from.x, from.y, to.x, to.y]
    if (within && !overlap(boundsOf(points), within)) continue
    const color = state.linkCosts[id] === Infinity ? SHUT : LINK
    if (id % 2 === 1) shapes.push({ kind: 'line', points, heights: [from.height, to.height], color })
    shapes.push({ kind: 'point', x: to.x, y: to.y, height: to.height, color })
  }
  return shapes
}
