import { frozenCopy, isRecord, own } from '../core/data.js'
import { describe, PicketError, unknownName } from '../core/errors.js'
import * as is from '../core/validate.js'
import { FILTER, type ObjectSpec, ruleOf, SCORE } from './fields.js'
import { GENERATORS } from './generators.js'
import { MAX_TESTS, type Query, VERSION } from './query.js'
import { TESTS } from './tests.js'

/** An object whose `type` says which other fields it has. */
function byType(what: string, specs: Readonly<Record<string, ObjectSpec<never>>>, common = {}): is.Rule<object> {
  const known = is.refine(is.NAME, (name) => !own(specs, name) && unknownName(what, name, Object.keys(specs)))
  return is.choose({ ...is.record({ type: known }), noun: `a ${what}` }, ({ type }) => {
    const { params, check } = specs[type] as ObjectSpec
    return ruleOf({ params: { type: is.NAME, ...params, ...common }, check })
  })
}

const TEST = is.refine(
  byType('test', TESTS, { filter: FILTER, score: SCORE }),
  (test) => !('filter' in test || 'score' in test) && 'a test needs "filter", "score" or both',
)
const TEST_LIST = is.choose<unknown[], unknown[]>(is.LIST, ({ length }) => {
  const excess = is.refine(is.ANYTHING, () => `a query may have ${MAX_TESTS} tests, not ${length}`)
  return is.listOf((index) => (index < MAX_TESTS ? TEST : index === MAX_TESTS ? excess : is.ANYTHING))
})
const FIELDS = { $schema: is.ANYTHING, generator: byType('generator', GENERATORS), tests: is.optional(TEST_LIST) }

/** Gives a frozen copy. */
export const QUERY: is.Rule<Query> = {
  ...(is.ANYTHING as is.Rule<Query>),
  read(given, walk) {
    if (!isRecord(given) || given instanceof Promise)
      return void walk.report(`a query is an object with "version" and "generator", got ${describe(given)}`, [])
    // A later version may have other fields.
    const fields = typeof given.version === 'number' && given.version > VERSION ? undefined : FIELDS
    const rule = is.record({ version: is.version('it', VERSION), ...fields }, fields && 'refuse')
    const { generator, tests = [] } = rule.read!(given, walk)!
    return frozenCopy({ version: VERSION, generator, tests } as Query)
  },
}

/** Checks a query and gives a frozen copy. Throws a `PicketError` with a line for each fault. */
export function defineQuery(data: Query): Query {
  return checkedQuery('query', data)
}

/** For a query in code. Each fault starts with its path from `name`. */
export function checkedQuery(name: string, data: unknown): Query {
  const faults: string[] = []
  const query = is.validate(QUERY, data, (cause, path) => faults.push(`${is.pathText(name, path)}: ${cause}`))
  if (!query) throw new PicketError(faults.join('\n'))
  return query
}
