import { messageOf, PicketError } from '../../core/errors.js'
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

  save(into: Checkpoint): Checkpoint {
    this.prepare('save')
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
    return into
  }

  /** Throws, and changes nothing, if the checkpoint no longer fits the world. */
  load({ plan, copies, agents }: Checkpoint): void {
    this.prepare('rewind')
    try {
      if (!plan?.isCurrent) throw new PicketError('a system or a snapshot part has been added or disposed since')
      this.agents.check(agents)
      for (let i = 0; i < copies.length; i++) plan.copiers[i]!.check?.(copies[i])
    } catch (cause) {
      throw new PicketError(`cannot rewind to that frame: ${messageOf(cause)}`, { cause })
    }
    const { lifecycle } = this.runtime
    lifecycle.begin()
    try {
      this.agents.abortLaterRuns(agents)
      this.agents.load(agents)
      for (let i = 0; i < copies.length; i++) plan.copiers[i]!.load(copies[i])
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

  get isAnyActionAsync(): boolean {
    return this.agents.presentRuns() !== undefined
  }

  /** About how large a checkpoint would be now. */
  bytes(): number {
    return this.currentPlan().copiers.reduce((sum, copier) => sum + (copier.bytes?.() ?? 0), this.agents.bytes())
  }

  private prepare(call: string): void {
    this.runtime.assertUsable()
    this.runtime.lifecycle.assertIdle(call)
    this.currentPlan().beforeSnapshot()
  }

  private currentPlan(): CopyPlan {
    if (!this.plan.isCurrent) this.plan = new CopyPlan(this.runtime, this.columns)
    return this.plan
  }
}
