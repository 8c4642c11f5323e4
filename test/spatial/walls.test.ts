import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Vec2 } from '../../src/core/math.js'
import { createWalls } from '../../src/spatial/index.js'
import { Sweep } from '../../src/spatial/sweep.js'
import { checkedWalls } from '../../src/spatial/walls.js'
import { seeded } from '../support/property.js'

const SIDE = 8
const RUNS = seeded(5, 300)
const row = fc.string({ unit: fc.constantFrom(...'#......'), minLength: SIDE + 2, maxLength: SIDE + 2 })
const plan = fc.array(row, { minLength: SIDE, maxLength: SIDE })
/** In cells. Halves give lines along edges and through corners. */
const coordinate = fc.oneof(
  { weight: 8, arbitrary: fc.integer({ min: -4, max: 2 * SIDE + 8 }).map((n) => n / 2) },
  { weight: 8, arbitrary: fc.integer({ min: -200, max: 1200 }).map((n) => n / 97) },
  { weight: 1, arbitrary: fc.constantFrom(-1e6, 1e6) },
)
const point = fc.record({ x: coordinate, y: coordinate })
const lines = fc.array(fc.tuple(point, point), { minLength: 20, maxLength: 20 })

/** Separating axes: the line misses a square if x, y or the line's own normal divides them. */
function meetsWall(plan: string[], a: Vec2, b: Vec2, margin: number): boolean {
  const half = 0.5 + margin
  const [dx, dy] = [b.x - a.x, b.y - a.y]
  const meets = (x: number, y: number) =>
    Math.abs(x - (a.x + b.x) / 2) <= half + Math.abs(dx) / 2 &&
    Math.abs(y - (a.y + b.y) / 2) <= half + Math.abs(dy) / 2 &&
    Math.abs((x - a.x) * dy - (y - a.y) * dx) <= half * (Math.abs(dx) + Math.abs(dy))
  return plan.some((row, y) => [...row].some((mark, x) => mark === '#' && meets(x + 0.5, y + 0.5)))
}

test.each([0, 0.3, 1.5])('a sweep of half side %d agrees with a test against each wall, both ways', (half) => {
  const property = fc.property(
    plan,
    lines,
    fc.constantFrom(1, 24, 0.3),
    fc.constantFrom(0, -77.7),
    (plan, lines, cellSize, left) => {
      const walls = createWalls({ plan, cellSize, origin: { x: left, y: -2 * left } })
      const sweep = new Sweep(checkedWalls('a sweep', walls), half * cellSize)
      const isClear = half === 0 ? walls.lineOfSight : (a: Vec2, b: Vec2) => sweep.isClear(a, b)
      const placed = ({ x, y }: Vec2) => ({ x: left + x * cellSize, y: -2 * left + y * cellSize })
      for (const [a, b] of lines) {
        const clear = isClear(placed(a), placed(b))
        expect(isClear(placed(b), placed(a))).toBe(clear)
        // A line that only grazes a wall may go either way.
        expect(meetsWall(plan, a, b, half + (clear ? -1e-7 : 1e-7))).toBe(!clear)
      }
    },
  )
  fc.assert(property, RUNS)
})

test('no line squeezes between walls that meet at a corner', () => {
  const reach = fc.integer({ min: 1, max: 9 }).map((n) => n / 10)
  const property = fc.property(reach, reach, fc.constantFrom(1, 24, 0.1), (dx, dy, cellSize) => {
    for (const [side, plan] of [
      [1, ['.#', '#.']],
      [-1, ['#.', '.#']],
    ] as const) {
      const from = { x: (1 - side * dx) * cellSize, y: (1 - dy) * cellSize }
      const to = { x: (1 + side * dx) * cellSize, y: (1 + dy) * cellSize }
      expect(createWalls({ plan, cellSize }).lineOfSight(from, to)).toBe(false)
    }
  })
  fc.assert(property, RUNS)
})

test.each([1, 24, 49, 0.1])('a cell of size %d includes its low edges only', (cellSize) => {
  const { lineOfSight } = createWalls({ plan: ['...', '.#.', '...'], cellSize })
  const sees = (...cells: number[]) => {
    const [x0, y0, x1, y1] = cells.map((n) => n * cellSize)
    return lineOfSight({ x: x0, y: y0 }, { x: x1, y: y1 })
  }
  expect([sees(0, 1, 3, 1), sees(1, 0, 1, 3), sees(1, 1, 1, 1)]).toEqual([false, false, false])
  expect([sees(0, 2, 3, 2), sees(2, 0, 2, 3), sees(2, 2, 2, 2)]).toEqual([true, true, true])
})

