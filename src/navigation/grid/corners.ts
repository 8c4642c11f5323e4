import { resized } from '../../core/arrays.js'
import { Point } from '../../spatial/point.js'
import { CostMeter } from '../cost-meter.js'
import type { GridMap } from './grid-map.js'
import { HALF_STEP, STEP_X, STEP_Y } from './terrain.js'

/** A portal lies at most this many cells from the best crossing, so a corner has no further to go. */
const MAX_SHIFTS = 8
/** In cells. A smaller saving is not worth two line tests. */
const MIN_SAVING = 0.02

/** String pulling: turns a chain of cells into a few straight legs. Call `begin`, `step` for each cell, and `end`. */
export class Corners {
  /** x, y, x, y and so on. */
  points: Float64Array = new Float64Array(32)
  count = 0
  /** The cell that the chain has reached, and the steps to there. */
  column = 0
  row = 0
  steps = 0
  /** In cells: the cost of the chain as far as the last corner. */
  chainCost: number = Number.NaN
  /** Whether the last corner is the goal. */
  isWhole = false
  private map!: GridMap
  private maxCount = 0
  private heading = -1
  private cost = Number.NaN
  private costAtVisible = Number.NaN
  private readonly meter = new CostMeter()
  private readonly from = new Point()
  private readonly legStart = new Point()
  /** The furthest turn so far that a straight line joins to `legStart`. */
  private readonly lastVisible = new Point()
  private readonly turn = new Point()
  private readonly legEnd = new Point()

  get isFull(): boolean {
    return this.count === this.maxCount
  }

  begin(map: GridMap, from: Point, maxCount: number): void {
    const { terrain } = map
    const cell = terrain.cellAt(from)
    this.map = map
    this.maxCount = maxCount
    this.column = terrain.columnOf(cell)
    this.row = terrain.rowOf(cell)
    this.count = this.steps = this.cost = this.costAtVisible = 0
    this.heading = -1
    this.lastVisible.copy(this.legStart.copy(this.from.copy(from)))
  }

  step(direction: number): void {
    const { costs, walls } = this.map.terrain
    if (direction !== this.heading) this.extendToCell()
    const before = costs.at(this.row * walls.columns + this.column)
    this.heading = direction
    this.column += STEP_X[direction]!
    this.row += STEP_Y[direction]!
    this.cost += HALF_STEP[direction]! * (before + costs.at(this.row * walls.columns + this.column))
    this.steps++
  }

  /** The path goes on to the goal if the chain has reached its cell. */
  end(goal: Point): void {
    const { terrain } = this.map
    const isAtGoal = terrain.cellAt(goal) === this.row * terrain.walls.columns + this.column
    this.extendToCell()
    if (isAtGoal) this.extendTo(goal)
    this.isWhole = isAtGoal && !this.isFull
    if (!this.isFull) this.emitCorner()
  }

  /** A chain through portals swings wide of walls. This drops the corners that it can, and moves the rest inward. */
  tighten(): void {
    const { points, legStart, turn, legEnd } = this
    let kept = 0
    legStart.copy(this.from)
    for (let at = 0; at < 2 * this.count; at += 2) {
      turn.x = points[at]!
      turn.y = points[at + 1]!
      if (at + 2 < 2 * this.count) {
        legEnd.x = points[at + 2]!
        legEnd.y = points[at + 3]!
        if (this.meter.canSkip(this.map, legStart, turn, legEnd)) continue
        for (let shifts = 0; shifts < MAX_SHIFTS && this.shiftCorner(); ) shifts++
      }
      points[2 * kept] = turn.x
      points[2 * kept++ + 1] = turn.y
      legStart.copy(turn)
    }
    this.count = kept
  }

  /** Moves `turn` to a neighbouring cell, if that makes its two legs cheaper. */
  private shiftCorner(): boolean {
    const { map, meter, legStart, turn, legEnd, lastVisible: shifted } = this
    const { moves, walls, costs } = map.terrain
    const allowed = moves[map.terrain.cellAt(turn)]!
    meter.cost = -MIN_SAVING * walls.cellSize * costs.min
    meter.add(map, legStart, turn)
    meter.add(map, turn, legEnd)
    const limit = meter.cost
    for (let direction = 7; direction >= 0; direction--) {
      if ((allowed & (1 << direction)) === 0) continue
      shifted.x = turn.x + STEP_X[direction]! * walls.cellSize
      shifted.y = turn.y + STEP_Y[direction]! * walls.cellSize
      meter.cost = 0
      meter.add(map, legStart, shifted)
      meter.add(map, shifted, legEnd)
      if (!(meter.cost < limit && map.isClear(legStart, shifted) && map.isClear(shifted, legEnd))) continue
      turn.copy(shifted)
      return true
    }
    return false
  }

  private extendToCell(): void {
    this.map.terrain.centreOf(this.column, this.row, this.turn)
    this.extendTo(this.turn)
  }

  private extendTo(point: Point): void {
    if (this.isFull) return
    if (!this.meter.canSkip(this.map, this.legStart, this.lastVisible, point)) this.emitCorner()
    this.lastVisible.copy(point)
    this.costAtVisible = this.cost
  }

  private emitCorner(): void {
    if (2 * this.count === this.points.length) this.points = resized(this.points, 4 * this.count)
    this.points[2 * this.count] = this.lastVisible.x
    this.points[2 * this.count++ + 1] = this.lastVisible.y
    this.chainCost = this.costAtVisible
    this.legStart.copy(this.lastVisible)
  }
}
