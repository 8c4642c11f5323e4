import { type Code, defineNode, observedIn } from '../compiler/code.js'
import { dispatch } from '../compiler/dispatch.js'
import { HALTED } from '../compiler/machine.js'
import { checkMemory, type MemorySchema } from '../compiler/memory.js'
import {
  and,
  below,
  choose,
  type Expr,
  equal,
  FINISHED,
  iff,
  or,
  type RoutineFunction,
  RUNNING,
  result,
  STATUS,
  set,
} from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import { link, type World } from '../compiler/world.js'
import { describe, PicketError } from '../core/errors.js'
import type { Agent, Values } from '../core/keys.js'
import type { Composite, Decorator, NodeType } from '../core/node.js'
import type { Given, ParamSpecs, Received } from '../core/params.js'
import type { Status } from '../core/status.js'
import { type Hooks, type LooseHooks, withHooks } from './hooks.js'
import { checkedOptions, type LeafOptions, type NoParams } from './leaf-options.js'

/** A composite's children, by index from 0. They can be used only while its `tick` runs. */
export interface Children {
  readonly count: number
  tick(index: number): Status
  /** Does nothing to a child that is not running. */
  abort(index: number): void
  isRunning(index: number): boolean
}

/** A decorator's child. It can be used only while the decorator's `tick` runs. */
export interface Child {
  tick(): Status
  /** Does nothing if it is not running. */
  abort(): void
  isRunning(): boolean
}

interface ControlOptions<B, S extends ParamSpecs, M, C> extends LeafOptions<B, S>, Hooks<B, S, M> {
  /** A running child is aborted if this does not tick it, or finishes. */
  readonly tick: (bb: B, children: C, params: Received<S>, memory: Values<M>) => Status
  /** Memory lasts from one entry to the next, until the agent is reset or given another tree. */
  readonly keepMemory?: boolean
  /** While a child runs, the node needs a turn only when that child does, so the agent may sleep. */
  readonly sleeps?: boolean
  /** Completes "Chase aborted: …" in the inspector, when this node aborts a child. */
  readonly abortReason?: string
}

type Tick = (bb: unknown, children: Children, params: unknown, memory: unknown) => Status
type Options = LooseHooks & { tick: Tick; sleeps?: boolean; abortReason?: string }

/** Defines a node that decides which of its children to tick, such as a round robin. */
export function composite<B = Agent, S extends ParamSpecs = NoParams, M extends MemorySchema = NoParams>(
  name: string,
  definition: ControlOptions<B, S, M, Children> | ((bb: B, children: Children) => Status),
): Composite<Given<S>, B> {
  return define(name, 'composite', definition)
}

/** Defines a node that decides when to tick its one child, and what to make of the result. */
export function decorator<B = Agent, S extends ParamSpecs = NoParams, M extends MemorySchema = NoParams>(
  name: string,
  definition: ControlOptions<B, S, M, Child> | ((bb: B, child: Child) => Status),
): Decorator<Given<S>, B> {
  return define(name, 'decorator', definition)
}

function define<Typed extends { type: NodeType }>(name: string, kind: NodeType['kind'], definition: unknown): Typed {
  const options = checkedOptions<Options>(name, definition, {
    main: 'tick',
    hooks: ['enter', 'exit'],
    others: ['memory', 'keepMemory', 'sleeps', 'abortReason'],
  })
  checkMemory(name, options.memory ?? {})
  return defineNode({
    name,
    kind,
    params: options.params,
    needs: options.needs,
    pollsFrom: () => (options.sleeps ? undefined : 0),
    explainAbort: () => options.abortReason,
    // A selector cannot know whether this node would let the branch run.
    check: ({ children: [child] }) =>
      kind === 'decorator' && observedIn(child)[0]
        ? `a "when" that aborts lower priorities must go above it`
        : undefined,
    lower: (scope, ...children) => withHooks(scope, options, (args) => lower(scope, options, children, args)),
  })
}

/** A child's slot is 1 while it runs, and this from its tick until the parent's tick returns. */
const TICKED = 2

function lower(scope: Scope, options: Options, children: readonly Code[], args: readonly Expr[]): Code {
  const running = children.map((_, i) => scope.counter(`running.${i}`, TICKED))
  const aborts = children.map((child, i) => [child.abort, set(running[i]!, 0)])
  // One routine serves the three methods of `Children`. The status register brings it the number of the case.
  const body = dispatch(STATUS, [
    ...children.map((child, i) => [child.tick, set(running[i]!, choose(RUNNING, TICKED, 0))]),
    ...running.map((slot, i) => iff(slot, aborts[i]!)),
    ...running.map(result),
  ])
  const tick = link((world) => callerOf(world, options.tick, children.length, scope.node.type.kind === 'decorator'))
  const isIdle = running.map((slot) => equal(slot, 0)).reduce(and)
  return {
    tick: [
      scope.call(tick, [{ is: 'routine', body }, ...args], 'status'),
      running.map((slot, i) => iff(slot, iff(or(FINISHED, below(slot, TICKED)), aborts[i]!, set(slot, 1)))),
      iff(options.sleeps ? and(RUNNING, isIdle) : RUNNING, scope.stayAwake),
    ],
    abort: aborts,
  }
}

function callerOf({ cursor }: World, tick: Tick, count: number, isSingle: boolean) {
  /** Set only while the game's own code runs. Traced programs pass another routine than plain ones. */
  let current: RoutineFunction | undefined
  const use = (method: number, given?: number): number => {
    const index = isSingle ? 0 : given!
    const routine = current
    if (!routine) throw new PicketError("a node's children can be used only in its own tick")
    if (!(index >>> 0 === index && index < count))
      throw new PicketError(`a child's index must be 0 to ${count - 1}, got ${describe(index)}`)
    current = undefined
    const status = cursor.halted ? 0 : routine(cursor.row, method * count + index + 1)
    current = routine
    if (cursor.halted) throw HALTED
    return status
  }
  const children: Children = {
    count,
    tick: (index) => use(0, index) as Status,
    abort: (index) => void use(1, index),
    isRunning: (index) => use(2, index) > 0,
  }
  return (routine: RoutineFunction, view: unknown, params: unknown, memory: unknown): Status => {
    current = routine
    try {
      return tick(view, children, params, memory)
    } finally {
      current = undefined
    }
  }
}
