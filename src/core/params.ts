import { frozenCopy, isJson, isRecord, type Json, type Simplify } from './data.js'
import { describe, PicketError } from './errors.js'
import { canHold, type KeyKind, KIND_NAMES } from './keys.js'
import type { Vec2 } from './math.js'
import { BOOLEAN, mustBe, number, oneOf, type Range, type Rule, STRING } from './validate.js'

/** A parameter that is read from a blackboard key. */
export interface KeyRef<Name extends string = string> {
  readonly key: Name
}

/** A parameter that is taken from the enclosing tree's own parameters. */
export interface ParamRef<T = unknown> {
  readonly param: string
  /** For the type checker only. */
  readonly value?: T
}

/** A number parameter that is worked out for each agent. `expr` in `picket-ai/expr` makes one. */
export interface Expression {
  readonly expr: string
  /** @internal What is wrong with giving it to this parameter. */
  faultAs(name: string, spec: Param): string | undefined
  /** @internal Ties it to the parameter `name` of a node that is being lowered. */
  bind(scope: object, name: string): Expression
}

/** Marks a parameter that names a key holding a `T`. For the type checker only. */
export interface KeyName<T> {
  readonly holds: T
}

/** What a node accepts under one name. `param` makes them. */
export interface Param<T = unknown, Optional extends boolean = boolean> {
  readonly optional: Optional
  readonly default?: T
  /** @internal Completes "must be …". */
  readonly expects: string
  /** @internal The constants that it accepts, as JSON Schema. */
  readonly schema: { readonly [keyword: string]: Json }
  /** @internal */
  accepts(constant: unknown): boolean
  /** @internal The kinds of key that may replace a constant. Empty if the value is needed at compile time. */
  readonly keyKinds: readonly KeyKind[] | 'any'
  /** @internal Its constant is the name of a key, which the node may also write. */
  readonly namesKey?: boolean
}

export type ParamSpecs = Readonly<Record<string, Param>>

type TypeOf<P> = P extends Param<infer T> ? T : never
/** The parameters as a tree gives them. */
export type Given<S> = Simplify<
  { [K in keyof S as S[K] extends Param<unknown, true> ? never : K]: TypeOf<S[K]> } & {
    [K in keyof S as S[K] extends Param<unknown, true> ? K : never]?: TypeOf<S[K]>
  }
>
/** The parameters as a leaf receives them. */
export type Received<S> = { -readonly [K in keyof S]: TypeOf<S[K]> extends KeyName<infer T> ? T : TypeOf<S[K]> }

interface ParamOf<T, Options = unknown> {
  (options: Options & { readonly default: T }): Param<T, true>
  (options?: Options): Param<T, false>
}

/** The kinds that `param.key` can ask for. */
export const NAMED_KINDS = ['number', 'boolean', 'vector'] as const

interface KindValues {
  number: number
  boolean: boolean
  vector: Vec2
}

interface ParamTypes {
  number: ParamOf<number, Range>
  boolean: ParamOf<boolean>
  string: ParamOf<string>
  vec2: ParamOf<Readonly<Vec2>>
  /** Any plain data. */
  any: ParamOf<unknown>
  choice<const T extends string>(options: readonly T[], more: { readonly default: NoInfer<T> }): Param<T, true>
  choice<const T extends string>(options: readonly T[]): Param<T, false>
  /** The name of an entity key, for the leaf to read or write. */
  entity(): Param<KeyName<number | null>, false>
  /** The name of any key, for the leaf to read or write. */
  key<T = unknown>(): Param<KeyName<T>, false>
  /** The name of a key of one kind, which files are checked for. */
  key<K extends keyof KindValues>(kind: K): Param<KeyName<KindValues[K]>, false>
}

/** A parameter is a validator rule, plus its JSON Schema and the kinds of key that it can be bound to. */
function paramOf(rule: Rule, schema: Param['schema'], keyKinds: Param['keyKinds'], options?: unknown): Param {
  const fallback = (options as Partial<Param> | undefined)?.default
  return Object.freeze({ ...rule, schema, keyKinds, optional: fallback !== undefined, default: fallback })
}

function numberParam(options: Range = {}): Param {
  const { min, max, integer } = options
  // The copy drops the bounds that are undefined.
  const schema = frozenCopy({ type: integer ? 'integer' : 'number', minimum: min, maximum: max })
  return paramOf(number(options), schema as Param['schema'], ['number'], options)
}

