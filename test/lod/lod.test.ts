import { addEntity, createWorld, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { action, defineTree, hashState, PicketError, restoreSnapshot, Status, takeSnapshot } from '../../src/index.js'
import { createLod } from '../../src/lod/index.js'
import { state, stateTree, transition } from '../../src/state-tree/index.js'
import { setup } from '../support/harness.js'
import { seeded } from '../support/property.js'

const DT = 1 / 64
const LEVELS = [{ within: 10, interval: 0 }, { within: 20, interval: 4 * DT }, { interval: 32 * DT }]
const ORIGIN = { x: 0, y: 0 }

function crowd(options = {}) {
  const position = { x: new Float64Array(4096), y: new Float64Array(4096) }
  const { world, behavior, spawn } = setup({ position })
  const lod = createLod(behavior, { position, levels: LEVELS, sweepTicks: 1, ...options })
  lod.setViewers([ORIGIN])
  const turns = []
  const doing = (name) =>
    action(
      name,
      ({ entity, dt, time, position }) => turns.push({ name, entity, dt, time, x: position.x }) && Status.Running,
    )()
  const tree = defineTree(
    'townsman',
    stateTree(
      state({ name: 'Idle' }, doing('Idle'), transition({ event: 'alarm', to: 'next' })),
      state({ name: 'Flee' }, doing('Flee')),
    ),
  )
  const add = (x) => {
    const entity = spawn(tree)
    position.x[entity] = x
    lod.add(entity)
    return entity
  }
  /** The turns taken in each tick. */
  const play = (ticks) =>
    Array.from({ length: ticks }, () => {
      lod.tick(DT)
      behavior.tick(DT)
      return turns.splice(0)
    })
  return { world, behavior, position, lod, tree, add, play }
}

test('levels follow the nearest viewer, and an agent leaves one outward only beyond the hysteresis', () => {
  const coordinate = fc.integer({ min: -18, max: 18 })
  const point = fc.record({ x: coordinate, y: coordinate })
  const step = fc.record({ at: point, viewers: fc.array(point, { maxLength: 3 }) })
  const property = fc.property(
    fc.constantFrom(0, 0.25, 1.5),
    fc.array(step, { minLength: 10 }),
    (hysteresis, steps) => {
      const { lod, position, add } = crowd({ hysteresis })
      const agent = add(1000)
      const edges = [10, 20, Infinity]
      let level = 2
      for (const { at, viewers } of steps) {
        position.x[agent] = at.x
        position.y[agent] = at.y
        lod.setViewers(viewers)
        lod.tick(DT)
        const away = Math.min(...viewers.map(({ x, y }) => Math.sqrt((x - at.x) ** 2 + (y - at.y) ** 2)))
        const plain = edges.findIndex((edge) => away <= edge)
        if (plain < level || away > edges[level] * (1 + hysteresis)) level = plain
        expect(lod.levelOf(agent)).toBe(level)
      }
    },
  )
  fc.assert(property, seeded(7, 30))
})

test.each([1, 7, 16, 500])('a sweep of %s ticks reaches everyone, a share at a time', (sweepTicks) => {
  const { lod, add } = crowd({ sweepTicks })
  const agents = Array.from({ length: 100 }, () => add(0))
  lod.setViewers([])
  for (let tick = 1; tick <= sweepTicks; tick++) {
    lod.tick(DT)
    const moved = agents.filter((agent) => lod.levelOf(agent) === 2).length
    expect(moved).toBe(Math.min(100, tick * Math.ceil(100 / sweepTicks)))
  }
})

test('turns are spread evenly over ticks, also after everyone has changed level at once', () => {
  const { lod, add, play } = crowd()
  for (let i = 0; i < 1600; i++) add(i % 2 === 0 ? 15 : 100)
  const expectEven = (mean) => {
    const counts = play(64).map((turns) => turns.length)
    expect(counts.reduce((sum, count) => sum + count)).toBe(64 * mean)
    expect(Math.max(...counts)).toBeLessThanOrEqual(mean + 6)
  }
  expectEven(800 / 4 + 800 / 32)
  lod.setViewers([])
  expectEven(1600 / 32)
})

test('leaves get the time that really passed, through every change of level', () => {
  const { position, add, play } = crowd()
  const agent = add(100)
  const turns = [100, 15, 0, 100, 0, 15, 100, 15].flatMap((x) => {
    position.x[agent] = x
    return play(71).flat()
  })
  expect(turns.map(({ dt }) => dt)).toEqual(turns.map(({ time }, i) => time - (turns[i - 1]?.time ?? 0)))
  expect(turns.map(({ dt }) => dt)).toEqual(expect.arrayContaining([DT, 4 * DT, 32 * DT]))
})

test('an event gives a distant agent a turn in the next tick, and leaves its later turns where they were', () => {
  const [calm, alarmed] = [crowd(), crowd()]
  const [, agent] = [calm, alarmed].map(({ add, play }) => [add(100), play(3)][0])
  alarmed.behavior.send(agent, 'alarm')
  expect([calm.play(1), alarmed.play(1)]).toMatchObject([[[]], [[{ name: 'Flee', dt: 4 * DT }]]])
  const timesOf = ({ play }) => play(70).flatMap((turns) => turns.map(({ time }) => time))
  expect(timesOf(alarmed)).toEqual(timesOf(calm))
})

test('a despawned agent passes nothing on to the next with its id, and a removed one ticks every time', () => {
  const { world, behavior, lod, tree, add, play } = crowd()
  const [gone, removed] = [add(100), add(100)]
  play(5)
  removeEntity(world, gone)
  lod.remove(removed)
  expect(addEntity(world)).toBe(gone)
  behavior.attach(gone, tree)
  expect([lod.levelOf(gone), lod.levelOf(removed)]).toEqual([undefined, undefined])
  expect(play(8).flat()).toHaveLength(16)
})

test('a member gets its interval whenever it becomes an agent, and keeps it through a swap', () => {
  const { behavior, tree, add, play } = crowd()
  const agent = add(15)
  behavior.detach(agent)
  expect(play(8).flat()).toEqual([])
  for (const next of [tree, defineTree('other', tree.root)]) {
    behavior.attach(agent, next)
    expect(play(8).flat()).toHaveLength(2)
  }
})

test('an agent at NaN is at the last level, a viewer at NaN is left out, and switched off all are at the first', () => {
  const { lod, add } = crowd()
  const agents = [add(Number.NaN), add(Infinity), add(15)]
  const levels = () => lod.tick(DT) ?? agents.map((agent) => lod.levelOf(agent))
  lod.setViewers([{ x: Number.NaN, y: 0 }, ORIGIN])
  expect(levels()).toEqual([2, 2, 1])
  expect(lod.shapes()).toMatchObject([10, 20].map((radius) => ({ kind: 'circle', ...ORIGIN, radius })))
  expect(lod.shapes({ within: { left: 15, right: 30, top: 0, bottom: 1 } })).toMatchObject([{ radius: 20 }])
  lod.setEnabled(false)
  expect([levels(), lod.shapes()]).toEqual([[0, 0, 0], []])
})

test.each([0, 1, 6, 23])('a snapshot from tick %s continues alike in a world with other ids', (tick) => {
  const [old, next] = [crowd({ sweepTicks: 5 }), crowd({ sweepTicks: 5 })]
  const agents = Array.from({ length: 30 }, (_, i) => old.add(i))
  removeEntity(old.world, agents.splice(3, 1)[0])
  old.lod.setViewers([{ x: 1.5, y: 2 }])
  old.play(tick)
  old.behavior.send(agents[25], 'alarm')
  const idMap = new Map(agents.toReversed().map((agent) => [agent, addEntity(next.world)]))
  for (const [from, to] of idMap) next.position.x[to] = old.position.x[from]
  restoreSnapshot(next.behavior, JSON.stringify(takeSnapshot(old.behavior)), { trees: [next.tree], idMap })
  const sequel = ({ behavior, lod, play }) => {
    const before = play(3)
    lod.setViewers([{ x: 30, y: 0 }])
    return [[...before, ...play(40)].map((turns) => turns.map(({ name, x, dt }) => [name, x, dt])), hashState(behavior)]
  }
  expect(sequel(next)).toEqual(sequel(old))
})

test.each([
  [{ levels: [] }, 'levels must be a list'],
  [{ levels: [null] }, 'levels[0]'],
  [{ levels: [{ interval: -1 }] }, 'levels[0].interval'],
  [{ levels: [{ interval: 0 }, { interval: 1 }] }, 'levels[0].within'],
  [{ levels: [LEVELS[1], LEVELS[0], LEVELS[2]] }, 'levels[1].within'],
  [{ levels: LEVELS.slice(0, 2) }, 'leave out its "within"'],
  [{ hysteresis: Number.NaN }, 'hysteresis'],
  [{ sweepTicks: 0.5 }, 'sweepTicks'],
  [{ position: {} }, 'position'],
  [{ sweepTick: 1 }, '"sweepTicks"'],
])('the settings %j are refused', (options, words) => {
  expect(() => crowd(options)).toThrow(PicketError)
  expect(() => crowd(options)).toThrow(words)
})

test('bad calls are refused, and change nothing', () => {
  const { behavior, position, lod, add } = crowd()
  add(15)
  const hash = hashState(behavior)
  const calls = [
    () => lod.tick(),
    () => lod.shapes({ inside: {} }),
    () => lod.add(99),
    () => lod.add(5000),
    () => lod.setViewers(ORIGIN),
    () => lod.setViewers([{ x: 5, y: 5 }, null]),
    () => lod.setEnabled('no'),
    () => createLod(behavior, { position, levels: LEVELS }),
    () => createLod(createWorld(), { position, levels: LEVELS }),
  ]
  for (const call of calls) expect(call).toThrow(PicketError)
  expect(hashState(behavior)).toBe(hash)
})
