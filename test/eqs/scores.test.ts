import fc from 'fast-check'
import { expect, test } from 'vitest'
import { defineTree, hashState, wait } from '../../src/index.js'
import { mapSetOf } from '../../src/navigation/custom-maps.js'
import { createNavGrid } from '../../src/navigation/index.js'
import { NO_FLOOD, Pathfinder } from '../../src/navigation/pathfinder.js'
import { Axes } from '../../src/spatial/axes.js'
import { createWalls } from '../../src/spatial/index.js'
import { Point } from '../../src/spatial/point.js'
import { seeded } from '../support/property.js'
import { game, NINE, placesOf, query } from './support.js'

const idle = defineTree('idle', wait({ seconds: 1 }))
const walls = createWalls({
  cellSize: 2,
  plan: ['........', '..#.....', '..#.###.', '..#.#.#.', '....###.', '.##.....', '......#.', '......#.'],
})
const map = createNavGrid(walls)
const maps = mapSetOf(map, new Axes(undefined))
const paths = new Pathfinder(maps)

const gap = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2)
const danger = ({ x, y }) => (x === y ? Number.NaN : x * y - 20)
const SHAPES = {
  linear: (v) => v,
  inverse: (v) => 1 - v,
  square: (v) => v * v,
  squareRoot: Math.sqrt,
  constant: () => 1,
}
const COMBINES = {
  min: (values) => Math.min(...values),
  max: (values) => Math.max(...values),
  mean: (values) => values.reduce((a, b) => a + b) / values.length,
}

/** One test's value for an item, or undefined where it has nobody to measure against. */
function plainValue(spec, item, { querier, goal, allies, foes }) {
  if (spec.type === 'custom') return danger(item)
  if (spec.type === 'overlap') return foes.filter((foe) => foe !== item && gap(foe, item) <= spec.radius).length
  const near = allies.filter((ally) => gap(ally, querier) <= (spec.from.radius ?? Infinity))
  const members = spec.from === 'querier' ? [querier] : spec.from.key ? [goal] : near
  const values = members.map((from) => {
    if (spec.type === 'distance') return gap(from, item)
    if (spec.type === 'trace') return Number(walls.lineOfSight(from, item))
    const ends = [from, item].map((end) => new Point().adopt(end))
    if (spec.type === 'pathExists') return Number(paths.pathExists(maps.base, ...ends))
    // A set gets no flood, and a search may take another of the nearly shortest ways.
    const flood = spec.from.set ? NO_FLOOD : 0
    if (spec.type === 'pathLength') return paths.measure(maps.base, ...ends, flood) ? paths.meter.cost : Infinity
    if (gap(from, item) === 0 || gap(from, goal) === 0) return 0
    return Math.cos(Math.atan2(item.y - from.y, item.x - from.x) - Math.atan2(goal.y - from.y, goal.x - from.x))
  })
  return values.length > 0 ? COMBINES[spec.combine](values) : undefined
}

function passes({ filter }, value) {
  if (value === undefined) return true
  if (!Number.isFinite(value)) return false
  if (typeof filter === 'boolean') return (value !== 0) === filter
  return value >= (filter?.min ?? -Infinity) && value <= (filter?.max ?? Infinity)
}

