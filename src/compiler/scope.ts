import { PicketError, refusePart } from '../core/errors.js'
import { CLOCK_SLACK } from '../core/math.js'
import type { AnyNode, Place } from '../core/node.js'
import { type Expression, isExpression, isKeyRef, paramFault } from '../core/params.js'
import { pathOf } from '../core/place.js'
import type { Role } from '../state/fields.js'
import type { ColumnRef, KeySpec } from '../state/key.js'
import { type Accessor, expose, objectOf } from './accessors.js'
import { type Aliases, type Bindings, resolveArguments } from './arguments.js'
import { ALARM, type ObjectField } from './layout.js'
import {
  type Block,
  below,
  type Callee,
  type Expr,
  element,
  helper,
  iff,
  isAccepted,
  type Link,
  NOW,
  plus,
  type Returns,
  type Slot,
  set,
  value,
} from './ops.js'
import type { TreeParts } from './tree-parts.js'
import { link } from './world.js'

/** The blackboard view, to pass to a call. */
export const VIEW: Expr = value(link(({ blackboard }) => blackboard.view))
/** The next number from the agent's random stream. */
export const RANDOM: Expr = /* @__PURE__ */ helper(/* @__PURE__ */ link(({ blackboard }) => blackboard.view.random))

/** The seconds that the agent's turn covers. */
export const DT: Expr = /* @__PURE__ */ helper(
  /* @__PURE__ */ link(
    ({ cursor }) =>
      () =>
        cursor.dt,
  ),
)

/** An expression among a scope's arguments. */
export interface BoundExpression extends Expression {
  /** Its value, which is worked out anew before each operation that uses it. */
  read(): Expr
  /** Its value for a game's code, which is worked out on each read. */
  readonly accessor: Link<Accessor>
  /** For a system's node: a shared `SystemKey` that holds its value for the agent whose turn it is. */
  asKey(params: Bindings): object
  /** As `watch`, for all that the expression reads. */
  watch(answer: Slot): Block
}

export const isBound = isExpression as (argument: unknown) => argument is BoundExpression

/** What a node lowers itself with: its arguments, its slots, and calls into the game. */
export class Scope {
  readonly node: AnyNode
  readonly place: Place
  /** The node's number in pre-order. */
  readonly id: number
  /** Constants, key references and expressions, with defaults filled in. */
  readonly args: Bindings
  readonly bindings: Bindings
  readonly aliases: Aliases
  readonly tree: TreeParts
  /** Gives the agent a turn in the next tick. */
  readonly stayAwake: Block
  /** False where the agent is awake anyway whenever this node runs. */
  readonly maySleep: boolean
  /** These run before the node, and throw if a parameter's key holds a value that the parameter does not accept. */
  readonly argumentChecks: Block[] = []
  /** The keys that this node's `addLocals` made. */
  locals: readonly KeySpec[] = []
  /** The keys that the conditions in this node's first child watch. */
  watchedByFirstChild: readonly KeySpec[] = []
  /** What this node's `enclose` returned. */
  enclosure: unknown

  constructor(tree: TreeParts, place: Place, id: number, bindings: Bindings, aliases: Aliases, maySleep: boolean) {
    this.maySleep = maySleep
    this.tree = tree
    this.place = place
    this.id = id
    this.bindings = bindings
    this.aliases = aliases
    this.node = place.node
    this.stayAwake = maySleep ? tree.stayAwake : []
    this.args = resolveArguments(this)
  }

  /** A whole number from 0 to `max`; by default a flag. */
  counter(name: string, max = 1, role: Role = 'number'): Slot {
    return this.tree.layout.add(`${this.id}.${name}`, role, max)
  }

  float(name: string, role: Role = 'number'): Slot {
    return this.tree.layout.add(`${this.id}.${name}`, role)
  }

