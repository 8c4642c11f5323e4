import { addTile, createNavMesh, type NavMesh, WALKABLE_AREA } from 'navcat'
import { polygonDataOf } from '../floors/from-navcat.js'
import type { MeshData, VolumeData } from '../floors/level-data.js'
import { Covers } from './covers.js'
import { bakeTile } from './tile.js'
import { TILE_SIZE, type VoxelGrid } from './voxel-grid.js'

/** In cells: what voxels and a simplified outline may add to the gap between the mesh and a wall. */
const OUTLINE_GAP = 2
/** Vertices are kept to this many steps a cell, which shortens the file. */
const PRECISION = 1000

/** navcat's mesh for one size of walker, in the grid's cells. */
function bakeNavcatMesh(grid: VoxelGrid, covers: Covers, onTile?: () => void): NavMesh {
  const mesh = Object.assign(createNavMesh(), { tileWidth: TILE_SIZE, tileHeight: TILE_SIZE })
  for (const input of grid.tiles) {
    const tile = bakeTile(grid, input, covers)
    if (tile) addTile(mesh, tile)
    onTile?.()
  }
  return mesh
}

/** The floor for one size of walker, with its islands. */
export function bakeMesh(grid: VoxelGrid, volumes: readonly VolumeData[], onTile?: () => void): MeshData {
  const { size, unit, origin, erosion } = grid
  const covers = new Covers(grid, volumes)
  const polygons = polygonDataOf(bakeNavcatMesh(grid, covers, onTile), ({ area }) => area - WALKABLE_AREA)
  // Out of a corner, the gap is √2 times as wide.
  const leeway = 1.5 * (erosion + OUTLINE_GAP) * unit
  return {
    radius: size.radius,
    headroom: size.height,
    leeway,
    reach: 2 * leeway,
    origin: [origin[0]!, origin[2]!, origin[1]!],
    unit,
    covers: covers.list,
    dropped: 0,
    // Adding 0 turns -0, which JSON cannot hold, into 0.
    polygons: polygons.map((polygon) => ({
      ...polygon,
      vertices: polygon.vertices.map((value) => Math.round(value * PRECISION) / PRECISION + 0),
    })),
  }
}
