import { inject } from 'vitest'

/** The number of cases for a property test. `PROPERTY_RUNS=2000` searches longer. */
export const runsOf = (usual: number): number => Number(process.env.PROPERTY_RUNS ?? usual)

/** Each back end gets cases of its own, so that running a file twice tries twice as many. */
export const seedOf = (seed: number): number => (inject('backend') === 'interpreted' ? seed + 1_000_000 : seed)

/** fast-check's options for a property that has this seed and usually this many cases. */
export const seeded = (seed: number, runs: number) => ({ seed: seedOf(seed), numRuns: runsOf(runs) })
