import { CHUNK } from '../../spatial/change-log.js'
import type { Point } from '../../spatial/point.js'
import type { WallCells } from '../../spatial/walls.js'
import type { CellCosts } from '../cell-costs.js'
import type { CellGrid } from '../cell-grid.js'

/** The eight directions, straight ones first. `direction ^ 1` is the opposite. */
export const STEP_X: Int8Array = Int8Array.of(1, -1, 0, 0, 1, -1, 1, -1)
export const STEP_Y: Int8Array = Int8Array.of(0, 0, 1, -1, 1, -1, -1, 1)
/** The bit of each direction, in a cell's moves. */
export const EAST = 1
export const WEST = 2
export const SOUTH = 4
export const NORTH = 8
export const SOUTH_EAST = 16
export const NORTH_WEST = 32
export const NORTH_EAST = 64
export const SOUTH_WEST = 128
export const ALL_MOVES = 255
/** √2, in few enough bits that sums are exact and equal paths tie. */
const DIAGONAL: number = 181 / 128
/** A step costs this, times the sum of the costs of its two cells. */
export const HALF_STEP: Float64Array = Float64Array.from(STEP_X, (_, direction) => (direction < 4 ? 1 : DIAGONAL) / 2)

/** What `octile` counts in. Its result is an integer, since V8 allocates a fraction that a call returns. */
export const OCTILE_UNIT: number = 1 / 128

/** Octile distance: the length of the shortest path across this many columns and rows, ignoring walls. */
export function octile(columns: number, rows: number): number {
  const across = Math.abs(columns)
  const down = Math.abs(rows)
  return across > down ? 128 * across + 53 * down : 128 * down + 53 * across
}

/** A `CellGrid` with the moves allowed from each cell. `refresh` brings it up to date. */
export class Terrain {
  readonly grid: CellGrid
  readonly walls: WallCells
  readonly costs: CellCosts
  /** A bit for each direction that can be walked. No diagonal cuts a corner. */
  readonly moves: Uint8Array
  private readonly left: number
  private readonly top: number
  private seenGrid: number
  private seenWalls: number

  constructor(grid: CellGrid) {
    const { walls } = grid
    grid.refresh()
    this.grid = grid
    this.walls = walls
    this.costs = grid.costs
    this.left = walls.origin.x
    this.top = walls.origin.y
    this.moves = new Uint8Array(walls.cells.length)
    this.seenGrid = grid.version
    this.seenWalls = walls.version
    this.findMoves(0, 0, walls.columns, walls.rows)
  }

  refresh(): void {
    if (this.seenGrid !== this.grid.version) this.rebuildChanged()
  }

  /** The cell under a point, or -1 off the map. */
  cellAt(point: Point): number {
    const { columns, rows, cellSize } = this.walls
    const x = (point.x - this.left) / cellSize
    const y = (point.y - this.top) / cellSize
    return x >= 0 && y >= 0 && x < columns && y < rows ? (y | 0) * columns + (x | 0) : -1
  }

  /** The cell under a point, or -1 off the map or in a wall. */
  openCellAt(point: Point): number {
    const cell = this.cellAt(point)
    return cell >= 0 && this.walls.cells[cell] === 0 ? cell : -1
  }

  columnOf(cell: number): number {
    return cell % this.walls.columns
  }

  rowOf(cell: number): number {
    return (cell / this.walls.columns) | 0
  }

  centreOf(column: number, row: number, into: Point): void {
    const { cellSize } = this.walls
    into.x = this.left + (column + 0.5) * cellSize
    into.y = this.top + (row + 0.5) * cellSize
  }

  isOpen(column: number, row: number): boolean {
    const { columns, rows, cells } = this.walls
    return column >= 0 && row >= 0 && column < columns && row < rows && cells[row * columns + column] === 0
  }

  private rebuildChanged(): void {
    const { changes } = this.walls
    const seen = this.seenWalls
    this.grid.refresh()
    for (let chunk = changes.nextChanged(seen, 0); chunk >= 0; chunk = changes.nextChanged(seen, chunk + 1)) {
      const left = (chunk % changes.across) * CHUNK
      const top = ((chunk / changes.across) | 0) * CHUNK
      this.findMoves(left - 1, top - 1, left + CHUNK + 1, top + CHUNK + 1)
    }
    this.seenGrid = this.grid.version
    this.seenWalls = changes.version
  }

  private findMoves(left: number, top: number, right: number, bottom: number): void {
    const { columns, rows } = this.walls
    for (let y = Math.max(0, top); y < Math.min(rows, bottom); y++) {
      for (let x = Math.max(0, left); x < Math.min(columns, right); x++)
        this.moves[y * columns + x] = this.movesFrom(x, y)
    }
  }

  private movesFrom(column: number, row: number): number {
    const { columns, rows, cells } = this.walls
    const cell = row * columns + column
    if (cells[cell] !== 0) return 0
    const east = column + 1 < columns && cells[cell + 1] === 0
    const west = column > 0 && cells[cell - 1] === 0
    const south = row + 1 < rows && cells[cell + columns] === 0
    const north = row > 0 && cells[cell - columns] === 0
    return (
      (east ? EAST : 0) |
      (west ? WEST : 0) |
      (south ? SOUTH : 0) |
      (north ? NORTH : 0) |
      (south && east && cells[cell + columns + 1] === 0 ? SOUTH_EAST : 0) |
      (north && west && cells[cell - columns - 1] === 0 ? NORTH_WEST : 0) |
      (north && east && cells[cell - columns + 1] === 0 ? NORTH_EAST : 0) |
      (south && west && cells[cell + columns - 1] === 0 ? SOUTH_WEST : 0)
    )
  }
}
