import type { Vec2 } from '../core/math.js'

interface Grid {
  readonly columns: number
  readonly rows: number
  readonly cellSize: number
  readonly origin: Readonly<Vec2>
  readonly cells: Uint8Array
}

/** Tests a square that slides along a line against the walls. With no size it is a ray. */
export class Sweep {
  private readonly walls: Grid
  private readonly left: number
  private readonly top: number
  private readonly cellSize: number
  /** Half the square's side, in cells. */
  private readonly margin: number

  constructor(walls: Grid, halfSide: number) {
    this.walls = walls
    this.left = walls.origin.x
    this.top = walls.origin.y
    this.cellSize = walls.cellSize
    this.margin = halfSide / walls.cellSize
  }

  /** Goes row by row. Two rows share the column where the line crosses, so nothing slips between diagonal walls. */
  isClear(from: Readonly<Vec2>, to: Readonly<Vec2>): boolean {
    const { cells, columns, rows } = this.walls
    const { margin, cellSize } = this
    // The upper end comes first, so that the answer is the same both ways.
    const upper = from.y <= to.y ? from : to
    const lower = upper === from ? to : from
    // Multiplying by a reciprocal would put some cells' edges in the cell before: 49 × (1 / 49) is less than 1.
    const x0 = (upper.x - this.left) / cellSize
    const y0 = (upper.y - this.top) / cellSize
    const x1 = (lower.x - this.left) / cellSize
    const y1 = (lower.y - this.top) / cellSize
    if (!Number.isFinite(x0 + y0 + x1 + y1)) return false

    const ratio = (x1 - x0) / (y1 - y0)
    const slope = Number.isFinite(ratio) ? ratio : 0
    const lastRow = Math.max(-1, Math.min(rows - 1, Math.floor(y1 + margin))) | 0
    for (let row = Math.min(rows, Math.max(0, Math.floor(y0 - margin))) | 0; row <= lastRow; row++) {
      const enters = row - margin <= y0 ? x0 : x0 + (row - margin - y0) * slope
      const leaves = row + 1 + margin >= y1 ? x1 : x0 + (row + 1 + margin - y0) * slope
      const first = Math.min(columns, Math.max(0, Math.floor(Math.min(enters, leaves) - margin))) | 0
      const last = Math.max(-1, Math.min(columns - 1, Math.floor(Math.max(enters, leaves) + margin))) | 0
      for (let cell = row * columns + first; cell <= row * columns + last; cell++) if (cells[cell] !== 0) return false
    }
    return true
  }
}
