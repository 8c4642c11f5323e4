import type { KeyKind } from '../../core/keys.js'
import type { NodeType } from '../../core/node.js'
import type { Shape } from '../../spatial/shapes.js'

export interface NodeInfo {
  readonly label: string
  /** A `branch` is a subtree or one of the game's own decorators. Its label names the activity below it. */
  readonly kind: NodeType['kind'] | 'state' | 'transition' | 'branch' | 'consideration'
  /** The parent's index, or -1 for the root. Nodes are in pre-order. */
  readonly parent: number
}

export interface KeyInfo {
  readonly name: string
  readonly kind: KeyKind
  readonly axes?: readonly string[]
  readonly options?: readonly string[]
  readonly scope: 'agent' | 'shared' | 'node'
}

/** Plain data that describes a tree and its keys, so that they can be shown without the game. */
export interface TreeInfo {
  readonly name: string
  readonly nodes: readonly NodeInfo[]
  readonly keys: readonly KeyInfo[]
}

/** A vector is a list of its axes. An object, or a number that is not finite, is text. */
export type KeyValue = Scalar | readonly Scalar[]
export type Scalar = number | string | boolean | null

export const EVENT_KINDS = ['branch', 'abort', 'key', 'message', 'life', 'transition', 'choice'] as const

export interface TimelineEvent {
  readonly kind: (typeof EVENT_KINDS)[number]
  readonly text: string
}

/** The utility of a state, of one of its considerations, or of a utility selector's child. */
export interface NodeScore {
  readonly node: number
  /** Text if it is not finite. */
  readonly score: number | string
  readonly isChosen: boolean
}

/** One agent at the end of one tick. */
export interface Frame {
  readonly tick: number
  readonly time: number
  readonly tree: TreeInfo
  /** A letter for each node's last result: success, failure, running, aborted, or `-` for none. */
  readonly results: string
  /** The nodes on the active path, as indices into the tree's `nodes`. */
  readonly active: readonly number[]
  /**
   * Present if the path is not known in full, which can be so before the agent's first watched turn: the nodes that may
   * be running or not. It is empty if the tree had finished.
   */
  readonly maybeRunning?: readonly number[]
  readonly timers: readonly { readonly node: number; readonly secondsLeft: number }[]
  /** One for each of the tree's `keys`. */
  readonly values: readonly KeyValue[]
  /** Each node's expressions with the values that they last had, such as "health (22) < 30". Absent if none has run. */
  readonly expressions?: readonly { readonly node: number; readonly text: string }[]
  /** The last real interruption. Normal completions and a parallel's clean-up do not count. */
  readonly lastAbort: string | null
  /** A state tree's last change of state, with its cause. Absent if there has been none. */
  readonly lastTransition?: string
  /** The scores behind the choices that led to the active path, as they were then. Absent if there are none. */
  readonly scores?: readonly NodeScore[]
  /** Where on the ground the agent was, if that is known. */
  readonly at: readonly [x: number, y: number] | null
  /** How high it was, in a 3D game. */
  readonly height?: number
  readonly events: readonly TimelineEvent[]
  readonly shapes: readonly Shape[]
}

/** One agent's frames, oldest first. */
export interface Track {
  readonly entity: number
  /** The agent as it was when watching began. It is no tick, so it is not among `frames`, nor in a file. */
  readonly start?: Frame | undefined
  readonly frames: readonly Frame[]
}

/** A recording: a track for each agent that is watched, or was lately. */
export interface Timeline {
  readonly tracks: readonly Track[]
}

/** The last frame at or before a tick, or else the first. */
export function frameAt({ start, frames }: Track, tick: number): Frame | undefined {
  return frames.findLast((frame) => frame.tick <= tick) ?? frames[0] ?? start
}

export function spanOf({ tracks }: Timeline): { first: number; last: number } | undefined {
  const filled = tracks.filter(({ frames }) => frames.length > 0)
  if (filled.length === 0) return undefined
  return {
    first: Math.min(...filled.map(({ frames }) => frames[0]!.tick)),
    last: Math.max(...filled.map(({ frames }) => frames.at(-1)!.tick)),
  }
}
