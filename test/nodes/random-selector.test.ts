import { expect, test } from 'vitest'
import { fromKey, key, randomSelector, scored } from '../../src/index.js'
import { probes, setup } from '../support/harness.js'

/** What was called in each of many ticks. */
function play(build, ticks, seed = 0) {
  const { spawn, run } = setup({ zeal: key.f64(6) }, { seed })
  const { bare, take } = probes()
  const entity = spawn(build(bare))
  return Array.from({ length: ticks }, () => `${run(entity)}: ${take()}`)
}
const shareOf = (ticks, wanted) => ticks.filter((tick) => tick === wanted).length / ticks.length

test('the whole order is drawn by weight, and weight 0 is never tried', () => {
  const ticks = play((bare) => randomSelector({ weights: [1, 0, 2, 3] }, ...[...'AZBC'].map((n) => bare(n, 'F'))), 6000)
  const odds = { ABC: 1 / 15, ACB: 1 / 10, BAC: 1 / 12, BCA: 1 / 4, CAB: 1 / 6, CBA: 1 / 3 }
  expect(new Set(ticks).size).toBe(6)
  for (const [order, odd] of Object.entries(odds)) {
    expect(Math.abs(shareOf(ticks, `F: ${[...order].join(' ')}`) - odd)).toBeLessThan(0.02)
  }
})

test('with no weight at all it fails', () => {
  expect(play((bare) => randomSelector({ weights: [0] }, bare('A', 'S')), 1)).toEqual(['F: '])
})

test('a score multiplies a weight', () => {
  const build = (bare) =>
    randomSelector({ weights: [1, 0.5] }, bare('A', 'S'), scored({ score: fromKey('zeal') }, bare('B', 'S')))
  expect(shareOf(play(build, 2000), 'S: B')).toBeCloseTo(0.75, 1)
})

test('it resumes the running child, and tries a failed one no more', () => {
  for (let seed = 0; seed < 10; seed++) {
    const ticks = play((bare) => randomSelector(bare('A', 'F'), bare('B', 'RRF')), 3, seed)
    expect(['R: A B,R: B,F: B', 'R: B,R: B,F: B A']).toContain(ticks.join())
  }
})

test('the seed decides the draws', () => {
  const draws = (seed) => play((bare) => randomSelector(bare('A', 'S'), bare('B', 'S')), 40, seed)
  expect(draws(1)).toEqual(draws(1))
  expect(draws(1)).not.toEqual(draws(2))
})
