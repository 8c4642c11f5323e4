import { byRisingCount } from './statistics.js'

/** One frame at 60 Hz, in ms. */
export const BUDGET: number = 1000 / 60
/** A tolerance on the frame time, since displays run a little under 60 Hz and browsers round their clocks. */
const TOLERANCE = 1.05
/** Halved where frames are so slow that one could otherwise take seconds. */
const GROWTH = 4
/** The search ends when the smallest crowd that broke the budget is within this factor of the largest that held. */
const PRECISION = 1.1
/** The rates to settle for where nothing holds 60 Hz. */
const LOWER_RATES = [30, 20, 15, 10, 5, 3, 2]
/** Below 30 Hz, one agent must leave this much room, or noise would decide the answer. */
const HEADROOM = 1.3

/** In ms a frame. */
export interface Costs {
  readonly tickMs: number
  readonly renderMs: number
  /** The time from one frame to the next, which includes the GPU's work and the browser's. */
  readonly frameMs: number
}

export interface Measurement extends Costs {
  readonly guards: number
}

/** The counts that a search may try. */
export interface Range {
  readonly first: number
  readonly max: number
}

export function holds({ tickMs, renderMs, frameMs }: Costs, hz: number): boolean {
  return tickMs + renderMs <= 1000 / hz && frameMs <= (1000 / hz) * TOLERANCE
}

/** The frame rate to search at: 60 Hz, or else the best that the first step holds. Undefined if even 2 Hz is too much. */
export function rateOf(steps: readonly Measurement[]): number | undefined {
  if (steps.length === 0 || steps.some((step) => holds(step, 60))) return 60
  return LOWER_RATES.find((hz) => holds(steps[0]!, hz < 30 ? hz * HEADROOM : hz))
}

/** The largest crowd that held the rate, or 0. */
export function largestHeld(steps: readonly Measurement[], hz: number): number {
  return Math.max(0, ...steps.filter((step) => holds(step, hz)).map(({ guards }) => guards))
}

/** The smallest step above the largest that held. */
export function firstBroken(steps: readonly Measurement[], hz: number): Measurement | undefined {
  const held = largestHeld(steps, hz)
  return byRisingCount(steps).find(({ guards }) => guards > held)
}

/** The count to draw after these steps, or undefined when the answer is known. It starts with one, to learn the rate. */
export function nextCount(steps: readonly Measurement[], { first, max }: Range): number | undefined {
  if (steps.length === 0) return 1
  const hz = rateOf(steps)
  if (!hz) return undefined
  const held = largestHeld(steps, hz)
  const broke = firstBroken(steps, hz)?.guards
  if (!broke) return held < max ? Math.min(Math.max(first, held * (hz < 5 ? GROWTH / 2 : GROWTH)), max) : undefined
  const between = roundCount(Math.sqrt(held * broke))
  return broke > held * PRECISION && between > held && between < broke ? between : undefined
}

/** To two digits, which is as precise as any of these timings. */
export function roundCount(count: number): number {
  return Math.round(Number(count.toPrecision(2)))
}
