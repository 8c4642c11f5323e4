import { messageOf, PicketError } from '../../core/errors.js'
import type { Runtime } from '../../runtime/runtime.js'
import type { ColumnRef } from '../../state/key.js'
import { AgentsCopier, AgentsCopy } from './agents.js'
import { GameColumns } from './game-columns.js'
import { combine } from './hashing.js'
import { ObjectCopy } from './object-copy.js'
import { CopyPlan } from './plan.js'

/** One moment's state. Saving into it again reuses its memory. */
export class Checkpoint {
  /** Undefined until a save has gone through. */
  plan: CopyPlan | undefined
  copies: unknown[] = []
  readonly agents: AgentsCopy = new AgentsCopy()
  /** The game's columns, which come first, and what keys and nodes hold. */
  readonly objects: ObjectCopy = new ObjectCopy()
  /** By column of the game's on the blackboard: the array that it was bound to. */
  readonly bound: (ColumnRef['array'] | undefined)[] = []
}

interface Options {
  readonly columns?: object
  readonly onRewind?: (() => void) | undefined
  /** Every column on the blackboard, or that a system writes, counts as named. */
  readonly takesBlackboard?: boolean
}

/** Copies a world's state to checkpoints and back. The ring of frames and the inspector's history both use it. */
export class Checkpointer {
  private readonly runtime: Runtime
  private readonly options: Options
  private readonly gameColumns: GameColumns
  private readonly agents: AgentsCopier
  private plan: CopyPlan

  constructor(runtime: Runtime, options: Options) {
    this.runtime = runtime
    this.options = options
    this.gameColumns = new GameColumns(runtime)
    this.agents = new AgentsCopier(runtime)
    this.plan = new CopyPlan(runtime, options.columns ?? [])
  }

  save(into: Checkpoint): Checkpoint {
    this.prepare('save')
    const { plan } = this
    const { copiers } = plan
    const isFirst = into.plan !== plan
    if (isFirst) into.copies = []
    into.plan = undefined
    for (let i = 0; i < copiers.length; i++) into.copies[i] = copiers[i]!.save(into.copies[i])
    this.addColumns(into.objects)
    this.gameColumns.save(into.bound, into.objects)
    if (isFirst) this.gameColumns.checkWritten(into.objects)
    this.agents.addObjects(into.objects)
    // Last, since a part may make handles.
    this.agents.save(into.agents)
    into.plan = plan
    return into
  }

  /**
   * Throws, and changes nothing, if the checkpoint no longer fits the world.
   * `isVisit` means that the present will be loaded again. Keys with a codec then get new objects, which spares its own.
   */
  load({ plan, copies, agents, objects, bound }: Checkpoint, isVisit = false): void {
    this.prepare('rewind')
    try {
      if (!plan?.isCurrent) throw new PicketError('a system or a snapshot part has been added or disposed since')
      this.agents.check(agents)
      objects.check()
      objects.coded.prepare(isVisit)
      for (let i = 0; i < copies.length; i++) plan.copiers[i]!.check?.(copies[i])
    } catch (cause) {
      throw new PicketError(`cannot rewind to that frame: ${messageOf(cause)}`, { cause })
    }
    const { lifecycle } = this.runtime
    this.runtime.restores = (this.runtime.restores ?? 0) + 1
    lifecycle.begin()
    try {
      this.agents.abortLaterRuns(agents)
      this.agents.load(agents, objects)
      objects.load()
      this.gameColumns.load(bound)
      for (let i = 0; i < copies.length; i++) plan.copiers[i]!.load(copies[i])
      this.runtime.scheduler.tracer?.rewound()
      this.agents.announce()
    } finally {
      lifecycle.end()
    }
    this.options.onRewind?.()
  }

  /** From 0 to 2³¹ − 1, which is the same number whether it is sent as signed or unsigned. */
  hash({ plan, copies, agents, objects }: Checkpoint): number {
    const handles = this.agents.handlesIn(agents)
    let hash = combine(this.agents.hash(agents, handles), objects.hash(0))
    for (let i = 0; i < copies.length; i++) hash = combine(hash, plan!.copiers[i]!.hash(copies[i], handles))
    return hash >>> 1
  }

  get isAnyActionAsync(): boolean {
    return this.agents.presentRuns() !== undefined
  }

  /** About how large a checkpoint would be now. The game's objects are slow to walk, so a `recent` one can give their size. */
  bytes(recent?: Checkpoint): number {
    const { copiers } = this.currentPlan()
    const objects = recent?.objects ?? this.measureObjects()
    return copiers.reduce((sum, copier) => sum + (copier.bytes?.() ?? 0), this.agents.bytes() + objects.bytes)
  }

  private measureObjects(): ObjectCopy {
    const objects = new ObjectCopy('measure')
    this.addColumns(objects)
    this.agents.addObjects(objects)
    return objects
  }

  private addColumns(objects: ObjectCopy): void {
    const { columns } = this.plan
    objects.clear()
    objects.add(this.options.takesBlackboard ? [columns, this.gameColumns.arrays] : columns, '"columns"')
  }

  private prepare(call: string): void {
    this.runtime.assertUsable()
    this.runtime.lifecycle.assertIdle(call)
    this.currentPlan().beforeSnapshot()
  }

  private currentPlan(): CopyPlan {
    if (!this.plan.isCurrent) this.plan = new CopyPlan(this.runtime, this.options.columns ?? [])
    return this.plan
  }
}