  /** A per-agent value that is not a number. */
  object(name: string, memory?: ObjectField['memory']): Link<Accessor> {
    this.tree.mainThreadOnly ??= this.place
    return this.tree.object({ name: `${this.id}.${name}`, memory })
  }

  /** The key that a parameter is bound to, if it is. */
  key(name: string): KeySpec | undefined {
    const argument = this.args[name]
    return isKeyRef(argument) ? this.tree.keys.get(argument.key) : undefined
  }

  /** The object that a leaf gets its parameters in. Those bound to keys read and write the blackboard. */
  params(): Link<Readonly<Record<string, unknown>>> {
    const args = Object.entries(this.args)
    const hasExpression = Object.values(this.args).some(isBound)
    return link(({ resolve, blackboard }) => {
      const keys = args.map(([name, argument]) => [name, isKeyRef(argument) && argument.key])
      // Objects with the same accessors share a hidden class, or a leaf in a thousand trees would meet a thousand.
      const params = hasExpression
        ? objectOf([])
        : keys.some(([, key]) => key !== false)
          ? Object.create(blackboard.prototypeFor(JSON.stringify(keys)))
          : {}
      for (const [name, argument] of args) {
        if (isKeyRef(argument)) expose(params, name, blackboard.throughView(argument.key))
        else if (isBound(argument)) expose(params, name, resolve(argument.accessor))
        else Object.defineProperty(params, name, { value: argument, enumerable: true })
      }
      return Object.preventExtensions(params)
    }, hasExpression)
  }

  /** Calls a game's function, which may throw, or stop this very agent. */
  call(fn: Callee, args: readonly Expr[], returns: Returns = 'nothing'): Block {
    return { is: 'call', site: this.tree.sites.push(this.place) - 1, fn, args, returns }
  }
}

// These are functions, and not methods, so that a game whose nodes need none of them does not ship them.

export function columnOf({ name }: KeySpec, index = 0): Link<ColumnRef> {
  return link(({ blackboard }) => blackboard.key(name).columns[index]!)
}

/** A number that lasts for part of one turn, and costs the agent no memory. `abort` must not write it. */
export function temp({ tree }: Scope): Slot {
  return { is: 'slot', bank: 'temps', index: tree.layout.temps++ }
}

/** A value that the whole tree shares under this name. The first call makes it. */
export function once<T>({ tree: { shared } }: Pick<Scope, 'tree'>, name: string, make: () => T): T {
  if (!shared.has(name)) shared.set(name, make())
  return shared.get(name) as T
}

/** A number parameter as it stands, with no check of its range. */
export function readParam(scope: Scope, name: string): Expr {
  const [argument, key] = [scope.args[name], scope.key(name)]
  return isBound(argument) ? argument.read() : key ? element(columnOf(key)) : value(argument)
}

/** Whether a number parameter can change while the tree runs. */
export function isVariable({ args }: Scope, name: string): boolean {
  return typeof args[name] === 'object'
}

/** A number parameter, whether a constant, a key or an expression. */
export function numberParam(scope: Scope, name: string): Expr {
  const key = scope.key(name)
  const current = readParam(scope, name)
  if (!key) return current
  const spec = scope.node.type.params[name]!
  const refuseValue = (held: unknown): never => {
    throw new PicketError(`key "${key.name}": ${paramFault(name, spec, held ?? null)}`)
  }
  scope.argumentChecks.push(iff(isAccepted(spec.accepts, current, spec.schema), [], scope.call(refuseValue, [current])))
  return current
}

export function deadlineIn(seconds: Expr): Expr {
  return plus(plus(NOW, seconds), -CLOCK_SLACK)
}

export function wakeAt({ maySleep }: Scope, deadline: Slot): Block {
  return maySleep ? iff(below(deadline, ALARM), set(ALARM, deadline)) : []
}

/** Refuses the tree for this blackboard or world. */
export function refuse({ place }: Scope, cause: string): never {
  refusePart(place.node, pathOf(place), cause)
}
