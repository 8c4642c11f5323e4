import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Vec2 } from '../../src/core/math.js'
import { createNeighbourGrid } from '../../src/spatial/index.js'
import { seeded } from '../support/property.js'

/** Whole numbers give ties, coincident points and points exactly on a radius. */
const coordinate = fc.oneof(
  { weight: 10, arbitrary: fc.integer({ min: -12, max: 12 }) },
  { weight: 10, arbitrary: fc.integer({ min: -3000, max: 3000 }).map((n) => n / 10) },
  { weight: 1, arbitrary: fc.constantFrom(1e9, -1e9, 1e15, -3e38, Number.NaN, Infinity, -Infinity) },
)
const point = fc.record({ x: coordinate, y: coordinate })
const radius = fc.oneof(fc.nat(15), fc.nat(400), fc.constantFrom(0.1, 1e9, 1e300, Infinity))
const crowds = fc.array(fc.array(point, { maxLength: 400, size: 'max' }), { minLength: 1, maxLength: 2 })
const questions = fc.array(fc.tuple(point, radius), { minLength: 20, maxLength: 20 })
const cellSize = fc.constantFrom(1e-6, 0.3, 1, 5, 40, 1e12)

const squared = (a: Vec2, b: Vec2): number => (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)
const ascending = (entities: number[]): number[] => entities.toSorted((a, b) => a - b)

test('inRadius and nearest agree with brute force, as columns are replaced and crowds grow or shrink', () => {
  const property = fc.property(crowds, questions, cellSize, (crowds, questions, cellSize) => {
    const position = { x: [0], y: [0] }
    const grid = createNeighbourGrid({ position, cellSize })
    for (const points of crowds) {
      position.x = points.map(({ x }) => x)
      position.y = points.map(({ y }) => y)
      const members = [...points.keys()].filter((entity) => entity % 7 !== 3).reverse()
      grid.rebuild(members)
      for (const [centre, radius] of questions) {
        const far = (entity: number) => squared(points[entity], centre)
        const inside = members.filter((entity) => far(entity) < Infinity && far(entity) <= radius * radius)
        expect(ascending(grid.inRadius(centre, radius)).join()).toBe(ascending(inside).join())
        inside.sort((a, b) => far(a) - far(b) || points[a].x - points[b].x || points[a].y - points[b].y)
        expect(grid.nearest(centre, radius)).toBe(inside[0] ?? null)
        const accepts = (entity: number) => entity % 5 === 0
        expect(grid.nearest(centre, radius, accepts)).toBe(inside.find(accepts) ?? null)
      }
    }
  })
  fc.assert(property, seeded(5, 150))
})

test('it reads x and z, answers as of the last rebuild, and skips ids beyond the columns', () => {
  const position = { x: Float32Array.of(0, 3), z: Float32Array.of(9, 4) }
  const grid = createNeighbourGrid({ position, cellSize: 2 })
  const centre = { x: 0, y: 0 }
  expect([grid.inRadius(centre, Infinity), grid.nearest(centre)]).toEqual([[], null])
  grid.rebuild(Uint32Array.of(0, 1, 2))
  position.z = Float32Array.of(0, 50)
  expect([grid.inRadius(centre, 5), grid.nearest(centre)]).toEqual([[1], 1])
  grid.rebuild([0, 1, 2])
  expect(grid.inRadius(centre, 5)).toEqual([0])
})

test('inRadius refills the list that it is given', () => {
  const grid = createNeighbourGrid({ position: { x: [1], y: [1] }, cellSize: 2 })
  grid.rebuild([0])
  const into = [7, 8, 9]
  expect(grid.inRadius({ x: 1, y: 1 }, 0, into)).toBe(into)
  expect(into).toEqual([0])
})

test('bad input is named', () => {
  const position = { x: [1], y: [1] }
  expect(() => createNeighbourGrid({ position, cellSize: 0 })).toThrow(/^cellSize must/)
  expect(() => createNeighbourGrid({ position: { x: [] } as never, cellSize: 1 })).toThrow(/^position must/)
  expect(() => createNeighbourGrid({ position, cellsize: 1 } as never)).toThrow('did you mean "cellSize"')
  const grid = createNeighbourGrid({ position, cellSize: 1 })
  const centre = { x: 0, y: 0 }
  for (const list of [undefined, new Set([0]), '0', () => [0]]) {
    expect(() => grid.rebuild(list as never)).toThrow('rebuild takes a list')
  }
  expect(() => grid.inRadius({ x: 0, z: 0 } as never, 1)).toThrow(/^centre must/)
  for (const radius of [-1, Number.NaN, undefined, null, '5']) {
    expect(() => grid.inRadius(centre, radius as never)).toThrow(/^radius must/)
  }
  expect(() => grid.inRadius(centre, 1, new Int32Array(4) as never)).toThrow(/^into must/)
  expect(() => grid.nearest(centre, 1, 3 as never)).toThrow(/^accepts must/)
})
