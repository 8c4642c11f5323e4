/** One frame at 60 Hz, in ms. */
export const BUDGET: number = 1000 / 60
/** A tolerance on the frame time, since displays run a little under 60 Hz and browsers round their clocks. */
const TOLERANCE = 1.05
const FIRST_COUNT = 1000
const GROWTH = 2
const SHRINKAGE = 10
/** The search ends when the smallest crowd that broke the budget is within this factor of the largest that held. */
const PRECISION = 1.1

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

export function holds({ tickMs, renderMs, frameMs }: Costs): boolean {
  return tickMs + renderMs <= BUDGET && frameMs <= BUDGET * TOLERANCE
}

/** The largest crowd that stayed within the budget, or 0. */
export function largestHeld(steps: readonly Measurement[]): number {
  return Math.max(0, ...steps.filter(holds).map(({ guards }) => guards))
}

/** The count to try after these steps, or undefined when the answer is known. */
export function nextCount(steps: readonly Measurement[], max: number): number | undefined {
  if (steps.length === 0) return Math.min(FIRST_COUNT, max)
  const held = largestHeld(steps)
  const broke = Math.min(...steps.filter((step) => !holds(step)).map(({ guards }) => guards))
  if (broke === Infinity) return held < max ? Math.min(held * GROWTH, max) : undefined
  if (held === 0) return broke > 1 ? Math.ceil(broke / SHRINKAGE) : undefined
  const between = Math.round(Number(Math.sqrt(held * broke).toPrecision(2)))
  return broke > held * PRECISION && between > held && between < broke ? between : undefined
}