function bruteForce(items, tests, scene) {
  const kept = items.filter((item) => tests.every((spec) => passes(spec, plainValue(spec, item, scene))))
  const scored = kept.map(({ x, y }) => ({ x, y, score: 0 }))
  for (const spec of tests.filter(({ score }) => score)) {
    const values = kept.map((item) => plainValue(spec, item, scene))
    const [low, high] = [Math.min(...values), Math.max(...values)]
    // Cosines that differ only by rounding would be stretched to 0 and 1.
    fc.pre(!(spec.type === 'dot' && high - low < 1e-6))
    values.forEach((value, i) => {
      const normal = high > low ? (value - low) / (high - low) : 0
      if (value !== undefined) scored[i].score += spec.score.weight * SHAPES[spec.score.shape](normal)
    })
  }
  return scored
}

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 })
const point = fc.record({ x: fc.integer({ min: 0, max: 15 }), y: fc.integer({ min: 0, max: 15 }) })
const from = fc.constantFrom('querier', { key: 'goal' }, { set: 'allies' }, { set: 'allies', radius: 5 })
const against = (type, more = {}) => ({
  type: fc.constant(type),
  from,
  combine: fc.constantFrom(...Object.keys(COMBINES)),
  ...more,
})
const limits = (...filters) => ({ filter: maybe(fc.constantFrom(...filters)) })
const score = fc.record({ shape: fc.constantFrom(...Object.keys(SHAPES)), weight: fc.integer({ min: -3, max: 3 }) })
const anyTest = fc
  .oneof(
    ...[
      against('distance', limits({ min: 2 }, { max: 10 }, { min: 3, max: 13 })),
      against('dot', { toward: fc.constant({ key: 'goal' }), ...limits({ min: -0.123 }, { max: 0.567 }) }),
      against('trace', limits(true, false)),
      against('pathExists', limits(true)),
      against('pathLength', limits({ max: 12 })),
      { type: fc.constant('overlap'), set: fc.constant('foes'), radius: fc.nat(6), ...limits(false, { max: 2 }) },
      { type: fc.constant('custom'), name: fc.constant('danger'), ...limits({ min: -8 }) },
    ].map((fields) => fc.record({ ...fields, score: maybe(score) })),
  )
  .filter((spec) => spec.filter !== undefined || spec.score)
const anyScene = fc.record({
  querier: point,
  goal: point,
  allies: fc.array(point, { maxLength: 3 }),
  foes: fc.uniqueArray(point, { maxLength: 25, size: 'max', selector: ({ x, y }) => `${x},${y}` }),
})

test('items and scores are those of brute force', () => {
  let compared = 0
  const property = fc.property(anyScene, fc.array(anyTest, { maxLength: 4 }), fc.boolean(), (scene, tests, ofFoes) => {
    const { querier, goal } = scene
    const generator = ofFoes
      ? { type: 'entities', set: 'foes', radius: 10 }
      : { ...NINE, radius: 6, spacing: 3, offMap: 'keep' }
    const options = { map, lineOfSight: walls.lineOfSight, tests: { danger } }
    const { queries, agent, put, allies, foes } = game({ q: query(generator, ...tests) }, options)
    for (const { x, y } of scene.allies) put(x, y, allies)
    for (const { x, y } of scene.foes) put(x, y, foes)
    const guard = agent(querier.x, querier.y, idle, { goal: { ...goal } })
    allies.push(guard)

    const offsets = [-6, -3, 0, 3, 6]
    const grid = offsets.flatMap((y) => offsets.map((x) => ({ x: querier.x + x, y: querier.y + y })))
    const expected = bruteForce(ofFoes ? scene.foes.filter((foe) => gap(foe, querier) <= 10) : grid, tests, scene)
    const all = queries.run('q', guard, { mode: 'all' })
    expect(placesOf(all).sort()).toEqual(placesOf(expected).sort())
    for (const item of all) expect(item.score).toBeCloseTo(expected.find((one) => gap(one, item) === 0).score, 5)
    expect(all).toEqual(all.toSorted((a, b) => b.score - a.score))
    expect(queries.run('q', guard)).toEqual(all.slice(0, 1))
    compared += all.length
  })
  fc.assert(property, seeded(5, 200))
  expect(compared).toBeGreaterThan(2000)
})

/** A row of foes, each with the given score. */
function scoredRow(values, { weight = 1, seed = 0 } = {}) {
  const own = { type: 'custom', name: 'own', score: { weight: 100 } }
  const base = { type: 'distance', score: { shape: 'constant', weight } }
  const q = query({ type: 'entities', set: 'foes' }, own, base)
  const { queries, put, foes } = game({ q }, { seed, tests: { own: ({ x }) => values[x] } })
  for (let x = values.length - 1; x >= 0; x--) put(x, 1, foes)
  const guard = put(0, 0)
  return (mode) => Array.from({ length: 60 }, () => values[queries.run('q', guard, { mode })[0].x])
}
const distinct = (values) => [...new Set(values)].sort((a, b) => a - b)

test('the random modes draw above a threshold, not from a share of the items', () => {
  const draws = scoredRow([0, 1, 2, 74, 75, 94, 95, 100], { weight: 0 })
  expect(distinct(draws('random95'))).toEqual([95, 100])
  expect(distinct(draws('random75'))).toEqual([75, 94, 95, 100])
})

