import { describe, expect, test } from 'vitest'
import { picketEngine } from '../../bench/crowds/engines.js'
import { playOut } from '../../bench/crowds/outcome.js'
import { createRooms, SCENARIOS } from '../../bench/crowds/scenarios.js'
import { createNavGrid } from '../../src/navigation/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { centre, DT, gap, MAPS, open, yard, yardOn } from './yard.js'

const RADIUS = 4
/** Walkers of radius 4 and speed 30. */
const field = (plan = open(30, 20), options = {}) => yard(plan, { grid: { clearance: RADIUS }, speed: 30, ...options })

/** Ticks until the orders have ended, and returns the least distance between the first walker and any other. */
function closestUntilDone({ navigation, at, until }, [first, ...others], dt = DT) {
  let closest = Infinity
  until(() => {
    closest = Math.min(closest, ...others.map((other) => gap(at(first), at(other))))
    return [first, ...others].every((walker) => navigation.statusOf(walker) !== 'moving')
  }, dt)
  return closest
}

// A crowd is chaotic, so one run gets more room than the benchmark's targets give.
describe.each([20, 30, 120])('at %i ticks a second', (rate) => {
  test.each(SCENARIOS)('$name strands nobody, with little overlap and no shudder', (scenario) => {
    const rooms = createRooms(scenario, scenario.trips.length)
    const outcome = playOut(rooms, picketEngine(rooms), 1 / rate)
    expect(outcome.stranded).toBe(0)
    expect(outcome.seconds).toBeLessThanOrEqual(1.4 * scenario.releaseSeconds[0])
    expect(outcome.overlap).toBeLessThanOrEqual(1.5 * scenario.maxOverlap)
    expect(outcome.reversal).toBeLessThanOrEqual(0.3)
  })
})

test.each([30, 200])('a crowd that presses on one point at speed %i keeps its shape', (speed) => {
  const { navigation, place, at, tick } = field(open(50, 50), { speed })
  const walkers = Array.from({ length: 400 }, (_, i) => place(centre(15 + (i % 20), 15 + Math.floor(i / 20))))
  for (let i = 0; i < 300; i++) {
    for (const walker of walkers) navigation.moveTo(walker, { x: 250, y: 250 })
    tick()
  }
  // At most 90 fit within this, side by side.
  expect(walkers.filter((walker) => gap(at(walker), { x: 250, y: 250 }) < 10 * RADIUS).length).toBeLessThan(115)
})

test('a crowd moves the same in any world unit', () => {
  const [small, large] = [1 / 64, 64].map((unit) => {
    const walls = createWalls({ plan: ['....#....', '.........', '....#....'], cellSize: unit })
    const game = yardOn(walls, { makeMap: () => createNavGrid(walls, { clearance: 0.3 * unit }), speed: 2 * unit })
    const walkers = Array.from({ length: 12 }, (_, i) => {
      const [x, y] = [i % 2 ? 0.5 + (i % 4) : 8.5 - (i % 4), 0.5 + (i % 3)]
      const walker = game.place({ x: x * unit, y: y * unit })
      game.navigation.moveTo(walker, { x: (9 - x) * unit, y: y * unit })
      return walker
    })
    for (let i = 0; i < 240; i++) game.tick()
    return walkers.flatMap((walker) => [game.at(walker).x / unit, game.at(walker).y / unit])
  })
  expect(small).toEqual(large)
})

test.each([
  [4, 30, 4, 30],
  [2, 60, 14, 15],
  [4, 240, 4, 240],
  [4, 3, 4, 90],
  [4, 3, 4, 3],
])(
  'radius %i at speed %i, and radius %i at speed %i, pass head-on without overlap',
  (radius, speed, otherRadius, otherSpeed) => {
    const game = field()
    const walkers = [game.place(centre(8, 10)), game.place(centre(22, 10))]
    game.navigation.add(walkers[0], { radius, speed })
    game.navigation.add(walkers[1], { radius: otherRadius, speed: otherSpeed })
    game.navigation.moveTo(walkers[0], centre(25, 10))
    game.navigation.moveTo(walkers[1], centre(4, 10))
    expect(closestUntilDone(game, walkers)).toBeGreaterThan(0.97 * (radius + otherRadius))
  },
)

