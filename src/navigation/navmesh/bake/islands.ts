import { DisjointSets } from '../../disjoint-sets.js'
import type { FloorMap } from '../floors/floor-map.js'
import { verticesOf } from '../floors/floor-surface.js'
import type { MeshData, PolygonData } from '../floors/level-data.js'
import { pointOf } from '../floors/link-ends.js'

/** Without seeds, an island with less than this share of the largest one's area is dropped. */
const MIN_SHARE = 0.1

/** The smallest walkers' mesh, less its islands. `seeds` are polygons. */
export function withoutIslands(map: FloorMap, seeds: readonly number[] | undefined): MeshData {
  const islands = islandsOf(map)
  if (seeds) return keeping(map.mesh, islands, seeds)
  const areas = new Float64Array(map.mesh.polygons.length)
  for (const [id, polygon] of map.mesh.polygons.entries()) areas[islands.of(id)]! += areaOf(polygon)
  const largest = areas.reduce((a, b) => Math.max(a, b))
  const large = [...areas.keys()].filter((island) => areas[island]! >= MIN_SHARE * largest)
  // A game that links to an island means it to be walked on.
  return keeping(map.mesh, islands, [...large, ...[...map.links.values()].map(({ fromPolygon }) => fromPolygon)])
}

/** A larger walker's mesh, less the islands that the smallest have lost. A narrow door does not make one. */
export function withinSmallest(map: FloorMap, smallest: FloorMap): MeshData {
  const { mesh } = map
  const isShared = (id: number): boolean => {
    const { corners } = mesh.polygons[id]!
    const vertices = verticesOf(mesh, mesh.polygons[id]!)
    const mean = (axis: number): number =>
      vertices.slice(0, 3 * corners).reduce((sum, value, i) => (i % 3 === axis ? sum + value / corners : sum), 0)
    const centre = pointOf([mean(0), mean(1), mean(2)])
    const placed = pointOf([centre.x, centre.y, centre.height])
    return smallest.placeNear(placed) >= 0 && placed.distanceTo(centre) === 0
  }
  return keeping(mesh, islandsOf(map), [...mesh.polygons.keys()].filter(isShared))
}

/** Doors count as open, and links as leading both ways. */
function islandsOf({ mesh, links }: FloorMap): DisjointSets {
  const islands = new DisjointSets(mesh.polygons.length)
  mesh.polygons.forEach(({ portals }, id) => {
    for (let i = 1; i < portals.length; i += 2) islands.join(id, portals[i]!)
  })
  for (const { fromPolygon, toPolygon } of links.values()) islands.join(fromPolygon, toPolygon)
  return islands
}

function keeping(mesh: MeshData, islands: DisjointSets, seeds: readonly number[]): MeshData {
  const kept = new Set(seeds.map((polygon) => islands.of(polygon)))
  const isKept = (id: number): boolean => kept.has(islands.of(id))
  const dropped = [...mesh.polygons.keys()].filter((id) => !isKept(id))
  const olds = [...[...mesh.polygons.keys()].filter(isKept), ...dropped]
  const ids = new Map(olds.map((old, id) => [old, id]))
  const polygons = olds.map((old) => {
    const polygon = mesh.polygons[old]!
    return { ...polygon, portals: polygon.portals.map((value, i) => (i % 2 === 0 ? value : ids.get(value)!)) }
  })
  return { ...mesh, polygons, dropped: dropped.length }
}

/** Twice the area, in the mesh's units. */
function areaOf({ vertices, corners }: PolygonData): number {
  let area = 0
  for (let at = 0, previous = 3 * corners - 3; at < 3 * corners; previous = at, at += 3) {
    area += vertices[previous]! * vertices[at + 1]! - vertices[at]! * vertices[previous + 1]!
  }
  return Math.abs(area)
}
