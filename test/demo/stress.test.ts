import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { measureFrames } from '../../src/demo/page/stress/draw-stage.js'
import { tickedSheet } from '../../src/demo/page/stress/lines.js'
import { Pacer, Stopped } from '../../src/demo/page/stress/pacer.js'
import { type Conditions, resultOf } from '../../src/demo/page/stress/result.js'
import { BUDGET, type Costs, holds, type Measurement, nextCount } from '../../src/demo/page/stress/search.js'
import { affordable, capacityOf } from '../../src/demo/page/stress/tick-search.js'
import { type Curve, emptyCurves, measureTicks, type Subject } from '../../src/demo/page/stress/tick-stage.js'
import { timeTicks } from '../../src/demo/page/stress/timing.js'
import { Trial } from '../../src/demo/page/stress/trial.js'
import { drawnFigure, failuresOf, limitOf, tickedFigure } from '../../src/demo/page/stress/wording.js'
import { autoFrame, step } from '../../src/demo/scaffold/scene.js'
import { handWrittenGuards } from '../../src/demo/scenes/crowd/hand-written.js'
import { crowd } from '../../src/demo/scenes/crowd/simulation.js'
import { hashState } from '../../src/index.js'
import { backend } from '../support/harness.js'
import { seeded } from '../support/property.js'

const MOST = 1_000_000
const RANGE = { first: 500, max: MOST }
const SMOOTH: Costs = { tickMs: 2, renderMs: 1, frameMs: 16.7 }
const LATE: Costs = { ...SMOOTH, frameMs: 33.3 }
const DEVICE = {
  userAgent: '',
  cores: 2,
  renderer: 'webgl',
  gpu: 'A GPU',
  canvas: { width: 1, height: 1, pixelRatio: 1 },
}
const CONDITIONS: Conditions = {
  ...{ date: '', seconds: 1, scene: 'crowd', seed: 1 },
  ...{ backend: 'compiled', engine: 'compiled', threads: 1, device: DEVICE },
}

function search(costsOf: (guards: number) => Costs): Measurement[] {
  const steps: Measurement[] = []
  for (let guards = nextCount(steps, RANGE); guards && steps.length < 99; guards = nextCount(steps, RANGE)) {
    steps.push({ guards, ...costsOf(guards) })
  }
  return steps
}

const upTo = (limit: number, beyond = LATE) => search((guards) => (guards <= limit ? SMOOTH : beyond))
const resultFor = (steps: Measurement[], curves: Curve[] = [], conditions: Partial<Conditions> = {}) =>
  resultOf({ steps, curves, range: RANGE, mostTicked: Infinity }, { ...CONDITIONS, ...conditions })

function measure(frameAt: (index: number) => Costs): Costs & { frames: number } {
  const trial = new Trial(60)
  for (let index = 0; ; index++) {
    const costs = trial.add(frameAt(index))
    if (costs) return { ...costs, frames: index + 1 }
  }
}

/** A page whose time passes only as it is told, and which has a frame whenever one is awaited. */
class FakePage {
  time = 0
  costs: Costs | undefined
  readonly pacer = new Pacer(() => this.time)

  async run(work: Promise<unknown>): Promise<void> {
    let isDone = false
    const done = work.finally(() => (isDone = true))
    done.catch(() => {})
    while (!isDone) {
      await new Promise(setImmediate)
      this.time += this.costs?.frameMs ?? 16
      this.pacer.onFrame(this.costs)
    }
    await done
  }

  /** A subject whose guards each take this long to tick, and to spawn. */
  subject(engine: Subject['engine'], tickNs: number, spawnNs = 300): Subject & { disposed: number } {
    const measure = async (guards: number) => {
      const [tickMs, spawnMs] = [(guards * tickNs) / 1e6, (guards * spawnNs) / 1e6]
      this.time += 600 + spawnMs
      if (Number.isNaN(tickNs)) throw new Error('no memory')
      return { guards, tickMs, spawnMs, systems: { behavior: tickMs } }
    }
    const subject = { engine, threads: 1, disposed: 0, start: () => ({ measure, dispose: () => subject.disposed++ }) }
    return subject
  }

  async tick(subjects: Subject[], onStep = (_: Subject, _guards: number) => {}): Promise<Curve[]> {
    const plan = { subjects, first: 20_000, max: 2_000_000, growth: 10, maxSpawnMs: Infinity }
    const curves = emptyCurves(plan)
    await this.run(measureTicks(plan, curves, { pacer: this.pacer, deadline: 25_000, onStep }))
    return curves
  }
}

