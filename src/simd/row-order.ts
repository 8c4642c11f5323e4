import type { Rows } from '../runtime/rows.js'
import { CHUNK } from '../threads/work-queue.js'
import type { RowLoop } from './main-loop.js'

/** Few agents change branch in one tick, so an order is kept for this many ticks. */
const TICKS_PER_SORT = 3

const starts = new Int32Array(256)

/** Keeps each chunk's rows sorted by their branch hashes, so that the four agents of an iteration are mostly in the same branch. */
export class RowOrder {
  private readonly sorting: NonNullable<RowLoop['sorting']>
  private readonly rows: Rows
  private sorted: unknown
  private end = 0
  private capacity = 0
  private age = 0

  constructor(sorting: NonNullable<RowLoop['sorting']>, rows: Rows) {
    this.sorting = sorting
    this.rows = rows
  }

  update(end: number): void {
    const order = this.sorting.order.store.data as Int32Array
    const capacity = this.rows.entities.length
    if (++this.age < TICKS_PER_SORT && order === this.sorted && end === this.end && capacity === this.capacity) return
    this.sorted = order
    this.end = end
    this.capacity = capacity
    this.age = 0
    const hashes = this.sorting.hashes.store.data as Uint8Array
    for (let first = 0; first < end; first += CHUNK) sortChunk(order, hashes, first, Math.min(first + CHUNK, end))
    // The lanes after the last row get one in the arrays' padding.
    for (let i = end; i % 4 !== 0; i++) order[i] = capacity
  }
}

function sortChunk(order: Int32Array, hashes: Uint8Array, first: number, end: number): void {
  starts.fill(0)
  for (let row = first; row < end; row++) starts[hashes[row]!]!++
  for (let hash = 0, start = first; hash < 256; hash++) {
    const count = starts[hash]!
    starts[hash] = start
    start += count
  }
  for (let row = first; row < end; row++) order[starts[hashes[row]!]!++] = row
}