test('a negative best lowers the threshold by the same share of its size', () => {
  expect(distinct(scoredRow([0, 94, 96, 100], { weight: -200 })('random95'))).toEqual([96, 100])
})

test('draws follow the seed', () => {
  const draws = (seed) => scoredRow([0, 98, 99, 100], { seed })('random95')
  expect(draws(1)).toEqual(draws(1))
  expect(draws(1)).not.toEqual(draws(2))
})

test('equal values score 0, and the tie goes by place whatever the order of the set', () => {
  const { queries, put, foes } = game({ q: query({ type: 'entities', set: 'foes' }, { type: 'distance', score: {} }) })
  const [, first] = [put(0, 5, foes), put(-3, -4, foes), put(-3, 4, foes)]
  const guard = put(0, 0)
  expect(queries.run('q', guard)).toEqual([{ x: -3, y: -4, entity: first, score: 0 }])
  foes.reverse()
  expect(queries.run('q', guard)[0].entity).toBe(first)
})

test('filters run before scores, cheapest first', () => {
  const log = []
  const tests = [
    { type: 'custom', name: 'scores', score: {} },
    { type: 'custom', name: 'filters', filter: true },
    { type: 'trace', filter: true },
    { type: 'distance', filter: { max: 0 } },
  ]
  const logged = (name) => () => log.push(name) > 0
  const options = { lineOfSight: logged('trace'), tests: { scores: logged('scores'), filters: logged('filters') } }
  const { queries, put } = game({ q: query(NINE, ...tests) }, options)
  queries.run('q', put(0, 0))
  expect(log).toEqual(['trace', 'filters', 'scores'])
})

test('dot can follow the facing, and an entity is not measured against itself', () => {
  const ahead = query(NINE, { type: 'dot', filter: { min: 1 } })
  const loner = query({ type: 'entities', set: 'foes' }, { type: 'distance', from: { set: 'foes' }, score: {} })
  const { queries, put, facing, foes } = game({ ahead, loner })
  const guard = put(5, 5)
  facing.y[guard] = -3
  for (const x of [0, 1, 9]) put(x, 0, foes)
  expect(placesOf(queries.run('ahead', guard, { mode: 'all' }))).toEqual([[5, 4]])
  expect(placesOf(queries.run('loner', guard))).toEqual([[9, 0]])
})

test('explain gives the share of each test, and only a draw changes the state', () => {
  const near = { type: 'distance', filter: { max: 1 }, score: { weight: 2 } }
  const { behavior, queries, put } = game({
    plain: query(NINE, near),
    q: query(NINE, { type: 'random', score: {} }, near),
  })
  const guard = put(0, 0)
  const before = hashState(behavior)
  const [corner, edge] = queries.explain('q', guard)
  expect(corner).toMatchObject({
    score: undefined,
    droppedBy: 1,
    tests: [{ value: undefined }, { value: Math.SQRT2, share: 0 }],
  })
  expect(edge).toMatchObject({ x: 0, y: -1, droppedBy: undefined, tests: [{ type: 'random' }, { value: 1, share: 2 }] })
  expect(edge.score).toBe(edge.tests[0].share + 2)
  queries.run('plain', guard)
  expect(hashState(behavior)).toBe(before)
  expect(queries.run('q', guard, { mode: 'all' })).toContainEqual({ x: 0, y: -1, entity: null, score: edge.score })
  expect(hashState(behavior)).not.toBe(before)
})

test('shapes show the latest results only', () => {
  const { queries, put } = game({ q: query(NINE, { type: 'distance', filter: { max: 1 }, score: {} }) })
  const guards = Array.from({ length: 40 }, (_, i) => put(10 * i, 0))
  for (const guard of guards) queries.run('q', guard)
  expect([queries.shapes().length, queries.shapes({ entity: guards[0] }).length]).toEqual([32 * 10, 0])
  const last = queries.shapes({ entity: guards[39] })
  expect(new Set(last.map(({ color }) => color)).size).toBe(4)
  expect(last.at(-1)).toMatchObject({ kind: 'text', x: 390, y: -1, text: '1.00' })
  expect(queries.shapes({ within: { left: 385, right: 395, top: -5, bottom: 5 } })).toEqual(last)
})
