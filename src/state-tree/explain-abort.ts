import type { AbortFacts, OutlineNode } from '../core/outline.js'
import { Status } from '../core/status.js'
import { describeChange, describeOutcome, outcomesIn } from '../runtime/trace/causes.js'
import { isState, roleOf, TASK_ROLES } from './parts.js'

/** Why a state was left: a task finished, a transition was taken, or else a delay ran out. */
export function explainAbort({ nodes, parent, outcomes }: AbortFacts): string {
  let tree = parent
  while (roleOf(tree.node) === 'state') tree = nodes[tree.parent]!
  const isTask = ({ id, node, parent }: OutlineNode): boolean =>
    id !== tree.id && isState(nodes[parent]!.node) && TASK_ROLES.includes(roleOf(node))
  const own = outcomesIn(tree, outcomes)
  const finished = own.findIndex(({ node, status }) => isTask(nodes[node]!) && status !== Status.Running)
  const taken = own.findLastIndex(
    ({ node, status }) => roleOf(nodes[node]!.node) === 'transition' && status === Status.Success,
  )
  if (finished >= 0 && (taken < 0 || finished < taken)) return describeOutcome(nodes, own[finished]!)
  if (taken < 0) return 'the delay of a transition ran out'
  const transition = nodes[own[taken]!.node]!
  const change = describeChange(nodes, outcomesIn(transition, own))
  return `${change ? `${change}, so ` : ''}${transition.label} was taken`
}