test.each([2, 6, 30])('at speed %i a walker goes round an idler who is exactly in line', (speed) => {
  const game = field()
  const [walker, idler] = [game.place(centre(8, 10)), game.place(centre(11, 10))]
  game.navigation.add(idler)
  game.navigation.moveTo(walker, centre(16, 10), { speed })
  closestUntilDone(game, [walker, idler])
  expect(gap(game.at(idler), centre(11, 10))).toBeLessThan(RADIUS)
})

test('a walker that gets its next order a tick after a stop goes on at its speed, but not after a rest', () => {
  const { navigation, place, at, tick } = field()
  const walker = place(centre(1, 1))
  const firstSteps = [0, 1, 30].map((pause) => {
    navigation.stop(walker)
    for (let i = 0; i < pause; i++) tick()
    navigation.moveTo(walker, centre(29, 1))
    const { x } = at(walker)
    tick()
    const step = at(walker).x - x
    for (let i = 0; i < 60; i++) tick()
    return Math.round(step / DT / 10)
  })
  expect(firstSteps).toEqual([0, 3, 0])
})

test('a walker that the game has put somewhere else sets out from standing', () => {
  const { navigation, place, put, at, tick } = field()
  const walker = place(centre(1, 1))
  navigation.moveTo(walker, centre(29, 1))
  for (let i = 0; i < 60; i++) tick()
  put(walker, centre(29, 15))
  tick()
  expect(at(walker).x).toBe(295)
})

test('a fast walker overtakes a slow one, and leaves it on its line', () => {
  const game = field()
  const [fast, slow] = [game.place(centre(1, 10)), game.place(centre(6, 10))]
  game.navigation.moveTo(fast, centre(28, 10), { speed: 60 })
  game.navigation.moveTo(slow, centre(20, 10), { speed: 10 })
  game.until(() => game.navigation.statusOf(fast) === 'arrived')
  expect(game.at(slow).x).toBeLessThan(centre(12, 10).x)
  expect(Math.abs(game.at(slow).y - centre(6, 10).y)).toBeLessThan(1)
})

test.each([1 / 120, 1 / 20])('at a dt of %f a walker speeds up, holds its speed and brakes', (dt) => {
  const { navigation, place, at, until } = field()
  const walker = place(centre(1, 1))
  navigation.moveTo(walker, centre(20, 1), { acceptance: 0 })
  const xs = [at(walker).x]
  until(() => xs.push(at(walker).x) && navigation.statusOf(walker) === 'arrived', dt)
  const speeds = [0, ...xs.slice(1).map((x, i) => (x - xs[i]) / dt), 0]
  expect(Math.max(...speeds)).toBeCloseTo(30, 1)
  expect(Math.max(...speeds.slice(1).map((speed, i) => Math.abs(speed - speeds[i]) / dt))).toBeLessThan(205)
  expect([Math.max(...xs), xs.at(-1)]).toEqual([205, 205])
})

test('a walker at full speed does not overshoot a goal that is put just ahead of it', () => {
  const { navigation, place, at, tick, until } = field()
  const walker = place(centre(1, 1))
  navigation.moveTo(walker, centre(28, 1))
  for (let i = 0; i < 60; i++) tick()
  const goal = { x: at(walker).x + 1, y: 15 }
  navigation.moveTo(walker, goal, { acceptance: 0 })
  until(() => {
    expect(at(walker).x).toBeLessThanOrEqual(goal.x)
    return navigation.statusOf(walker) === 'arrived'
  })
})

test('without avoidance walkers pass through each other at full speed, until it is switched on', () => {
  const game = field(undefined, { avoidance: false })
  const { navigation, place, at, tick } = game
  const walkers = [place(centre(5, 10)), place(centre(25, 10))]
  const swap = () => {
    for (const i of [0, 1]) navigation.moveTo(walkers[i], at(walkers[1 - i]))
  }
  swap()
  tick()
  expect(at(walkers[0]).x).toBe(55.5)
  expect(closestUntilDone(game, walkers)).toBeLessThan(1)
  navigation.setAvoidance(true)
  swap()
  expect(closestUntilDone(game, walkers)).toBeGreaterThan(2 * RADIUS)
  expect(() => navigation.setAvoidance(1)).toThrow('avoidance must be true or false')
})

