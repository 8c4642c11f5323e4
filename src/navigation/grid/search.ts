import { resized } from '../../runtime/grow.js'
import { STEP_X, STEP_Y, type Terrain } from './terrain.js'

/** Integer costs let the open list be a bucket queue: a ring of stacks, indexed by estimated total cost. */
const STRAIGHT = 5
const DIAGONAL = 7
/** The ring's size. It must exceed the most that one step can add to an estimate, which is two diagonals. */
const STACKS = 16

const DIRECTION = 7
const SETTLED = 8
const EPOCH_SHIFT = 4
const LAST_EPOCH = 2 ** 26

export const NO_CELL = -1

/** Octile distance: the cost of the shortest path across this many columns and rows, ignoring walls. */
export function octileCost(columns: number, rows: number): number {
  const across = Math.abs(columns)
  const down = Math.abs(rows)
  return STRAIGHT * Math.max(across, down) + (DIAGONAL - STRAIGHT) * Math.min(across, down)
}

/**
 * Searches outward from a goal, and stores in each settled cell the direction to it. With a `target` cell it is A*,
 * and otherwise Dijkstra, for a flow field. Snapshots rebuild it from the walls, `goal`, `target` and `settled`.
 */
export class Search {
  goal: number = NO_CELL
  target: number = NO_CELL
  settled = 0
  private readonly terrain: Terrain
  /** Two numbers a cell: a mark (epoch, settled, direction) and the cost to the goal. */
  private readonly cells: Int32Array
  private readonly stacks = Array.from({ length: STACKS }, () => new Int32Array(1024))
  private readonly stackSizes = new Int32Array(STACKS)
  private open = 0
  private current = 0
  /** Marks from other epochs count as blank, so nothing is cleared between searches. */
  private epoch = 0

  constructor(terrain: Terrain) {
    this.terrain = terrain
    this.cells = new Int32Array(2 * terrain.moves.length)
  }

  get isExhausted(): boolean {
    return this.open === 0
  }

  start(goal: number, target: number): void {
    if (++this.epoch === LAST_EPOCH) {
      this.cells.fill(0)
      this.epoch = 1
    }
    const { columns } = this.terrain.walls
    this.goal = goal
    this.target = target
    this.settled = this.open = 0
    this.stackSizes.fill(0)
    this.cells[2 * goal] = this.epoch << EPOCH_SHIFT
    this.cells[2 * goal + 1] = 0
    this.current = this.estimate(goal % columns, (goal / columns) | 0) % STACKS
    this.push(this.current, goal)
  }

  isSettled(cell: number): boolean {
    return (this.cells[2 * cell]! & ~DIRECTION) === ((this.epoch << EPOCH_SHIFT) | SETTLED)
  }

  costOf(cell: number): number {
    return this.cells[2 * cell + 1]!
  }

  /** Which way to leave a settled cell. */
  directionOf(cell: number): number {
    return this.cells[2 * cell]! & DIRECTION
  }

  /** Settles up to `budget` cells, stopping after `wanted`, and returns how many. */
  grow(budget: number, wanted: number): number {
    const { stackSizes, stacks } = this
    let count = 0
    while (count < budget && this.open > 0) {
      while (stackSizes[this.current] === 0) this.current = (this.current + 1) % STACKS
      const cell = stacks[this.current]![--stackSizes[this.current]!]!
      this.open--
      if (this.isSettled(cell)) continue
      this.settle(cell)
      count++
      if (cell === wanted) break
    }
    this.settled += count
    return count
  }

  private settle(cell: number): void {
    const { cells, epoch } = this
    const { moves, offsets, walls } = this.terrain
    const row = (cell / walls.columns) | 0
    const column = cell - row * walls.columns
    cells[2 * cell]! |= SETTLED
    for (let direction = 0; direction < 8; direction++) {
      if ((moves[cell]! & (1 << direction)) === 0) continue
      const next = cell + offsets[direction]!
      const cost = cells[2 * cell + 1]! + (direction < 4 ? STRAIGHT : DIAGONAL)
      if (cells[2 * next]! >> EPOCH_SHIFT === epoch && cells[2 * next + 1]! <= cost) continue
      cells[2 * next] = (epoch << EPOCH_SHIFT) | (direction ^ 1)
      cells[2 * next + 1] = cost
      this.push((cost + this.estimate(column + STEP_X[direction]!, row + STEP_Y[direction]!)) % STACKS, next)
    }
  }

  private estimate(column: number, row: number): number {
    const { target } = this
    const { columns } = this.terrain.walls
    return target === NO_CELL ? 0 : octileCost(column - (target % columns), row - ((target / columns) | 0))
  }

  private push(stack: number, cell: number): void {
    const size = this.stackSizes[stack]!++
    if (size === this.stacks[stack]!.length) this.stacks[stack] = resized(this.stacks[stack]!, 2 * size)
    this.stacks[stack]![size] = cell
    this.open++
  }
}
