import { describe, PicketError } from '../../../core/errors.js'
import { Axes } from '../../../spatial/axes.js'
import { warnOnce } from '../../../system/index.js'
import { FloorMap } from '../floors/floor-map.js'
import { FloorMaps } from '../floors/floor-maps.js'
import type { MeshData, PolygonData, Triple, VolumeData } from '../floors/level-data.js'
import { pointOf } from '../floors/link-ends.js'
import { Switches } from '../floors/switches.js'
import type { BakedNavMesh, BuildNavMeshOptions, NavMeshGeometry } from './api.js'
import { BakedMap } from './baked-map.js'
import { checkedTriangles, type Triangles } from './geometry.js'
import { withinSmallest, withoutIslands } from './islands.js'
import { bakeMesh } from './mesh.js'
import { type BakeSettings, checkedSettings } from './settings.js'
import { type VoxelGrid, voxelGridOf } from './voxel-grid.js'

/** A 3D map from a level's triangles. It takes seconds for a large one, so bake once and store it with `encodeNavMesh`. */
export function buildNavMesh(geometry: NavMeshGeometry, options: BuildNavMeshOptions): BakedNavMesh {
  const settings = checkedSettings(options)
  const { up, sizes, volumes, links, onProgress } = settings
  const triangles = checkedTriangles(geometry, up)
  const [first, ...larger] = sizes.map((size) => voxelGridOf(triangles, size, settings))
  const total = larger.reduce((sum, { tiles }) => sum + tiles.length, first!.tiles.length)
  let done = 0
  const onTile = (): void => onProgress?.(++done / total)

  const smallest = openMapOf(bakeSmallest(first!, triangles, settings, onTile), settings)
  checkVolumes(smallest.mesh, settings)
  const bakeLarger = (grid: VoxelGrid, onEach?: () => void): MeshData => {
    const mesh = withinSmallest(openMapOf(bakeMesh(grid, volumes, onEach), settings, smallest), smallest)
    if (mesh.polygons.length === mesh.dropped)
      warnOnce(`no floor of the navmesh has room for a walker of radius ${mesh.radius} and height ${mesh.headroom}`)
    return mesh
  }
  const meshes = [smallest.mesh, ...larger.map((grid) => bakeLarger(grid, onTile))]
  const bakeLate = (radius: number): MeshData =>
    bakeLarger(voxelGridOf(triangles, { ...sizes.at(-1)!, radius }, { ...settings, cellSize: undefined }))
  return new BakedMap(new FloorMaps({ up, volumes, links, meshes }, bakeLate))
}

function bakeSmallest(grid: VoxelGrid, triangles: Triangles, settings: BakeSettings, onTile: () => void): MeshData {
  const map = openMapOf(bakeMesh(grid, settings.volumes, onTile), settings)
  if (map.mesh.polygons.length === 0) throw nothingWalkable(triangles, settings)
  const polygonAt = (name: string, place: Triple): number => {
    const polygon = map.placeNear(pointOf(place))
    if (polygon >= 0) return polygon
    const given = Object.values(new Axes(settings.up).toWorld(pointOf(place))).join(', ')
    throw new PicketError(
      `${name}, at ${given}, is not on walkable floor; check its height, and that a walker has room there`,
    )
  }
  for (const [i, { from, to }] of settings.links.entries()) {
    polygonAt(`links[${i}].from`, from)
    polygonAt(`links[${i}].to`, to)
  }
  return withoutIslands(
    map,
    settings.seeds?.map((seed, i) => polygonAt(`seeds[${i}]`, seed)),
  )
}

/** For questions about the level's shape, in which every door counts as open. */
function openMapOf(mesh: MeshData, { volumes, links }: BakeSettings, smallest?: FloorMap): FloorMap {
  const open = volumes.map((volume) => ({ ...volume, blocked: false }))
  return new FloorMap(mesh, { links, volumes }, new Switches(open, links), smallest)
}

/** A door that shuts nothing would fail in silence. */
function checkVolumes({ polygons, covers, dropped }: MeshData, { volumes }: BakeSettings): void {
  const volumesOver = (some: readonly PolygonData[]): Set<number> =>
    new Set(some.flatMap(({ cover }) => covers[cover]!))
  const [used, kept] = [volumesOver(polygons), volumesOver(polygons.slice(0, polygons.length - dropped))]
  const nameOf = ({ isDoor, name }: VolumeData): string => `the ${isDoor ? 'door' : 'area'} ${describe(name)}`
  const unused = volumes.find((_, index) => !used.has(index))
  if (unused) {
    const hint = unused.isDoor ? ', and that the doorway is wide enough and holds no triangles of the door itself' : ''
    throw new PicketError(`${nameOf(unused)} covers no walkable floor; check its place and height${hint}`)
  }
  const cutOff = volumes.find((_, index) => !kept.has(index))
  if (cutOff)
    warnOnce(`${nameOf(cutOff)} is on a small island, which the navmesh has dropped; to keep that, give "seeds"`)
}

function nothingWalkable({ min, max }: Triangles, { up, sizes }: BakeSettings): PicketError {
  const [width, height, depth] = max.map((value, axis) => Number((value - min[axis]!).toPrecision(3)))
  return new PicketError(
    `nothing in the mesh is walkable. Check that ${up} is its up axis, that floors wind counter-clockwise seen from above, and that a radius of ${sizes[0]!.radius} and a height of ${sizes[0]!.height} suit a level that is ${width} by ${depth} and ${height} high`,
  )
}
