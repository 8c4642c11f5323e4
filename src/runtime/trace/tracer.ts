import { interpretBlock } from '../../compiler/interpret.js'
import { Moment } from '../../compiler/ops.js'
import { explainersOf } from '../../compiler/typed/explainer.js'
import { describe, PicketError } from '../../core/errors.js'
import type { Tree } from '../../core/node.js'
import type { Status } from '../../core/status.js'
import type { Group } from '../group.js'
import type { Runtime } from '../runtime.js'
import type { AbortReason, TraceHooks } from '../trace-hooks.js'
import { AgentTrace } from './agent-trace.js'
import { Counting } from './counting.js'
import { NodeSlots } from './node-slots.js'
import { storedPathOf } from './stored-path.js'

/** A node's deadline that has not passed yet. */
interface Timer {
  readonly node: number
  readonly secondsLeft: number
}

/**
 * Traces watched agents node by node, and can count how many agents are in each node. It changes no state: a watched
 * agent runs the same operations, with probes between them.
 */
export class Tracer implements TraceHooks {
  /** Called after each tick, while the traces still hold its events. */
  onTick: (() => void) | undefined
  /** Gets the last trace of a watched agent that is detached. It may run mid-tick, so must not call the system. */
  onLeave: ((entity: number, trace: AgentTrace) => void) | undefined
  onRewind: (() => void) | undefined
  private readonly runtime: Runtime
  private readonly traces = new Map<number, AgentTrace>()
  /** Agents whose path has to be read from their stored state, as soon as no tick or hook is changing that. */
  private readonly unread = new Set<number>()
  private readonly tracedTurns = new WeakMap<Group, () => void>()
  private counting: Counting | undefined

  constructor(runtime: Runtime) {
    this.runtime = runtime
    this.assertOnlyTracer()
  }

  /** The trace starts from the agent's stored state. A sleeper is woken to tell the rest, which changes no state. */
  watch(entity: number): void {
    const { runtime } = this
    const group = runtime.agents.groupOf(entity)
    if (!group) throw new PicketError(`entity ${describe(entity)} has no tree attached`)
    if (this.traces.has(entity)) return
    this.hook()
    this.startTrace(entity, group)
    this.unread.add(entity)
    this.traceOf(entity)
    runtime.scheduler.schedule.reserve(entity)
    runtime.scheduler.updateFlag(entity)
    runtime.scheduler.wake(entity)
  }

  unwatch(entity: number): void {
    this.unread.delete(entity)
    if (this.traces.delete(entity)) this.runtime.scheduler.updateFlag(entity)
    this.unhookIfIdle()
  }

  /** An agent gets a new trace with each tree. */
  traceOf(entity: number): AgentTrace | undefined {
    if (this.runtime.lifecycle.depth === 0) this.readPath(entity)
    return this.traces.get(entity)
  }

  timersOf(entity: number): Timer[] {
    const { agents } = this.runtime
    const { schedule } = this.runtime.scheduler
    const rows = agents.groupOf(entity)?.rows
    const timers: Timer[] = []
    if (!rows) return timers
    for (const { name, slot, role } of rows.layout.slots) {
      const secondsLeft = role === 'deadline' ? rows.read(agents.rowOf(entity), slot) - schedule.clockOf(entity) : 0
      if (secondsLeft > 0) timers.push({ node: Number.parseInt(name, 10), secondsLeft })
    }
    return timers
  }

  setCounting(isOn: boolean): void {
    if (isOn === (this.counting !== undefined)) return
    this.runtime.lifecycle.assertIdle('counting')
    this.hook()
    this.counting?.stop()
    this.counting = isOn ? new Counting(this.runtime, this) : undefined
    this.unhookIfIdle()
  }

  /** By node: how many agents are in it, and whether any has reached it since counting began. */
  countsOf(tree: Tree<never>): { readonly inside: Uint32Array; readonly reached: Uint8Array } | undefined {
    const counts = this.counting?.ofTree(tree)
    return counts && { inside: counts.count(), reached: counts.reached }
  }

