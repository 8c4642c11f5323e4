import { CHUNK, type ChangeLog } from '../spatial/change-log.js'
import { WallCells } from '../spatial/walls.js'
import { CellCosts } from './cell-costs.js'

/** The walls and costs that walkers of one size class meet. Call `refresh` before reading them. */
export interface CellGrid {
  /** The width of those walkers, in whole cells. */
  readonly size: number
  /** How much thicker its walls are than the real ones, on each side and in world units. */
  readonly erosion: number
  readonly walls: WallCells
  readonly costs: CellCosts
  /** Differs after each change, even before `refresh`. */
  readonly version: number
  refresh(): void
}

/** The game's own walls, for walkers up to one cell wide. */
export class BaseGrid implements CellGrid {
  readonly size = 1
  readonly erosion = 0
  readonly walls: WallCells
  readonly costs: CellCosts

  constructor(walls: WallCells) {
    this.walls = walls
    this.costs = new CellCosts(walls)
  }

  get version(): number {
    return this.walls.changes.version + this.costs.changes.version
  }

  refresh(): void {
    this.costs.refresh()
  }
}

/**
 * A clearance map. Each cell stands for a square of `size` × `size` real cells, and lies at its centre. It is open if
 * all of them are, and costs what the costliest does. A large walker moves on it just as a small one does on the walls.
 */
export class ErodedGrid implements CellGrid {
  readonly size: number
  readonly erosion: number
  readonly walls: WallCells
  readonly costs: CellCosts
  private readonly base: BaseGrid
  /** For the area being eroded: the greatest value in each run of `size` cells, with a wall as infinity. */
  private readonly runs: Float32Array
  private seenWalls: number
  private seenCosts: number

  constructor(base: BaseGrid, size: number) {
    const { columns, rows, cellSize, origin, changes } = base.walls
    const erosion = ((size - 1) / 2) * cellSize
    this.size = size
    this.erosion = erosion
    this.base = base
    this.walls = new WallCells(columns, rows, cellSize, { x: origin.x + erosion, y: origin.y + erosion })
    this.costs = new CellCosts(this.walls)
    this.runs = new Float32Array((CHUNK + size) * (CHUNK + 2 * size))
    this.seenWalls = changes.version
    this.seenCosts = base.costs.changes.version
    for (let chunk = 0; chunk < changes.versions.length; chunk++) this.erode(chunk, 0)
    this.costs.refresh()
  }

  get version(): number {
    return this.base.version
  }

  refresh(): void {
    const { walls, costs } = this.base
    if (this.seenWalls + this.seenCosts === this.base.version) return
    this.follow(walls.changes, this.seenWalls)
    this.follow(costs.changes, this.seenCosts)
    this.seenWalls = walls.changes.version
    this.seenCosts = costs.changes.version
    this.costs.refresh()
  }

  private follow(changes: ChangeLog, seen: number): void {
    for (let chunk = changes.nextChanged(seen, 0); chunk >= 0; chunk = changes.nextChanged(seen, chunk + 1)) {
      this.erode(chunk, this.size - 1)
    }
  }

  /** Works out a chunk, and `margin` more cells to its left and above it. */
  private erode(chunk: number, margin: number): void {
    const { size, runs } = this
    const { columns, rows, cells, changes } = this.base.walls
    const { costs } = this.base
    const chunkLeft = (chunk % changes.across) * CHUNK
    const chunkTop = Math.floor(chunk / changes.across) * CHUNK
    const left = Math.max(0, chunkLeft - margin)
    const top = Math.max(0, chunkTop - margin)
    const width = Math.min(columns, chunkLeft + CHUNK) - left
    const height = Math.min(rows, chunkTop + CHUNK) - top
    for (let y = 0; y < height + size - 1; y++) {
      for (let x = 0; x < width; x++) {
        const first = (top + y) * columns + left + x
        let max = top + y < rows && left + x + size <= columns ? 0 : Infinity
        for (let cell = first; cell < first + size && max < Infinity; cell++) {
          max = cells[cell] === 0 ? Math.max(max, costs.at(cell)) : Infinity
        }
        runs[y * width + x] = max
      }
    }
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        let max = 0
        for (let i = 0; i < size; i++) max = Math.max(max, runs[(y + i) * width + x]!)
        this.walls.setBlocked(left + x, top + y, max === Infinity)
        this.costs.set(left + x, top + y, max === Infinity ? 1 : max)
      }
    }
  }
}
