import type { Code } from '../compiler/code.js'
import type { Block, Expr, Slot } from '../compiler/ops.js'
import type { Place } from '../core/node.js'
import { type AnyNode, isTest } from '../core/node.js'
import { labelOf } from '../core/place.js'

/** What a child is to the state that holds it. A node with no role is a task. */
export type Role =
  'stateTree' | 'state' | 'enterIf' | 'transition' | 'consideration' | 'measure' | 'evaluator' | 'prepare'

export function roleOf(node: AnyNode): Role | undefined {
  // A check may come upon a sibling that is no node.
  return node?.type?.role as Role | undefined
}

export const isState = (node: AnyNode): boolean => roleOf(node) === 'state' || roleOf(node) === 'stateTree'

/** The fault of a node that belongs directly in a state, and stands elsewhere. */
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
  /** The number of its active substate, from 1, or 0. */
  readonly active: Slot | 0
  /** The same for the selection under way. */
  readonly choice: Slot | 0
  /** The status that it completed with, plus 1, until it is left. */
  readonly done: Slot | 0
  /** Succeeds if its enter conditions hold. */
  readonly checkEntry: Block
  /** Succeeds if it and a leaf below it can be entered, and sets the choices on the way there. */
  readonly select: Block
  /** Stops its tasks and timers, so that it starts again without being left. */
  readonly restart: Block
}

export type Trigger = 'completed' | 'succeeded' | 'failed' | 'tick' | 'event'

/** A lowered transition. Its `tick` checks its conditions, and its `abort` drops its timer. */
export interface TransitionCode extends Code {
  readonly on: Trigger
  readonly to: string
  readonly priority: number
  readonly event: string | undefined
  /** Its conditions may change at any time. */
  readonly isPolled: boolean
  readonly timer: { readonly due: Slot; readonly deadline: Expr } | undefined
}

export function followsCompletion({ on }: TransitionCode): boolean {
  return on !== 'tick' && on !== 'event'
}
