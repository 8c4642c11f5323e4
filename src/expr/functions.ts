import type { Callable } from '../compiler/ops.js'
import { isAsync } from '../core/data.js'
import { checkOptions, describe, PicketError } from '../core/errors.js'
import type { Agent } from '../core/keys.js'
import type { Vec2, Vec3 } from '../core/math.js'
import { checkedFunction, refuseSetting } from '../core/settings.js'
import type { AnyBehaviorSystem } from '../runtime/api.js'
import { type Runtime, runtimeOf } from '../runtime/runtime.js'
import { isName } from './syntax/tokens.js'
import { MATHS } from './translate/maths.js'

interface Types {
  number: number
  boolean: boolean
  entity: number | null
  vec2: Readonly<Vec2>
  vec3: Readonly<Vec3>
  /** An enum's name, or a name in quotes. */
  string: string
}

type ParamType = keyof Types
export type ResultType = Exclude<ParamType, 'string'>

const RESULT_TYPES: readonly string[] = ['number', 'boolean', 'entity', 'vec2', 'vec3']
const PARAM_TYPES: readonly string[] = [...RESULT_TYPES, 'string']

/** A function that expressions can call. `defineFunction` makes one. */
export interface ExprFunction {
  readonly name: string
  readonly params: readonly ParamType[]
  readonly returns: ResultType | undefined
  /** @internal */
  readonly call: Callable
}

interface FunctionOptions<B, P extends readonly ParamType[], R extends ResultType | undefined> {
  readonly params?: P
  /** Without it, the function gives no value, and only an `act` can call it. */
  readonly returns?: R
  /** A vector that it is given is reused, so copy it to keep it. */
  readonly call: (
    bb: B,
    ...args: { -readonly [I in keyof P]: Types[P[I]] }
  ) => R extends ResultType ? Types[R] : unknown
}

const defined = new WeakSet<object>()

function isExprFunction(value: unknown): value is ExprFunction {
  return defined.has(value as object)
}

/** Defines a typed function for expressions. Give it to `addFunctions`, or list it in a system's `functions`. */
export function defineFunction<
  B = Agent,
  const P extends readonly ParamType[] = [],
  R extends ResultType | undefined = undefined,
>(name: string, options: FunctionOptions<B, P, R>): ExprFunction {
  if (typeof name !== 'string' || !isName(name))
    throw new PicketError(`a function needs a name that code can call, got ${describe(name)}`)
  if (Object.hasOwn(MATHS, name)) throw new PicketError(`${name} is built in; give the function another name`)
  checkOptions(name, options, ['params', 'returns', 'call'])
  const { params = [], returns, call } = options
  const list = (types: readonly string[]): string => types.map(describe).join(', ')
  if (!Array.isArray(params) || !params.every((type) => PARAM_TYPES.includes(type)))
    refuseSetting(`${name}: params`, `a list of ${list(PARAM_TYPES)}`, params)
  if (returns !== undefined && !RESULT_TYPES.includes(returns))
    refuseSetting(`${name}: returns`, `one of ${list(RESULT_TYPES)}`, returns)
  checkedFunction(`${name}: call`, call ?? null)
  if (isAsync(call)) throw new PicketError(`${name}: call cannot be async`)
  return markDefined({ name, params: Object.freeze([...params]), returns, call: call as Callable })
}

/** Lets `addFunctions` take it, with no checks. */
export function markDefined(made: ExprFunction): ExprFunction {
  defined.add(Object.freeze(made))
  return made
}

const added = new WeakMap<Runtime, ReadonlyMap<string, ExprFunction>>()

/** Lets the expressions of one behavior system call these. Add them before attaching a tree that does. */
export function addFunctions(behavior: AnyBehaviorSystem, ...functions: readonly ExprFunction[]): void {
  const runtime = runtimeOf('addFunctions', behavior)
  const all = new Map(added.get(runtime))
  for (const given of functions) {
    if (!isExprFunction(given))
      throw new PicketError(`addFunctions takes functions from defineFunction, got ${describe(given)}`)
    if ((all.get(given.name) ?? given) !== given)
      throw new PicketError(`two functions are named ${describe(given.name)}; rename one`)
    all.set(given.name, given)
  }
  added.set(runtime, all)
}

/** A function, and the name of the system that it came from, if it did. */
export interface GameFunction {
  readonly definition: ExprFunction
  readonly system?: string
}

/** Kept after a system's disposal, so that its trees still compile and fail only if they make the call. */
const fromSystems = new WeakMap<Runtime, Map<string, GameFunction>>()

/** Every function of the game's and of its own systems, by name. */
export function gameFunctionsOf(runtime: Runtime): ReadonlyMap<string, GameFunction> {
  const earlier = [...(fromSystems.get(runtime) ?? [])].filter(([, { system }]) => !runtime.systems.has(system!))
  const found = new Map(earlier)
  for (const [system, { instance }] of runtime.systems) {
    const { functions } = (instance ?? {}) as { functions?: unknown }
    if (!Array.isArray(functions)) continue
    for (const definition of functions.filter(isExprFunction)) found.set(definition.name, { definition, system })
  }
  fromSystems.set(runtime, found)
  return new Map([
    ...found,
    ...[...(added.get(runtime) ?? [])].map(([name, definition]) => [name, { definition }] as const),
  ])
}
