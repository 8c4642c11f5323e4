import type { AnyBehaviorSystem } from 'picket-ai'
import { quantile } from '../harness/meters.js'

/** A world under constant change. */
export interface Running {
  readonly behavior: AnyBehaviorSystem
  /** Ticks count from 1. */
  tick(tick: number): void
  dispose(): void
}

export interface Soak {
  readonly name: string
  readonly variant?: string
  start(): Running
}

export const READINGS = 20
/** What the JIT may still add in the second half of a run, as it meets rare branches. */
export const ALLOWED_GROWTH: number = 256 * 1024

export interface Outcome {
  /** Bytes held after each twentieth of the ticks, less those held before the start. */
  readonly readings: readonly number[]
  /** From the second quarter of the run to the last. The first is left for arrays to grow and code to be compiled. */
  readonly growth: number
  readonly isFlat: boolean
}

export function runSoak(
  soak: Soak,
  ticks: number,
  bytesHeld: () => number,
  onReading: (tick: number) => void,
): Outcome {
  const before = bytesHeld()
  const running = soak.start()
  const readings: number[] = []
  for (let tick = 0; readings.length < READINGS; ) {
    onReading(tick)
    while (tick < (ticks * (readings.length + 1)) / READINGS) running.tick(++tick)
    readings.push(bytesHeld() - before)
  }
  running.dispose()
  const quarter = (index: number): number =>
    quantile(readings.slice((index * READINGS) / 4, ((index + 1) * READINGS) / 4), 0.5)
  const growth = quarter(3) - quarter(1)
  return { readings, growth, isFlat: growth <= ALLOWED_GROWTH }
}
