import { type Clock, copyClock } from '../runtime/clock.js'
import type { Group } from '../runtime/group.js'
import { isShared, sharedColumn } from './shared-memory.js'

/** Rows that a thread takes at a time. It is the same for any number of threads, as it decides the order of effects. */
export const CHUNK = 1024

/** Indices in `counters`, a cache line apart. */
const [UNCLAIMED, FINISHED] = [0, 16]
/** Indices in `tick`. */
const [TIME, DT, CHUNKS, COUNTS] = [0, 1, 2, 3]
/** In `UNCLAIMED`: the arrays have changed, and a message brings the next queue. */
export const RETIRED = -1

const chunksFor = (rows: number): number => ((rows + CHUNK - 1) / CHUNK) | 0

export interface WorkQueueArrays {
  readonly counters: Int32Array
  /** The time, `dt`, the number of chunks, and each tree's row count. */
  readonly tick: Float64Array
  readonly done: Uint8Array
}

/**
 * Hands out one tick's chunks. Each thread claims the next free one, so the main thread never waits for a worker to
 * start, only for claimed chunks to finish.
 */
export class WorkQueue {
  readonly arrays: WorkQueueArrays
  private readonly groups: readonly Group[]
  /** The rows of the chunk that `locate` was last given. */
  first = 0
  end = 0

  constructor(groups: readonly Group[], arrays?: WorkQueueArrays) {
    const maxChunks = groups.reduce((sum, { rows }) => sum + chunksFor(rows.entities.length), 0)
    this.groups = groups
    this.arrays = arrays ?? {
      counters: sharedColumn(Int32Array, 32),
      tick: sharedColumn(Float64Array, COUNTS + groups.length),
      done: sharedColumn(Uint8Array, maxChunks),
    }
  }

  get chunks(): number {
    return this.arrays.tick[CHUNKS]! | 0
  }

  get isDone(): boolean {
    return Atomics.load(this.arrays.counters, FINISHED) >= this.chunks
  }

  open({ time, dt }: Clock): void {
    const { counters, tick, done } = this.arrays
    let chunks = 0
    for (let i = 0; i < this.groups.length; i++) {
      tick[COUNTS + i] = this.groups[i]!.rows.count
      chunks += chunksFor(this.groups[i]!.rows.count)
    }
    tick[TIME] = time
    tick[DT] = dt
    tick[CHUNKS] = chunks
    done.fill(0)
    Atomics.store(counters, FINISHED, 0)
    Atomics.store(counters, UNCLAIMED, chunks)
    if (chunks > 1 && isShared(counters)) Atomics.notify(counters, UNCLAIMED)
  }

  /** The next chunk, or -1. The tick cannot end while a chunk is claimed, so `tick` is safe to read then. */
  claim(): number {
    const { counters } = this.arrays
    for (;;) {
      const left = Atomics.load(counters, UNCLAIMED)
      if (left <= 0) return -1
      if (Atomics.compareExchange(counters, UNCLAIMED, left, left - 1) === left) return this.chunks - left
    }
  }

  /** For a worker: sets its clock to the main thread's. */
  readClock(clock: Clock): void {
    copyClock(clock, this.arrays.tick, TIME, DT)
  }

  /** The tree that a chunk belongs to. It sets `first` and `end`. */
  locate(chunk: number): Group {
    const { tick } = this.arrays
    for (let i = 0; ; i++) {
      const count = tick[COUNTS + i]! | 0
      this.first = chunk * CHUNK
      this.end = Math.min(count, this.first + CHUNK)
      if (this.first < count) return this.groups[i]!
      chunk -= chunksFor(count)
    }
  }

  finish(chunk: number): void {
    this.arrays.done[chunk] = 1
    Atomics.add(this.arrays.counters, FINISHED, 1)
  }

  /** For a worker: sleeps until there are chunks. False once the queue is retired. */
  awaitWork(): boolean {
    const { counters } = this.arrays
    Atomics.wait(counters, UNCLAIMED, 0)
    return Atomics.load(counters, UNCLAIMED) !== RETIRED
  }

  retire(): void {
    Atomics.store(this.arrays.counters, UNCLAIMED, RETIRED)
    Atomics.notify(this.arrays.counters, UNCLAIMED)
  }
}
