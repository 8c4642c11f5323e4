// What each kind of node stores about whether it, and which of its children, are running.
import type { NodeDefinition } from '../../compiler/code.js'
import type { OutlineNode } from '../../core/outline.js'
import { Status } from '../../core/status.js'
import type { NodeSlots } from './node-slots.js'
import { isState, isTask } from './state-roles.js'

/** One agent between two of its turns. */
export interface StoredAgent {
  readonly nodes: readonly OutlineNode[]
  readonly slots: NodeSlots
  /** The nodes whose code may return Running. */
  readonly lasting: ReadonlySet<number>
  readonly isAsleep: boolean
}

/** Which children run, supposing that their parent does. */
export interface RunningChildren {
  readonly all?: readonly number[]
  readonly oneOf?: readonly number[]
  readonly anyOf?: readonly number[]
}

/** Slots that are 0 exactly while their node is not running. */
const RUNNING_FLAGS = ['entered', 'deadline', 'left']
/** Slots that are 0 while their node is not running, and may be while it is. */
const PROGRESS_FLAGS = ['running', 'verdict', 'busy', 'ready']
/** The status on which a reactive composite goes on to its next child. */
const PASSES_ON = new Map<string, Status>([
  ['reactiveSelector', Status.Failure],
  ['reactiveSequence', Status.Success],
])

/** Whether a node is running, by its own slots and its type alone. Undefined if they do not tell. */
export function ownEvidence({ nodes, slots, lasting, isAsleep }: StoredAgent, id: number): boolean | undefined {
  const outline = nodes[id]!
  const { kind, role, waits } = outline.node.type
  if (role === 'stateTree') return slots.get(id, 'started') !== 0
  if (role === 'state') return slots.activeSubstate(nodes, outline.parent) === id
  if (role === 'evaluator' && slots.get(id, 'due')) return false
  if (kind === 'condition') return false

  const flag = RUNNING_FLAGS.map((name) => slots.get(id, name)).find((value) => value !== undefined)
  if (flag !== undefined) return flag !== 0
  const perChild = slots.perChild(outline, 'running') ?? slots.perChild(outline, 'done') ?? []
  if (perChild.some(Boolean) || PROGRESS_FLAGS.some((name) => slots.get(id, name))) return true
  // A lease, which is a decorator, also runs while it waits to be granted.
  if (slots.get(id, 'running') === 0 && kind !== 'decorator') return false
  if (outline.children.length > 0) return undefined
  // A promise shows that it runs. The lack of one shows nothing, since a snapshot leaves promises out.
  if (slots.hasObject(id, 'run')) return true
  return lasting.has(id) && (!isAsleep || waits) ? undefined : false
}

/** The last result of an event-driven condition, if it has kept one. */
export function storedAnswer({ slots }: StoredAgent, id: number): Status | undefined {
  const answer = slots.get(id, 'answer')
  return answer ? ((answer - 1) as Status) : undefined
}

export function runningChildren(agent: StoredAgent, id: number, isIdle: (id: number) => boolean): RunningChildren {
  const { nodes, slots } = agent
  const outline = nodes[id]!
  const { children, node } = outline
  const { kind, name } = node.type
  if (children.length === 0) return {}
  if (isState(node)) return inState(agent, outline, isIdle)

  const flags = slots.perChild(outline, 'running')
  if (flags) return { all: children.filter((_, i) => flags[i]) }
  const done = slots.perChild(outline, 'done')
  if (done) return { all: children.filter((_, i) => !done[i]) }
  const number = slots.get(id, 'running')
  if (number !== undefined) return { all: children.filter((_, i) => i + 1 === number) }
  if (slots.get(id, 'ready')) return {}
  if (name === 'simpleParallel' && kind === 'composite') {
    const busy = slots.get(id, 'busy')
    if (busy === undefined) return { all: children.slice(0, 1), anyOf: children.slice(1) }
    return { all: children.filter((_, i) => (i === 0 ? !slots.get(id, 'verdict') : busy)) }
  }
  if (kind === 'composite') return { oneOf: reachableChildren(agent, outline) }
  // These return Running between two runs of their child too.
  const takesBreaks = /^mdsl\.(repeat|retry)$/.test(name) || (/^(repeat|retry)$/.test(name) && !slots.get(id, 'left'))
  return takesBreaks ? { anyOf: children } : { all: children.slice(-1) }
}

/** For a composite that stores no running child: those that its last turn can have stopped at. */
function reachableChildren(agent: StoredAgent, { children, node }: OutlineNode): readonly number[] {
  const passOn = PASSES_ON.get(node.type.name)
  if (passOn === undefined) return children
  const reachable = agent.isAsleep ? children.slice(0, (node.type as NodeDefinition).pollsFrom?.(node)) : children
  const blocker = reachable.findIndex((child) => (storedAnswer(agent, child) ?? passOn) !== passOn)
  return blocker < 0 ? reachable : reachable.slice(0, blocker)
}

function inState(
  { nodes, slots }: StoredAgent,
  { id, children }: OutlineNode,
  isIdle: (id: number) => boolean,
): RunningChildren {
  const evaluators = children.filter((child) => nodes[child]!.node.type.role === 'evaluator')
  const tasks = children.filter((child) => isTask(nodes, child))
  // A state's tasks all run together. If one is idle, the state was entered at the very end of the last turn.
  const isAtWork = !slots.get(id, 'done') && !tasks.some(isIdle)
  const substate = slots.activeSubstate(nodes, id)
  return {
    all: [
      ...evaluators.filter((evaluator) => slots.get(evaluator, 'due') === 0),
      ...(isAtWork ? tasks : []),
      ...(substate === undefined ? [] : [substate]),
    ],
    anyOf: evaluators.filter((evaluator) => slots.get(evaluator, 'due') === undefined),
  }
}
