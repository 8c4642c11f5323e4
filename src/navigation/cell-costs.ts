import { describe, PicketError } from '../core/errors.js'
import { CHUNK, ChangeLog } from '../spatial/change-log.js'
import type { Point } from '../spatial/point.js'
import type { WallCells } from '../spatial/walls.js'
import type { LineCosts } from './path-map.js'

const MIN_COST = 0.01
const MAX_COST = 1e6

/** The least cost is a little lower as a 32-bit float. */
export function isCost(cost: unknown): boolean {
  return typeof cost === 'number' && cost >= Math.fround(MIN_COST) && cost <= MAX_COST
}

/** `blocker` is what this map offers in place of an infinite cost. */
export function refuseCost(name: string, cost: number, blocker: string): never {
  const hint = cost === Infinity ? `; use ${blocker} that nobody can cross` : ''
  throw new PicketError(`${name} must be a number from ${MIN_COST} to ${MAX_COST}, got ${describe(cost)}${hint}`)
}

/** The cost of walking through each cell of some walls. It takes no memory until one differs from 1. */
export class CellCosts implements LineCosts {
  /** How many cells do not cost 1. */
  count = 0
  /** Row after row. Read it only while `count` is above 0. */
  values: Float32Array = new Float32Array(0)
  /** As of the last `refresh`. */
  min = 1
  readonly changes: ChangeLog
  private readonly walls: WallCells
  private readonly chunkMins: Float32Array
  private seen = 0

  constructor(walls: WallCells) {
    this.walls = walls
    this.changes = new ChangeLog(walls.columns, walls.rows)
    this.chunkMins = new Float32Array(this.changes.versions.length).fill(1)
  }

  at(cell: number): number {
    return this.count === 0 ? 1 : this.values[cell]!
  }

  set(column: number, row: number, cost: number): void {
    const cell = row * this.walls.columns + column
    const before = this.at(cell)
    if (Math.fround(cost) === before) return
    if (this.values.length === 0) this.values = new Float32Array(this.walls.cells.length).fill(1)
    this.values[cell] = cost
    this.count += Number(before === 1) - Number(this.values[cell] === 1)
    this.changes.record(column, row, cost < before)
  }

  refresh(): void {
    const { changes, chunkMins, seen } = this
    if (seen === changes.version) return
    for (let chunk = changes.nextChanged(seen, 0); chunk >= 0; chunk = changes.nextChanged(seen, chunk + 1)) {
      this.findMin(chunk)
    }
    let min = Infinity
    for (let chunk = 0; chunk < chunkMins.length; chunk++) min = Math.min(min, chunkMins[chunk]!)
    this.min = min
    this.seen = changes.version
  }

  /** Steps from each cell's edge to the next. Beyond the map, the floor costs what its nearest cell does. */
  addLine(from: Point, to: Point, total: { cost: number }): void {
    const { columns, rows, cellSize, origin } = this.walls
    const { values } = this
    const x = (from.x - origin.x) / cellSize
    const y = (from.y - origin.y) / cellSize
    const dx = (to.x - from.x) / cellSize
    const dy = (to.y - from.y) / cellSize
    let column = Math.max(0, Math.min(columns - 1, Math.floor(x))) | 0
    let row = Math.max(0, Math.min(rows - 1, Math.floor(y))) | 0
    const lastColumn = Math.max(0, Math.min(columns - 1, Math.floor(x + dx))) | 0
    const lastRow = Math.max(0, Math.min(rows - 1, Math.floor(y + dy))) | 0
    let done = 0
    let sum = 0
    while (column !== lastColumn || row !== lastRow) {
      const atColumn = column === lastColumn ? Infinity : (column + (dx > 0 ? 1 : 0) - x) / dx
      const atRow = row === lastRow ? Infinity : (row + (dy > 0 ? 1 : 0) - y) / dy
      const reached = Math.min(atColumn, atRow)
      sum += (reached - done) * values[row * columns + column]!
      done = reached
      if (atColumn < atRow) column += dx > 0 ? 1 : -1
      else row += dy > 0 ? 1 : -1
    }
    total.cost += (sum + (1 - done) * values[row * columns + column]!) * Math.sqrt(dx * dx + dy * dy) * cellSize
  }

  private findMin(chunk: number): void {
    const { columns, rows } = this.walls
    const left = (chunk % this.changes.across) * CHUNK
    const top = Math.floor(chunk / this.changes.across) * CHUNK
    let min = Infinity
    for (let row = top; row < Math.min(rows, top + CHUNK); row++) {
      for (let column = left; column < Math.min(columns, left + CHUNK); column++) {
        min = Math.min(min, this.values[row * columns + column]!)
      }
    }
    this.chunkMins[chunk] = min
  }
}
