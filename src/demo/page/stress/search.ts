/** One frame at 60 Hz, in ms. */
export const BUDGET: number = 1000 / 60
/** Displays run a little under 60 Hz, and browsers round their clocks. */
const SLACK = 1.05
const FIRST_COUNT = 1000
const GROWTH = 2
const SHRINKAGE = 10
/** The search ends when the smallest crowd that broke the budget is within this factor of the largest that held. */
const PRECISION = 1.1

/** In ms a frame. */
export interface Costs {
  readonly tickMs: number
  readonly renderMs: number
  /** From one frame to the next, which takes in the GPU's work and the browser's. */
  readonly frameMs: number
}

export interface Step extends Costs {
  readonly guards: number
}

export function holds({ tickMs, renderMs, frameMs }: Costs): boolean {
  return tickMs + renderMs <= BUDGET && frameMs <= BUDGET * SLACK
}

/** 0 if none held. */
export function largestHeld(steps: readonly Step[]): number {
  return Math.max(0, ...steps.filter(holds).map(({ guards }) => guards))
}

/** The count to try after these steps, or undefined when the answer is known. */
export function nextCount(steps: readonly Step[], most: number): number | undefined {
  if (steps.length === 0) return Math.min(FIRST_COUNT, most)
  const held = largestHeld(steps)
  const broke = Math.min(...steps.filter((step) => !holds(step)).map(({ guards }) => guards))
  if (broke === Infinity) return held < most ? Math.min(held * GROWTH, most) : undefined
  if (held === 0) return broke > 1 ? Math.ceil(broke / SHRINKAGE) : undefined
  const between = Math.round(Number(Math.sqrt(held * broke).toPrecision(2)))
  return broke > held * PRECISION && between > held && between < broke ? between : undefined
}
