import { Heap } from '../heap.js'
import type { Corners } from './corners.js'
import { HALF_STEP, OCTILE_UNIT, octile, STEP_X, STEP_Y, type Terrain } from './terrain.js'

const WINDOW_BITS = 7
const WINDOW = 1 << WINDOW_BITS
const OFFSETS = Int32Array.from(STEP_X, (dx, direction) => dx + STEP_Y[direction]! * WINDOW)
/** Breaks ties toward the target, or A* would fill the whole band of equally short paths. */
const TIE_BREAK = 1.001

const DIRECTION = 7
const SETTLED = 8
const EPOCH = 16
const LAST_EPOCH = 2 ** 16 - EPOCH

interface Cell {
  readonly column: number
  readonly row: number
}

/** A* or Dijkstra over cells, outward from a goal, within a window. Its memory does not depend on the map. */
export class CellSearch {
  settled = 0
  /** `grow` stops before cells whose estimated total is above this. */
  maxCost: number = Number.NaN
  /** Set by a `grow` that succeeds. */
  cost: number = Number.NaN
  private terrain!: Terrain
  private readonly heap = new Heap(WINDOW * WINDOW)
  private readonly costs = new Float32Array(WINDOW * WINDOW)
  /** The epoch, whether it is settled, and the way to the goal. Marks of other epochs count as blank. */
  private readonly marks = new Uint16Array(WINDOW * WINDOW)
  private epoch = 0
  private left = 0
  private top = 0
  private weight = Number.NaN
  private goal = 0
  private target = 0

  /** Starts Dijkstra, which can serve any number of cells round the goal. */
  beginFlood(terrain: Terrain, column: number, row: number): void {
    this.left = column - WINDOW / 2
    this.top = row - WINDOW / 2
    this.weight = 0
    this.begin(terrain, column, row)
  }

  /** Starts A*, in a window midway between the two. It holds any path of up to 120 steps. */
  beginPath(terrain: Terrain, from: Cell, to: Cell): void {
    this.left = ((from.column + to.column) >> 1) - WINDOW / 2
    this.top = ((from.row + to.row) >> 1) - WINDOW / 2
    this.target = this.indexOf(from.column, from.row)
    this.weight = TIE_BREAK * terrain.costs.min
    this.begin(terrain, to.column, to.row)
  }

  /** Searches until a cell is settled, or `maxSettled` are in all. True if the cell is, at no more than `maxCost`. */
  grow(column: number, row: number, maxSettled: number): boolean {
    const { heap, marks, epoch } = this
    const wanted = this.indexOf(column, row)
    if (wanted < 0) return false
    while ((marks[wanted]! & ~DIRECTION) !== epoch + SETTLED) {
      if (heap.size === 0 || this.settled >= maxSettled || heap.keys[1]! > this.maxCost) return false
      this.settle(heap.pop())
    }
    this.cost = this.costs[wanted]!
    return this.cost <= this.maxCost
  }

  /** Leads a path that has begun in a settled cell to the goal. */
  trace(path: Corners): void {
    for (let index = this.indexOf(path.column, path.row); index !== this.goal && !path.isFull; ) {
      const direction = this.marks[index]! & DIRECTION
      path.step(direction)
      index += OFFSETS[direction]!
    }
  }

  private begin(terrain: Terrain, column: number, row: number): void {
    if (this.epoch === LAST_EPOCH) {
      this.marks.fill(0)
      this.epoch = 0
    }
    this.epoch += EPOCH
    this.terrain = terrain
    this.settled = this.heap.size = 0
    this.goal = this.indexOf(column, row)
    if (this.goal < 0) return
    this.costs[this.goal] = this.heap.keys[0] = 0
    this.marks[this.goal] = this.epoch
    this.heap.push(this.goal)
  }

  /** -1 outside the window. */
  private indexOf(column: number, row: number): number {
    const x = column - this.left
    const y = row - this.top
    return x > 0 && y > 0 && x < WINDOW - 1 && y < WINDOW - 1 ? y * WINDOW + x : -1
  }

  private settle(index: number): void {
    const { marks, costs, epoch, heap, weight, target } = this
    const { moves, walls, costs: floorCosts } = this.terrain
    const x = index & (WINDOW - 1)
    const y = index >> WINDOW_BITS
    marks[index]! |= SETTLED
    this.settled++
    if (x === 0 || y === 0 || x === WINDOW - 1 || y === WINDOW - 1) return
    const cell = (this.top + y) * walls.columns + this.left + x
    const cost = costs[index]!
    const floorCost = floorCosts.at(cell)
    for (let rest = moves[cell]!; rest !== 0; rest &= rest - 1) {
      const direction = 31 - Math.clz32(rest & -rest)
      const next = index + OFFSETS[direction]!
      const mark = marks[next]!
      if (mark >= epoch + SETTLED) continue
      const dx = STEP_X[direction]!
      const dy = STEP_Y[direction]!
      const total = cost + HALF_STEP[direction]! * (floorCost + floorCosts.at(cell + dy * walls.columns + dx))
      if (mark >= epoch && total >= costs[next]!) continue
      costs[next] = total
      marks[next] = epoch | (direction ^ 1)
      heap.keys[0] =
        total + weight * OCTILE_UNIT * octile(x + dx - (target & (WINDOW - 1)), y + dy - (target >> WINDOW_BITS))
      if (mark >= epoch) heap.lower(next)
      else heap.push(next)
    }
  }
}
