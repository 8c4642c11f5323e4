import { createRandom } from 'picket-ai'

/** A guard has this many turns on duty. Before a rest it has one more, in which it lies down. */
export const SHIFT_TICKS = 29

/** How many ticks each guard rests between shifts. */
export interface Rota {
  readonly variant: string
  readonly restTicks: number
}

export const ALL_AWAKE: Rota = { variant: 'all awake', restTicks: 0 }
/** 30 turns in every 300 ticks. */
export const MOSTLY_ASLEEP: Rota = { variant: 'nine in ten asleep', restTicks: 271 }

/** Draws each guard's first rest, in ticks, so that the sleepers are scattered and keep changing. */
export function firstRests({ restTicks }: Rota): () => number {
  const random = createRandom(3)
  return () => Math.floor(random() * (restTicks + SHIFT_TICKS))
}
