import { expect, test } from 'vitest'
import { CASES, TICK_CASES } from '../../bench/cases.js'
import { quantile } from '../../bench/harness/meters.js'
import { playsIn, ROUNDS, ticksPerTurn } from '../../bench/harness/schedule.js'

function p99IsWorst(agents: number, isSlow: boolean): boolean {
  const turns = Array.from({ length: ROUNDS }, (_, round) => round).filter((round) => playsIn(round, isSlow))
  const times = Array.from({ length: turns.length * ticksPerTurn(agents) }, (_, tick) => tick)
  return quantile(times, 0.99) === quantile(times, 1)
}

test('every row of a system or a scene times enough ticks for its p99 to leave out the worst', () => {
  const tooShort = CASES.filter((bench) => !TICK_CASES.includes(bench)).flatMap((bench) =>
    bench.subjects.flatMap(({ name, variant, slow = false, sizes = bench.sizes }) =>
      sizes.filter((agents) => p99IsWorst(agents, slow)).map((agents) => [bench.name, name, variant, agents]),
    ),
  )
  expect(tooShort).toEqual([])
})
