import { expect, test } from 'vitest'
import { createLevel, createPlaces } from '../../bench/paths/levels.js'
import { createWalls } from '../../src/spatial/index.js'
import { CELL, gap, MAPS, yardOn } from './yard.js'

/** Walkers at random places in rooms. They pass through each other, so that only an order moves them. */
function crowd(side, count, options?) {
  // The benchmarks make their walls with the built package, and the tests need the source's.
  const rooms = createLevel('rooms', side, CELL)
  const walls = createWalls({ columns: side, rows: side, cellSize: CELL })
  for (let cell = 0; cell < side * side; cell++) {
    const [column, row] = [cell % side, Math.floor(cell / side)]
    walls.setBlocked(column, row, rooms.isBlocked(column, row))
  }
  const game = yardOn(walls, { radius: 0, ...options })
  const anywhere = createPlaces(walls)
  const walkers = Array.from({ length: count }, () => game.place(anywhere()))
  const starts = walkers.map(game.at)
  const areUnderWay = () => walkers.every((walker, i) => gap(game.at(walker), starts[i]) > 0)
  const arrived = () => walkers.filter((walker) => game.navigation.statusOf(walker) === 'arrived').length
  return { ...game, anywhere, walkers, areUnderWay, arrived }
}

test.each([
  [256, 60],
  [512, 60],
  [1024, 180],
])('on rooms of %i cells a side, 500 walkers with their own goals are under way in %i ticks', (side, ticks) => {
  const { navigation, walkers, anywhere, until, areUnderWay } = crowd(side, 500)
  for (const walker of walkers) navigation.moveTo(walker, anywhere())
  expect(until(areUnderWay)).toBeLessThanOrEqual(ticks)
})

test.each(MAPS)('on the %s, a far door that keeps swinging changes nothing for a walker', (_, makeMap) => {
  const walk = (hasDoor) => {
    const { navigation, walls, place, at, tick } = crowd(512, 0, { makeMap })
    const walker = place({ x: 85, y: 85 })
    navigation.moveTo(walker, { x: 5035, y: 5035 })
    return Array.from({ length: 600 }, (_, ticks) => {
      if (hasDoor && ticks % 30 === 0) walls.setBlocked(500, 8, ticks % 60 === 0)
      tick()
      return at(walker)
    })
  }
  const [alone, withDoor] = [walk(false), walk(true)]
  expect(gap(alone[0], alone.at(-1))).toBeGreaterThan(30 * CELL)
  expect(withDoor).toEqual(alone)
})

test.each(MAPS)('on the %s, an order given on every tick is as one given once, and may drift', (_, makeMap) => {
  const walk = (goalAt) => {
    const { navigation, walkers, anywhere, at, tick } = crowd(256, 100, { makeMap })
    const goals = walkers.map(() => anywhere())
    let steps = 0
    for (let ticks = 0; ticks < 400; ticks++) {
      const before = walkers.map(at)
      for (const [i, walker] of walkers.entries()) {
        const goal = goalAt(goals[i], ticks)
        if (goal && navigation.statusOf(walker) !== 'arrived') navigation.moveTo(walker, goal)
      }
      tick()
      steps += walkers.filter((walker, i) => gap(at(walker), before[i]) > 0).length
    }
    return { steps, places: walkers.map(at) }
  }
  const once = walk((goal, ticks) => ticks === 0 && goal)
  expect(once.steps).toBeGreaterThan(0.6 * 100 * 400)
  expect(walk((goal) => goal)).toEqual(once)
  const drifting = walk(({ x, y }, ticks) => ({ x: x + 4 * Math.sin(ticks / 9), y: y + 4 * Math.cos(ticks / 9) }))
  expect(drifting.steps).toBeGreaterThan(0.95 * once.steps)
})

test.each([1, 40])('1,000 walkers with %i goals arrive no later for sharing flow fields', (goalCount) => {
  const arrivals = (flowFields) => {
    const { navigation, walkers, anywhere, tick, arrived } = crowd(256, 1000, { grid: { flowFields }, speed: 300 })
    const goals = Array.from({ length: goalCount }, () => anywhere())
    for (const [i, walker] of walkers.entries()) navigation.moveTo(walker, goals[i % goalCount])
    return Array.from({ length: 4 }, () => {
      for (let ticks = 0; ticks < 200; ticks++) tick()
      return arrived()
    })
  }
  const [shared, alone] = [arrivals(16), arrivals(0)]
  expect(alone.at(-1)).toBeGreaterThan(900)
  for (const [i, count] of alone.entries()) expect(shared[i]).toBeGreaterThanOrEqual(count)
})

test('a crowd with one goal shares a field, and so needs far less of the budget', () => {
  const ticksToSetOff = (flowFields) => {
    const game = crowd(256, 500, { grid: { flowFields }, budget: 500, speed: 1 })
    const goal = game.anywhere()
    for (const walker of game.walkers) game.navigation.moveTo(walker, goal)
    return game.until(game.areUnderWay)
  }
  expect(ticksToSetOff(0)).toBeGreaterThan(2 * ticksToSetOff(16))
})

test('the budget sets how many searches start in a tick, and one that overdraws it is paid off later', () => {
  const ticksToSetOff = (budget) => {
    const { navigation, walkers, anywhere, until, areUnderWay } = crowd(256, 40, { budget, speed: 1 })
    for (const walker of walkers) navigation.moveTo(walker, anywhere())
    return until(areUnderWay)
  }
  expect(ticksToSetOff(Infinity)).toBe(1)
  expect(ticksToSetOff(10) / ticksToSetOff(100)).toBeCloseTo(10, 0)
})
