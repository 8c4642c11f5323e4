// What the systems have in common in 3D, and on columns that are not { x, y }.
import { describe, expect, test } from 'vitest'
import { createDirector } from '../../src/director/index.js'
import { createQueries, runQuery } from '../../src/eqs/index.js'
import { defineTree, hashState, key, restoreSnapshot, takeSnapshot, wait } from '../../src/index.js'
import { createLod } from '../../src/lod/index.js'
import { createPerception } from '../../src/perception/index.js'
import { createNeighbourGrid } from '../../src/spatial/index.js'
import { space, UPS } from '../support/space.js'
import { collectWarnings } from '../support/walls.js'

const idle = defineTree('idle', wait({ seconds: 1000 }))
const ask = defineTree('ask', runQuery({ query: 'near', into: 'spot' }))
const near = {
  version: 1,
  generator: { type: 'circle', radius: 2, points: 7 },
  tests: [{ type: 'distance', from: { key: 'location' }, score: { shape: 'inverse' } }],
}
const BLACKBOARD = { location: key.vec3(), spot: key.vec3() }
const CREATORS = {
  perception: (behavior, options) =>
    createPerception(behavior, {
      profiles: { guard: { sight: { radius: 5 }, hearing: { range: 5 }, damage: {} } },
      keys: { location: 'location' },
      ...options,
    }),
  queries: (behavior, options) => createQueries(behavior, { queries: { near }, budget: 3, ...options }),
  director: (behavior, options) =>
    createDirector(behavior, { aggressive: 1, pools: { melee: { count: 1 } }, ...options }),
  lod: (behavior, options) =>
    createLod(behavior, { levels: [{ within: 5, interval: 0 }, { interval: 0.2 }], sweepTicks: 1, ...options }),
}
const NAMES = Object.keys(CREATORS)

function game(up, optionsOf = (s) => ({ position: s.position, up })) {
  const s = space(up, BLACKBOARD)
  return { ...s, ...Object.fromEntries(NAMES.map((name) => [name, CREATORS[name](s.behavior, optionsOf(s))])) }
}