describe('ticks alone', () => {
  test.each([15, 70, 400, 5000, 1e6])('finds how many fit at %d ns each, between two measured counts', async (ns) => {
    const page = new FakePage()
    const [{ steps }] = await page.tick([page.subject('compiled', ns)])
    const { guards, basis } = capacityOf(steps)
    expect(basis).toBe('measured')
    expect(guards / ((BUDGET * 1e6) / ns)).toBeCloseTo(1, 1)
    expect(steps.length).toBeLessThanOrEqual(5)
  })

  test('says what is extrapolated, and why an engine has no line', async () => {
    const page = new FakePage()
    const refused = { ...page.subject('compiled', 1), threads: 2, refusal: 'One core.' }
    const subjects = [page.subject('simd', 2), page.subject('interpreted', Number.NaN), refused]
    const result = resultFor([], await page.tick(subjects), { engine: 'simd' })
    expect(tickedFigure(result)).toEqual({
      value: '8,300,000',
      note: 'SIMD. Extrapolated from 2,000,000, which took 4.0\u00a0ms.',
    })
    expect(failuresOf(result)).toBe('Not measured in full. Interpreted: no memory. Compiled, 2 threads: One core.')
    expect(subjects.map(({ disposed }) => disposed)).toEqual([1, 1, 0])
  })

  test('gives every engine a line in time on a device that spawns slowly', async () => {
    const page = new FakePage()
    const curves = await page.tick(Array.from({ length: 6 }, () => page.subject('compiled', 20, 20_000)))
    expect(page.time).toBeLessThan(40_000)
    expect(Math.min(...curves.map(({ steps }) => steps.length))).toBeGreaterThanOrEqual(2)
  })

  test('frees every subject when it is stopped', async () => {
    const page = new FakePage()
    const subjects = [page.subject('simd', 5), page.subject('compiled', 20)]
    await expect(page.tick(subjects, (_, guards) => guards > 20_000 && page.pacer.stop())).rejects.toThrow(Stopped)
    expect(subjects.map(({ disposed }) => disposed)).toEqual([1, 1])
  })

  test('does not try a count that would hold up the page', () => {
    const spawns = [100, 1000].map((guards) => ({ guards, spawnMs: 190 + guards / 10 }))
    expect([affordable(3000, spawns, 800), affordable(30_000, spawns, 800), affordable(3000, spawns, 300)]).toEqual([
      3000,
      6700,
      undefined,
    ])
  })

  test('times each system through a clock of whole ms, and leaves out a hitch and the untimed work', async () => {
    let [time, ticks] = [0, 0]
    const systems = { sight: () => (time += 0.31), behavior: () => (time += ++ticks === 700 ? 80 : 0.1) }
    const phase = { ticks: 600, ms: 1000 }
    const pace = { now: () => Math.floor(time), isFrameDue: false, frame: async () => undefined }
    const costs = await timeTicks({ prepare: () => (time += 0.777), systems }, { warmUp: phase, measure: phase }, pace)
    expect(costs.systems.sight).toBeCloseTo(0.31, 1)
    expect(costs.systems.behavior).toBeCloseTo(0.1, 1)
    const curve = { subject: { engine: 'compiled', threads: 1 }, steps: [{ guards: 9, ...costs }] } as Curve
    const { lines } = tickedSheet(resultFor([], [curve], { scene: 'town' }))
    expect(lines.map(({ name }) => name)).toEqual(['Whole tick', 'Sight', 'Behavior'])
  })
})

