import type { Code } from '../compiler/code.js'
import type { Block, Expr, Slot } from '../compiler/ops.js'
import type { Place } from '../core/node.js'
import { type AnyNode, isTest } from '../core/node.js'
import { labelOf } from '../core/place.js'
import { isState } from '../runtime/trace/state-roles.js'

/** What a child is to the state that holds it. A node with no role is a task. */
export type Role =
  'stateTree' | 'state' | 'enterIf' | 'transition' | 'consideration' | 'measure' | 'evaluator' | 'prepare'

export function roleOf(node: AnyNode): Role | undefined {
  // Validation may call this on a sibling that has not been checked yet, and is not a node.
  return node?.type?.role as Role | undefined
}

/** The error message if a node's parent is not a state or a state tree. */
export function outsideStateFault({ above }: Place): string | undefined {
  return typeof above !== 'string' && isState(above.node) ? undefined : 'belongs directly in a state or a stateTree'
}

export function conditionsFault({ children }: AnyNode): string | undefined {
  const stray = children.find((child) => !isTest(child))
  return stray && `takes only conditions, and ${labelOf(stray)} is not one`
}

/** A lowered state. Its `tick` runs its tasks and its active substate, and its `abort` exits it. */
export interface StateCode extends Code {
  readonly name: string
  readonly substates: readonly StateCode[]
  readonly transitions: readonly TransitionCode[]
  /** The number of its active substate, counting from 1, or 0 for none. */
  readonly active: Slot | 0
  /** The substate that the selection in progress has chosen, numbered like `active`. */
  readonly choice: Slot | 0
  /** 0 until it completes; then its status plus 1, until it exits. */
  readonly done: Slot | 0
  /** Succeeds if its enter conditions hold. */
  readonly checkEntry: Block
  /** Succeeds if it and a leaf below it can be entered, and sets `choice` in each state on that path. */
  readonly select: Block
  /** Stops its tasks and timers, so that it starts again without exiting. */
  readonly restart: Block
}

export type Trigger = 'completed' | 'succeeded' | 'failed' | 'tick' | 'event'

/** A lowered transition. Its `tick` checks its conditions, and its `abort` drops its timer. */
export interface TransitionCode extends Code {
  readonly on: Trigger
  readonly to: string
  readonly priority: number
  readonly event: string | undefined
  /** Undefined acts as true, but may be warned of. */
  readonly reenter: boolean | undefined
  readonly place: Place
  /** Tells a tracer that it is taken. */
  readonly onTaken: Block
  /** Its conditions are not event-driven, so they must be checked on every tick. */
  readonly isPolled: boolean
  readonly timer: { readonly due: Slot; readonly deadline: Expr } | undefined
}

export function followsCompletion({ on }: TransitionCode): boolean {
  return on !== 'tick' && on !== 'event'
}
