import type { Queue } from '../system/index.js'
import { scatter } from './crowd-limit.js'
import { PENDING } from './pending.js'

const Pending = PENDING

const STEPS = 256
const loudness = new Float32Array(1)
const bits = new Int32Array(loudness.buffer)

/** The order in which a tick's noises are tried. It matters only to a listener who cannot take them all. */
export class NoiseOrder {
  /** Where each noise starts in the queue. */
  offsets: Int32Array = new Int32Array(0)
  private readonly starts = new Int32Array(STEPS + 1)

  /** Loudest first, by a counting sort. Equals are shuffled anew in each turn, so that no source is always last. */
  sort(noises: Queue, turn: number): void {
    const { count } = noises
    const { starts } = this
    const offsets = this.reserve(count)
    starts.fill(0)
    for (let i = 0; i < count; i++) starts[stepOf(noises, i * Pending.width) + 1]!++
    for (let step = 0; step < STEPS; step++) starts[step + 1]! += starts[step]!
    for (let at = 0; at < noises.end; at += Pending.width) offsets[starts[stepOf(noises, at)]!++] = at
    const seed = scatter(turn, 2 ** 29)
    for (let step = 0, first = 0; step < STEPS; first = starts[step++]!) {
      for (let last = starts[step]! - 1; last > first; last--) {
        const other = first + scatter(seed ^ last, last - first + 1)
        const offset = offsets[last]!
        offsets[last] = offsets[other]!
        offsets[other] = offset
      }
    }
  }

  /** As they were made. */
  keep({ count }: Queue): void {
    const offsets = this.reserve(count)
    for (let i = 0; i < count; i++) offsets[i] = i * Pending.width
  }

  private reserve(count: number): Int32Array {
    if (this.offsets.length < count) this.offsets = new Int32Array(2 * count)
    return this.offsets
  }
}

/** Eight steps to each halving of the loudness, from a float's top bits, since engines' logarithms differ. */
function stepOf({ data }: Queue, at: number): number {
  loudness[0] = data[at + Pending.strength]!
  return Math.max(0, Math.min(STEPS - 1, STEPS / 2 + 127 * 8 - (bits[0]! >> 20)))
}
