import { isRecord } from '../core/data.js'
import { choose, NAME, number, oneOf, optional, type Rule, record, refine } from '../core/validate.js'

/** The fields of an object in a query. */
export interface ObjectSpec<V = Readonly<Record<string, unknown>>> {
  readonly params: Readonly<Record<string, Rule>>
  /** A fault that involves several fields. It runs only if each of them is valid. */
  check?(values: V): string | undefined
}

export function ruleOf({ params, check = () => undefined }: ObjectSpec): Rule<object> {
  return refine(record(params, 'refuse'), check)
}

/** An optional field that holds one of the constants, by default the first, or an object of this spec. */
function constantOr(constants: readonly unknown[], expects: string, spec: ObjectSpec): Rule {
  const either = { expects, optional: true, accepts: (value: unknown) => constants.includes(value) || isRecord(value) }
  const ruleFor = (value: unknown): Rule => (isRecord(value) ? ruleOf(spec) : either)
  return { ...choose(either, ruleFor), default: constants[0] }
}

export function withDefaults<V extends object>({ params }: Pick<ObjectSpec, 'params'>, values: V): Required<V> {
  const defaults = Object.entries(params).map(([name, field]) => [name, field.default])
  return { ...Object.fromEntries(defaults), ...values }
}

export const LENGTH: Rule = number({ min: 0 })
export const COUNT: Rule = number({ min: 1, integer: true })
const KEY = { params: { key: NAME } }
export const PLACE: Rule = constantOr(['querier'], '"querier" or { key }', KEY)
export const HEADING: Rule = constantOr(['facing', 'querier'], '"facing", "querier" or { key }', KEY)

export const CONTEXT: Rule = constantOr(['querier'], '"querier", { key } or { set }', {
  params: { key: optional(NAME), set: optional(NAME), radius: optional(LENGTH) },
  check({ key, set, radius }) {
    if ((key === undefined) === (set === undefined)) return 'a context needs either "key" or "set"'
    return key !== undefined && radius !== undefined ? '"radius" goes with "set", not with "key"' : undefined
  },
})

export function isSetContext(context: unknown): context is { readonly set: string; readonly radius?: number } {
  return isRecord(context) && 'set' in context
}

export const FILTER: Rule = constantOr([true, false], 'true, false or { min, max }', {
  params: { min: optional(number()), max: optional(number()) },
  check({ min, max }) {
    if (min === undefined && max === undefined) return 'a filter needs "min" or "max"'
    return (min as number) > (max as number) ? `"min" is ${min}, which is above "max", ${max}` : undefined
  },
})

/** Small enough that no sum of scores overflows. */
const MAX_WEIGHT = 1e6

const CLAMP: Rule = {
  expects: 'a number or "filter"',
  optional: true,
  accepts: (value) => value === 'filter' || Number.isFinite(value),
}

export const SCORE: Rule = constantOr([], '{ shape, weight, normalization, clampMin, clampMax, preferred }', {
  params: {
    shape: optional(oneOf(['linear', 'inverse', 'square', 'squareRoot', 'constant'])),
    weight: optional(number({ min: -MAX_WEIGHT, max: MAX_WEIGHT })),
    normalization: optional(oneOf(['relative', 'absolute'])),
    clampMin: CLAMP,
    clampMax: CLAMP,
    preferred: optional(number()),
  },
})
