import { Buckets, bucketSizeFor } from './buckets.js'
import { boundsOf, isFloor, type PlacedMesh, polygonsOf } from './polygons.js'
import { Surface } from './surface.js'

/** A navcat mesh, and the flat copy of it. */
export interface MeshSource {
  readonly placed: PlacedMesh
  readonly surface: Surface
  /** Brings the mesh and its copy up to date with the walls that it follows, if any. */
  update(): void
}

/** A mesh that never changes. Its copy is a single tile. */
export function fixedSource(placed: PlacedMesh, clearance: number, reach: number): MeshSource {
  const polygons = polygonsOf(placed, placed.mesh.nodes.filter(isFloor))
  const whole = boundsOf(polygons.flatMap(({ points }) => points))
  const buckets = new Buckets(whole, bucketSizeFor(polygons.length, whole))
  const surface = new Surface(placed.mesh, buckets, clearance, reach)
  surface.setTile(0, polygons)
  surface.finish()
  buckets.fill(whole, polygons, 2 * surface.tolerance)
  return { placed, surface, update() {} }
}
