import { isRecord } from '../core/data.js'
import { optional, type Param, param } from '../core/params.js'

export type Values = Readonly<Record<string, unknown>>

/** What an object in a query may hold. */
export interface Form<V = Values> {
  readonly params: Readonly<Record<string, Field>>
  /** A fault beyond the types of the fields. */
  check?(values: V): string | undefined
}

export interface Field extends Pick<Param, 'expects' | 'accepts' | 'optional' | 'default'> {
  /** If given, an object is accepted too, in this form. */
  readonly form?: Form
}

export function withDefaults<V extends object>({ params }: Pick<Form, 'params'>, values: V): Required<V> {
  const defaults = Object.entries(params).map(([name, field]) => [name, field.default])
  return { ...Object.fromEntries(defaults), ...values }
}

export const NAME: Param = {
  ...param.string(),
  expects: 'a name',
  accepts: (value) => typeof value === 'string' && value !== '',
}
export const LENGTH: Param = param.number({ min: 0 })
export const COUNT: Param = param.number({ min: 1, integer: true })

export const PLACE: Field = {
  expects: '"querier" or { key }',
  optional: true,
  default: 'querier',
  accepts: (value) => value === 'querier',
  form: { params: { key: NAME } },
}

export const HEADING: Field = {
  ...PLACE,
  expects: '"facing", "querier" or { key }',
  default: 'facing',
  accepts: (value) => value === 'facing' || value === 'querier',
}

export const CONTEXT: Field = {
  ...PLACE,
  expects: '"querier", { key } or { set }',
  form: {
    params: { key: optional(NAME), set: optional(NAME), radius: optional(LENGTH) },
    check({ key, set, radius }) {
      if ((key === undefined) === (set === undefined)) return 'a context needs either "key" or "set"'
      return key !== undefined && radius !== undefined ? '"radius" goes with "set", not with "key"' : undefined
    },
  },
}

export function isSetContext(context: unknown): context is { readonly set: string; readonly radius?: number } {
  return isRecord(context) && 'set' in context
}

export const FILTER: Field = {
  expects: 'true, false or { min, max }',
  optional: true,
  accepts: (value) => typeof value === 'boolean',
  form: {
    params: { min: optional(param.number()), max: optional(param.number()) },
    check({ min, max }) {
      if (min === undefined && max === undefined) return 'a filter needs "min" or "max"'
      return (min as number) > (max as number) ? `"min" is ${min}, which is above "max", ${max}` : undefined
    },
  },
}

/** Small enough that no sum of scores overflows. */
const MAX_WEIGHT = 1e6

export const SCORE: Field = {
  expects: '{ shape, weight }',
  optional: true,
  accepts: () => false,
  form: {
    params: {
      shape: optional(param.choice(['linear', 'inverse', 'square', 'squareRoot', 'constant'])),
      weight: optional(param.number({ min: -MAX_WEIGHT, max: MAX_WEIGHT })),
    },
  },
}
