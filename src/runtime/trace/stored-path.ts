import { ALARM } from '../../compiler/layout.js'
import { Status } from '../../core/status.js'
import type { Runtime } from '../runtime.js'
import { lastingNodesOf } from './lasting-nodes.js'
import { ownEvidence, type RunningChildren, runningChildren, type StoredAgent, storedAnswer } from './node-evidence.js'

/** What an agent's stored state tells of its last turn. */
export interface StoredPath {
  /** By node: its result in that turn, where that is certain. */
  readonly results: ReadonlyMap<number, Status>
  /** The nodes that may be running or not, in order. Empty for a finished tree, and undefined if the path is whole. */
  readonly maybeRunning?: readonly number[]
  readonly alternatives: readonly Alternatives[]
}

/** Nodes below a running composite, of which one is certain to be running. */
export interface Alternatives {
  /** The last of the composite's children that may be the running one. */
  readonly child: number
  readonly nodes: readonly number[]
}

/**
 * Works out an agent's path between two of its turns, without running any of its tree. `counted` has the nodes in which
 * counting saw it, if that is on.
 */
export function storedPathOf(
  { agents, scheduler }: Runtime,
  entity: number,
  { nodes, slots }: Pick<StoredAgent, 'nodes' | 'slots'>,
  counted: readonly number[],
): StoredPath {
  const { lowered, rows } = agents.groupOf(entity)!
  const outcome = slots.read(rows.layout.outcome)
  const status = (outcome - 1) as Status
  const pathOf = (known: readonly number[]): StoredPath => ({
    results: new Map(known.map((node) => [node, status])),
    alternatives: [],
  })
  if (outcome === 0) return pathOf([])
  if (counted[0] === 0) return pathOf(counted)
  if (status !== Status.Running) return { ...pathOf([0]), maybeRunning: nodes.length > 1 ? [] : undefined }
  const isAsleep = rows.widths.alarms > 0 && slots.read(ALARM) > scheduler.schedule.clockOf(entity)
  return runningPathOf({ nodes, slots, isAsleep, lasting: lastingNodesOf(lowered) })
}

function runningPathOf(agent: StoredAgent): StoredPath {
  const { nodes } = agent
  /** By node: whether it is running, if it and the nodes below it tell. */
  const evidence = new Array<boolean | undefined>(nodes.length)
  const below = new Array<RunningChildren>(nodes.length)
  const isIdle = (id: number): boolean => evidence[id] === false
  for (let id = nodes.length - 1; id >= 0; id--) {
    const { all = [], oneOf, anyOf = [] } = runningChildren(agent, id, isIdle)
    const proven = oneOf?.filter((child) => evidence[child])
    const open = proven?.length ? proven : oneOf?.filter((child) => !isIdle(child))
    below[id] = open?.length === 1 ? { all: open } : { all, oneOf: open, anyOf }
    evidence[id] = ownEvidence(agent, id)
    if (evidence[id] !== undefined) continue
    if (nodes[id]!.children.some((child) => evidence[child])) evidence[id] = true
    else if (all.some(isIdle) || open?.length === 0) evidence[id] = false
  }

  const results = new Map<number, Status>()
  const maybeRunning: number[] = []
  const alternatives: Alternatives[] = []
  /** The deepest nodes of which one runs if this node does. */
  const endsOf = (id: number): number[] => {
    const ends = (below[id]!.oneOf ?? below[id]!.all?.slice(0, 1) ?? []).flatMap(endsOf)
    return ends.length > 0 ? ends : [id]
  }
  const visit = (id: number, isCertain: boolean): void => {
    if (isIdle(id)) return
    const { all = [], oneOf = [], anyOf = [] } = below[id]!
    if (isCertain) results.set(id, Status.Running)
    else maybeRunning.push(id)
    if (isCertain && oneOf.length > 0) alternatives.push({ child: oneOf.at(-1)!, nodes: endsOf(id) })
    for (const child of all) visit(child, isCertain)
    for (const child of [...oneOf, ...anyOf]) visit(child, evidence[child] === true)
  }
  visit(0, true)
  for (const { id } of results.size > 0 ? nodes : []) {
    const answer = storedAnswer(agent, id)
    if (answer !== undefined) results.set(id, answer)
  }
  maybeRunning.sort((a, b) => a - b)
  return { results, maybeRunning: maybeRunning.length > 0 ? maybeRunning : undefined, alternatives }
}
