import { expect, test } from 'vitest'
import { cos, createRandom, distance, sin } from '../../src/index.js'

test('sin and cos are within 1e-11 of the real ones', () => {
  let worst = 0
  for (let angle = -1000; angle < 1000; angle += 0.0137) {
    worst = Math.max(worst, Math.abs(sin(angle) - Math.sin(angle)), Math.abs(cos(angle) - Math.cos(angle)))
  }
  expect(worst).toBeLessThan(1e-11)
  expect([sin(0), sin(Number.POSITIVE_INFINITY), cos(Number.NaN)]).toEqual([0, Number.NaN, Number.NaN])
})

test('distance is Euclidean', () => {
  expect(distance({ x: 1, y: 2 }, { x: -2, y: 6 })).toBe(5)
})

test('every seed and stream has its own repeatable numbers', () => {
  const firsts = () => [0, 1, -1, 2 ** 32, 2 ** 53 - 1].flatMap((seed) => [0, 1].map((at) => createRandom(seed, at)()))
  expect(new Set(firsts()).size).toBe(10)
  expect(firsts()).toEqual(firsts())
})

test.each([
  ['along a stream', () => createRandom(1)],
  [
    'across streams',
    (stream = 0) =>
      () =>
        createRandom(1, stream++)(),
  ],
  [
    'across seeds',
    (seed = 0) =>
      () =>
        createRandom(seed++)(),
  ],
])('pairs of draws %s fill the unit square evenly', (_, start) => {
  const next = start()
  const cells = new Array(100).fill(0)
  for (let i = 0; i < 50_000; i++) cells[Math.floor(next() * 10) * 10 + Math.floor(next() * 10)]++
  // Chi-squared with 99 degrees of freedom passes 149 once in a thousand.
  expect(cells.reduce((sum, count) => sum + (count - 500) ** 2 / 500, 0)).toBeLessThan(149)
  expect(cells).toHaveLength(100)
})
