import { PicketError } from '../../../core/errors.js'
import { cos, sin } from '../../../core/math.js'
import type { Triangles } from './geometry.js'
import type { BakeSettings, Size } from './settings.js'

/** In cells. */
export const TILE_SIZE = 96
/** Cells to a radius. There are more where the steepest floor would otherwise rise by over a step between three. */
const MIN_CELLS = 3
const MAX_CELLS = 6
/** A level of more tiles takes many minutes, which is far more often a mistake in its units. */
const MAX_TILES = 20_000

/** The triangles that reach into one tile or its border. */
export interface TileInput {
  readonly column: number
  readonly row: number
  readonly indices: number[]
}

/** The level as voxels for one size of walker. Lengths are in cells from `origin`, so navcat's fixed tolerances suit any unit. */
export interface VoxelGrid {
  readonly size: Size
  /** A cell's width in the world, and the grid's corner there, with y up. */
  readonly unit: number
  readonly origin: readonly number[]
  readonly positions: Float64Array
  readonly cellHeight: number
  readonly slope: number
  /** In cells. */
  readonly erosion: number
  readonly border: number
  /** In cell heights. */
  readonly climb: number
  readonly headroom: number
  readonly tiles: readonly TileInput[]
}

export function voxelGridOf(
  { positions, indices, min, max }: Triangles,
  size: Size,
  settings: BakeSettings,
): VoxelGrid {
  const { step, slope, cellSize } = settings
  const gradient = sin(slope) / cos(slope)
  const cells = Math.min(MAX_CELLS, Math.max(MIN_CELLS, Math.ceil((2.5 * gradient * size.radius) / step) || 0))
  const unit = cellSize ?? size.radius / cells
  const cellHeight = Math.min(0.5, size.height / unit / 16)
  const erosion = Math.ceil(size.radius / unit - 1e-6)
  const border = erosion + 3
  const [columns, rows] = [0, 2].map((axis) => Math.floor((max[axis]! - min[axis]!) / unit / TILE_SIZE) + 1) as [
    number,
    number,
  ]
  const scaled = positions.map((value, i) => (value - min[i % 3]!) / unit)
  const tiles = new Map<number, TileInput>()
  for (let at = 0; at < indices.length; at += 3) {
    const corners = [indices[at]!, indices[at + 1]!, indices[at + 2]!]
    const [[left, right], [top, bottom]] = [0, 2].map((axis) => {
      const values = corners.map((corner) => scaled[3 * corner + axis]!)
      const last = (axis === 0 ? columns : rows) - 1
      return [
        Math.max(0, Math.floor((Math.min(...values) - border) / TILE_SIZE)),
        Math.min(last, Math.floor((Math.max(...values) + border) / TILE_SIZE)),
      ]
    }) as [[number, number], [number, number]]
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (!tiles.has(row * columns + column)) tiles.set(row * columns + column, { column, row, indices: [] })
        tiles.get(row * columns + column)!.indices.push(...corners)
        if (tiles.size > MAX_TILES) throw tooLarge(max[0]! - min[0]!, max[2]! - min[2]!, size.radius)
      }
    }
  }
  return {
    size,
    unit,
    origin: min,
    positions: scaled,
    cellHeight,
    slope,
    erosion,
    border,
    // Recast takes a floor for a ledge if it rises by more than this between the cells on either side.
    climb: Math.max(Math.ceil(step / unit / cellHeight - 1e-6), Math.ceil((2 * gradient) / cellHeight - 1e-6) + 1),
    headroom: Math.ceil(size.height / unit / cellHeight - 1e-6),
    tiles: [...tiles].sort(([a], [b]) => a - b).map(([, tile]) => tile),
  }
}

function tooLarge(width: number, depth: number, radius: number): PicketError {
  const [across, along] = [width, depth].map((length) => Number(length.toPrecision(3)))
  return new PicketError(
    `the level is ${across} by ${along}, which is too large for a radius of ${radius}; check that both are in the same unit and that the geometry has no sky box, or give a larger cellSize`,
  )
}
