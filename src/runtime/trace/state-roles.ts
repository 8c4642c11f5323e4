// What the tracer needs to know of a state tree's parts.
import type { AnyNode } from '../../core/node.js'
import type { NodeOutcome, OutlineNode } from '../../core/outline.js'
import { Status } from '../../core/status.js'

/** The roles of the children that a state runs as tasks. */
export const TASK_ROLES: readonly (string | undefined)[] = [undefined, 'prepare', 'stateTree']

// Validation may call this on a sibling that has not been checked yet, and is not a node.
export const isState = (node: AnyNode): boolean => node?.type?.role === 'state' || node?.type?.role === 'stateTree'

export function isTask(nodes: readonly OutlineNode[], id: number): boolean {
  const { node, parent } = nodes[id]!
  return parent >= 0 && isState(nodes[parent]!.node) && TASK_ROLES.includes(node.type.role)
}

/** The state tree that a state is in, or is. */
export function stateTreeOf(nodes: readonly OutlineNode[], state: number): OutlineNode {
  const outline = nodes[state]!
  return outline.node.type.role === 'stateTree' ? outline : stateTreeOf(nodes, outline.parent)
}

/** The outcomes inside a state tree since its tick began, given those of the turn so far. */
export function outcomesOfTick({ id, end }: OutlineNode, outcomes: readonly NodeOutcome[]): NodeOutcome[] {
  // Under a loop it has several ticks in one turn.
  const first = outcomes.findLastIndex(({ node }) => node === id) + 1
  return outcomes.slice(first).filter(({ node }) => node > id && node < end)
}

/** The outcome of the task that completed one of a tree's states, among the outcomes of its tick. */
export function completionIn(
  nodes: readonly OutlineNode[],
  tree: OutlineNode,
  outcomes: readonly NodeOutcome[],
): NodeOutcome | undefined {
  return outcomes.find(
    ({ node, status }) =>
      status !== Status.Running && isTask(nodes, node) && stateTreeOf(nodes, nodes[node]!.parent) === tree,
  )
}

/** Whether a transition waits for its state to complete, and not for a tick or an event. */
export function awaitsCompletion({ params: { on, event } }: AnyNode): boolean {
  return event === undefined && on !== 'tick'
}
