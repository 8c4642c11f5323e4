import type { Vec2 } from 'picket-ai'
import type { NavMap } from 'picket-ai/navigation'
import type { Walls } from 'picket-ai/spatial'

/** Opposite directions differ in their lowest bit. */
const STEP_X = [1, -1, 0, 0, 1, -1, 1, -1]
const STEP_Y = [0, 0, 1, -1, 1, -1, -1, 1]
const DIRECTION = 7
const SETTLED = 8
const EPOCH = 16

/** A* over every cell, in eight directions and cutting no corner, with a bucket queue. */
export class FlatAStar {
  private readonly columns: number
  private readonly straight: number
  private readonly diagonal: number
  /** By cell: a bit for each step that can be taken. */
  private readonly moves: Uint8Array
  private readonly offsets: Int32Array
  /** Two numbers a cell: a mark (epoch, settled, direction) and the cost to the goal. */
  private readonly cells: Int32Array
  private readonly buckets: number[][]
  private readonly heights: Int32Array
  private epoch = 0

  /** Steps cost 5 and 7, which is fastest. 169 and 239 give the shortest path to within a hundred-thousandth. */
  constructor(walls: Walls, straight = 5, diagonal = 7) {
    const { columns, rows } = walls
    const isOpen = (x: number, y: number): boolean =>
      x >= 0 && y >= 0 && x < columns && y < rows && !walls.isBlocked(x, y)
    this.columns = columns
    this.straight = straight
    this.diagonal = diagonal
    this.offsets = Int32Array.from(STEP_X, (dx, direction) => dx + STEP_Y[direction]! * columns)
    this.cells = new Int32Array(2 * columns * rows)
    // A step adds at most two diagonals to an estimate.
    this.heights = new Int32Array(1 << (32 - Math.clz32(2 * diagonal)))
    this.buckets = Array.from(this.heights, () => [])
    this.moves = new Uint8Array(columns * rows).map((_, cell) => {
      const [x, y] = [cell % columns, Math.floor(cell / columns)]
      const allows = (dx: number, dy: number): boolean =>
        isOpen(x + dx, y + dy) && isOpen(x + dx, y) && isOpen(x, y + dy)
      return STEP_X.reduce((bits, dx, direction) => bits | (Number(allows(dx, STEP_Y[direction]!)) << direction), 0)
    })
  }

  /** For connected places on a map whose cells are 1 wide. Returns the length of the chain of cells. */
  search(from: Vec2, to: Vec2): number {
    const { cells, moves, offsets, buckets, heights, columns, straight, diagonal } = this
    const [targetX, targetY] = [from.x | 0, from.y | 0]
    const mask = heights.length - 1
    const estimate = (x: number, y: number): number => {
      const across = Math.abs(x - targetX)
      const down = Math.abs(y - targetY)
      return straight * Math.max(across, down) + (diagonal - straight) * Math.min(across, down)
    }
    this.epoch += EPOCH
    const { epoch } = this
    const [start, goal] = [this.cellAt(from), this.cellAt(to)]
    let bucket = estimate(to.x | 0, to.y | 0) & mask
    heights.fill(0)
    buckets[bucket]![heights[bucket]!++] = goal
    cells[2 * goal] = epoch
    cells[2 * goal + 1] = 0
    for (;;) {
      while (heights[bucket] === 0) bucket = (bucket + 1) & mask
      const cell = buckets[bucket]![--heights[bucket]!]!
      if (cell === start) return cells[2 * cell + 1]! / straight
      if (cells[2 * cell]! >= epoch + SETTLED) continue
      cells[2 * cell]! |= SETTLED
      const y = (cell / columns) | 0
      const x = cell - y * columns
      for (let direction = 0; direction < 8; direction++) {
        if ((moves[cell]! & (1 << direction)) === 0) continue
        const next = cell + offsets[direction]!
        const cost = cells[2 * cell + 1]! + (direction < 4 ? straight : diagonal)
        if (cells[2 * next]! >= epoch && cells[2 * next + 1]! <= cost) continue
        cells[2 * next] = epoch | (direction ^ 1)
        cells[2 * next + 1] = cost
        const into = (cost + estimate(x + STEP_X[direction]!, y + STEP_Y[direction]!)) & mask
        buckets[into]![heights[into]!++] = next
      }
    }
  }

  /** After `search`: the chain's turns, less each that a straight line can skip. */
  pullString(map: NavMap, from: Vec2, to: Vec2): Vec2[] {
    const { cells, offsets, columns } = this
    const path = [from]
    let lastVisible = from
    const extendTo = (turn: Vec2): void => {
      if (!map.isClear(path.at(-1)!, turn)) path.push(lastVisible)
      lastVisible = turn
    }
    for (let cell = this.cellAt(from), heading = -1; cell !== this.cellAt(to); cell += offsets[heading]!) {
      const direction = cells[2 * cell]! & DIRECTION
      if (direction !== heading) extendTo({ x: (cell % columns) + 0.5, y: Math.floor(cell / columns) + 0.5 })
      heading = direction
    }
    extendTo(to)
    return [...path, to]
  }

  private cellAt({ x, y }: Vec2): number {
    return (y | 0) * this.columns + (x | 0)
  }
}