test('walkers at rest are not written to, and make room for one that the game puts among them', () => {
  const { navigation, position, place, put, at, tick } = field()
  const walkers = [place(centre(5, 5)), place(centre(9, 5))]
  for (const walker of walkers) navigation.add(walker)
  for (let i = 0; i < 30; i++) tick()
  const { x } = position
  position.x = new Proxy([...x], { set: () => expect.unreachable() })
  for (let i = 0; i < 30; i++) tick()
  position.x = x
  put(walkers[1], { x: 57, y: 55 })
  for (let i = 0; i < 60; i++) tick()
  expect(gap(at(walkers[0]), at(walkers[1]))).toBeGreaterThan(7.8)
})

describe.each(MAPS)('an immovable walker on the %s', (_, build) => {
  const fieldWith = (plan) => field(plan, { makeMap: (walls) => build(walls, { clearance: RADIUS }) })
  const fix = ({ navigation, place }, point, radius = RADIUS) => {
    const entity = place(point)
    navigation.add(entity, { pushable: false, radius })
    return entity
  }

  test('stays where it is while twenty chase it, and they keep their distance', () => {
    const game = fieldWith(open(30, 20))
    const { navigation, place, at, tick } = game
    const player = fix(game, centre(15, 10))
    const chasers = Array.from({ length: 20 }, (_, i) => place(centre(1 + (i % 3), i >> 1)))
    let closest = Infinity
    for (let i = 0; i < 600; i++) {
      for (const chaser of chasers) navigation.moveTo(chaser, player)
      tick()
      closest = Math.min(closest, ...chasers.map((chaser) => gap(at(chaser), at(player))))
    }
    expect(at(player)).toEqual(centre(15, 10))
    expect(closest).toBeGreaterThan(0.95 * 2 * RADIUS)
    expect(closest).toBeLessThan(1.1 * 2 * RADIUS)
  })

  test('is reached by touching it', () => {
    const game = fieldWith(open(30, 20))
    const [walker, turret] = [game.place(centre(2, 10)), fix(game, centre(15, 10))]
    game.navigation.moveTo(walker, turret)
    closestUntilDone(game, [walker, turret])
    expect(game.navigation.statusOf(walker)).toBe('arrived')
    expect(gap(game.at(walker), game.at(turret))).toBeLessThan(1.1 * 2 * RADIUS)
  })

  test.each([
    ['alone', 105, [[105, 4]]],
    ['five times as wide', 105, [[105, 20]]],
    ['against a wall', 4, [[5, 4]]],
    ['in a row of five', 105, [87, 96, 105, 114, 123].map((y) => [y, 4])],
    ['in a row out from a wall', 9, [4, 13, 22].map((y) => [y, 4])],
  ])('is walked round when it stands %s', (_, y, posts) => {
    const game = fieldWith(open(30, 20))
    const walker = game.place({ x: 25, y })
    const turrets = posts.map(([y, radius]) => fix(game, { x: 150, y }, radius))
    game.navigation.moveTo(walker, { x: 275, y })
    expect(closestUntilDone(game, [walker, ...turrets])).toBeGreaterThan(0.97 * (RADIUS + posts[0][1]))
    expect(game.navigation.statusOf(walker)).toBe('arrived')
  })

  test('fails the orders of those whose only way it blocks', () => {
    const game = fieldWith(open(30, 1))
    const walkers = [2, 3, 4].map((column) => game.place(centre(column, 0)))
    const turret = fix(game, centre(15, 0))
    for (const walker of walkers) game.navigation.moveTo(walker, centre(28, 0))
    expect(closestUntilDone(game, [turret, ...walkers])).toBeGreaterThan(0.95 * 2 * RADIUS)
    expect(walkers.map((walker) => game.navigation.statusOf(walker))).toEqual(['failed', 'failed', 'failed'])
  })

  test('and another that it meets in a passage both end their orders', () => {
    const game = fieldWith(open(30, 1))
    const pair = [fix(game, centre(10, 0)), fix(game, centre(20, 0))]
    game.navigation.moveTo(pair[0], centre(28, 0))
    game.navigation.moveTo(pair[1], centre(2, 0))
    closestUntilDone(game, pair)
    expect(pair.map((one) => game.navigation.statusOf(one))).toEqual(['failed', 'failed'])
  })

  test('that the game moves at four times their speed still shoves idlers aside', () => {
    const game = fieldWith(open(30, 20))
    const [player, idler] = [fix(game, { x: 30, y: 104 }), game.place(centre(20, 10))]
    game.navigation.add(idler)
    let closest = Infinity
    for (let x = 30; x < 270; x += 2) {
      game.put(player, { x, y: 104 })
      game.tick()
      closest = Math.min(closest, gap(game.at(idler), game.at(player)))
    }
    expect(closest).toBeGreaterThan(1.5 * RADIUS)
  })

  test.each([4, 20])('of radius %i parts a resting crowd when the game moves it', (radius) => {
    const game = fieldWith(open(30, 20))
    const { navigation, place, put, at, tick } = game
    const crowd = Array.from({ length: 100 }, (_, i) => place(centre(10 + (i % 10), 5 + Math.floor(i / 10))))
    for (const walker of crowd) navigation.add(walker)
    const player = fix(game, { x: 30, y: 103 }, radius)
    for (let i = 0; i < 30; i++) tick()
    let closest = Infinity
    for (let x = 30; x < 270; x += 0.4) {
      put(player, { x, y: 103 })
      tick()
      closest = Math.min(closest, ...crowd.map((walker) => gap(at(walker), at(player))))
    }
    expect(closest).toBeGreaterThan(radius + 0.7 * RADIUS)
  })

  test('keeps to its own line through others, and can be made pushable again', () => {
    const game = fieldWith(open(30, 20))
    const { navigation, place, at } = game
    const [tank, walker] = [fix(game, centre(2, 10)), place(centre(25, 10))]
    navigation.moveTo(tank, centre(27, 10))
    navigation.moveTo(walker, centre(2, 10))
    expect(closestUntilDone(game, [tank, walker])).toBeGreaterThan(2 * RADIUS)
    expect(at(tank).y).toBe(105)
    navigation.add(tank, { pushable: true })
    const before = at(tank)
    navigation.moveTo(walker, before, { acceptance: 0 })
    closestUntilDone(game, [tank, walker])
    expect(gap(at(tank), before)).toBeGreaterThan(RADIUS)
  })
})