const VEC2: Rule = {
  expects: 'a point { x, y }',
  accepts: (value) => isRecord(value) && Number.isFinite(value.x) && Number.isFinite(value.y),
}
const VEC2_SCHEMA = {
  type: 'object',
  properties: { x: { type: 'number' }, y: { type: 'number' } },
  required: ['x', 'y'],
}
const KEY_NAME = { ...STRING, expects: 'the name of a key', namesKey: true }

function keyParam(kind?: keyof KindValues): Param {
  if (kind !== undefined && !NAMED_KINDS.includes(kind))
    throw new PicketError(`param.key takes "number", "boolean" or "vector", got ${describe(kind)}`)
  return paramOf(KEY_NAME, { type: 'string' }, kind ? [kind] : 'any')
}

/** Types for a node's parameters. Each takes a constant or `fromKey(name)`. */
export const param: ParamTypes = {
  number: numberParam,
  boolean: (options?: unknown) => paramOf(BOOLEAN, { type: 'boolean' }, ['boolean'], options),
  string: (options?: unknown) => paramOf(STRING, { type: 'string' }, ['enum', 'object'], options),
  vec2: (options?: unknown) => paramOf(VEC2, VEC2_SCHEMA, ['vector'], options),
  any: (options?: unknown) => paramOf({ expects: 'plain data', accepts: (value) => isJson(value) }, {}, 'any', options),
  choice: (options: readonly string[], more?: unknown) =>
    paramOf(oneOf(options), { enum: [...options] }, ['enum'], more),
  entity: () => paramOf(KEY_NAME, { type: 'string' }, ['entity']),
  key: keyParam,
} as ParamTypes

/** A parameter whose value is needed at compile time, so that it cannot come from a key. */
export function constantOnly<P extends Param>(spec: P): P {
  return { ...spec, keyKinds: [] }
}

/** A parameter that may be left out, and then has no value. */
export function optional<T>(spec: Param<T>): Param<T, true> {
  return { ...spec, optional: true }
}

/** Reads a parameter from a blackboard key. */
export function fromKey<const Name extends string>(name: Name): KeyRef<Name> {
  return { key: name }
}

export function isKeyRef(value: unknown): value is KeyRef {
  return isRecord(value) && typeof value.key === 'string' && Object.keys(value).length === 1
}

export function isParamRef(value: unknown): value is ParamRef {
  return isRecord(value) && typeof value.param === 'string' && Object.keys(value).length === 1
}

export function isExpression(value: unknown): value is Expression {
  return typeof (value as Expression | null)?.faultAs === 'function'
}

/** The key that an argument names, if it does. */
export function keyNamedBy(spec: Param, given: unknown): string | undefined {
  return isKeyRef(given) ? given.key : spec.namesKey && typeof given === 'string' ? given : undefined
}

/** What is wrong with giving `value`, a constant, a key or an expression, to a parameter. */
export function paramFault(name: string, spec: Param, value: unknown): string | undefined {
  if (value === undefined) return spec.optional ? undefined : `missing parameter "${name}", ${spec.expects}`
  if (isExpression(value)) return value.faultAs(name, spec)
  if (isKeyRef(value)) return spec.keyKinds.length === 0 ? `"${name}" takes a constant, not a key` : undefined
  return spec.accepts(value) ? undefined : mustBe(`"${name}"`, spec.expects, value)
}

/** What is wrong with binding a parameter to a key of this kind. */
export function keyFault(name: string, spec: Param, key: string, kind: KeyKind): string | undefined {
  const { keyKinds } = spec
  if (keyKinds === 'any' || keyKinds.length === 0 || keyKinds.some((wanted) => canHold(kind, wanted))) return undefined
  return `"${name}" needs a key that holds ${KIND_NAMES[keyKinds[0]!]}, but "${key}" holds ${KIND_NAMES[kind]}`
}

/** False for a setting that a node's own checks read, because they run before tree parameters have values. */
export function takesTreeParam(spec: Param): boolean {
  return spec.keyKinds.length > 0 || (spec.schema.type === 'string' && spec.schema.minLength === undefined)
}

/** The first kind of key that a parameter takes. Undefined if it takes any, or none. */
export function keyKindOf(spec: Param): KeyKind | undefined {
  return spec.keyKinds === 'any' ? undefined : spec.keyKinds[0]
}
