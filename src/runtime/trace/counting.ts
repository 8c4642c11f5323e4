import type { Executable } from '../../compiler/machine.js'
import type { Tree } from '../../core/node.js'
import type { Group } from '../group.js'
import type { Runtime } from '../runtime.js'
import type { TraceHooks } from '../trace-hooks.js'
import { NodeCounts } from './node-counts.js'

/** Runs every agent on a program with probes, to count how many are in each node. An agent counts from its next turn. */
export class Counting {
  private readonly runtime: Runtime
  private readonly tracer: TraceHooks
  /** `plain` is the group's executable without probes. */
  private readonly groups = new Map<Group, { readonly counts: NodeCounts; readonly plain: Executable }>()

  constructor(runtime: Runtime, tracer: TraceHooks) {
    this.runtime = runtime
    this.tracer = tracer
    this.restart()
  }

  restart(): void {
    const { agents, scheduler } = this.runtime
    for (const entity of agents.entities()) {
      this.add(entity, agents.groupOf(entity)!)
      scheduler.wake(entity)
    }
  }

  stop(): void {
    for (const [group, { plain }] of this.groups) group.executable = plain
  }

  ofGroup(group: Group | undefined): NodeCounts | undefined {
    return group && this.groups.get(group)?.counts
  }

  ofTree(tree: Tree<never>): NodeCounts | undefined {
    return [...this.groups].find(([group]) => group.tree === tree)?.[1].counts
  }

  add(entity: number, group: Group): void {
    if (!this.groups.has(group)) this.addGroup(group)
    this.ofGroup(group)!.clear(entity)
  }

  private addGroup(group: Group): void {
    const { groups, runtime, tracer } = this
    const { cursor, backEnd, agents, scheduler } = runtime
    // Drops the counts of trees that no agent runs any more, or they would pile up with each hot reload.
    for (const [other, { plain }] of groups) {
      if (agents.groups.includes(other)) continue
      other.executable = plain
      groups.delete(other)
    }
    // A kernel that came later would take the place of the counting program.
    runtime.vectorise(group)
    const counts = new NodeCounts(group)
    groups.set(group, { counts, plain: group.executable })
    group.executable = backEnd(group.lowered.program, {
      ...group.world,
      probe(node, moment, status) {
        // A replay of the past has another tracer, and must not change the present's counts.
        if (scheduler.tracer === tracer) counts.onProbe(cursor.entity, node, moment, status)
      },
    })
  }
}
