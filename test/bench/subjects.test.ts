import { describe, expect, test } from 'vitest'
import { CASES, TICK_CASES } from '../../bench/cases.js'
import type { Case, Subject } from '../../bench/harness/case.js'
import { Match } from '../../bench/harness/match.js'
import { assertSameWork } from '../../bench/harness/same-work.js'
import { settlerPlan } from '../../bench/large/plan.js'
import { leavesOf, nodesOf } from '../../bench/trees/plan.js'

/** The same subjects on levels that take seconds to prepare. */
const SLOW_VARIANTS = ['scattered', '2048 × 2048']

/** The cases of trees alone are cheap, so they play until every branch has run. The others play a second or two. */
function play(bench: Case, subject: Subject) {
  const [most, settling, turns] = TICK_CASES.includes(bench)
    ? [100, bench.settlingTicks, 30]
    : [60, Math.min(60, bench.settlingTicks), 3]
  const agents = Math.min(most, ...bench.sizes)
  const game = (subject.createGame ?? bench.createGame)(agents)
  const brain = subject.start(game)
  for (const entity of game.agents) brain.attach(entity)
  const match = new Match(game, brain)
  match.play(settling)
  for (let turn = 0; turn < turns; turn++) {
    match.play(9)
    match.sample()
    match.checkpoint()
  }
  const row = { case: bench.name, subject: subject.name, variant: subject.variant, agents }
  return { row, work: match.work, ...match.record(bench.states) }
}

const caseNamed = (name: string) => CASES.find((bench) => bench.name === name)!

describe('the benchmark', () => {
  test.each(CASES)('the subjects of $name do the same work', async (bench) => {
    const subjects = bench.subjects.filter(({ variant }) => !SLOW_VARIANTS.includes(variant))
    for (const subject of subjects) await subject.load?.()
    const results = subjects.map((subject) => play(bench, subject))
    expect(new Set(results[0]!.work).size).toBe(results[0]!.work.length)
    expect(() => assertSameWork(results)).not.toThrow()
  })

  test('a subject that skips an agent is caught', () => {
    const lab = caseNamed('lab')
    const honest = lab.subjects[0]!
    const idle: Subject = {
      name: 'idle',
      start(game) {
        const brain = honest.start(game)
        return { ...brain, attach: (entity) => entity > 1 && brain.attach(entity) }
      },
    }
    expect(() => assertSameWork([play(lab, honest), play(lab, idle)])).toThrow('idle and picket did different work')
  })

  test('a tenth of the guards in lab chase or attack', () => {
    const lab = caseNamed('lab')
    expect(play(lab, lab.subjects[0]!).mix.Patrol).toBeLessThan(0.9)
  })

  test('large is large, and its agents move between all its branches', () => {
    const large = caseNamed('large')
    const { mix, stateChangesPerAgentSecond } = play(large, large.subjects[0]!)
    expect(nodesOf(settlerPlan).length).toBeGreaterThanOrEqual(80)
    expect(leavesOf(settlerPlan).size).toBeGreaterThanOrEqual(50)
    expect(Math.min(...Object.values(mix))).toBeGreaterThan(0.01)
    expect(stateChangesPerAgentSecond).toBeGreaterThan(0.5)
  })

  test('sleeping has none asleep, or nine in ten', () => {
    const sleeping = caseNamed('sleeping')
    const [awake, asleep] = sleeping.subjects.filter(({ name }) => name === 'picket')
    expect(play(sleeping, awake!).mix.Asleep).toBe(0)
    expect(play(sleeping, asleep!).mix.Asleep).toBeCloseTo(0.9, 1)
  })
})
