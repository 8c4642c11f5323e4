import { frozenCopy, mapValues, own } from '../core/data.js'
import { checkOptions, describe, PicketError, unknownName } from '../core/errors.js'
import type { Vec2 } from '../core/math.js'
import { constantOnly, type ParamSpecs, paramFault } from '../core/params.js'
import { refuseSetting } from '../core/settings.js'
import { checkedSpecs } from '../core/tree.js'
import type { CustomTest, ParameterizedTest } from './api.js'

/** Defines a test with typed parameters, for the `tests` of `createQueries`. Each query gives them constants. */
export function customTest<S extends ParamSpecs, P extends Vec2 = Vec2>(
  test: ParameterizedTest<S, P>,
): ParameterizedTest<S, P> {
  return checkedTest('customTest', test as ParameterizedTest) as ParameterizedTest<S, P>
}

/** A plain function is a test with no parameters. */
export function checkedTest(name: string, test: CustomTest | ParameterizedTest): ParameterizedTest {
  if (typeof test === 'function') return { params: {}, measure: (item, querier) => test(item, querier) }
  if (typeof test !== 'object' || test === null) refuseSetting(name, 'a function or { params, measure }', test)
  checkOptions(name, test, ['params', 'measure'])
  if (typeof test.measure !== 'function') refuseSetting(`${name}: measure`, 'a function', test.measure)
  const params = checkedSpecs(name, test.params)
  const keyParam = Object.keys(params).find((param) => params[param]!.namesKey)
  if (keyParam) throw new PicketError(`${name}: parameter "${keyParam}" names a key, but a test takes only constants`)
  return Object.freeze({ params, measure: test.measure })
}

/** The values that one query gives a test, checked, and with the defaults filled in. */
export function argumentsFor(
  name: string,
  specs: ParamSpecs,
  given: Readonly<Record<string, unknown>>,
): Readonly<Record<string, unknown>> {
  const refuse = (cause: string): never => {
    throw new PicketError(`test ${describe(name)}: ${cause}`)
  }
  const names = Object.keys(specs)
  for (const param of Object.keys(given)) {
    if (names.length === 0) refuse('it takes no parameters; declare them with customTest')
    if (!names.includes(param)) refuse(unknownName('parameter', param, names))
  }
  const values = mapValues(specs, (spec, param) => {
    const value = own(given, param)
    const fault = paramFault(param, constantOnly(spec), value)
    return fault ? refuse(fault) : value === undefined ? spec.default : value
  })
  return frozenCopy(values)
}
