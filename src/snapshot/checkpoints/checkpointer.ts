import { PicketError } from '../../core/errors.js'
import type { Runtime } from '../../runtime/runtime.js'
import { AgentsCopier, AgentsCopy } from './agents.js'
import { combine } from './hashing.js'
import { CopyPlan } from './plan.js'

/** One moment's state. Saving into it again reuses its memory. */
export class Checkpoint {
  /** Undefined until a save has gone through. */
  plan: CopyPlan | undefined
  copies: unknown[] = []
  readonly agents: AgentsCopy = new AgentsCopy()
}

/** Copies a world's state to checkpoints and back. The ring of frames and the inspector's history both use it. */
export class Checkpointer {
  private readonly runtime: Runtime
  private readonly columns: object
  private readonly onRewind: (() => void) | undefined
  private readonly agents: AgentsCopier
  private plan: CopyPlan

  constructor(runtime: Runtime, columns: object, onRewind: (() => void) | undefined) {
    this.runtime = runtime
    this.columns = columns
    this.onRewind = onRewind
    this.agents = new AgentsCopier(runtime)
    this.plan = new CopyPlan(runtime, columns)
  }

  /** Throws if the state cannot be saved or loaded now. */
  assertIdle(call: string): void {
    const { runtime } = this
    runtime.assertUsable()
    runtime.lifecycle.assertIdle(call)
    this.currentPlan().beforeSnapshot()
  }

  /** Call `assertIdle` first. */
  save(into: Checkpoint): void {
    const { plan } = this
    const { copiers } = plan
    if (into.plan !== plan) {
      plan.warnOfUnnamedKeys()
      into.copies = []
    }
    into.plan = undefined
    for (let i = 0; i < copiers.length; i++) into.copies[i] = copiers[i]!.save(into.copies[i])
    // Last, since a part may make handles.
    this.agents.save(into.agents)
    into.plan = plan
  }

  /** Call `assertIdle` first. Throws, and changes nothing, if the checkpoint no longer fits the world. */
  check({ plan, copies, agents }: Checkpoint): void {
    if (!plan?.isCurrent) throw new PicketError('a system or a snapshot part has been added or disposed since')
    this.agents.check(agents)
    for (let i = 0; i < copies.length; i++) plan.copiers[i]!.check?.(copies[i])
  }

  /** Call `check` first. With `willReturn`, the present's async actions go on, for a later load of the present. */
  load({ plan, copies, agents }: Checkpoint, willReturn = false): void {
    const { lifecycle } = this.runtime
    lifecycle.begin()
    try {
      if (!willReturn) this.agents.abortLaterRuns(agents)
      this.agents.load(agents)
      for (let i = 0; i < copies.length; i++) plan!.copiers[i]!.load(copies[i])
      this.runtime.scheduler.tracer?.rewound()
      this.agents.announce()
    } finally {
      lifecycle.end()
    }
    this.onRewind?.()
  }

  /** From 0 to 2³¹ − 1, which is the same number whether it is sent as signed or unsigned. */
  hash({ plan, copies, agents }: Checkpoint): number {
    const handles = this.agents.handlesIn(agents)
    let hash = this.agents.hash(agents, handles)
    for (let i = 0; i < copies.length; i++) hash = combine(hash, plan!.copiers[i]!.hash(copies[i], handles))
    return hash >>> 1
  }

  /** About how large a checkpoint would be now. */
  bytes(): number {
    return this.currentPlan().copiers.reduce((sum, copier) => sum + (copier.bytes?.() ?? 0), this.agents.bytes())
  }

  private currentPlan(): CopyPlan {
    if (!this.plan.isCurrent) this.plan = new CopyPlan(this.runtime, this.columns)
    return this.plan
  }
}
