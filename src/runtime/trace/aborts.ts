import type { NodeDefinition } from '../../compiler/code.js'
import type { OutlineNode } from '../../core/outline.js'
import { isState } from './state-roles.js'

/** A running node that was stopped, and how far the turn had come. */
export interface Drop {
  /** How many outcomes the turn had by then. */
  readonly outcomeCount: number
  /** The transitions that had been taken by then. */
  readonly taken: readonly number[]
  /** In place of the node's own, where it is one of several that may have been running. */
  readonly label?: string
}

export interface AbortCause {
  readonly text: string
  /** The node was stopped because other work came to its normal end. */
  readonly isCleanup: boolean
  /** A state had completed, whether its task succeeded or failed. */
  readonly isCompletion?: boolean
}

export interface AbortEvent {
  readonly type: 'abort'
  /** The deepest node that was running. */
  readonly node: number
  /** Such as "Chase aborted: IsPlayerInRange(60) became true". */
  readonly text: string
  readonly isCleanup: boolean
}

/** An event for each dropped node that has no dropped child. `causeOf` gets the highest dropped node above it. */
export function abortEventsOf(
  nodes: readonly OutlineNode[],
  drops: ReadonlyMap<number, Drop>,
  causeOf: (top: number, drop: Drop) => AbortCause,
): AbortEvent[] {
  const dropped = [...drops.keys()]
  const hasDropBelow = (id: number, counts: (other: number) => boolean = () => true): boolean =>
    dropped.some((other) => other > id && other < nodes[id]!.end && counts(other))
  const isStandIn = (id: number): boolean => (nodes[id]!.node.type as NodeDefinition).abortsAsParent === true

  return dropped.flatMap((node): AbortEvent | [] => {
    if (hasDropBelow(node)) return []
    const named = isStandIn(node) ? nodes[node]!.parent : node
    // The state's other tasks tell more.
    if (named !== node && hasDropBelow(named, (other) => !isStandIn(other))) return []
    const drop = drops.get(node)!
    let top = node
    while (drops.has(nodes[top]!.parent)) top = nodes[top]!.parent
    const { text, isCleanup, isCompletion } = causeOf(top, drop)
    // To leave a state that has completed stops nothing.
    if (isCompletion && isState(nodes[named]!.node)) return []
    const label = drop.label ?? nodes[branchOf(nodes, named, top)]!.label
    return { type: 'abort', node, text: `${label} aborted: ${text}`, isCleanup }
  })
}

/** A loop between two runs of its child is known better by the game's own node above it, if `top` includes one. */
function branchOf(nodes: readonly OutlineNode[], id: number, top: number): number {
  if (nodes[id]!.children.length === 0 || isState(nodes[id]!.node)) return id
  // The library's names all start in lower case.
  for (let above = id; above >= top; above = nodes[above]!.parent)
    if (/^\p{Lu}/u.test(nodes[above]!.label)) return above
  return id
}

/** The last real interruption among some events. A background task gives way to what it accompanied. */
export function lastInterruptionOf(nodes: readonly OutlineNode[], events: readonly AbortEvent[]): string | undefined {
  const isInBackground = (id: number): boolean => {
    const parent = nodes[nodes[id]!.parent]
    if (!parent) return false
    const { children } = parent.node.type
    return children[parent.children.indexOf(id)] === 'background' || isInBackground(parent.id)
  }
  const real = events.filter(({ isCleanup }) => !isCleanup)
  return (real.findLast(({ node }) => !isInBackground(node)) ?? real.at(-1))?.text
}
