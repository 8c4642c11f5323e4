export const ROUNDS = 16
const ROUNDS_A_SLOW_TURN = 4
/** Over all the rounds this makes 208, of which the p99 is the third worst. Under 100, it would be the worst itself. */
const LEAST_TICKS_A_TURN = 13
const MOST_TICKS_A_TURN = 30

/** The timed ticks of a turn. They depend on the size alone, so that every subject plays the same game. */
export function ticksPerTurn(agents: number): number {
  return Math.min(MOST_TICKS_A_TURN, Math.max(LEAST_TICKS_A_TURN, Math.round(120_000 / agents)))
}

export function playsIn(round: number, isSlow: boolean): boolean {
  return !isSlow || round % ROUNDS_A_SLOW_TURN === 1
}
