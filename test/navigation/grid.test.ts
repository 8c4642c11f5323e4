import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createNavGrid } from '../../src/navigation/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { seeded } from '../support/property.js'
import { CELL, centre, gap, MAPS, plans, pointsIn, ROOMS, shortest, touchesWall, yard } from './yard.js'

const SEEDED = seeded(5, 60)
const clearances = fc.constantFrom(0, 2.5, 5)

test('a path exists just where brute force finds one, keeps off walls, and is about as short', () => {
  let bent = 0
  fc.assert(
    fc.property(plans, clearances, (floor, clearance) => {
      const { navigation, walls } = yard(floor.plan, { grid: { clearance } })
      const point = pointsIn(floor)
      for (let i = 0; i < 5; i++) {
        const [from, to] = [point(), point()]
        const best = shortest(floor.plan, from, to)
        const path = navigation.findPath(from, to)
        expect(navigation.pathExists(from, to)).toBe(best < Infinity)
        expect(path !== undefined).toBe(best < Infinity)
        const legs = path?.slice(1).map((corner, leg) => [path[leg], corner]) ?? []
        expect(legs.filter(([a, b]) => touchesWall(walls, a, b, clearance * 0.89))).toEqual([])
        expect(legs.reduce((sum, [a, b]) => sum + gap(a, b), 0)).toBeLessThanOrEqual(best * 1.011 + 1.5 * CELL)
        if (legs.length > 1) bent++
      }
    }),
    SEEDED,
  )
  expect(bent).toBeGreaterThan(50)
})

test.each(MAPS)('on the %s, walkers arrive or fail as brute force says, and never cross a wall', (_, build) => {
  const steps = fc.constantFrom(1 / 60, 0.11, 3, 1000)
  fc.assert(
    fc.property(
      plans,
      // A navmesh path hugs corners, so with no clearance the chord of a tick's walk would cut them.
      build === createNavGrid ? clearances : fc.constantFrom(1, 2.5, 4.99),
      steps,
      fc.constantFrom(7, 5000),
      (floor, clearance, dt, budget) => {
        const makeMap = (walls) => build(walls, { clearance })
        const { navigation, walls, place, at, until } = yard(floor.plan, { makeMap, radius: 0, budget })
        const point = pointsIn(floor)
        const goal = point()
        // Enough of them share a goal to earn a flow field.
        const starts = Array.from({ length: 8 }, point)
        const walkers = starts.map(place)
        for (const walker of walkers) navigation.moveTo(walker, goal)
        let before = starts
        until(() => {
          const now = walkers.map(at)
          if (dt < 0.1) expect(now.filter((place, i) => touchesWall(walls, place, before[i]))).toEqual([])
          before = now
          return walkers.every((walker) => navigation.statusOf(walker) !== 'moving')
        }, dt)
        walkers.forEach((walker, i) => {
          const isReachable = shortest(floor.plan, starts[i], goal) < Infinity
          expect(navigation.statusOf(walker)).toBe(isReachable ? 'arrived' : 'failed')
          if (isReachable) expect(gap(at(walker), goal)).toBeLessThan(Math.max(0.2, clearance) * 1.5)
        })
      },
    ),
    SEEDED,
  )
})

test('a slide of any length stays in its region and off the walls', () => {
  fc.assert(
    fc.property(plans, fc.integer({ min: -400, max: 400 }), fc.integer({ min: -400, max: 400 }), (floor, dx, dy) => {
      const { map, walls } = yard(floor.plan)
      const from = pointsIn(floor)()
      map.snap(from)
      const to = { x: from.x + dx, y: from.y + dy }
      map.slide(from, to)
      expect(touchesWall(walls, to, to, 2.49)).toBe(false)
      expect(shortest(floor.plan, from, to)).toBeLessThan(Infinity)
    }),
    SEEDED,
  )
})

test('regions follow any run of doors', () => {
  fc.assert(
    fc.property(plans, fc.array(fc.nat(), { maxLength: 12 }), (floor, doors) => {
      const { navigation, walls } = yard(floor.plan)
      const plan = floor.plan.map((line) => [...line])
      for (const door of doors) {
        const [column, row] = [door % walls.columns, (door >> 8) % walls.rows]
        plan[row][column] = plan[row][column] === '#' ? '.' : '#'
        walls.setBlocked(column, row, plan[row][column] === '#')
        const [from, to] = [floor.cells[0], floor.cells[door % floor.cells.length]]
        if ([from, to].some(([x, y]) => plan[y][x] === '#')) continue
        const best = shortest(plan, centre(...from), centre(...to))
        expect(navigation.findPath(centre(...from), centre(...to)) !== undefined).toBe(best < Infinity)
      }
    }),
    SEEDED,
  )
})

test('a door that shuts sends a walker round, or fails it, and lets out one who stood in it', () => {
  const { navigation, walls, place, at, until, tick } = yard(ROOMS)
  const [walker, doorman] = [place(centre(1, 5)), place({ x: 53, y: 55 })]
  navigation.add(doorman)
  navigation.moveTo(walker, centre(8, 5))
  tick()
  walls.setBlocked(5, 5, true)
  walls.setBlocked(5, 0, false)
  let highest = Infinity
  until(() => {
    highest = Math.min(highest, at(walker).y)
    return navigation.statusOf(walker) === 'arrived'
  })
  expect(highest).toBeLessThan(CELL)
  expect(at(doorman).x).toBeLessThan(50)

  navigation.moveTo(walker, centre(1, 5))
  tick()
  walls.setBlocked(5, 0, true)
  tick()
  expect(navigation.statusOf(walker)).toBe('failed')
})

test('walls with an origin, and bad settings', () => {
  const walls = createWalls({ plan: ROOMS, cellSize: CELL, origin: { x: -500, y: 70 } })
  const { navigation } = yard(ROOMS, { makeMap: () => createNavGrid(walls) })
  expect(navigation.findPath({ x: -485, y: 75 }, { x: -425, y: 75 }).some(({ y }) => y === 125)).toBe(true)
  expect(navigation.findPath(centre(1, 1), centre(2, 2))).toBeUndefined()
  expect(() => createNavGrid(walls, { clearance: 6 })).toThrow('clearance must be a number, at least 0, at most 5')
  expect(() => createNavGrid(walls, { flowfields: 1 })).toThrow('did you mean "flowFields"')
  expect(() => createNavGrid(ROOMS)).toThrow('needs walls from createWalls')
})