describe('ticks and drawing', () => {
  test('finds any limit to within a tenth, in few steps and none twice', () => {
    const limits = fc.oneof(...[20, 2000, MOST - 1].map((max) => fc.integer({ min: 1, max })))
    const property = fc.property(limits, (limit) => {
      const steps = upTo(limit)
      const { outcome, guards } = resultFor(steps)
      expect(outcome).toBe('limit')
      expect(guards).toBeLessThanOrEqual(limit)
      expect(guards * 1.1).toBeGreaterThanOrEqual(limit)
      expect(steps.length).toBeLessThanOrEqual(13)
      expect(new Set(steps.map((tried) => tried.guards)).size).toBe(steps.length)
    })
    fc.assert(property, seeded(1, 500))
  })

  const slow = (base: number) => search((guards) => ({ ...SMOOTH, frameMs: base + guards / 1000 }))
  test.each([
    [upTo(1), 'limit', 1, '1 at 60 Hz'],
    [upTo(MOST), 'maximum', MOST, '1,000,000 at 60 Hz'],
    [upTo(MOST).slice(0, 3), 'stopped', 2000, '2,000+ at 60 Hz'],
    [[], 'stopped', 0, '–'],
    [slow(33), 'none', 0, '2,000 at 30 Hz'],
    [slow(73), 'none', 0, '32,000 at 10 Hz'],
    [slow(900), 'none', 0, '0'],
  ])('keeps its outcome about 60 Hz, and answers at a lower rate if it must %#', (steps, outcome, guards, figure) => {
    expect(resultFor(steps)).toMatchObject({ outcome, guards })
    expect(drawnFigure(resultFor(steps)).value).toBe(figure)
  })

  test.each([
    [upTo(600, { tickMs: 12, renderMs: 5, frameMs: 17 }), 'A GPU', /^The AI limits this device: with 650 guards/],
    [upTo(600, { tickMs: 2, renderMs: 16, frameMs: 33 }), 'A GPU', /^Preparing the picture limits/],
    [upTo(600), 'A GPU', /^The GPU seems to limit/],
    [slow(33), 'A GPU', /display under 60 Hz seems to limit this device: with one agent/],
    [slow(73), 'ANGLE (SwiftShader)', /^Drawing in software/],
    [slow(73), null, /^Drawing without WebGL/],
    [upTo(MOST), 'A GPU', /^Nothing limits/],
  ])('says what limits the device %#', (steps, gpu, sentence) => {
    expect(limitOf(resultFor(steps, [], { device: { ...DEVICE, gpu } }), 'guards')).toMatch(sentence)
  })

  test.each([16, 120, 380, 4000, undefined])('ends in time where one guard takes %s ms a frame', async (base) => {
    const page = new FakePage()
    const steps: Measurement[] = []
    const open = (guards: number) => {
      page.time += guards / 100
      page.costs = base && { ...SMOOTH, frameMs: base + guards / 1e6 }
    }
    const stage = { ...RANGE, pacer: page.pacer, deadline: 33_000, maxSpawnMs: Infinity, open, isReady: () => true }
    await page.run(measureFrames(steps, stage))
    expect(page.time).toBeLessThan(40_000)
    expect(steps.length > 0).toBe(base !== undefined)
  })

  test('counts neither the time nor the frames of a hidden tab', async () => {
    const page = new FakePage()
    const frame = page.pacer.frame()
    page.time = 100
    page.pacer.setHidden(true)
    page.time = 90_000
    page.pacer.onFrame(LATE)
    page.pacer.setHidden(false)
    page.time += 16
    page.pacer.onFrame(SMOOTH)
    expect(await frame).toBe(SMOOTH)
    expect(page.pacer.elapsed).toBe(116)
  })
})

test('a result has the fields of its sample, among them all of version 1', async () => {
  const sample = JSON.parse(readFileSync('test/fixtures/stress/version-2.json', 'utf8'))
  const page = new FakePage()
  const result = JSON.parse(JSON.stringify(resultFor(upTo(900), await page.tick([page.subject('compiled', 20)]))))
  const fieldsOf = (file) => [file, file.steps[0], file.drawn, file.ticked[0], file.ticked[0].steps[0]].map(Object.keys)
  expect(fieldsOf(result).map((names) => names.sort())).toEqual(fieldsOf(sample).map((names) => names.sort()))
  expect(result.version).toBe(sample.version)
  const released = ['format', 'version', 'outcome', 'guards', 'budgetMs', 'steps', 'date', 'seed', 'backend', 'device']
  expect(Object.keys(result)).toEqual(expect.arrayContaining(released))
  expect(Object.keys(result.steps[0])).toEqual(['guards', 'tickMs', 'renderMs', 'frameMs', 'holds'])
})

test('the hand-written loop does the work of the tree', () => {
  const [tree, loop] = [0, 1].map(() => crowd.create({ agents: 200, seed: 2, backend }))
  const tick = handWrittenGuards({ ...loop, player: tree.player, homeward: new Uint8Array(201) }, 1 / 60)
  const seen = new Set<number>()
  for (let i = 0; i < 400; i++) {
    step(tree, autoFrame(tree, 1 / 60))
    tick()
    for (const state of tree.state) seen.add(state)
  }
  expect(seen.size).toBe(3)
  expect([loop.position, loop.state]).toEqual([tree.position, tree.state])
})

describe('a trial', () => {
  test('leaves out the warm-up and a hitch', () => {
    const hitch = { tickMs: 90, renderMs: 90, frameMs: 200 }
    expect(measure((i) => (i < 5 || i === 30 ? hitch : SMOOTH))).toEqual({ ...SMOOTH, frames: 49 })
  })

  test('notices when every third frame is late', () => {
    expect(
      holds(
        measure((i) => (i % 3 === 0 ? LATE : SMOOTH)),
        60,
      ),
    ).toBe(false)
  })

  test('measures a failure again', () => {
    expect(
      holds(
        measure((i) => (i < 55 ? LATE : SMOOTH)),
        60,
      ),
    ).toBe(true)
  })

  test('needs few frames where they are slow', () => {
    expect(measure(() => ({ ...SMOOTH, frameMs: 500 })).frames).toBe(7)
    expect(measure(() => ({ ...SMOOTH, frameMs: 3000 }))).toMatchObject({ frames: 4, frameMs: 3000 })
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