describe.each(UPS)('with %s up', (up) => {
  test('level of detail measures in space, and its rings have heights', () => {
    const { lod, body, at } = game(up)
    lod.setViewers([at(0, 1, 10), at(0, 1, Number.NaN)])
    const agents = [body(0, 4, 14), body(0, 4, 14.1), body(0, 1, Number.NaN)]
    for (const agent of agents) lod.add(agent)
    expect(agents.map((agent) => lod.levelOf(agent))).toEqual([0, 1, 1])
    expect(() => lod.setViewers([{ x: 0, y: 0 }])).toThrow('a viewer must be a point { x, y, z }')
    expect(lod.shapes()).toMatchObject([{ kind: 'circle', x: 0, y: 1, height: 10, radius: 5 }])
  })

  test('a neighbour grid measures in space', () => {
    const { position, body, at } = space(up)
    const grid = createNeighbourGrid({ position, up, cellSize: 2 })
    const [above, beside, below, ...nowhere] = [
      [0, 1, 15.1],
      [0, 4, 14],
      [0, 1, 0],
      [0, 1, Number.NaN],
      [0, 1, Infinity],
    ].map((place) => body(...place))
    grid.rebuild([above, beside, below, ...nowhere])
    expect([grid.inRadius(at(0, 1, 10), 5), grid.nearest(at(0, 1, 10))]).toEqual([[beside], beside])
    expect([grid.nearest(at(0, 1, -90)), grid.nearest(at(0, 1, -90), 89)]).toEqual([below, null])
    expect(grid.inRadius(at(0, 0, 0), Infinity).toSorted()).toEqual([above, beside, below])
    expect(() => grid.nearest({ x: 0, y: 0 })).toThrow('centre must be a point { x, y, z }')
  })

  test('a snapshot from any tick continues alike', () => {
    const expected = play(populated(up), 0, 12)
    for (let tick = 1; tick < 8; tick++) {
      const [a, b] = [populated(up), populated(up, false)]
      play(a, 0, tick)
      restoreSnapshot(b.behavior, JSON.stringify(takeSnapshot(a.behavior)), { trees: [ask] })
      expect(play(b, tick, 12)).toEqual(expected.slice(tick))
    }
  })

  test.each(NAMES)('%s refuses a snapshot with another up, or with none, and changes nothing', (name) => {
    const [ours, ...others] = [up, up === 'y' ? 'z' : 'y', undefined].map((axis) => {
      const { behavior, position, level, body } = space(up, BLACKBOARD)
      CREATORS[name](behavior, { position: axis ? position : level(position), up: axis })
      behavior.attach(body(0, 0, 0), idle)
      return behavior
    })
    ours.tick(1)
    for (const [from, into] of others.flatMap((other) => [
      [ours, other],
      [other, ours],
    ])) {
      const before = hashState(into)
      for (const migrate of [false, true]) {
        expect(() => restoreSnapshot(into, takeSnapshot(from), { trees: [idle], migrate })).toThrow(
          /saved with (no "up"|up ")/,
        )
      }
      expect(hashState(into)).toBe(before)
    }
  })
})

/** Without members, it is ready for a restore. */
function populated(up, hasMembers = true) {
  const g = game(up)
  const [thief, ...guards] = [g.body(0, 0, 0), g.body(1, 2, 3), g.body(2, 1, 7), g.body(0, 1, 11)]
  if (!hasMembers) return { ...g, thief, guards }
  g.perception.addTarget(thief, { height: 2 })
  g.director.addTarget(thief)
  for (const guard of guards) {
    g.behavior.attach(guard, ask)
    g.perception.addPerceiver(guard, 'guard')
    g.director.addEnemy(guard)
    g.lod.add(guard)
  }
  return { ...g, thief, guards }
}

/** The thief climbs past the guards. Returns the hash after each tick. */
function play(g, first, end) {
  return Array.from({ length: end - first }, (_, i) => {
    const tick = first + i
    g.move(g.thief, 0, 0, tick)
    for (const system of [g.perception, g.director, g.lod, g.behavior, g.queries]) system.tick(0.1)
    g.perception.noise({ position: g.at(1, 0, 12 - tick) })
    g.lod.setViewers([g.at(0, 0, tick)])
    return hashState(g.behavior)
  })
}

test('on { x, z } columns, a point with three axes is read on those two', () => {
  const { perception, lod, behavior, body, position } = game('y', (s) => ({ position: s.level(s.position) }))
  const [guard, point] = [body(2, 17, 0), { x: 2, y: 0, z: 18 }]
  behavior.attach(guard, idle)
  perception.addPerceiver(guard, 'guard')
  perception.noise({ position: point })
  perception.damage(guard, { position: point })
  perception.report('damage', guard, { position: point, source: body(0, 0, 0) })
  perception.tick(0.1)
  expect(perception.memoriesOf(guard).map((memory) => memory.position)).toEqual(Array(3).fill({ x: 2, y: 18 }))
  expect(behavior.get(guard, 'location')).toEqual(point)
  lod.setViewers([point])
  lod.add(guard)
  expect(lod.levelOf(guard)).toBe(0)
  const grid = createNeighbourGrid({ position: { x: position.x, z: position.z }, cellSize: 1 })
  grid.rebuild([guard])
  expect([grid.inRadius(point, 1), grid.nearest(point, 1)]).toEqual([[guard], guard])
})

test.each([...NAMES, 'grid'])('%s warns of three columns without "up"', (name) => {
  const warnings = collectWarnings()
  const create = CREATORS[name] ?? ((_, options) => createNeighbourGrid({ cellSize: 1, ...options }))
  const counts = ['z', undefined, undefined].map((up) => {
    const { behavior, position } = space('z', BLACKBOARD)
    create(behavior, { position, up })
    return warnings.length
  })
  expect(counts).toEqual([0, 1, 1])
  expect(warnings[0]).toContain('"up"')
})

test('three columns without "up" are still x and y', () => {
  const warnings = collectWarnings()
  const { perception, body } = game('z', (s) => ({ position: s.position }))
  const [guard, thief] = [body(0, 0, 0), body(3, 4, 500)]
  perception.addPerceiver(guard, 'guard')
  perception.addTarget(thief)
  perception.tick(0.1)
  expect(perception.memoriesOf(guard).map((memory) => memory.position)).toEqual([{ x: 3, y: 4 }])
  expect(warnings).toHaveLength(1)
})

test.each(['queries', 'director'])('the heights of %s need "up"', (name) => {
  for (const option of ['eyeHeight', 'targetHeight']) {
    const { behavior, position, level } = space('z', BLACKBOARD)
    const create = () => CREATORS[name](behavior, { position: level(position), [option]: 1 })
    expect(create).toThrow(`${option} is for 3D games, and needs the option "up"`)
  }
})
