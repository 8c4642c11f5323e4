import type { Pace } from './pacer.js'
import { sum } from './statistics.js'
import type { TickStep } from './tick-search.js'

export const DT: number = 1 / 60
/** Browsers round their clocks to as much as 1 ms, so quick ticks are timed in batches of this many ms. */
const BATCH_MS = 5
const MIN_TICKS = 3

/** It ends after this many ticks or this many ms, whichever comes first. */
interface Phase {
  readonly ticks: number
  readonly ms: number
}

/** Some agents that can be ticked without being drawn. */
interface Ticker {
  /** Untimed work before each tick, such as moving the player. */
  prepare(): void
  readonly systems: Readonly<Record<string, () => void>>
}

export async function timeTicks(
  ticker: Ticker,
  phases: { readonly warmUp: Phase; readonly measure: Phase },
  pacer: Pace,
): Promise<Omit<TickStep, 'guards'>> {
  await timeBatches(ticker, phases.warmUp, pacer)
  const batches = (await timeBatches(ticker, phases.measure, pacer)).sort((a, b) => sum(a) - sum(b))
  // The middle half leaves out hitches, and unlike medians its systems add up to its tick.
  const middle = batches.slice(batches.length >> 2, batches.length - ((batches.length + 1) >> 2))
  const names = Object.keys(ticker.systems)
  const means = names.map((_, index) => sum(middle.map((batch) => batch[index]!)) / middle.length)
  const systems = Object.fromEntries(names.map((name, index) => [name, means[index]!]))
  return { tickMs: sum(means), systems }
}

/** For each batch, each system's ms a tick. */
async function timeBatches(ticker: Ticker, phase: Phase, pacer: Pace): Promise<number[][]> {
  const systems = Object.values(ticker.systems)
  const batches: number[][] = []
  for (let [ticks, ms] = [0, 0]; ticks < MIN_TICKS || (ticks < phase.ticks && ms < phase.ms); ) {
    if (pacer.isFrameDue) await pacer.frame()
    const times = systems.map(() => 0)
    let count = 0
    do {
      ticker.prepare()
      for (let index = 0; index < systems.length; index++) {
        const start = pacer.now()
        systems[index]!()
        times[index]! += pacer.now() - start
      }
    } while (ticks + ++count < phase.ticks && sum(times) < BATCH_MS)
    batches.push(times.map((time) => time / count))
    ticks += count
    ms += sum(times)
  }
  return batches
}
