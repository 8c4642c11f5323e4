import { frozenCopy, isRecord, own } from '../core/data.js'
import { describe, PicketError, unknownName } from '../core/errors.js'
import * as is from '../core/validate.js'
import { FILTER, type ObjectSpec, ruleOf, SCORE } from './fields.js'
import { GENERATORS } from './generators.js'
import { clampsOf, MAX_TESTS, type Query, type QueryTest, VERSION } from './query.js'
import { TESTS } from './tests.js'

/** An object whose `type` says which other fields it has. */
function byType(what: string, specs: Readonly<Record<string, ObjectSpec<never>>>, common = {}): is.Rule<object> {
  const known = is.refine(is.NAME, (name) => !own(specs, name) && unknownName(what, name, Object.keys(specs)))
  return is.choose({ ...is.record({ type: known }), noun: `a ${what}` }, ({ type }) => {
    const { params, check } = specs[type] as ObjectSpec
    return ruleOf({ params: { type: is.NAME, ...params, ...common }, check })
  })
}

/** A fault in how a test's filter and score fit together. */
function faultOfUses(test: QueryTest): string | undefined {
  const { filter, score } = test
  if (!score) return filter === undefined ? 'a test needs "filter", "score" or both' : undefined
  const { min, max } = clampsOf(test)
  if (score.clampMin === 'filter' && min === undefined) return '"clampMin" is "filter", but the filter has no "min"'
  if (score.clampMax === 'filter' && max === undefined) return '"clampMax" is "filter", but the filter has no "max"'
  const [low, high] = [min ?? -Infinity, max ?? Infinity]
  if (low >= high) return `"clampMin" is ${min}, which is not below "clampMax", ${max}`
  const { preferred = low } = score
  if (preferred < low) return `"preferred" is ${preferred}, which is below "clampMin", ${min}`
  return preferred > high ? `"preferred" is ${preferred}, which is above "clampMax", ${max}` : undefined
}

const TEST = is.refine(byType('test', TESTS, { filter: FILTER, score: SCORE }) as is.Rule<QueryTest>, faultOfUses)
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
