import { expect, test } from 'vitest'
import { customTest, defineQuery, loadQuery, runQuery } from '../../src/eqs/index.js'
import { param, restoreSnapshot, takeSnapshot } from '../../src/index.js'
import { faultsOf } from '../support/tree-files.js'
import { game, NINE, placesOf, query } from './support.js'

const beyond = customTest({
  params: { line: param.number({ min: -1 }), axis: param.choice(['x', 'y'], { default: 'x' }) },
  measure: (item, _, { line, axis }) => item[axis] > line,
})
const tests = { beyond, plain: () => true }
const using = (params, name = 'beyond') => query(NINE, { type: 'custom', name, params, filter: true })

test('each query gives a test its own values, in code or in a file, and defaults fill the rest', () => {
  const north = loadQuery(JSON.stringify(using({ line: 0, axis: 'y' })))
  const { queries, put } = game({ east: defineQuery(using({ line: 0 })), north }, { tests })
  const found = (name) => placesOf(queries.run(name, put(0, 0), { mode: 'all' })).join(' ')
  expect([found('east'), found('north')]).toEqual(['1,-1 1,0 1,1', '-1,1 0,1 1,1'])
})

test('a test gets the querier and frozen values, and a plain function no third argument', () => {
  const calls = []
  const spy = (...args) => calls.push(args.slice(1))
  const steps = [
    { type: 'custom', name: 'listed', params: { tags: ['a'] }, filter: true },
    { type: 'custom', name: 'spy', filter: true },
  ]
  const listed = customTest({ params: { tags: param.any() }, measure: spy })
  const { queries, put } = game({ q: query({ type: 'current' }, ...steps) }, { tests: { listed, spy } })
  const querier = put(0, 0)
  queries.run('q', querier)
  expect(calls).toEqual([[querier, { tags: ['a'] }], [querier]])
  expect([calls[0][1], calls[0][1].tags].every(Object.isFrozen)).toBe(true)
})

test.each([
  [using(undefined), 'missing parameter "line", a number, at least -1'],
  [using({ line: -2 }), '"line" must be a number, at least -1, got -2'],
  [using({ line: 0, axes: 'y' }), 'unknown parameter "axes"; did you mean "axis"?'],
  [using({ line: { key: 'alarm' } }), '"line" takes a constant, not a key'],
  [using({ line: 0 }, 'plain'), 'it takes no parameters; declare them with customTest'],
])('createQueries refuses values that do not fit: %#', (q, cause) => {
  expect(() => game({ q }, { tests })).toThrow(`query "q": test "${q.tests[0].name}": ${cause}`)
})

test('values must be an object of plain data', () => {
  expect(() => defineQuery(using({ line: () => 1 }))).toThrow('query.tests[0].params.line: "line" must be plain data')
  expect(faultsOf(() => loadQuery(JSON.stringify(using([1]))))).toEqual([
    '1:116 "params" must be an object, got a list',
  ])
})

test.each([
  [{ params: {} }, 'measure must be a function'],
  [{ params: { line: 3 }, measure() {} }, 'parameter "line" needs a type such as param.number()'],
  [{ params: { of: param.entity() }, measure() {} }, 'names a key, but a test takes only constants'],
  [{ params: {}, mesure() {} }, 'did you mean "measure"?'],
])('a faulty definition is refused: %#', (definition, cause) => {
  expect(() => customTest(definition)).toThrow(cause)
})

test('a query under way is restored only where it has the same values', () => {
  const start = (line) => {
    const world = game({ q: using({ line }) }, { tests, budget: 2 })
    world.agent(0, 0, runQuery({ query: 'q', into: 'spot' }))
    world.step()
    return world.behavior
  }
  const snapshot = takeSnapshot(start(0))
  restoreSnapshot(start(0), snapshot)
  expect(() => restoreSnapshot(start(1), snapshot)).toThrow('unknown query "q, version')
})
