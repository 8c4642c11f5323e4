import type { Scope } from '../../compiler/scope.js'
import { refuse } from '../../compiler/scope.js'
import { isJson, isRecord, type Json } from '../../core/data.js'
import { describe, PicketError, unknownName } from '../../core/errors.js'
import type { Param } from '../../core/params.js'

/** Where the functions that mistreevous trees call are found. */
export interface MistreevousHost {
  /** An object key that holds each entity's agent. Its methods are called with it as `this`. */
  readonly agent?: string
  /** Like `BehaviourTree.register`: each gets the agent first, or the blackboard view where there is no `agent`. */
  readonly functions?: Readonly<Record<string, (...args: never[]) => unknown>>
  readonly allowUnknownLeaves?: boolean
}

export interface Call {
  readonly call: string
  readonly args?: readonly unknown[]
}

type Method = (this: unknown, ...args: unknown[]) => unknown
type Subject = Record<string, unknown>

/** The name in an argument such as `$health`. */
export function propertyOf(argument: unknown): string | undefined {
  return isRecord(argument) && typeof argument.$ === 'string' && Object.keys(argument).length === 1
    ? argument.$
    : undefined
}

/** @internal */
export function structural(
  expects: string,
  schema: Readonly<Record<string, Json>>,
  accepts: (given: unknown) => boolean,
  optional = true,
): Param {
  return { expects, schema, accepts, optional, keyKinds: [] }
}

const isName = (given: unknown): boolean => typeof given === 'string' && given !== ''
const isArgs = (given: unknown): boolean => Array.isArray(given) && isJson(given)

export const CALL_PARAMS: Readonly<Record<string, Param>> = {
  call: structural("a function's name", { type: 'string', minLength: 1 }, isName, false),
  args: structural('a list', { type: 'array' }, isArgs),
}

export const CALLBACK: Param = structural(
  'an object with "call", and perhaps "args"',
  { type: 'object', properties: { call: { type: 'string' }, args: { type: 'array' } }, required: ['call'] },
  (given) => isRecord(given) && isName(given.call) && (given.args === undefined || isArgs(given.args)),
)

/** Finds and calls a game's functions by name. */
export class Calls {
  private readonly host: MistreevousHost
  private readonly functions: ReadonlyMap<string, Method>

  constructor(host: MistreevousHost) {
    this.host = host
    const entries = Object.entries(host.functions ?? {}).filter(([, fn]) => typeof fn === 'function')
    this.functions = new Map(entries.map(([name, fn]) => [name.normalize(), fn as Method]))
  }

  /** Why a call can never work. A method can only be looked for once there is an agent. */
  fault({ call, args = [] }: Call, alsoKnown: readonly string[] = []): string | undefined {
    // Every object inherits these, and through them a file could reach more than the game has offered.
    const inherited = [call, ...args.map(propertyOf)].find((name) => name && name in Object.prototype)
    if (inherited) return `${describe(inherited)} is built into every object, and cannot be used`
    const isFound = this.host.agent !== undefined || this.host.allowUnknownLeaves || this.functions.has(call)
    return isFound ? undefined : unknownName('function', call, [...this.functions.keys(), ...alsoKnown])
  }

  /** Whether the function will use the view after its turn, and so needs one that stays on its agent. */
  outlivesView({ call }: Call): boolean {
    return (
      this.host.agent === undefined &&
      Object.prototype.toString.call(this.functions.get(call)) === '[object AsyncFunction]'
    )
  }

  /** A function that makes the call for a view's agent. `first`, if given, goes before the tree's arguments. */
  bind(scope: Scope, { call, args = [] }: Call): (view: object, first?: object) => unknown {
    const { agent: agentKey } = this.host
    const { keys } = scope.tree
    const assertKey = (name: string): void =>
      void (keys.has(name) || refuse(scope, unknownName('key', name, keys.keys())))
    if (agentKey !== undefined) assertKey(agentKey)

    const readers = args.map((argument): ((view: Subject, agent: Subject) => unknown) => {
      const name = propertyOf(argument)
      if (name === undefined) return () => argument
      if (agentKey === undefined) assertKey(name)
      return keys.has(name) ? (view) => view[name] : (_, agent) => agent[name]
    })
    const registered = this.functions.get(call)
    if (agentKey === undefined && registered && args.length === 0) {
      return (view, first) => (first ? registered.call(view, view, first) : registered.call(view, view))
    }
    return (view, first) => {
      const agent = (agentKey === undefined ? view : (view as Subject)[agentKey]) as Subject
      if (!isRecord(agent))
        throw new PicketError(`key "${agentKey}" must hold the agent's object, but holds ${describe(agent)}`)
      const values = readers.map((read) => read(view as Subject, agent))
      if (first) values.unshift(first)
      const method = agentKey === undefined ? undefined : agent[call]
      if (typeof method === 'function') return method.apply(agent, values)
      if (registered) return registered.call(agent, agent, ...values)
      throw new PicketError(`${describe(call)} is neither a method of the agent nor one of the functions`)
    }
  }
}