test('off the map nothing blocks, and nothing sees a point that is nowhere', () => {
  const walls = createWalls({ plan: ['#'], cellSize: 1 })
  expect(walls.lineOfSight({ x: -1e30, y: 2 }, { x: 1e30, y: 2 })).toBe(true)
  expect(walls.lineOfSight({ x: -1e30, y: 0.5 }, { x: 1e30, y: 0.5 })).toBe(false)
  expect(walls.lineOfSight({ x: 0.5, y: -1e30 }, { x: 0.5, y: 1e30 })).toBe(false)
  for (const x of [Number.NaN, Infinity]) expect(walls.lineOfSight({ x, y: 5 }, { x: 5, y: 5 })).toBe(false)
  expect([walls.isBlocked(-1, 0), walls.isBlocked(1, 0), walls.isBlocked(0.5, 0)]).toEqual([false, false, false])
})

test('a line that is all but level is still stopped', () => {
  const walls = createWalls({ plan: ['.#.'], cellSize: 1 })
  expect(walls.lineOfSight({ x: 0.5, y: -5e-324 }, { x: 2.5, y: 1e-310 })).toBe(false)
})

test('a door changes sight at once, and the version only when it moves', () => {
  const walls = createWalls({ columns: 3, rows: 1, cellSize: 1 })
  const states = [true, true, false].map((blocked) => {
    walls.setBlocked(1, 0, blocked)
    return [walls.version, walls.isBlocked(1, 0), walls.lineOfSight({ x: 0.5, y: 0.5 }, { x: 2.5, y: 0.5 })]
  })
  expect(states).toEqual([
    [1, true, false],
    [1, true, false],
    [2, false, true],
  ])
})

test.each([
  [undefined, 'expected an object of options'],
  [{ columns: 2, rows: 2 }, 'cellSize must'],
  [{ cellSize: 1, columns: 1.5, rows: 2 }, 'columns must'],
  [{ cellSize: 1, columns: 1e5, rows: 1e5 }, 'columns × rows must'],
  [{ cellSize: 1, plan: 5 }, 'plan must'],
  [{ cellSize: 1, plan: [] }, 'plan must'],
  [{ cellSize: 1, plan: ['', '#'] }, 'row 0 of the plan is empty'],
  [{ cellSize: 1, plan: ['#.', '#'] }, 'row 1 of the plan'],
  [{ cellSize: 1, plan: ['#'], rows: 1 }, 'unknown option "rows"'],
  [{ cellSize: 1, plan: ['#'], origin: { x: 0, z: 0 } }, 'origin must'],
  [{ cellSize: 1, plan: ['#'], origin: { x: Number.NaN, y: 0 } }, 'origin.x must'],
])('createWalls refuses %j', (options, message) => {
  expect(() => createWalls(options as never)).toThrow(message)
})

test('setBlocked takes numbers as a plan does', () => {
  const walls = createWalls({ columns: 1, rows: 1, cellSize: 1 })
  const states = [1, true, 0, 2].map((blocked) => {
    walls.setBlocked(0, 0, blocked)
    return [walls.version, walls.isBlocked(0, 0)]
  })
  expect(states.join(' ')).toBe('1,true 1,true 2,false 3,true')
  expect(() => walls.setBlocked(0, 0, Number.NaN)).toThrow('blocked must')
})

test('setBlocked refuses bad input and changes nothing', () => {
  const walls = createWalls({ columns: 2, rows: 2, cellSize: 1 })
  expect(() => walls.setBlocked(2, 0, true)).toThrow('there is no cell 2, 0')
  expect(() => walls.setBlocked(0, 0, 'no' as never)).toThrow('blocked must')
  expect([walls.version, walls.isBlocked(0, 0), walls.isBlocked(0, 1)]).toEqual([0, false, false])
})

test('lineOfSight names what is no point', () => {
  const { lineOfSight } = createWalls({ cellSize: 1, plan: ['..'] })
  expect(() => lineOfSight({ x: 0, z: 0 }, { x: 1, y: 0 })).toThrow('from must be a point { x, y }')
  expect(() => lineOfSight({ x: 0, y: 0 }, undefined)).toThrow('to must be a point { x, y }')
})
