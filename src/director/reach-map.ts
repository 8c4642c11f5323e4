import type { Plane } from '../spatial/plane.js'
import type { Table } from '../system/index.js'

/** Cells along each side. */
const SIDE = 128

/** A coarse map of the ground that is within some target's reach. Most of a crowd lies outside it, and need not be indexed. */
export class ReachMap {
  private readonly cells = new Uint8Array(SIDE * SIDE)
  /** By target row: the least x and y of its reach, and then the greatest. */
  private squares = new Float64Array(0)
  private left = Number.NaN
  private top = Number.NaN
  private scaleX = Number.NaN
  private scaleY = Number.NaN

  /** `reaches` is by target row, and negative for none. False if they cover so much that the map is of no use. */
  draw(targets: Table, reaches: Float64Array, { x, y }: Plane): boolean {
    if (this.squares.length < 4 * targets.count) this.squares = new Float64Array(8 * targets.count)
    const { squares } = this
    let left = Infinity
    let top = Infinity
    let right = -Infinity
    let bottom = -Infinity
    let area = 0
    let end = 0
    for (let row = 0; row < targets.count; row++) {
      if (reaches[row]! < 0) continue
      const target = targets.entities[row]!
      // The slack covers rounding, and distances whose squares underflow.
      const reach = reaches[row]! * (1 + 1e-9) + (Math.abs(x[target]!) + Math.abs(y[target]!)) * 1e-15 + 1e-150
      squares[end] = x[target]! - reach
      squares[end + 1] = y[target]! - reach
      squares[end + 2] = x[target]! + reach
      squares[end + 3] = y[target]! + reach
      left = Math.min(left, squares[end++]!)
      top = Math.min(top, squares[end++]!)
      right = Math.max(right, squares[end++]!)
      bottom = Math.max(bottom, squares[end++]!)
      area += 4 * reach * reach
    }
    const whole = (right - left) * (bottom - top)
    if (!(area < whole && whole < Infinity)) return false
    this.left = left
    this.top = top
    this.scaleX = (SIDE - 1) / (right - left)
    this.scaleY = (SIDE - 1) / (bottom - top)
    this.fill(end)
    return true
  }

  /** Keeps those of a list's first `length` indices into `entities` that may be within reach, and returns how many. */
  sift(list: Int32Array, length: number, entities: Int32Array, { x, y }: Plane): number {
    const { cells, left, top, scaleX, scaleY } = this
    let kept = 0
    for (let i = 0; i < length; i++) {
      const item = list[i]!
      const entity = entities[item]!
      // A point off the map wraps round it. At worst it is kept, and there is no branch to mispredict.
      const column = ((x[entity]! - left) * scaleX) & (SIDE - 1)
      const row = ((y[entity]! - top) * scaleY) & (SIDE - 1)
      list[kept] = item
      kept += cells[row * SIDE + column]!
    }
    return kept
  }

  private fill(end: number): void {
    const { cells, squares, left, top, scaleX, scaleY } = this
    cells.fill(0)
    for (let at = 0; at < end; at += 4) {
      const first = ((squares[at]! - left) * scaleX) | 0
      const last = ((squares[at + 2]! - left) * scaleX) | 0
      const lastRow = ((squares[at + 3]! - top) * scaleY) | 0
      for (let row = ((squares[at + 1]! - top) * scaleY) | 0; row <= lastRow; row++)
        for (let column = first; column <= last; column++) cells[row * SIDE + column] = 1
    }
  }
}
