// What a graph is told to show on its nodes.
import type { Tree } from '../../core/node.js'
import type { TreeInfo } from '../model/timeline.js'

export interface NodeState {
  /** The node's letter from a frame's `results`. */
  readonly result: string
  readonly isActive: boolean
  readonly isBreakpoint: boolean
  readonly isHit: boolean
  /** Selecting it shows the values in its expressions. */
  readonly hasValues: boolean
  readonly secondsLeft: number | undefined
  /** Set while the heat map is shown. `share` is the fraction of the tree's agents that are in this node. */
  readonly crowd: { readonly agents: number; readonly share: number; readonly isReached: boolean } | undefined
  /** Set in the editor. */
  readonly draft?: DraftState
}

export interface DraftState {
  readonly fault: string | undefined
  /** It is folded over a node with a fault. */
  readonly hidesFault: boolean
  /** The tree that the agent runs does not have it. */
  readonly isUnused: boolean
  /** What a heading is the name of. */
  readonly tag: string | undefined
}

/** The selected agent on one tick, for the editor to show on its own nodes. */
export interface AgentState {
  readonly entity: number
  readonly tree: TreeInfo
  /** The tree itself, unless the state is a recorded one. */
  readonly running: Tree<never> | undefined
  readonly active: readonly number[]
  /** Empty, or why this is not simply the agent's present state. */
  readonly note: string
  stateOf(node: number): NodeState
  toggleBreak(node: number): void
}
