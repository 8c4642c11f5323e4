import type { NavMesh } from 'navcat'
import type { Axes } from '../../spatial/axes.js'
import { Point } from '../../spatial/point.js'
import { warnOnce } from '../../system/index.js'
import { GuardedMap } from '../nav-map.js'
import type { MapSet } from '../path-map.js'
import { FloorMaps } from './floors/floor-maps.js'
import { linkDataOf, polygonDataOf } from './floors/from-navcat.js'
import { MeshMap } from './mesh-map.js'
import { FixedMeshes } from './mesh-maps.js'
import { fixedSource } from './mesh-source.js'
import type { Surface } from './surface.js'

/** For a mesh that does not say how high its walkers are, in clearances. */
const USUAL_HEIGHT = 4

/** A game's own navcat mesh. It is flat for a system without `up`, and has floors for one with it. */
export class WrappedMap extends GuardedMap {
  private readonly mesh: NavMesh
  private readonly reach: number
  private readonly isStacked: boolean
  private inSpace: FloorMaps | undefined

  constructor(mesh: NavMesh, clearance: number, reach: number, axes: Axes) {
    const source = fixedSource({ mesh, origin: { x: 0, y: 0 }, unit: 1 }, clearance, reach)
    super(new FixedMeshes(new MeshMap(source, clearance)), axes)
    this.mesh = mesh
    this.reach = reach
    this.isStacked = hasOverlap(source.surface)
  }

  override mapsFor({ up }: Axes): MapSet {
    if (up) {
      this.inSpace ??= this.withFloors()
      return this.inSpace
    }
    if (this.isStacked) {
      warnOnce(
        'a mesh from wrapNavMesh has floors over one another, or a roof, and walkers will mix them up. Give wrapNavMesh and each system the option "up", with the columns { x, y, z }',
      )
    }
    return this.inner
  }

  private withFloors(): FloorMaps {
    const { mesh, clearance, reach } = this
    const headroom = Object.values(mesh.tiles)[0]?.walkableHeight || USUAL_HEIGHT * clearance
    const size = { radius: clearance, headroom, leeway: 1.5 * clearance, reach }
    const polygons = polygonDataOf(mesh, () => 0)
    return new FloorMaps({
      up: 'y',
      volumes: [],
      links: linkDataOf(mesh),
      meshes: [{ ...size, origin: [0, 0, 0], unit: 1, covers: [[]], polygons, dropped: 0 }],
    })
  }
}

/** Whether the middle of any polygon lies inside another. */
function hasOverlap(surface: Surface): boolean {
  const { ranges, values: ids } = surface.buckets.lists
  const middle = new Point()
  return surface.tiles.flat().some(({ id, points, height }) => {
    middle.x = points.reduce((sum, value, i) => (i % 2 === 0 ? sum + value : sum), 0) / (points.length / 2)
    middle.y = points.reduce((sum, value, i) => (i % 2 === 1 ? sum + value : sum), 0) / (points.length / 2)
    const bucket = surface.buckets.at(middle)
    const others = ids.subarray(ranges[2 * bucket], ranges[2 * bucket + 1])
    // A sliver's middle may lie on its neighbour's edge, but then they are at about one height.
    const isApart = (other: number): boolean =>
      Math.abs(surface.polygons[other]!.height - height) > 4 * surface.maxTolerance
    return others.some((other) => other !== id && isApart(other) && surface.holds(other, middle))
  })
}
