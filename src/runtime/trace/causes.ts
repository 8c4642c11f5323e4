import type { NodeDefinition } from '../../compiler/code.js'
import { messageOf } from '../../core/errors.js'
import { isTest } from '../../core/node.js'
import type { AbortFacts, NodeOutcome, OutlineNode } from '../../core/outline.js'
import { Status } from '../../core/status.js'
import type { AbortReason } from '../trace-hooks.js'
import type { AbortCause, Drop } from './aborts.js'
import { withRoundedNumbers } from './labels.js'
import { awaitsCompletion, completionIn, isState, outcomesOfTick, stateTreeOf } from './state-roles.js'

const PHRASES = {
  detached: 'the agent was detached or despawned',
  swapped: 'the agent was given another tree',
  reset: 'the agent was reset',
  restored: 'a snapshot was restored',
}

/** Why a whole tree was aborted. */
export function causeOfTreeAbort(why: AbortReason): string {
  if (typeof why === 'string') return PHRASES[why]
  if ('phrase' in why) return why.phrase
  return `${withRoundedNumbers(why.path.split(' > ').at(-1)!)} threw: ${messageOf(why.cause)}`
}

/** Why `top`, the highest node aborted in this turn, was aborted. Its parent's `explainAbort` is asked first. */
export function causeOfAbort(
  nodes: readonly OutlineNode[],
  top: number,
  outcomes: readonly NodeOutcome[],
  drop: Drop,
): AbortCause {
  const parent = nodes[nodes[top]!.parent] ?? nodes[top]!
  if (isState(parent.node)) return causeOfExit(nodes, parent, outcomes.slice(0, drop.outcomeCount), drop.taken)
  const siblings = outcomes.filter(({ node }) => nodes[node]!.parent === parent.id && node !== top)
  const ended = siblings.findLast(({ node, status }) => status !== Status.Running && !isTest(nodes[node]!.node))
  const last = siblings.at(-1) && nodes[siblings.at(-1)!.node]!
  const finished = ended && describeOutcome(nodes, ended)
  const change = describeChange(nodes, outcomesIn(last ?? parent, outcomes))
  const { explainAbort, isCleanup } = parent.node.type as NodeDefinition
  const decisive = siblings.findLast(({ status }) => status !== Status.Running)
  const facts: AbortFacts = {
    parent,
    child: parent.children.indexOf(top),
    finished,
    hasSiblingFailed: decisive?.status === Status.Failure,
    winner: last?.label,
    change,
  }
  const text = explainAbort?.(facts) ?? change ?? (last ? `${last.label} took over` : `${parent.label} dropped it`)
  return { text, isCleanup: isCleanup?.(facts) === true }
}

/** Why a state was left: a task finished, or a transition was taken. `earlier` has the outcomes up to then. */
function causeOfExit(
  nodes: readonly OutlineNode[],
  state: OutlineNode,
  earlier: readonly NodeOutcome[],
  taken: readonly number[],
): AbortCause {
  const tree = stateTreeOf(nodes, state.id)
  const outcomes = outcomesOfTick(tree, earlier)
  const completion = completionIn(nodes, tree, outcomes)
  if (completion) {
    const isCleanup = completion.status === Status.Success
    return { text: describeOutcome(nodes, completion), isCleanup, isCompletion: true }
  }
  const cause = nodes[taken.findLast((id) => stateTreeOf(nodes, id) === tree) ?? tree.id]!
  if (cause === tree || awaitsCompletion(cause.node))
    return { text: 'the delay of a transition ran out', isCleanup: true, isCompletion: true }
  const checks = outcomesIn(cause, outcomes)
  if (checks.length === 0) return { text: `the delay of ${cause.label} ran out`, isCleanup: false }
  const change = describeChange(nodes, checks)
  return { text: `${change ? `${change}, so ` : ''}${cause.label} was taken`, isCleanup: false }
}

export function outcomesIn({ id, end }: OutlineNode, outcomes: readonly NodeOutcome[]): NodeOutcome[] {
  return outcomes.filter(({ node }) => node >= id && node < end)
}

export function describeOutcome(nodes: readonly OutlineNode[], { node, status }: NodeOutcome): string {
  return `${nodes[node]!.label} ${status === Status.Success ? 'succeeded' : 'failed'}`
}

/** Describes the first condition whose result changed, or else the first that had no earlier result. */
export function describeChange(nodes: readonly OutlineNode[], outcomes: readonly NodeOutcome[]): string | undefined {
  const answers = outcomes.filter(({ node }) => nodes[node]!.node.type.kind === 'condition')
  const changed = answers.find(({ status, before }) => before !== undefined && before !== status)
  const answer = changed ?? answers.find(({ before }) => before === undefined)
  if (!answer) return undefined
  const values = answer.values === undefined ? '' : `: ${answer.values.replace(/\s+/g, ' ')}`
  return `${nodes[answer.node]!.label} ${changed ? 'became' : 'is'} ${answer.status === Status.Success}${values}`
}
