import type { Aliases, Bindings, Keys } from '../../compiler/arguments.js'
import type { Emitter } from '../../compiler/typed/emitter.js'
import * as Opcode from '../../compiler/typed/opcodes.js'
import { isRecord, own } from '../../core/data.js'
import { describe, unknownName } from '../../core/errors.js'
import { isExpression, isKeyRef } from '../../core/params.js'
import { Status } from '../../core/status.js'
import type { KeySpec } from '../../state/key.js'
import { fail } from '../syntax/fault.js'
import type { Unit } from './unit.js'
import { scalar, type Value, XYZ } from './values.js'

/** What a name can stand for, besides a variable. */
type Meaning = { readonly key: KeySpec } | { valueIn(unit: Unit): Value }

/** The names that one piece of code can use. */
export interface Names {
  /** A parameter, a state's binding or a key, in that order. */
  find(name: string): Meaning | undefined
  /** A key of the blackboard, as another entity has it. */
  key(name: string): KeySpec | undefined
  /** For advice. */
  all(): string[]
  keys(): KeySpec[]
}

export function namesOf(params: Bindings, aliases: Aliases, keys: Keys): Names {
  const gameKeys = (): KeySpec[] => [...keys.values()].filter(({ isLocal }) => !isLocal)
  const keyOf = (name: string): KeySpec | undefined => (keys.get(name)?.isLocal ? undefined : keys.get(name))
  return {
    find(name) {
      const given = own(params, name)
      if (isExpression(given)) return given as unknown as Meaning
      if (given !== undefined && !isKeyRef(given)) return { valueIn: ({ emitter }) => constantOf(emitter, name, given) }
      const key = given ? keys.get(given.key) : aliases.has(name) ? keys.get(aliases.get(name)!) : keyOf(name)
      return key && { key }
    },
    key: keyOf,
    all: () => [...Object.keys(params), ...aliases.keys(), ...gameKeys().map(({ name }) => name)],
    keys: gameKeys,
  }
}

/** A literal, or the constant of the parameter `name`. */
export function constantOf(emitter: Emitter, name: string, given: unknown): Value {
  if (typeof given === 'number') return scalar('number', emitter.constant('f64', given))
  if (typeof given === 'boolean') return scalar('boolean', emitter.constant('bool', Number(given)))
  if (given === null) return scalar('entity', emitter.constant('i32', -1))
  if (typeof given === 'string')
    return { kind: 'enum', parts: [emitter.constant('f32', 0)], options: [given], isLiteral: true }
  const axes = XYZ.filter((axis) => isRecord(given) && typeof given[axis] === 'number')
  if (axes.length < 2) fail(`${describe(name)} is ${describe(given)}, which an expression cannot use`)
  const parts = axes.map((axis) => emitter.constant('f64', (given as Record<string, number>)[axis]!))
  return { kind: 'vector', parts, axes }
}

/** No key, parameter or variable can take these names. */
export const LITERALS: Readonly<Record<string, unknown>> = { true: true, false: false, null: null }

/** A key or a parameter of the same name hides one of these. */
export const CONSTANTS: Readonly<Record<string, (emitter: Emitter) => Value>> = {
  PI: (emitter) => constantOf(emitter, 'PI', Math.PI),
  Infinity: (emitter) => constantOf(emitter, 'Infinity', Infinity),
  Success: (emitter) => scalar('status', emitter.constant('i32', Status.Success)),
  Failure: (emitter) => scalar('status', emitter.constant('i32', Status.Failure)),
  Running: (emitter) => scalar('status', emitter.constant('i32', Status.Running)),
}

/** What every agent has besides its keys. */
export const INPUTS: Readonly<Record<string, (emitter: Emitter) => Value>> = {
  dt: (emitter) => scalar('number', emitter.emit(Opcode.Dt, 'f64')),
  time: (emitter) => scalar('number', emitter.emit(Opcode.Time, 'f64'), true),
  entity: (emitter) => scalar('entity', emitter.emit(Opcode.Entity, 'i32')),
}

/** The kind of each name in `INPUTS`, `LITERALS` and `CONSTANTS`, for tools that translate no code. */
export const BUILT_IN_KINDS: Readonly<Record<string, Value['kind']>> = {
  dt: 'number',
  time: 'number',
  PI: 'number',
  Infinity: 'number',
  entity: 'entity',
  null: 'entity',
  true: 'boolean',
  false: 'boolean',
  Success: 'status',
  Failure: 'status',
  Running: 'status',
}

export function refuseName(name: string, names: Names, variables: readonly string[], isFunction: boolean): never {
  const owner = names.keys().find(({ type }) => type?.options?.includes(name))
  if (owner) fail(`unknown name ${describe(name)}; for a value of ${describe(owner.name)}, write it in quotes`)
  if (isFunction) fail(`${describe(name)} is a function; write ${name}(…)`)
  if (name === 'Math' || name === 'bb' || name === 'this') fail(`leave out "${name}."`)
  const builtIn = Object.keys({ ...INPUTS, ...LITERALS, ...CONSTANTS })
  return fail(unknownName('name', name, [...variables, ...names.all(), ...builtIn]))
}
