import { addEntity, createWorld, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { createNavGrid, createNavigation } from '../../src/navigation/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { CELL, centre, gap, open, ROOMS, touchesWall, yard } from './yard.js'

const closest = (points) => Math.min(...points.flatMap((a, i) => points.slice(i + 1).map((b) => gap(a, b))))

test.each([1 / 240, 1 / 60, 0.37, 5, 1e6])(
  'at a dt of %f a walker stops at its acceptance, and never passes it',
  (dt) => {
    const [instant, eased] = [false, true].map((avoidance) => {
      const { navigation, place, at, until } = yard(open(30, 3), { avoidance })
      const walker = place(centre(0, 1))
      navigation.moveTo(walker, centre(25, 1), { acceptance: 12 })
      const ticks = until(() => navigation.statusOf(walker) === 'arrived', dt)
      expect(at(walker).x).toBeCloseTo(255 - 12, 1)
      expect(gap(at(walker), centre(25, 1))).toBeLessThanOrEqual(12)
      return ticks
    })
    expect(instant).toBe(Math.ceil(238.012 / 60 / dt))
    // Speeding up and braking each cost 0.06 s.
    expect(eased).toBeGreaterThanOrEqual(instant)
    expect(eased).toBeLessThanOrEqual(instant + Math.ceil(0.12 / dt))
  },
)

test('a walker follows an entity round walls, and fails when that is despawned, whoever gets its id', () => {
  const { navigation, world, place, put, at, until, tick } = yard(ROOMS)
  const [hunter, prey] = [place(centre(0, 0)), place(centre(3, 0))]
  navigation.moveTo(hunter, prey, { acceptance: 4 })
  tick()
  put(prey, centre(6, 0))
  until(() => navigation.statusOf(hunter) === 'arrived')
  expect(gap(at(hunter), centre(6, 0))).toBeLessThanOrEqual(4)

  put(prey, centre(0, 0))
  navigation.moveTo(hunter, prey)
  removeEntity(world, prey)
  expect(place(centre(0, 0))).toBe(prey)
  tick()
  expect(navigation.statusOf(hunter)).toBe('failed')
})

test('a goal that is near but behind a wall is walked to', () => {
  const { navigation, place, at, until } = yard(ROOMS)
  const walker = place(centre(4, 0))
  navigation.moveTo(walker, centre(6, 0), { acceptance: 25 })
  until(() => navigation.statusOf(walker) === 'arrived')
  expect(at(walker).x).toBeGreaterThan(50)
})

test.each([
  ['walled in', centre(10, 1)],
  ['in a wall', centre(5, 2)],
  ['off the map', { x: -300, y: 1e12 }],
  ['at NaN', { x: Number.NaN, y: 5 }],
  ['at infinity', { x: Infinity, y: 5 }],
])('an order fails if its goal is %s', (_, goal) => {
  const { navigation, place } = yard(ROOMS)
  const walker = place(centre(0, 0))
  navigation.moveTo(walker, goal)
  expect(navigation.statusOf(walker)).toBe('failed')
})

test('walkers that are nowhere fail, and disturb nobody', () => {
  const { navigation, place, put, at, until } = yard(ROOMS)
  const walkers = [0, 1, 2].map((row) => place(centre(0, row)))
  for (const walker of walkers) navigation.moveTo(walker, centre(8, 0))
  put(walkers[0], { x: Number.NaN, y: 0 })
  put(walkers[1], { x: 1e20, y: -1e20 })
  until(() => navigation.statusOf(walkers[2]) === 'arrived')
  expect(walkers.map((walker) => navigation.statusOf(walker))).toEqual(['failed', 'failed', 'arrived'])
  expect(at(walkers[1]).x).toBe(Math.fround(1e20))
})

test('a heap on one spot spreads out, inside the walls', () => {
  const { navigation, walls, place, at, tick } = yard(open(12, 12))
  const walkers = Array.from({ length: 150 }, () => place(centre(1, 1)))
  for (const walker of walkers) navigation.add(walker)
  for (let i = 0; i < 600; i++) tick()
  expect(closest(walkers.map(at))).toBeGreaterThan(4.25)
  expect(walkers.map(at).filter((place) => touchesWall(walls, place, place, 2.4))).toEqual([])
})

test('a crowd that presses toward one point does not stack', () => {
  const { navigation, place, at, tick } = yard(open(30, 30))
  const walkers = Array.from({ length: 300 }, (_, i) => place(centre(i % 30, Math.floor(i / 30))))
  for (let i = 0; i < 600; i++) {
    for (const walker of walkers)
      if (navigation.statusOf(walker) !== 'moving') navigation.moveTo(walker, centre(15, 20))
    tick()
  }
  const places = walkers.map(at)
  const nearest = places.map((a) => Math.min(...places.filter((b) => b !== a).map((b) => gap(a, b))))
  expect(Math.max(...places.map((place) => gap(place, centre(15, 20))))).toBeLessThan(7 * CELL)
  expect(Math.min(...nearest)).toBeGreaterThan(2.5)
  expect(nearest.toSorted((a, b) => a - b)[150]).toBeGreaterThan(3.75)
})

test('two crowds pass each other through one door, and past someone idle in it', () => {
  const { navigation, place, until } = yard(ROOMS)
  navigation.add(place(centre(5, 5)))
  const pairs = Array.from({ length: 20 }, (_, i) => [
    centre(i % 3, Math.floor(i / 3)),
    centre(6 + (i % 3), Math.floor(i / 3)),
  ])
  const walkers = [...pairs, ...pairs.map((pair) => pair.toReversed())].map(([from, to]) => {
    const walker = place(from)
    navigation.moveTo(walker, to)
    return walker
  })
  expect(until(() => walkers.every((walker) => navigation.statusOf(walker) === 'arrived'))).toBeLessThan(900)
})

test('a slow walker that is put behind a wall finds its way again', () => {
  const { navigation, place, put, until } = yard(ROOMS)
  const walker = place(centre(6, 2))
  navigation.moveTo(walker, centre(8, 2), { speed: 6 })
  put(walker, centre(4, 2))
  until(() => navigation.statusOf(walker) !== 'moving')
  expect(navigation.statusOf(walker)).toBe('arrived')
})

test('a walker turns the way it goes, at its turn rate', () => {
  const { navigation, facing, place, tick } = yard(open(3, 30), { turnRate: Math.PI })
  const walker = place(centre(1, 0))
  navigation.moveTo(walker, centre(1, 29))
  tick(0.25)
  expect(Math.atan2(facing.y[walker], facing.x[walker])).toBeCloseTo(Math.PI / 4)
  tick(1)
  expect([facing.x[walker], facing.y[walker]]).toEqual([0, 1])
})

test('it works in a world with no trees, on plain x and z columns that the game replaces', () => {
  const world = createWorld()
  const position = { x: [], z: [] }
  const map = createNavGrid(createWalls({ plan: ROOMS, cellSize: CELL }))
  const navigation = createNavigation(world, { map, position, speed: 100 })
  const [walker, doomed] = [addEntity(world), addEntity(world)]
  for (const entity of [walker, doomed]) {
    position.x[entity] = position.z[entity] = 5 * entity
    navigation.moveTo(entity, centre(7, 0), { acceptance: 0 })
  }
  removeEntity(world, doomed)
  position.z = [...position.z]
  for (let i = 0; i < 30; i++) navigation.tick(0.1)
  expect([position.x, position.z].map((column) => column.slice(1))).toEqual([
    [75, 10],
    [5, 10],
  ])
  expect(navigation.statusOf(doomed)).toBe('idle')
})

test('bad input is refused by name', () => {
  const { navigation, behavior, map, position, place } = yard(ROOMS)
  const walker = place(centre(0, 0))
  const create = (options) => () => createNavigation(createWorld(), { map, position, speed: 1, ...options })
  expect(create({ speed: -1 })).toThrow('speed must be a number, at least 0; got -1')
  expect(create({ budget: 0 })).toThrow('budget must be a whole number')
  expect(create({ position: { x: [] } })).toThrow('position must be two columns')
  expect(create({ map: {} })).toThrow('map must come from createNavGrid')
  expect(create({ raduis: 1 })).toThrow('did you mean "radius"')
  expect(() => createNavigation({}, {})).toThrow('needs a behavior system or a bitecs world')
  expect(() => createNavigation(behavior, { map, position, speed: 1 })).toThrow('has its navigation already')
  expect(() => navigation.tick(Number.NaN)).toThrow('dt must be')
  expect(() => navigation.shapes({ entiy: 1 })).toThrow('did you mean "entity"')
  expect(() => navigation.moveTo(77, centre(1, 1))).toThrow('entity 77 does not exist')
  expect(() => navigation.add(2000)).toThrow('entity 2000 is beyond the columns of position')
  expect(() => navigation.moveTo(walker, [1, 2])).toThrow('a target must be a point')
  expect(navigation.statusOf(walker)).toBe('idle')
})

test('it draws the floor and paths as plain shapes', () => {
  const { navigation, place, tick } = yard(ROOMS)
  const walkers = [0, 1, 2, 3].map((row) => place(centre(0, row)))
  for (const walker of walkers) navigation.moveTo(walker, centre(7, 0))
  tick()
  const count = (kind, filter?) => navigation.shapes(filter).filter((shape) => shape.kind === kind).length
  expect([count('polygon'), count('point'), count('point', { entity: walkers[0] })]).toEqual([14, 4, 1])
  expect(count('line')).toBe(4)
  expect(navigation.shapes({ within: { left: 500, top: 0, right: 600, bottom: 70 } })).toEqual([])
})

test('it draws the flow field of a shared goal', () => {
  const { navigation, walls, place, tick } = yard(open(60, 30))
  for (let row = 1; row < 30; row++) walls.setBlocked(30, row, true)
  for (let row = 10; row < 20; row++) navigation.moveTo(place(centre(0, row)), centre(50, 20))
  tick()
  expect(navigation.shapes().filter(({ kind }) => kind === 'line').length).toBeGreaterThan(10 + 15)
})
