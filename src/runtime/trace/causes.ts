import type { NodeDefinition } from '../../compiler/code.js'
import { messageOf } from '../../core/errors.js'
import { isTest } from '../../core/node.js'
import type { NodeOutcome, OutlineNode } from '../../core/outline.js'
import { Status } from '../../core/status.js'
import type { AbortReason } from '../trace-hooks.js'

const PHRASES = {
  detached: 'the agent was detached or despawned',
  swapped: 'the agent was given another tree',
  reset: 'the agent was reset',
  restored: 'a snapshot was restored',
}

/** Why a whole tree was aborted. */
export function causeOfTreeAbort(why: AbortReason): string {
  if (typeof why === 'string') return PHRASES[why]
  return 'phrase' in why ? why.phrase : `${why.path.split(' > ').at(-1)} threw: ${messageOf(why.cause)}`
}

/** Why `top`, the highest node aborted in this turn, was aborted. Its parent's `explainAbort` is asked first. */
export function causeOfAbort(nodes: readonly OutlineNode[], top: number, outcomes: readonly NodeOutcome[]): string {
  const parent = nodes[nodes[top]!.parent] ?? nodes[top]!
  const siblings = outcomes.filter(({ node }) => nodes[node]!.parent === parent.id && node !== top)
  const ended = siblings.findLast(({ node, status }) => status !== Status.Running && !isTest(nodes[node]!.node))
  const last = siblings.at(-1) && nodes[siblings.at(-1)!.node]!
  const finished = ended && describeOutcome(nodes, ended)
  const change = describeChange(nodes, outcomesIn(last ?? parent, outcomes))
  const { explainAbort } = parent.node.type as NodeDefinition
  const explanation = explainAbort?.({ nodes, parent, outcomes, finished, winner: last?.label, change })
  return explanation ?? change ?? (last ? `${last.label} took over` : `${parent.label} dropped it`)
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