describe('a moving target', () => {
  const secondsToCatch = (lead, preySpeed, options?) => {
    const { navigation, place, put, at, until } = field(open(60, 60), options)
    const [hunter, prey] = [place({ x: 200, y: 200 }), place({ x: 50, y: 50 })]
    navigation.moveTo(hunter, prey, { lead, acceptance: 10 })
    const ticks = until(() => {
      if (navigation.statusOf(hunter) === 'arrived') return true
      put(prey, { x: at(prey).x + preySpeed * DT, y: 50 })
    })
    expect(gap(at(hunter), at(prey))).toBeLessThanOrEqual(10.01)
    return ticks * DT
  }

  test.each([true, false])('is caught sooner with a lead, with avoidance %s', (avoidance) => {
    expect(secondsToCatch(10, 26, { avoidance })).toBeLessThan(0.8 * secondsToCatch(0, 26, { avoidance }))
  })

  test.each([0, 1])('is caught when it is a walker too, whichever joined first (%i)', (first) => {
    const { navigation, place, until } = field(open(60, 3))
    const [hunter, prey] = [place(centre(1, 1)), place(centre(6, 1))]
    navigation.add(first ? prey : hunter)
    navigation.moveTo(prey, centre(59, 1), { speed: 15 })
    navigation.moveTo(hunter, prey, { acceptance: 12 })
    expect(until(() => navigation.statusOf(hunter) === 'arrived') * DT).toBeLessThan(3.5)
  })

  test('is caught by one that is only a little faster, in spite of braking', () => {
    expect(secondsToCatch(0, 28)).toBeLessThan(secondsToCatch(0, 28, { avoidance: false }) + 3)
  })
})
