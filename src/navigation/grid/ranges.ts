import { resized } from '../../core/arrays.js'
import type { NumberArray } from '../../core/keys.js'

/** Room kept free after a whole build, as a share of what is used, so that the first doors need no larger array. */
const SPARE = 1 / 32

/** Many short lists in one typed array, each of which can be resized. An array apiece would take more than they hold. */
export class Ranges<T extends NumberArray> {
  /** `resize` may replace it. */
  data: T
  readonly starts: Int32Array
  readonly lengths: Int32Array
  private readonly capacities: Int32Array
  private end = 0
  private growth = 2

  constructor(lists: number, empty: T) {
    this.data = empty
    this.starts = new Int32Array(lists)
    this.lengths = new Int32Array(lists)
    this.capacities = new Int32Array(lists)
  }

  /** Returns the list's start. One that outgrows its room moves to the end, and loses its contents. */
  resize(list: number, length: number): number {
    const capacity = this.capacities[list]!
    this.lengths[list] = length
    if (length > capacity) {
      // Doubling bounds the room that a list leaves behind, however often it moves.
      this.capacities[list] = Math.max(length, 2 * capacity)
      this.starts[list] = this.end
      this.end += this.capacities[list]
      if (this.end > this.data.length) this.data = resized(this.data, Math.ceil(this.end * this.growth))
    }
    return this.starts[list]!
  }

  /** Gives back the room that a whole build did not use, and grows only a little at a time from now on. */
  trim(): void {
    this.growth = 1 + 4 * SPARE
    this.data = this.data.slice(0, Math.ceil(this.end * (1 + SPARE))) as T
  }
}
