import { addEntity, createWorld, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { coverQuery, createQueries, flankQuery } from '../../src/eqs/index.js'
import { createRandom, defineTree, distance, wait } from '../../src/index.js'
import { mapSetOf } from '../../src/navigation/custom-maps.js'
import { createNavGrid } from '../../src/navigation/index.js'
import { Axes } from '../../src/spatial/axes.js'
import { createWalls } from '../../src/spatial/index.js'
import { game, NINE, placesOf, query } from './support.js'

const idle = defineTree('idle', wait({ seconds: 1 }))
const ALL = { mode: 'all' }
const CONE = { type: 'cone', radius: 2, halfAngle: Math.PI / 2, rings: 2, points: 3 }

test.each([
  [{ type: 'grid', radius: 3, spacing: 2 }, '8,18 10,18 12,18 8,20 10,20 12,20 8,22 10,22 12,22'],
  [{ type: 'circle', radius: 2, points: 4 }, '12,20 10,22 8,20 10,18'],
  [{ type: 'circle', radius: 1, points: 2, around: { set: 'foes' } }, '1,0 -1,0 14,24 12,24'],
  [{ type: 'donut', innerRadius: 1, radius: 5, rings: 3, points: 2 }, '11,20 9,20 13,20 7,20 15,20 5,20'],
  [CONE, '11,20 10,21 9,20 12,20 10,22 8,20'],
  [{ ...CONE, toward: { key: 'goal' }, points: 1 }, '9,20 8,20'],
  [{ ...CONE, toward: 'querier' }, ''],
  [{ type: 'entities', set: 'foes' }, '0,0 13,24'],
  [{ type: 'entities', set: 'foes', radius: 5 }, '13,24'],
  [{ type: 'entities', set: 'foes', radius: 20, around: { key: 'threat' } }, ''],
  [{ type: 'entities', set: 'allies' }, ''],
  [{ type: 'current' }, '10,20'],
  [{ type: 'current', of: { key: 'goal' } }, '0,20'],
])('%j makes "%s"', (generator, expected) => {
  const { world, queries, agent, put, facing, foes } = game({ q: query(generator) })
  const guard = agent(10, 20, idle, { goal: { x: 0, y: 20 } })
  facing.y[guard] = 7
  foes.push(guard, put(13, 24), put(0, 0), put(Number.NaN, 0))
  removeEntity(world, put(10, 21, foes))
  expect(placesOf(queries.run('q', guard, ALL)).join(' ')).toBe(expected)
})

test.each([
  ['drop', '5,5 17.5,5'],
  ['snap', '5,5 17.5,5 32.5,5'],
  ['keep', '5,5 19,5 27,5 500,5'],
])('offMap "%s" leaves %s', (offMap, expected) => {
  const map = createNavGrid(createWalls({ cellSize: 10, plan: ['..#.'] }))
  const q = query({ type: 'circle', around: { set: 'foes' }, radius: 0, points: 1, offMap })
  const { queries, put, foes } = game({ q }, { map })
  for (const x of [5, 19, 27, 500]) put(x, 5, foes)
  expect(placesOf(queries.run('q', put(0, 0), ALL)).join(' ')).toBe(expected)
})

test('a set is read once however many items use it, and too many members are refused', () => {
  let reads = 0
  const crowd = []
  const sets = { crowd: () => ++reads && crowd }
  const q = query({ type: 'entities', set: 'crowd' }, { type: 'overlap', set: 'crowd', radius: 1, score: {} })
  const { queries, put } = game({ q }, { sets })
  const guard = put(0, 0)
  for (let i = 0; i < 4096; i++) put((i * 37) % 4096, 0, crowd)
  const xs = queries.explain('q', guard).map(({ x }) => x)
  expect([xs, reads]).toEqual([crowd.map((_, i) => i), 1])
  put(0, 9, crowd)
  expect(() => queries.run('q', guard)).toThrow('it found more than 4096 items')
})

test('it works in a world without trees, on x and z', () => {
  const world = createWorld()
  const position = { x: [0, 4], z: [0, 6] }
  const queries = createQueries(world, { position, queries: { q: query(NINE) } })
  expect(queries.run('q', addEntity(world))).toEqual([{ x: 3, y: 5, entity: null, score: 0 }])
  expect(() => createQueries(world, { position, queries: { q: query({ ...NINE, around: { key: 'a' } }) } })).toThrow(
    'query "q": it reads key "a", but a world has no keys',
  )
})

function field(plan) {
  const walls = createWalls({ cellSize: 10, plan })
  const map = createNavGrid(walls)
  const stock = {
    cover: coverQuery({ from: { key: 'threat' }, radius: 45 }),
    flank: flankQuery({ target: { key: 'threat' }, radius: 30, allies: 'allies' }),
  }
  const made = game(stock, { map, lineOfSight: walls.lineOfSight })
  const ask = (name, at, threat, options?) =>
    made.queries.run(name, made.agent(at.x, at.y, idle, { threat: made.put(threat.x, threat.y) }), options)
  return { ...made, walls, map, ask }
}
const OPEN = Array(11).fill('...........')

test('cover is hidden and reachable, and a flank is in sight, reachable and to the side', () => {
  const random = createRandom(3)
  const { walls, map, ask } = field(OPEN.map((row) => row.replace(/./g, () => (random() < 0.25 ? '#' : '.'))))
  const anywhere = () => {
    const point = { x: 110 * random(), y: 110 * random() }
    return map.snap(point) ? point : anywhere()
  }
  const found = { cover: 0, flank: 0 }
  for (let i = 0; i < 100; i++) {
    const [at, threat] = [anywhere(), anywhere()]
    for (const spot of ask('cover', at, threat, ALL)) {
      expect([walls.lineOfSight(threat, spot), mapSetOf(map, new Axes(undefined)).base.connects(at, spot)]).toEqual([
        false,
        true,
      ])
      found.cover++
    }
    for (const spot of ask('flank', at, threat, ALL)) {
      const along = (spot.x - threat.x) * (at.x - threat.x) + (spot.y - threat.y) * (at.y - threat.y)
      expect([walls.lineOfSight(threat, spot), mapSetOf(map, new Axes(undefined)).base.connects(at, spot)]).toEqual([
        true,
        true,
      ])
      expect(Math.abs(along) / distance(spot, threat) / distance(at, threat)).toBeLessThan(0.71)
      found.flank++
    }
  }
  expect(Math.min(found.cover, found.flank)).toBeGreaterThan(100)
})

test('of two pillars, cover is behind the one that is not toward the threat', () => {
  const { ask } = field(OPEN.with(3, '.......#...').with(7, '...#.......'))
  expect(ask('cover', { x: 55, y: 55 }, { x: 105, y: 45 })[0].x).toBeLessThan(40)
  expect(ask('cover', { x: 55, y: 55 }, { x: 5, y: 65 })[0].x).toBeGreaterThan(70)
})

test.each([25, 85])('a flank avoids an ally at y = %i', (y) => {
  const { ask, put, allies } = field(OPEN)
  put(55, y, allies)
  expect(placesOf(ask('flank', { x: 5, y: 55 }, { x: 55, y: 55 }))).toEqual([[55, 110 - y]])
})

test.each(['cover', 'flank'])('%s finds nothing from a cell, from off the map or at NaN', (name) => {
  const { ask } = field(OPEN.with(0, '.#.........').with(1, '##.........'))
  const threat = name === 'cover' ? { x: 6, y: 6 } : { x: 55, y: 55 }
  for (const x of [5, -500, 1e300, Number.NaN]) expect(ask(name, { x, y: 5 }, threat)).toEqual([])
  expect(ask(name, { x: 55, y: 5 }, { x: Number.NaN, y: 0 })).toEqual([])
})
