import { expect, test } from 'vitest'
import { hashOf } from '../../src/core/hash.js'
import { defineQuery, loadQuery } from '../../src/eqs/index.js'
import { game, query } from './support.js'

const FOES = { type: 'entities', set: 'foes' }

/** The score of an item with each value, or undefined where it is dropped. */
function scoresOf(values, uses) {
  const rated = query(FOES, { type: 'custom', name: 'value', ...uses })
  const { queries, put, foes } = game({ rated }, { tests: { value: ({ x }) => values[x] } })
  for (const x of values.keys()) put(x, 0, foes)
  return queries.explain('rated', put(-1, 0)).map(({ score }) => score)
}

const near = (scores) => scores.map((score) => (score === undefined ? score : expect.closeTo(score, 12)))

test.each([
  [{}, [0, 0.5, 1]],
  [{ normalization: 'relative' }, [0, 0.5, 1]],
  [{ normalization: 'absolute' }, [0.5, 0.75, 1]],
  [{ normalization: 'absolute', clampMax: 25 }, [0.8, 1, 1]],
  [{ normalization: 'absolute', clampMin: 15 }, [0.2, 0.6, 1]],
  [{ clampMax: 30 }, [0, 1, 1]],
  [{ clampMin: 30 }, [0, 0, 1]],
  [{ clampMin: 0, clampMax: 100 }, [0.2, 0.3, 0.4]],
  [{ clampMin: 50 }, [0, 0, 0]],
  [{ clampMax: 10 }, [0, 0, 0]],
  [{ preferred: 30 }, [0, 1, 0]],
  [{ preferred: 24 }, [0.75, 0.625, 0]],
  [{ preferred: 60 }, [0, 0.25, 0.5]],
  [{ preferred: 0 }, [0.5, 0.25, 0]],
  [{ preferred: 10, clampMax: 10 }, [1, 1, 1]],
  [{ clampMin: 0, clampMax: 80, preferred: 30 }, [0.8, 1, 0.8]],
  [{ clampMin: 0, clampMax: 80, preferred: 30, shape: 'square', weight: -2 }, [-1.28, -2, -1.28]],
  [{ preferred: 30, shape: 'inverse' }, [1, 0, 1]],
])('%j scores 20, 30 and 40 as %j', (score, expected) => {
  expect(scoresOf([20, 30, 40], { score })).toEqual(near(expected))
})

test("clamps can be the filter's limits", () => {
  const uses = { filter: { min: 10, max: 50 }, score: { clampMin: 'filter', clampMax: 'filter' } }
  expect(scoresOf([5, 20, 40, 60], uses)).toEqual([undefined, 0.25, 0.75, undefined])
})

test('an absolute scale reaches down to negative values, and scores a lone item', () => {
  const score = { normalization: 'absolute' }
  expect(scoresOf([-10, 0, 30], { score })).toEqual([0, 0.25, 1])
  expect(scoresOf([7], { score })).toEqual([1])
})

test('the largest numbers do not overflow', () => {
  const most = Number.MAX_VALUE
  const score = { clampMin: -most, clampMax: most, preferred: most }
  expect(scoresOf([-most, 0, most], { score })).toEqual([0, 0.5, 1])
})

test.each([
  [{ score: { normalization: 'total' } }, '"normalization" must be one of "relative", "absolute", got "total"'],
  [{ score: { clampMin: 'none' } }, '"clampMin" must be a number or "filter", got "none"'],
  [{ score: { clampMax: Infinity } }, '"clampMax" must be a number or "filter"'],
  [{ score: { preferred: Number.NaN } }, '"preferred" must be a number'],
  [{ score: { clampMin: 'filter' }, filter: { max: 1 } }, '"clampMin" is "filter", but the filter has no "min"'],
  [{ score: { clampMax: 'filter' }, filter: true }, '"clampMax" is "filter", but the filter has no "max"'],
  [{ score: { clampMin: 3, clampMax: 3 } }, '"clampMin" is 3, which is not below "clampMax", 3'],
  [{ score: { clampMin: 3, clampMax: 'filter' }, filter: { max: 2 } }, 'not below "clampMax", 2'],
  [{ score: { clampMin: 3, preferred: 2 } }, '"preferred" is 2, which is below "clampMin", 3'],
  [{ score: { clampMax: 3, preferred: 4 } }, '"preferred" is 4, which is above "clampMax", 3'],
])('%j is refused', (uses, cause) => {
  expect(() => defineQuery(query(FOES, { type: 'distance', ...uses }))).toThrow(cause)
})

test('a file takes the same fields, and a fault has its line', () => {
  const score = { normalization: 'absolute', clampMin: 1, clampMax: 'filter', preferred: 4 }
  const fileWith = (filter) => JSON.stringify(query(FOES, { type: 'distance', filter, score }), null, 1)
  expect(loadQuery(fileWith({ max: 9 })).tests[0].score).toEqual(score)
  expect(() => loadQuery(fileWith({ min: 0 }), { file: 'q.json' })).toThrow(/^q\.json:8:3: "clampMax" is "filter"/)
})

test('a query without these fields keeps the fingerprint that snapshots know it by', () => {
  const distance = { type: 'distance', filter: { max: 9 }, score: { shape: 'inverse', weight: 2 } }
  expect(hashOf(defineQuery(query({ type: 'current' }, distance, { type: 'random', score: {} })))).toBe(
    '5d7285c5c12fac6f',
  )
})
