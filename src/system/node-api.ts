import type { Decorator, Leaf } from '../core/node.js'
import type { Given, ParamSpecs, Received } from '../core/params.js'
import type { Status } from '../core/status.js'
import type { NoParams } from '../nodes/leaf-options.js'
import type { SystemKey } from './keys.js'

/** What each agent keeps while an action runs. An `entity` is a handle. */
export type NodeMemory = Readonly<Record<string, 'number' | 'entity' | 'timer'>>

/** It wakes the agent when it is over, and stands still during a pause. */
export interface Timer {
  readonly isStarted: boolean
  /** It has been started, and its time has passed. */
  readonly isOver: boolean
  start(seconds: number): void
  stop(): void
}

/** One node of one tree. `params`, `memory` and `random` are those of the agent whose turn it is. */
export interface NodeContext<Params = Record<string, unknown>, Memory = unknown> {
  /** In `link` itself, read only the constants. */
  readonly params: Params
  readonly memory: { readonly [Name in keyof Memory]: Memory[Name] extends 'timer' ? Timer : { value: number } }
  /** The node's number in its tree, in pre-order. */
  readonly id: number
  /** Itself and the nodes below it, which have the numbers that follow. */
  readonly size: number
  /** The key that a parameter names or is read from, if it is no constant. An expression appears as a shared key. */
  key(param: keyof Params & string): SystemKey | undefined
  readonly random: () => number
}

export interface NodeOptions<P extends ParamSpecs, S, Handlers, More = unknown, Memory = unknown> {
  readonly params?: P
  /** Called when a tree with this node is first attached. Throw to refuse the tree. */
  readonly link: (system: S, node: NodeContext<Received<P>, Memory> & More) => Handlers
}

/** What an action's `link` returns. */
export interface ActionHandlers {
  readonly tick: (entity: number) => Status
  /** The node was stopped while it ran, so cancel its request. */
  readonly abort?: (entity: number) => void
}

export interface ActionOptions<P extends ParamSpecs, S, M extends NodeMemory>
  extends NodeOptions<P, S, ActionHandlers, unknown, M> {
  /** It is fresh when the node starts. */
  readonly memory?: M
  /** While Running, the agent sleeps until `agents.wake`, a timer, or a change in a key that a parameter reads. */
  readonly sleeps?: boolean
}

/** What a lease's `link` returns. */
export interface LeaseHandlers {
  /** Success starts the child, Running asks again on the next turn, and Failure fails. */
  readonly enter: (entity: number) => Status
  /** Asked before each tick of the child. False aborts it, and fails. */
  readonly holds: (entity: number) => boolean
  /** Follows each successful `enter`, however the child ends. */
  readonly exit: (entity: number) => void
  /** Follows the first turn without a `renew`, or an abort of the whole tree. */
  readonly expire?: (entity: number) => void
  /** With `abortsLowerPriority`: asked while a later branch of a selector runs. True aborts that branch for this one. */
  readonly preempt?: (entity: number) => boolean
  /** True if `preempt` will stay false until the system wakes the agent. */
  readonly canSleep?: (entity: number) => boolean
}

interface Renewable {
  /** Keeps the agent's request alive, and the agent awake, for one more turn. */
  renew(): void
}

export interface LeaseOptions<P extends ParamSpecs, S> extends NodeOptions<P, S, LeaseHandlers, Renewable> {
  readonly abortsLowerPriority?: boolean
  /** A constant parameter. Nodes that have the same value for it renew the same request. */
  readonly sharedBy?: keyof P & string
  /** Completes "Chase aborted: …" in the inspector, when `holds` is false. */
  readonly abortReason?: string
}

/** Defines nodes that use a system. A tree with one is refused until its behavior system has that system. */
export interface SystemNodes<S> {
  condition<P extends ParamSpecs = NoParams>(
    name: string,
    options: NodeOptions<P, S, (entity: number) => boolean>,
  ): Leaf<Given<P>>
  /** An action that is over at once. It succeeds unless its function returns false. */
  effect<P extends ParamSpecs = NoParams>(
    name: string,
    options: NodeOptions<P, S, (entity: number) => unknown>,
  ): Leaf<Given<P>>
  action<P extends ParamSpecs = NoParams, const M extends NodeMemory = NoParams>(
    name: string,
    options: ActionOptions<P, S, M>,
  ): Leaf<Given<P>>
  /** A decorator that runs its child while the agent holds something that the system hands out, such as a token or a cover spot. */
  lease<P extends ParamSpecs = NoParams>(name: string, options: LeaseOptions<P, S>): Decorator<Given<P>>
}
