import type { Point } from '../../spatial/point.js'
import type { WallCells } from '../../spatial/walls.js'

/** The eight directions, straight ones first. `direction ^ 1` is the opposite. */
export const STEP_X: readonly number[] = [1, -1, 0, 0, 1, -1, 1, -1]
export const STEP_Y: readonly number[] = [0, 0, 1, -1, 1, -1, -1, 1]
export const ALL_MOVES = 255

/** Data derived from the walls: each cell's allowed moves and connected region. `refresh` brings it up to date. */
export class Terrain {
  readonly walls: WallCells
  /** A bit for each direction that can be walked. No diagonal cuts a corner. */
  readonly moves: Uint8Array
  /** From a cell to its neighbour in each direction. */
  readonly offsets: Int32Array
  /** Each open cell's run: an unbroken stretch of its row. */
  private readonly runs: Int32Array
  /** Each run's connected region. A path exists between two cells only if their regions are equal. */
  private readonly regions: Int32Array
  private readonly lastCells: Uint8Array
  private readonly left: number
  private readonly top: number
  private version: number

  constructor(walls: WallCells) {
    const { cells, columns, rows } = walls
    this.walls = walls
    this.left = walls.origin.x
    this.top = walls.origin.y
    this.offsets = Int32Array.from(STEP_X, (dx, direction) => dx + STEP_Y[direction]! * columns)
    this.moves = cells.map((_, cell) => this.movesFrom(cell % columns, Math.floor(cell / columns)))
    this.runs = new Int32Array(cells.length)
    this.regions = new Int32Array(Math.ceil(columns / 2) * rows)
    this.lastCells = cells.slice()
    this.version = walls.version
    this.labelRegions()
  }

  refresh(): void {
    if (this.version !== this.walls.version) this.rebuild()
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

  centreOf(cell: number, into: Point): void {
    const { columns, cellSize } = this.walls
    into.x = this.left + ((cell % columns) + 0.5) * cellSize
    into.y = this.top + (((cell / columns) | 0) + 0.5) * cellSize
  }

  isOpen(column: number, row: number): boolean {
    const { columns, rows, cells } = this.walls
    return column >= 0 && row >= 0 && column < columns && row < rows && cells[row * columns + column] === 0
  }

  connects(a: number, b: number): boolean {
    return a >= 0 && b >= 0 && this.regions[this.runs[a]!] === this.regions[this.runs[b]!]
  }

  private rebuild(): void {
    const { cells, columns, version } = this.walls
    const { lastCells } = this
    for (let cell = 0; cell < cells.length; cell++) {
      if (cells[cell] !== lastCells[cell]) this.updateMovesAround(cell % columns, Math.floor(cell / columns))
    }
    lastCells.set(cells)
    this.version = version
    this.labelRegions()
  }

  private updateMovesAround(column: number, row: number): void {
    const { columns, rows } = this.walls
    for (let y = Math.max(0, row - 1); y <= Math.min(rows - 1, row + 1); y++) {
      for (let x = Math.max(0, column - 1); x <= Math.min(columns - 1, column + 1); x++) {
        this.moves[y * columns + x] = this.movesFrom(x, y)
      }
    }
  }

  private movesFrom(column: number, row: number): number {
    if (!this.isOpen(column, row)) return 0
    let moves = 0
    for (let direction = 0; direction < 8; direction++) {
      const x = column + STEP_X[direction]!
      const y = row + STEP_Y[direction]!
      if (this.isOpen(x, y) && this.isOpen(x, row) && this.isOpen(column, y)) moves |= 1 << direction
    }
    return moves
  }

  /** Labels regions by union-find. A run's parent is always an earlier run, so one last pass flattens them all. */
  private labelRegions(): void {
    const { cells, columns } = this.walls
    const { runs, regions } = this
    let count = 0
    for (let first = 0; first < cells.length; first += columns) {
      for (let cell = first; cell < first + columns; cell++) {
        if (cells[cell] !== 0) continue
        const begins = cell === first || cells[cell - 1] !== 0
        if (begins) regions[count] = count++
        runs[cell] = count - 1
        if (first > 0 && cells[cell - columns] === 0 && (begins || cells[cell - columns - 1] !== 0)) {
          const above = this.rootOf(runs[cell - columns]!)
          const own = this.rootOf(count - 1)
          regions[Math.max(above, own)] = Math.min(above, own)
        }
      }
    }
    for (let run = 0; run < count; run++) regions[run] = regions[regions[run]!]!
  }

  private rootOf(run: number): number {
    const { regions } = this
    for (; regions[run] !== run; run = regions[run]!) regions[run] = regions[regions[run]!]!
    return run
  }
}
