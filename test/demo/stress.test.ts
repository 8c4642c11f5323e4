import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { causeOf, resultOf, verdictOf } from '../../src/demo/page/stress/result.js'
import { type Costs, holds, type Measurement, nextCount } from '../../src/demo/page/stress/search.js'
import { Trial } from '../../src/demo/page/stress/trial.js'
import { autoFrame, step } from '../../src/demo/scaffold/scene.js'
import { crowd } from '../../src/demo/scenes/crowd/simulation.js'
import { hashState } from '../../src/index.js'
import { backend } from '../support/harness.js'

const MOST = 1_000_000
const SMOOTH: Costs = { tickMs: 2, renderMs: 1, frameMs: 16.7 }
const LATE: Costs = { ...SMOOTH, frameMs: 33.3 }

function search(limit: number): Measurement[] {
  const steps: Measurement[] = []
  for (let guards = nextCount(steps, MOST); guards && steps.length < 99; guards = nextCount(steps, MOST)) {
    steps.push({ guards, ...(guards <= limit ? SMOOTH : LATE) })
  }
  return steps
}

function measure(frameAt: (index: number) => Costs): Costs & { frames: number } {
  const trial = new Trial()
  for (let index = 0; ; index++) {
    const costs = trial.add(frameAt(index))
    if (costs) return { ...costs, frames: index + 1 }
  }
}

describe('the search', () => {
  test('finds any limit to within a tenth, in few steps and none twice', () => {
    const limits = fc.oneof(...[20, 2000, MOST - 1].map((max) => fc.integer({ min: 1, max })))
    const property = fc.property(limits, (limit) => {
      const steps = search(limit)
      const { outcome, guards } = resultOf(steps, MOST)
      expect(outcome).toBe('limit')
      expect(guards).toBeLessThanOrEqual(limit)
      expect(guards * 1.1).toBeGreaterThanOrEqual(limit)
      expect(steps.length).toBeLessThanOrEqual(15)
      expect(new Set(steps.map((tried) => tried.guards)).size).toBe(steps.length)
    })
    fc.assert(property, { seed: 1, numRuns: 500 })
  })

  test.each([
    [search(0), 'This device holds no crowd at 60 Hz'],
    [search(1), 'This device holds 1 guard at 60 Hz'],
    [search(MOST), 'This device holds the maximum, 1,000,000 guards, at 60 Hz'],
    [search(MOST).slice(0, 3), 'Stopped early: at least 4,000 guards at 60 Hz'],
    [search(0).slice(0, 1), 'Stopped before any crowd held 60 Hz'],
  ])('names its outcome %#', (steps, verdict) => {
    expect(verdictOf(resultOf(steps, MOST))).toBe(verdict)
  })

  test('judges by script time and by frame time, and says which broke', () => {
    const busy = { tickMs: 12, renderMs: 5, frameMs: 17 }
    expect([SMOOTH, LATE, busy].map(holds)).toEqual([true, false, false])
    expect(causeOf(resultOf([{ guards: 1, ...LATE }], MOST))).toContain('outside the script')
    expect(causeOf(resultOf([{ guards: 1, ...busy }], MOST))).not.toContain('outside the script')
  })
})

describe('a trial', () => {
  test('leaves out the warm-up and a hitch', () => {
    const hitch = { tickMs: 90, renderMs: 90, frameMs: 200 }
    expect(measure((i) => (i < 5 || i === 30 ? hitch : SMOOTH))).toEqual({ ...SMOOTH, frames: 50 })
  })

  test('notices when every third frame is late', () => {
    expect(holds(measure((i) => (i % 3 === 0 ? LATE : SMOOTH)))).toBe(false)
  })

  test('measures a failure again', () => {
    expect(holds(measure((i) => (i < 55 ? LATE : SMOOTH)))).toBe(true)
  })

  test('needs few frames where they are slow', () => {
    expect(measure(() => ({ ...SMOOTH, frameMs: 500 })).frames).toBe(15)
  })
})

test('a crowd spawned in slices, between the ticks of another, equals one spawned at once', () => {
  const setup = { agents: 1700, seed: 3, backend }
  const [whole, other] = [crowd.create(setup), crowd.create({ agents: 10, seed: 4, backend })]
  const spawning = crowd.spawn(setup)
  const counts = []
  let slice = spawning.next()
  for (; !slice.done; slice = spawning.next()) {
    counts.push(slice.value)
    step(other, autoFrame(other, 1 / 60))
  }
  expect(counts).toEqual([500, 1000, 1500])
  expect(hashState(slice.value.behavior)).toBe(hashState(whole.behavior))
})
