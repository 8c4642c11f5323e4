import * as navcat from 'navcat'
import { PicketError } from '../../../core/errors.js'
import type { Covers } from './covers.js'
import { TILE_SIZE, type TileInput, type VoxelGrid } from './voxel-grid.js'

// Recast's settings, in cells.
const MIN_REGION_AREA = 8
const MERGE_REGION_AREA = 400
const MAX_OUTLINE_ERROR = 1.1
const MAX_EDGE_LENGTH = 96
const MAX_CORNERS = 6
const DETAIL_SPACING = 4
const MAX_DETAIL_ERROR = 0.6
/** navcat's limit on the height of a tile, in cell heights. */
const MAX_SPAN = 8191
/** In degrees. It lets in a floor of exactly the steepest slope. */
const SLOPE_SLACK = 0.01

/** Runs navcat's steps from triangles to polygons for one tile. Undefined if it has no floor. */
export function bakeTile(grid: VoxelGrid, input: TileInput, covers: Covers): navcat.NavMeshTile | undefined {
  const { positions, cellHeight, climb, headroom, border } = grid
  const context = navcat.BuildContext.create()
  const areas = new Uint8Array(input.indices.length / 3)
  navcat.markWalkableTriangles(positions, input.indices, areas, (grid.slope * 180) / Math.PI + SLOPE_SLACK)
  if (!areas.includes(navcat.WALKABLE_AREA)) return undefined

  const width = TILE_SIZE + 2 * border
  const solid = navcat.createHeightfield(width, width, boundsOf(grid, input), 1, cellHeight)
  navcat.rasterizeTriangles(context, solid, positions, input.indices, areas, climb)
  navcat.filterLowHangingWalkableObstacles(solid, climb)
  navcat.filterLedgeSpans(solid, headroom, climb)
  navcat.filterWalkableLowHeightSpans(solid, headroom)
  const open = navcat.buildCompactHeightfield(context, headroom, climb, solid)
  navcat.erodeWalkableArea(grid.erosion, open)
  covers.mark(open)
  navcat.buildDistanceField(open)
  navcat.buildRegions(context, open, border, MIN_REGION_AREA, MERGE_REGION_AREA)
  // Watershed regions make the best polygons, but one that winds over itself, as on spiral stairs, has no outline.
  if (hasOverlappingRegion(open)) navcat.buildRegionsMonotone(context, open, border, MIN_REGION_AREA, MERGE_REGION_AREA)
  const contours = navcat.buildContours(
    context,
    open,
    MAX_OUTLINE_ERROR,
    MAX_EDGE_LENGTH,
    navcat.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES,
  )
  const mesh = navcat.buildPolyMesh(context, contours, MAX_CORNERS)
  if (mesh.nPolys === 0) return undefined
  mesh.flags.fill(1)

  const { vertices, polys } = navcat.polyMeshToTilePolys(mesh)
  const detail = navcat.polyMeshDetailToTileDetailMesh(
    polys,
    navcat.buildPolyMeshDetail(context, mesh, open, DETAIL_SPACING, MAX_DETAIL_ERROR),
  )
  const floors = input.indices.filter((_, i) => areas[Math.floor(i / 3)] === navcat.WALKABLE_AREA)
  for (const list of [vertices, detail.detailVertices]) lowerToFloors(grid, list, floors)
  return navcat.buildTile({
    ...{ bounds: mesh.bounds, vertices, polys, ...detail, tileX: input.column, tileY: input.row, tileLayer: 0 },
    ...{ cellSize: 1, cellHeight, walkableRadius: grid.erosion },
    ...{ walkableHeight: headroom * cellHeight, walkableClimb: climb * cellHeight },
  })
}

function hasOverlappingRegion({ cells, spans }: navcat.CompactHeightfield): boolean {
  return cells.some(({ index, count }) => {
    for (let upper = index + 1; upper < index + count; upper++) {
      const { region } = spans[upper]!
      if (region === 0 || (region & navcat.BORDER_REG) !== 0) continue
      for (let lower = index; lower < upper; lower++) if (spans[lower]!.region === region) return true
    }
    return false
  })
}

function boundsOf(
  { positions, border, cellHeight, unit }: VoxelGrid,
  { column, row, indices }: TileInput,
): navcat.Box3 {
  let [low, high] = [Infinity, -Infinity]
  for (const index of indices) {
    low = Math.min(low, positions[3 * index + 1]!)
    high = Math.max(high, positions[3 * index + 1]!)
  }
  if (high - low > (MAX_SPAN - 3) * cellHeight) {
    const [height, limit] = [high - low, MAX_SPAN * cellHeight].map((cells) => Number((cells * unit).toPrecision(3)))
    throw new PicketError(
      `the level is ${height} high in one place, and may be ${limit}; check that the geometry has no sky box or stray vertex, or give a larger cellSize`,
    )
  }
  const [left, top] = [column * TILE_SIZE - border, row * TILE_SIZE - border]
  const width = TILE_SIZE + 2 * border
  // Every tile's voxels lie at the same heights, and a level floor falls in the middle of none by rounding.
  return [left, (Math.floor(low / cellHeight) - 1) * cellHeight, top, left + width, high + cellHeight, top + width]
}

/** Voxels leave a mesh hovering over the level. This puts each vertex on the nearest floor triangle under it. */
function lowerToFloors(
  { positions, climb, cellHeight }: VoxelGrid,
  vertices: number[],
  floors: readonly number[],
): void {
  for (let at = 0; at < vertices.length; at += 3) {
    const [x, y, z] = [vertices[at]!, vertices[at + 1]!, vertices[at + 2]!]
    let least = (climb + 2) * cellHeight
    for (let i = 0; i < floors.length; i += 3) {
      const a = 3 * floors[i]!
      const b = 3 * floors[i + 1]!
      const c = 3 * floors[i + 2]!
      const weightA = (positions[b]! - x) * (positions[c + 2]! - z) - (positions[c]! - x) * (positions[b + 2]! - z)
      const weightB = (positions[c]! - x) * (positions[a + 2]! - z) - (positions[a]! - x) * (positions[c + 2]! - z)
      const weightC = (positions[a]! - x) * (positions[b + 2]! - z) - (positions[b]! - x) * (positions[a + 2]! - z)
      // A floor faces up, which makes all three negative inside it.
      if (Math.max(weightA, weightB, weightC) > 1e-9) continue
      const height =
        (weightA * positions[a + 1]! + weightB * positions[b + 1]! + weightC * positions[c + 1]!) /
        (weightA + weightB + weightC)
      if (!(Math.abs(height - y) < least)) continue
      least = Math.abs(height - y)
      vertices[at + 1] = height
    }
  }
}
