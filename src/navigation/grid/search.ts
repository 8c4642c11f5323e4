import { resized } from '../../runtime/grow.js'
import { STEP_X, STEP_Y, type Terrain } from './terrain.js'

/** Whole costs let the open list be a ring of stacks. */
const STRAIGHT = 5
const DIAGONAL = 7
/** More than a step can add to an estimate, which is two diagonals. */
const STACKS = 16

const DIRECTION = 7
const SETTLED = 8
const EPOCH_SHIFT = 4
const LAST_EPOCH = 2 ** 26

export const NO_CELL = -1

/** The cost of the shortest way over so many columns and rows, with no walls. */
export function openCost(columns: number, rows: number): number {
  const across = Math.abs(columns)
  const down = Math.abs(rows)
  return STRAIGHT * Math.max(across, down) + (DIAGONAL - STRAIGHT) * Math.min(across, down)
}

/**
 * Grows outward from a goal, and leaves in each settled cell the way there. Aimed at a cell it is A*, and otherwise a
 * flow field. Its whole state follows from the walls, `goal`, `aim` and `settled`, which is all that a snapshot keeps.
 */
export class Search {
  goal: number = NO_CELL
  aim: number = NO_CELL
  settled = 0
  private readonly terrain: Terrain
  /** Two numbers a cell: a mark (epoch, settled, direction) and the cost to the goal. */
  private readonly cells: Int32Array
  private readonly stacks = Array.from({ length: STACKS }, () => new Int32Array(1024))
  private readonly heights = new Int32Array(STACKS)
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

  start(goal: number, aim: number): void {
    if (++this.epoch === LAST_EPOCH) {
      this.cells.fill(0)
      this.epoch = 1
    }
    const { columns } = this.terrain.walls
    this.goal = goal
    this.aim = aim
    this.settled = this.open = 0
    this.heights.fill(0)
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
    const { heights, stacks } = this
    let count = 0
    while (count < budget && this.open > 0) {
      while (heights[this.current] === 0) this.current = (this.current + 1) % STACKS
      const cell = stacks[this.current]![--heights[this.current]!]!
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
    const { aim } = this
    const { columns } = this.terrain.walls
    return aim === NO_CELL ? 0 : openCost(column - (aim % columns), row - ((aim / columns) | 0))
  }

  private push(stack: number, cell: number): void {
    const height = this.heights[stack]!++
    if (height === this.stacks[stack]!.length) this.stacks[stack] = resized(this.stacks[stack]!, 2 * height)
    this.stacks[stack]![height] = cell
    this.open++
  }
}
