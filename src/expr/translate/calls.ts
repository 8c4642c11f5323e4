import { below, type Callable, choose, type Expr, helper, STATUS, set, value } from '../../compiler/ops.js'
import { type Scope, temp, VIEW } from '../../compiler/scope.js'
import { Constant } from '../../compiler/typed/instructions.js'
import * as Opcode from '../../compiler/typed/opcodes.js'
import { link, type World } from '../../compiler/world.js'
import { isEntityId } from '../../core/arrays.js'
import { isRecord, own } from '../../core/data.js'
import { describe, messageOf, PicketError, unknownName } from '../../core/errors.js'
import type { Runtime } from '../../runtime/runtime.js'
import { recordLink, wasDisposed } from '../../system/install.js'
import type { ExprFunction, GameFunction, ResultType } from '../functions.js'
import type { Term, TermOf } from '../syntax/ast.js'
import { at, fail } from '../syntax/fault.js'
import { SYSTEM_FUNCTIONS, type SystemFunction } from '../system-functions.js'
import { Arithmetic } from './arithmetic.js'
import { MATHS, type MathFunction } from './maths.js'
import type { Unit } from './unit.js'
import { anyUnknown, describeValue, NOTHING, partsAlong, scalar, UNKNOWN, type Value, XYZ } from './values.js'

type ParamType = (MathFunction | SystemFunction | ExprFunction)['params'][number]
type Signature = { readonly params: readonly ParamType[]; readonly required?: number; readonly repeats?: boolean }

/** For each type of parameter: what messages call it, and the kinds that it takes. */
const TAKES: Record<ParamType, readonly [string, ...Value['kind'][]]> = {
  number: ['a number', 'number'],
  boolean: ['true or false', 'boolean'],
  entity: ['an entity', 'entity'],
  either: ['a number or a vector', 'number', 'vector'],
  vector: ['a vector', 'vector'],
  point: ['a vector', 'vector'],
  vec2: ['a vector', 'vector'],
  vec3: ['a vector', 'vector'],
  string: ['an enum, or a name in quotes', 'enum'],
  name: ['a name in quotes', 'enum'],
}

export function translateCall(unit: Unit, call: TermOf<'call'>, translate: (arg: Term) => Value): Value {
  const { name } = call
  const { scope, functions, emitter } = unit
  // A game's function hides a stock system's, so that a later release can add to those.
  const [maths, game, stock] = [own(MATHS, name), functions?.get(name), own(SYSTEM_FUNCTIONS, name)]
  const signature = game?.definition ?? stock
  if (functions && !maths && !signature) {
    const cause = unknownName('function', name, [
      ...functions.keys(),
      ...Object.keys({ ...MATHS, ...SYSTEM_FUNCTIONS }),
    ])
    fail(cause.endsWith('?') ? cause : `${cause}; if it is the game's, give it to addFunctions first`)
  }
  const args = call.args.map(translate)
  if (maths) {
    checkArguments(maths, call, args)
    if (name === 'random') unit.isVolatile = true
    return anyUnknown(...args) ? UNKNOWN : maths.apply(Arithmetic.for(emitter, args), args)
  }
  if (functions) checkArguments(signature!, call, args)
  if (!scope) return functions ? placeholderResult(emitter, signature!.returns) : UNKNOWN
  const fn = game ? gameCallable(scope, game) : stockCallable(scope, name, stock!, args)
  const passed = args.map((arg, i) => at(call.args[i]!.start, () => argumentOf(signature!.params[i]!, arg)))
  return callExternal(unit, { name, fn, system: (game ?? stock!).system }, passed, signature!.returns)
}

/** A result of the right type, for a file that is only being checked. */
function placeholderResult(emitter: Unit['emitter'], returns: ResultType | undefined): Value {
  const axes = axesOf(returns)
  if (axes) return { kind: 'vector', axes, parts: axes.map(() => emitter.register('f64')) }
  const type = returns === 'boolean' ? 'bool' : returns === 'entity' ? 'i32' : 'f64'
  return returns ? scalar(returns as 'number', emitter.register(type)) : NOTHING
}

const axesOf = (type: ParamType | undefined): string[] | undefined =>
  type === 'vec2' || type === 'vec3' ? XYZ.slice(0, type === 'vec2' ? 2 : 3) : undefined

const runtimeOfScope = ({ tree }: Scope): Runtime => tree.runtime as Runtime

function checkArguments(signature: Signature, { name, args: terms }: TermOf<'call'>, args: readonly Value[]): void {
  const { params, required = params.length, repeats } = signature
  if (args.length < required || (args.length > params.length && !repeats)) {
    const count = repeats
      ? `${required} or more`
      : required < params.length
        ? `${required} or ${params.length}`
        : required
    fail(`${name} takes ${count} argument${count === 1 ? '' : 's'}, got ${args.length}`)
  }
  args.forEach((arg, i) => {
    const type = params[i] ?? params.at(-1)!
    const [wanted, ...kinds] = TAKES[type]
    const fits = kinds.includes(arg.kind) && (type !== 'name' || (arg.isLiteral && arg.options!.length === 1))
    if (fits || arg.kind === 'unknown') return
    const term = terms[i]!
    const owner = term.is === 'name' ? term.name : 'target'
    const wantsPlace = arg.kind === 'entity' && kinds.includes('vector')
    const advice = wantsPlace ? `; name one of its vector keys, as in ${owner}.position` : ''
    fail(`${name} needs ${wanted} here, got ${describeValue(arg)}${advice}`, term.start)
  })
}

