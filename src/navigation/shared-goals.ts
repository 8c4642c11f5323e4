import { type Offsets, offsetsOf, type Queue, type SystemContext } from '../system/index.js'

const FIELDS = {
  column: 'number',
  row: 'number',
  /** The size class of the walkers that it is for. */
  size: 'number',
  /** How far its flow field has grown. */
  settled: 'number',
  /** The value of `requests` when it was last asked for. */
  lastUse: 'number',
} as const
export const SharedGoal: Offsets<typeof FIELDS> = offsetsOf(FIELDS)

/** A goal is shared once this many orders have asked for it. */
const POPULAR_ORDERS = 4
const TALLY_BITS = 7
/** A shared goal can be replaced once it has been unused for this many requests, times the number of shared goals. */
const MAX_IDLE_REQUESTS = 16

/**
 * Which goals have a flow field, and how far each has grown. Those decide the paths, so they are in snapshots. The
 * fields follow from them, and are not.
 */
export class SharedGoals {
  readonly rows: Queue
  /** A hash table of recent goals and their counts. On a collision the newer goal replaces the older. */
  private readonly tally: Int32Array
  private readonly counter: { requests: number }

  constructor(context: SystemContext) {
    this.rows = context.queue('sharedGoals', FIELDS)
    this.tally = context.array('goalTally', new Int32Array(2 << TALLY_BITS))
    this.counter = context.numbers('goalClock', { requests: 'number' })
  }

  /** Counts a request, and returns the index of its goal or -1. */
  find(column: number, row: number, size: number): number {
    const { data, count } = this.rows
    this.counter.requests++
    for (let index = 0, at = 0; index < count; index++, at += SharedGoal.width) {
      const isSame = data[at + SharedGoal.column] === column && data[at + SharedGoal.row] === row
      if (isSame && data[at + SharedGoal.size] === size) return this.use(index)
    }
    return -1
  }

  use(index: number): number {
    this.rows.data[index * SharedGoal.width + SharedGoal.lastUse] = this.counter.requests
    return index
  }

  /** The index that was used last, or -1. */
  latest(): number {
    return this.byLastUse(1)
  }

  /** Counts an order for a goal that `find` lacks. Returns its index if that makes it one of up to `limit`, or -1. */
  countOrder(column: number, row: number, size: number, limit: number): number {
    const { tally, rows } = this
    const key = Math.imul(Math.imul(row * 64 + size, 0x85ebca6b) ^ column, 0x9e3779b9) >> 2
    const slot = 2 * ((key >>> 23) & ((1 << TALLY_BITS) - 1))
    const orders = tally[slot] === key ? tally[slot + 1]! + 1 : 1
    tally[slot] = key
    tally[slot + 1] = orders % POPULAR_ORDERS
    if (orders < POPULAR_ORDERS) return -1
    const index = rows.count < limit ? rows.push() / SharedGoal.width : this.findReplaceable()
    if (index < 0) return -1
    const at = index * SharedGoal.width
    rows.data[at + SharedGoal.column] = column
    rows.data[at + SharedGoal.row] = row
    rows.data[at + SharedGoal.size] = size
    rows.data[at + SharedGoal.settled] = 0
    return this.use(index)
  }

  /** For when the map has changed. */
  restartFields(): void {
    const { data, count } = this.rows
    for (let index = 0; index < count; index++) data[index * SharedGoal.width + SharedGoal.settled] = 0
  }

  /** With more popular goals than fields, always replacing the oldest would drop every field before it was of use. */
  private findReplaceable(): number {
    const { data, count } = this.rows
    const index = this.byLastUse(-1)
    if (index < 0) return -1
    return this.counter.requests - data[index * SharedGoal.width + SharedGoal.lastUse]! > MAX_IDLE_REQUESTS * count
      ? index
      : -1
  }

  private byLastUse(sign: number): number {
    const { data, count } = this.rows
    let best = count > 0 ? 0 : -1
    for (let index = 1; index < count; index++) {
      const lead =
        data[index * SharedGoal.width + SharedGoal.lastUse]! - data[best * SharedGoal.width + SharedGoal.lastUse]!
      if (sign * lead > 0) best = index
    }
    return best
  }
}
