import type { Json } from '../../core/data.js'
import type { KeyKind } from '../../core/keys.js'
import { NAMED_KINDS, type Param, param } from '../../core/params.js'
import * as is from '../../core/validate.js'
import { optional } from '../../core/validate.js'

export const VERSION = 1
export const KEY_KINDS: readonly KeyKind[] = ['number', 'boolean', 'enum', 'vector', 'entity', 'object']

const OPTIONS = is.refine(
  is.listOf({ ...is.NAME, noun: 'an option' }),
  ([first]) => !first && '"options" needs at least one name',
)

/** For each type of parameter, the fields that its declaration may have besides `type`. */
export const PARAM_FIELDS: Readonly<Record<string, Readonly<Record<string, is.Rule>>>> = {
  number: {
    default: is.ANYTHING,
    min: optional(is.number()),
    max: optional(is.number()),
    integer: optional(is.BOOLEAN),
  },
  boolean: { default: is.ANYTHING },
  string: { default: is.ANYTHING },
  vec2: { default: is.ANYTHING },
  any: { default: is.ANYTHING },
  choice: { default: is.ANYTHING, options: OPTIONS },
  entity: {},
  key: { kind: optional(is.oneOf(NAMED_KINDS)) },
}

const TYPE = is.record({ type: is.oneOf(Object.keys(PARAM_FIELDS)) })
const SETTINGS = is.choose(TYPE, ({ type }) => is.record({ type: is.NAME, ...PARAM_FIELDS[type] }, 'refuse'))
/** A tree's own parameter, such as `{ "type": "number", "min": 0, "default": 60 }`. */
export const DECLARATION: is.Rule = is.choose(SETTINGS, (given) => is.record({ default: optional(readParam(given)) }))

/** A faulty declaration gives a parameter that takes anything, so that its uses add no faults of their own. */
export function readParam(declaration: unknown): Param {
  if (!is.validate(SETTINGS, declaration, () => {})) return param.any({ default: null })
  const given = declaration as { type: string; options: string[]; kind: 'number'; default: string }
  if (given.type === 'key') return param.key(given.kind)
  return given.type === 'choice' ? param.choice(given.options, given) : param[given.type as 'any'](given)
}

export function writeParam(spec: Param): Json {
  const { schema, namesKey, keyKinds, default: fallback } = spec
  if (namesKey && keyKinds === 'any') return { type: 'key' }
  if (namesKey) return keyKinds[0] === 'entity' ? { type: 'entity' } : { type: 'key', kind: keyKinds[0]! }
  const integer = schema.type === 'integer' || undefined
  const type = schema.enum ? 'choice' : integer ? 'number' : schema.type === 'object' ? 'vec2' : (schema.type ?? 'any')
  return { type, options: schema.enum, min: schema.minimum, max: schema.maximum, integer, default: fallback } as Json
}