  /** The nodes that an agent is in, even if it is not watched. Empty unless counting is on. */
  countedNodesOf(entity: number): number[] {
    return this.counting?.ofGroup(this.runtime.agents.groupOf(entity))?.nodesOf(entity) ?? []
  }

  dispose(): void {
    this.setCounting(false)
    for (const entity of this.traces.keys()) this.unwatch(entity)
  }

  watches(entity: number): boolean {
    return this.traces.size > 0 && this.traces.has(entity)
  }

  takeTurn(entity: number): void {
    const group = this.runtime.agents.groupOf(entity)!
    this.readPath(entity)
    if (!this.tracedTurns.has(group)) this.tracedTurns.set(group, this.tracedTurn(group))
    this.tracedTurns.get(group)!()
  }

  inserted(entity: number, group: Group): void {
    const before = this.traces.get(entity)
    if (before && before.tree !== group.tree) this.startTrace(entity, group, before.lastAbort)
    this.counting?.add(entity, group)
  }

  aborted(entity: number, why: AbortReason): void {
    this.traces.get(entity)?.stop(why)
    if (why === 'restored' && this.traces.has(entity)) this.unread.add(entity)
    else this.unread.delete(entity)
    this.counting?.ofGroup(this.runtime.agents.groupOf(entity))?.clear(entity)
  }

  left(entity: number): void {
    const trace = this.traces.get(entity)
    this.unread.delete(entity)
    if (this.traces.delete(entity)) this.onLeave?.(entity, trace!)
    this.unhookIfIdle()
  }

  rewound(): void {
    const { agents, scheduler } = this.runtime
    for (const [entity, { lastAbort }] of [...this.traces]) {
      const group = agents.groupOf(entity)
      if (!group) this.left(entity)
      else {
        this.startTrace(entity, group, lastAbort)
        this.unread.add(entity)
        scheduler.updateFlag(entity)
        scheduler.wake(entity)
      }
    }
    this.counting?.restart()
    this.onRewind?.()
  }

  /** Takes the trace that another tracer has of a watched agent's present. */
  adopt(entity: number, trace: AgentTrace): void {
    this.unread.delete(entity)
    this.traces.set(entity, trace)
  }

  ticked(): void {
    try {
      this.onTick?.()
    } finally {
      if (this.traces.size > 0) for (const { events } of this.traces.values()) events.length = 0
    }
  }

  private startTrace(entity: number, group: Group, lastAbort?: string): void {
    const trace = new AgentTrace(group, new NodeSlots(this.runtime.agents, entity))
    trace.lastAbort = lastAbort
    this.traces.set(entity, trace)
  }

  private readPath(entity: number): void {
    const trace = this.traces.get(entity)
    if (this.unread.delete(entity) && trace)
      trace.assume(storedPathOf(this.runtime, entity, trace, this.countedNodesOf(entity)))
  }

  private assertOnlyTracer(): void {
    if ((this.runtime.scheduler.tracer ?? this) !== this)
      throw new PicketError('this behavior system is being inspected already')
  }

  private hook(): void {
    this.assertOnlyTracer()
    this.runtime.scheduler.tracer = this
  }

  /** The engine then runs as if there were no tracer, on worker threads too. */
  private unhookIfIdle(): void {
    if (this.runtime.scheduler.tracer === this && this.traces.size === 0 && !this.counting)
      this.runtime.scheduler.tracer = undefined
  }

  /** Uses the interpreter, which needs no compilation and is fast enough for a few agents. */
  private tracedTurn(group: Group): () => void {
    const { cursor } = this.runtime
    const { lowered, world } = group
    const explainers = explainersOf(lowered)
    return interpretBlock(lowered.program.tick, {
      ...world,
      probe: (node, moment, status) => {
        const trace = this.traces.get(cursor.entity)
        if (node === 0 && moment === Moment.Start) for (const explainer of explainers) explainer.reset(world)
        if (node === 0 && moment === Moment.End && explainers.length > 0)
          trace?.setValues(explainers.map((explainer) => [explainer.node, explainer.explain(world)]))
        trace?.onProbe(node, moment, status as Status)
        this.counting?.ofGroup(group)?.onProbe(cursor.entity, node, moment, status)
      },
    })
  }
}
