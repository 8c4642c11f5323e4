import { messageOf } from '../../core/errors.js'
import { isTest } from '../../core/node.js'
import { Status } from '../../core/status.js'
import type { OutlineNode } from './outline.js'
import type { Stoppage } from './spy.js'

/** A node's result in the turn under way. */
export interface Step {
  readonly node: number
  readonly status: Status
  /** Its result the time before, if it has had one. */
  readonly before: Status | undefined
}

const STOPPAGES = {
  detached: 'the agent was detached or despawned',
  swapped: 'the agent was given another tree',
  reset: 'the agent was reset',
  restored: 'a snapshot was restored',
  recalled: 'its token was taken back while it was paused',
}

export function causeOfStoppage(why: Stoppage): string {
  return typeof why === 'string' ? STOPPAGES[why] : `${why.path.split(' > ').at(-1)} threw: ${messageOf(why.cause)}`
}

/** Why `top`, the highest node to be aborted, was dropped, going by what its parent did in this turn. */
export function causeOfAbort(nodes: readonly OutlineNode[], top: number, steps: readonly Step[]): string {
  const parent = nodes[nodes[top]!.parent] ?? nodes[top]!
  const { name, role } = parent.node.type
  const within = (outer: OutlineNode): Step[] => steps.filter(({ node }) => node >= outer.id && node < outer.end)
  const siblings = steps.filter(({ node }) => nodes[node]!.parent === parent.id && node !== top)
  const finished = siblings.findLast(({ node, status }) => status !== Status.Running && !isTest(nodes[node]!.node))

  if (name === 'timeLimit') return `${parent.label} ran out`
  if (name === 'withToken') return 'its token was taken back'
  if (role === 'state' || role === 'stateTree') return causeInStates(nodes, top, steps)
  if (finished && /parallel|race|all/i.test(name)) return outcomeOf(nodes, finished)

  const winner = siblings.at(-1) && nodes[siblings.at(-1)!.node]!
  if (name === 'utilitySelector' && winner) return `${winner.label} scored higher`
  const turn = changeAmong(nodes, within(winner ?? parent))
  if (turn) return turn
  if (name === 'when') return 'a key that it watches changed'
  return winner ? `${winner.label} took over` : `${parent.label} dropped it`
}

function causeInStates(nodes: readonly OutlineNode[], top: number, steps: readonly Step[]): string {
  const roleOf = (node: number): string | undefined => nodes[node]?.node.type.role
  let tree = nodes[nodes[top]!.parent]!
  while (tree.node.type.role === 'state') tree = nodes[tree.parent]!
  const own = steps.filter(({ node }) => node >= tree.id && node < tree.end)
  const isTask = (node: number): boolean =>
    roleOf(nodes[node]!.parent)?.startsWith('state') === true &&
    [undefined, 'prepare', 'stateTree'].includes(roleOf(node))
  const finished = own.find(({ node, status }) => node !== tree.id && isTask(node) && status !== Status.Running)
  const taken = own.findLast(({ node, status }) => roleOf(node) === 'transition' && status === Status.Success)
  if (finished && !own.slice(0, own.indexOf(finished)).includes(taken!)) return outcomeOf(nodes, finished)
  if (!taken) return 'the delay of a transition ran out'
  const { id, end, label } = nodes[taken.node]!
  const turn = changeAmong(
    nodes,
    own.filter(({ node }) => node > id && node < end),
  )
  return turn ? `${turn}, so ${label} was taken` : `${label} was taken`
}

function outcomeOf(nodes: readonly OutlineNode[], { node, status }: Step): string {
  return `${nodes[node]!.label} ${status === Status.Success ? 'succeeded' : 'failed'}`
}

/** The first condition whose answer differs from its last, or else the first that is asked for the first time. */
function changeAmong(nodes: readonly OutlineNode[], steps: readonly Step[]): string | undefined {
  const answers = steps.filter(({ node }) => nodes[node]!.node.type.kind === 'condition')
  const changed = answers.find(({ status, before }) => before !== undefined && before !== status)
  const step = changed ?? answers.find(({ before }) => before === undefined)
  return step && `${nodes[step.node]!.label} ${changed ? 'became' : 'is'} ${step.status === Status.Success}`
}
