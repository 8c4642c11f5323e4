import { resized } from '../core/arrays.js'

/** So small that it grows in the first search. A first growth in mid-game would make V8 compile every search again. */
const FIRST_CAPACITY = 2

/** A binary min-heap of small integers. The order of equal keys depends only on the order of the calls. */
export class Heap {
  size = 0
  /** Put the key for `push` and `lower` at index 0, since an argument would be boxed. The least key is at index 1. */
  keys: Float32Array = new Float32Array(FIRST_CAPACITY)
  /** By item: its index, or 0 once it has been popped. Meaningless for one that was never pushed. */
  positions: Int32Array
  private items: Int32Array = new Int32Array(FIRST_CAPACITY)

  constructor(itemLimit: number) {
    this.positions = new Int32Array(itemLimit)
  }

  push(item: number): void {
    if (++this.size === this.keys.length) this.grow()
    this.positions[item] = this.size
    this.lower(item)
  }

  /** Gives an item a key that is no greater than it had. */
  lower(item: number): void {
    const { keys, items, positions } = this
    const key = keys[0]!
    let at = positions[item]!
    // The key at index 0 stops this loop at the root.
    for (; keys[at >> 1]! > key; at >>= 1) {
      const moved = items[at >> 1]!
      keys[at] = keys[at >> 1]!
      items[at] = moved
      positions[moved] = at
    }
    keys[at] = key
    items[at] = item
    positions[item] = at
  }

  pop(): number {
    const { keys, items, positions } = this
    const top = items[1]!
    const key = keys[this.size]!
    const item = items[this.size]!
    const size = --this.size
    let at = 1
    for (let child = 2; child <= size; child = 2 * at) {
      // Reading one past the end is safe, as it finds `key`. Adding the comparison avoids an unpredictable branch.
      child += +(keys[child + 1]! < keys[child]!)
      if (keys[child]! >= key) break
      const moved = items[child]!
      keys[at] = keys[child]!
      items[at] = moved
      positions[moved] = at
      at = child
    }
    keys[at] = key
    items[at] = item
    positions[item] = at
    positions[top] = 0
    return top
  }

  private grow(): void {
    this.keys = resized(this.keys, 2 * this.size)
    this.items = resized(this.items, 2 * this.size)
  }
}
