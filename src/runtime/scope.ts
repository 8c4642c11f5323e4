import {
  type Block,
  below,
  type Callable,
  type Expr,
  element,
  helper,
  iff,
  NOW,
  plus,
  type Returns,
  type Slot,
  set,
  value,
} from '../compiler/ops.js'
import { PicketError, refusePart } from '../core/errors.js'
import type { AnyNode } from '../core/node.js'
import { isKeyRef, paramFault } from '../core/params.js'
import { type Place, pathOf } from '../core/place.js'
import type { Bindings } from './arguments.js'
import { type Cell, expose, objectOf } from './cells.js'
import type { Enclosure } from './code.js'
import type { Key } from './key.js'
import { ALARM, type RefCodec, type SlotRole } from './layout.js'
import type { Host, Lowering } from './lowering.js'

/** Sums of `dt` drift, and sixty ticks of 1/60 s should still end a wait of one second. */
export const CLOCK_SLACK = 1e-7

/** What a node lowers itself with: its arguments, its slots, and calls into the game. */
export class Scope {
  readonly node: AnyNode
  readonly place: Place
  /** The node's number in pre-order. */
  readonly id: number
  /** Constants and key references, with defaults filled in. */
  readonly args: Bindings
  readonly host: Host
  /** The blackboard view, to pass to a call. */
  readonly view: Expr
  /** The next tick has work to do here. */
  readonly stayAwake: Block
  /** Run before the node: they refuse a key's value where a constant would have been refused. */
  readonly argumentChecks: Block[] = []
  /** The keys that this node's `locals` made. */
  locals: readonly Key[] = []
  watchedByFirstChild: readonly Key[] = []
  /** What this node's `enclose` returned. */
  enclosure: Enclosure | undefined
  readonly lowering: Lowering
  /** False where the agent is awake anyway whenever this node runs. */
  private readonly maySleep: boolean

  constructor(lowering: Lowering, place: Place, id: number, args: Bindings, maySleep: boolean) {
    this.maySleep = maySleep
    this.lowering = lowering
    this.place = place
    this.id = id
    this.args = args
    this.node = place.node
    this.host = lowering.host
    this.view = value(lowering.host.blackboard.view)
    this.stayAwake = maySleep ? lowering.stayAwake : []
  }

  /** A whole number from 0 to `max`; by default a flag. */
  counter(name: string, max = 1, role: SlotRole = 'state'): Slot {
    return this.lowering.layout.add(`${this.id}.${name}`, role, max)
  }

  float(name: string, role: SlotRole = 'state'): Slot {
    return this.lowering.layout.add(`${this.id}.${name}`, role)
  }

  /** A number that lasts for part of one turn, and costs the agent no memory. `abort` must not write it. */
  temp(): Slot {
    return this.lowering.layout.addTemp()
  }

  /** One thing of this name for the whole tree, which the first node to ask for it makes. */
  once<T>(name: string, make: () => T): T {
    const { shared } = this.lowering
    if (!shared.has(name)) shared.set(name, make())
    return shared.get(name) as T
  }

  ref(name: string, codec?: RefCodec): Cell {
    this.anchor()
    return this.lowering.ref(`${this.id}.${name}`, codec)
  }

  /** A float slot for code outside the program to use. */
  cell({ index }: Slot): Cell {
    const { rows } = this.lowering
    const { cursor } = this.host.blackboard
    return {
      get: () => rows.floats[cursor.row * rows.widths.floats + index],
      set: (stored) => {
        rows.floats[cursor.row * rows.widths.floats + index] = stored as number
      },
    }
  }

  /** The key that a parameter is bound to, if it is. */
  key(name: string): Key | undefined {
    const argument = this.args[name]
    return isKeyRef(argument) ? this.host.blackboard.key(argument.key) : undefined
  }

  /** A number parameter, whether constant or bound to a key. */
  number(name: string): Expr {
    const key = this.key(name)
    if (!key) return value(this.args[name])
    const spec = this.node.type.params[name]!
    const current = element(key.lanes[0]!)
    const refuse = (held: unknown): never => {
      throw new PicketError(`key "${key.name}": ${paramFault(name, spec, held ?? null)}`)
    }
    this.argumentChecks.push(iff(helper(spec.accepts, current), [], this.call(refuse, [current])))
    return current
  }

  /** The object that a leaf gets its parameters in. Those bound to keys read and write the blackboard. */
  params(): Readonly<Record<string, unknown>> {
    const { view, cells } = this.host.blackboard
    const bound = Object.values(this.args).some(isKeyRef)
    const params = bound ? objectOf([]) : {}
    for (const [name, argument] of Object.entries(this.args)) {
      if (isKeyRef(argument)) expose(params, name, cells.property(view, argument.key))
      else Object.defineProperty(params, name, { value: argument, enumerable: true })
    }
    return Object.preventExtensions(params)
  }

  /** Calls a game's function, which may throw, or stop this very agent. */
  call(fn: Callable, args: readonly Expr[], returns: Returns = 'nothing'): Block {
    return { is: 'call', site: this.lowering.sites.push(this.place) - 1, fn, args, returns }
  }

  /** The next number from the agent's random stream. */
  random(): Expr {
    return helper(this.host.blackboard.view.random)
  }

  deadlineIn(seconds: Expr): Expr {
    return plus(plus(NOW, seconds), -CLOCK_SLACK)
  }

  wakeAt(deadline: Slot): Block {
    return this.maySleep ? iff(below(deadline, ALARM), set(ALARM, deadline)) : []
  }

  /** Zeroes `answer` when a key that this node watches, or that its parameters name, has changed. */
  watch(answer: Slot): Block {
    const named = Object.values(this.args).flatMap((argument) => (isKeyRef(argument) ? [argument.key] : []))
    const keys = [...new Set([...(this.node.type.watches ?? []), ...named])].map((name) =>
      this.host.blackboard.key(name),
    )
    this.lowering.watched.push(...keys)
    return this.lowering.watches.guard(answer, keys)
  }

  /** Says that this node holds an object or uses another system, and so cannot run on another thread. */
  anchor(): void {
    this.lowering.anchor ??= this.place
  }

  /** Refuses the tree for this blackboard. */
  refuse(cause: string): never {
    refusePart(this.place.node, pathOf(this.place), cause)
  }
}
