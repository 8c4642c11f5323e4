import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { moveTo } from '../../src/navigation/index.js'
import { seeded } from '../support/property.js'
import { centre, gap, MAPS, open, plans, pointsIn, yard } from './yard.js'

/** The seconds that a slow walker loses at its start. */
const SPEEDING_UP = 0.06

describe.each(MAPS)('on the %s', (_, build) => {
  const yardWith = (plan, clearance, options = {}) =>
    yard(plan, { makeMap: (walls) => build(walls, { clearance }), ...options })

  test('walkers with goals of their own all arrive, whatever their radius', () => {
    const sizes = fc.constantFrom([0, 0.2], [2.5, 2.5], [1, 4])
    fc.assert(
      fc.property(plans, sizes, fc.constantFrom(1 / 60, 0.5), (floor, [clearance, radius], dt) => {
        const { navigation, place, until } = yardWith(floor.plan, clearance, { radius })
        const point = pointsIn(floor)
        const trips = Array.from({ length: Math.min(10, floor.cells.length >> 3) }, () => [point(), point()])
        const expected = trips.map(([from, to]) => (navigation.pathExists(from, to) ? 'arrived' : 'failed'))
        const walkers = trips.map(([from]) => place(from))
        for (const [i, walker] of walkers.entries()) navigation.moveTo(walker, trips[i][1])
        until(() => walkers.every((walker) => navigation.statusOf(walker) !== 'moving'), dt)
        expect(walkers.map((walker) => navigation.statusOf(walker))).toEqual(expected)
      }),
      seeded(2, 15),
    )
  })

  test('in any maze, a crowd that fills a quarter of the floor arrives and comes to rest', () => {
    const orders = fc.constantFrom('own goals', 'one goal', 'settle')
    fc.assert(
      fc.property(
        plans,
        orders,
        fc.constantFrom(2.5, 4, 4.9),
        fc.constantFrom(15, 90),
        (floor, order, clearance, speed) => {
          const { navigation, place, at, until } = yardWith(floor.plan, clearance, { speed })
          const point = pointsIn(floor)
          const goal = point()
          const room = floor.cells.map((cell) => centre(...cell)).filter((cell) => navigation.pathExists(cell, goal))
          const walkers = room
            .filter((_, i) => i % 4 === 0)
            .slice(0, 30)
            .map(place)
          for (const [i, walker] of walkers.entries())
            navigation.moveTo(walker, order === 'own goals' ? room[(7 * i + 3) % room.length] : goal, {
              settle: order === 'settle',
            })
          const isDone = () => walkers.every((walker) => navigation.statusOf(walker) === 'arrived')
          until(isDone, 1 / 30)
          let last = ''
          until(
            () => {
              const before = last
              last = JSON.stringify(walkers.map(at))
              return last === before
            },
            1,
            40,
          )
          expect(isDone()).toBe(true)
        },
      ),
      seeded(4, 15),
    )
  })

  test('two that meet in a dead end as narrow as they are get past each other', () => {
    const { navigation, place, until } = yardWith(['.....'], 4.99)
    const walkers = [place(centre(0, 0)), place(centre(2, 0))]
    navigation.moveTo(walkers[0], centre(4, 0), { acceptance: 0 })
    navigation.moveTo(walkers[1], centre(0, 0), { acceptance: 0 })
    expect(until(() => walkers.every((walker) => navigation.statusOf(walker) === 'arrived'))).toBeLessThan(400)
  })

  test('one that queues behind a slower one never steps back', () => {
    const { navigation, place, at, tick } = yardWith(open(30, 1), 4.99)
    const [slow, fast] = [place(centre(3, 0)), place(centre(0, 0))]
    navigation.moveTo(slow, centre(29, 0), { speed: 5 })
    navigation.moveTo(fast, centre(29, 0))
    for (let i = 0; i < 200; i++) {
      const before = at(fast).x
      tick()
      expect(at(fast).x).toBeGreaterThanOrEqual(before)
    }
  })

  test('a paused agent is not pushed, and holds nobody up', () => {
    const { navigation, behavior, spawn, place, at, until } = yardWith(open(8, 1), 4.99)
    const paused = spawn(moveTo({ target: centre(7, 0) }), { position: centre(3, 0) })
    behavior.tick(0)
    behavior.pause(paused)
    const walker = place(centre(0, 0))
    navigation.moveTo(walker, centre(7, 0))
    until(() => navigation.statusOf(walker) === 'arrived')
    expect(at(paused)).toEqual(centre(3, 0))
  })

  test('one that starts against a wall, and near enough already, arrives', () => {
    const { navigation, place } = yardWith(open(3, 3), 2.5)
    const walker = place({ x: 15, y: 1 })
    navigation.moveTo(walker, { x: 12, y: 3 }, { acceptance: 12 })
    expect(navigation.statusOf(walker)).toBe('arrived')
  })

  test('steps too small for a 32-bit column add up, after a moving target too', () => {
    const { navigation, place, put, at, tick } = yardWith(open(500, 1), 2.5)
    const [walker, prey] = [place(centre(490, 0)), place(centre(499, 0))]
    navigation.moveTo(walker, prey, { speed: 0.1 })
    for (let i = 0; i < 1000; i++) {
      put(prey, centre(498 + (i % 2), 0))
      tick(0.001)
    }
    expect(gap(at(walker), centre(490, 0))).toBeCloseTo(0.1 * (1 - SPEEDING_UP), 2)
  })
})