function gameCallable(scope: Scope, { definition, system }: GameFunction): Callable {
  return system === undefined || runtimeOfScope(scope).systems.has(system) ? definition.call : disposed(system)
}

function stockCallable(scope: Scope, name: string, stock: SystemFunction, args: readonly Value[]): Callable {
  const runtime = runtimeOfScope(scope)
  const instance = runtime.systems.get(stock.system)?.instance
  if (!instance && wasDisposed(runtime, stock.system)) return disposed(stock.system)
  if (!instance) fail(`${name} needs a system; call ${stock.creator}(behavior, …) before this tree is attached`)
  const constants = args.map(
    ({ options, parts: [part] }) => options?.[0] ?? (part instanceof Constant ? part.value : undefined),
  )
  try {
    return stock.link(instance as never, constants, args.find(({ axes }) => axes)?.axes ?? [])
  } catch (thrown) {
    return fail(`${name}: ${messageOf(thrown)}`)
  }
}

function disposed(system: string): Callable {
  return () => {
    throw new PicketError(`the system ${describe(system)} has been disposed; create it again`)
  }
}

/** A value as a game's code sees it. */
function argumentOf(type: ParamType, given: Value): Expr {
  const { kind, options, parts } = given
  const part = parts[0]!
  if (kind === 'boolean') return choose(part, value(true), value(false))
  if (kind === 'entity') return choose(below(part, 0), value(null), part)
  if (options) return helper((index: number) => options[index] ?? '', part)
  if (kind === 'number') return part
  const axes = type === 'point' ? given.axes! : axesOf(type)!
  const [x, y, z] = XYZ.map((axis) => partsAlong(axes, given)[axes.indexOf(axis)] ?? value(Number.NaN)) as Expr[]
  if (!axes.includes('z')) return helper(link(reusedVec2), x!, y!)
  return helper(link(reusedVec3), x!, y!, z!)
}

function reusedVec2(): Callable {
  const vector = { x: Number.NaN, y: Number.NaN }
  return (x: number, y: number) => {
    vector.x = x
    vector.y = y
    return vector
  }
}

function reusedVec3(): Callable {
  const vector = { x: Number.NaN, y: Number.NaN, z: Number.NaN }
  return (x: number, y: number, z: number) => {
    vector.x = x
    vector.y = y
    vector.z = z
    return vector
  }
}

interface ExternalFunction {
  readonly name: string
  readonly fn: Callable
  readonly system: string | undefined
}

/** Calls code outside the program. Its result comes back through temps. */
function callExternal(
  unit: Unit,
  { name, fn, system }: ExternalFunction,
  args: readonly Expr[],
  returns: ResultType | undefined,
): Value {
  const { emitter } = unit
  const scope = unit.scope!
  const into = temp(scope)
  const axes = axesOf(returns)
  const slots = axes?.map(() => temp(scope)) ?? []
  const callee = link((world) => {
    if (system !== undefined) recordLink(world, system, runtimeOfScope(scope).systems.get(system))
    if (returns === 'number' || returns === 'boolean') return fn
    const toNumber = axes
      ? vectorReceiver(name, world, axes, slots[0]!.index)
      : returns
        ? entityReceiver(name)
        : () => 0
    return (...given: never[]) => toNumber(fn(...given))
  })
  const passed = [VIEW, ...args]
  unit.dependOnWorld()
  unit.hasCalls = true
  if (returns === 'boolean') {
    emitter.call([scope.call(callee, passed, 'truth'), set(into, STATUS)])
    return scalar('boolean', new Arithmetic(emitter, false).compare(Opcode.Less, 0, emitter.readTemp('f32', into)))
  }
  // Even a function with no result gets a slot. Without one, the call may move to a padded function, which has no registers.
  emitter.call(scope.call(callee, passed, into))
  if (axes) return { kind: 'vector', axes, parts: slots.map((slot) => emitter.readTemp('f64', slot)) }
  if (!returns) return NOTHING
  return scalar(returns as 'number', emitter.readTemp(returns === 'entity' ? 'i32' : 'f64', into))
}

function entityReceiver(name: string): (returned: unknown) => number {
  return (returned) =>
    returned === null || returned === undefined
      ? -1
      : isEntityId(returned)
        ? returned
        : refuseReturned(name, 'an entity id or null', returned)
}

function vectorReceiver(
  name: string,
  { banks }: World,
  axes: readonly string[],
  first: number,
): (returned: unknown) => number {
  return (returned) => {
    for (let i = 0; i < axes.length; i++) {
      const part = isRecord(returned) ? returned[axes[i]!] : undefined
      banks.temps[first + i] =
        typeof part === 'number' ? part : refuseReturned(name, `{ ${axes.join(', ')} }`, returned)
    }
    return 0
  }
}

function refuseReturned(name: string, wanted: string, returned: unknown): never {
  throw new PicketError(`${name} must return ${wanted}, but returned ${describe(returned)}`)
}
