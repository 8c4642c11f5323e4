import type { Cursor } from '../compiler/machine.js'
import { LeafError, PicketError } from '../core/errors.js'
import { streamStart } from '../core/random.js'
import { Status } from '../core/status.js'
import { warnOnce } from '../core/warnings.js'
import type { AgentIndex } from './agent-index.js'
import type { Blackboard } from './blackboard.js'
import type { Group } from './group.js'
import type { Scheduler } from './scheduler.js'
import type { AbortReason } from './trace-hooks.js'

/** What the engine tells, and asks, whoever owns the entities. */
export interface EntityHost {
  /** The bitecs world, if there is one. */
  readonly world?: object
  readonly exists: (entity: number) => boolean
  joined?(entity: number): void
  left?(entity: number): void
  /** Removes an entity as the game would, which leads to `Lifecycle.despawn`. */
  remove?(entity: number): void
  assertUsable?(): void
}

export interface LifecycleOptions {
  readonly seed: number
  readonly host: EntityHost
  onError(error: LeafError): void
}

/** An abort in progress, and the cursor that it displaced. */
interface Interruption {
  readonly entity: number
  readonly leaving: boolean
  /** An exit hook detached the agent, so its id may be someone else's by now. */
  released: boolean
  readonly resume: Cursor
}

/** Exit hooks that remove other agents nest this deep at most, which is well within the stack. */
const MAX_NESTING = 256

/**
 * Starts and stops agents. Hooks run a game's code, which may call back in at any depth, so a change that can run hooks
 * goes between `begin` and `end`: until the outermost one ends, no row moves.
 */
export class Lifecycle {
  seed: number
  /** How many agents there have been, which picks the next one's random stream. */
  joins = 0
  isClosing = false
  readonly errors: LeafError[] = []
  readonly deferred: (() => void)[] = []
  readonly host: EntityHost
  onError: LifecycleOptions['onError']
  private readonly blackboard: Blackboard
  private readonly agents: AgentIndex
  private readonly scheduler: Scheduler
  private readonly interruptions: Interruption[] = []
  /** Agents that were removed beyond `MAX_NESTING`. They leave when the hook that removed them returns. */
  private readonly postponed: number[] = []
  /** How many changes are under way. A tick is one. */
  depth = 0
  private departures = 0

  constructor(options: LifecycleOptions, blackboard: Blackboard, agents: AgentIndex, scheduler: Scheduler) {
    this.host = options.host
    this.onError = options.onError
    this.seed = options.seed
    this.blackboard = blackboard
    this.agents = agents
    this.scheduler = scheduler
  }

  begin(): void {
    this.depth++
  }

  end(): void {
    while (this.depth === MAX_NESTING && this.postponed.length > 0) this.detach(this.postponed.shift()!)
    if (--this.depth > 0) return
    this.agents.compact()
    if (this.errors.length > 0) this.reportErrors()
  }

  change(work: () => void): void {
    this.begin()
    try {
      work()
    } finally {
      this.end()
    }
  }

  /** While every agent is being stopped, an exit hook must not add more. */
  whileClosing(work: () => void): void {
    this.isClosing = true
    try {
      work()
      this.runDeferred()
    } finally {
      this.isClosing = false
    }
  }

  assertIdle(what: string): void {
    if (this.depth > 0) throw new PicketError(`${what} cannot be called from a leaf or a hook`)
  }

  /** Goes on for as long as agents leave. So a chain of removals ends here, and a function that defers itself waits. */
  runDeferred(): void {
    for (let before = -1; this.deferred.length > 0 && before !== this.departures; ) {
      before = this.departures
      for (const work of this.deferred.splice(0)) {
        try {
          work()
        } catch (thrown) {
          this.errors.push(new LeafError('defer', -1, thrown))
        }
      }
    }
  }

  isLeaving(entity: number): boolean {
    return (
      this.isClosing ||
      this.interruptions.some((one) => one.entity === entity && one.leaving && !one.released) ||
      this.postponed.includes(entity)
    )
  }

  join(entity: number, group: Group): void {
    this.blackboard.initialise(entity, streamStart(this.seed, this.joins++))
    this.insert(entity, group)
    this.host.joined?.(entity)
  }

  /** False if an exit hook detached the agent instead. */
  swap(entity: number, group: Group): boolean {
    if (!this.abort(entity, 'swapped')) return false
    this.agents.remove(entity)
    this.insert(entity, group)
    return true
  }

  /** Swaps every agent of one group. */
  swapAll(from: Group, to: Group): void {
    for (const entity of this.agents.entities([from])) if (this.agents.groupOf(entity) === from) this.swap(entity, to)
  }

  /** True if the entity was an agent, and this call made it leave. The host is not told. */
  leave(entity: number): boolean {
    if (!this.agents.groupOf(entity)) return false
    if (this.depth > MAX_NESTING) {
      warnOnce(`exit hooks remove agents over ${MAX_NESTING} deep, so some run late; use behavior.defer`)
      this.postponed.push(entity)
      return false
    }
    if (!this.abort(entity, 'detached')) return false
    for (const one of this.interruptions) if (one.entity === entity) one.released = true
    this.departures++
    this.agents.remove(entity)
    this.scheduler.schedule.clear(entity)
    this.blackboard.release(entity)
    this.scheduler.tracer?.left(entity)
    return true
  }

  detach(entity: number): void {
    if (this.leave(entity)) this.host.left?.(entity)
  }

  despawn(entity: number): void {
    this.change(() => this.blackboard.handles.remove(entity, () => this.leave(entity)))
  }

  /** Exits whatever the agent is running. False if an exit hook detached it. */
  abort(entity: number, why: AbortReason): boolean {
    const { interruptions, scheduler } = this
    const { cursor } = this.blackboard
    // If this agent's own code is on the stack, it must not carry on afterwards.
    if (cursor.entity === entity) cursor.halted = true
    for (const { resume } of interruptions) if (resume.entity === entity) resume.halted = true

    scheduler.tracer?.aborted(entity, why)
    scheduler.wake(entity)
    const group = this.agents.groupOf(entity)!
    if (!group.canAbort) return true

    const resume = { entity: cursor.entity, row: cursor.row, dt: cursor.dt, halted: cursor.halted }
    const interruption: Interruption = { entity, leaving: why === 'detached', released: false, resume }
    interruptions.push(interruption)
    cursor.entity = entity
    cursor.row = this.agents.rowOf(entity)
    cursor.halted = false
    try {
      group.executable.abort()
    } finally {
      interruptions.pop()
      cursor.entity = resume.entity
      cursor.row = resume.row
      cursor.dt = resume.dt
      cursor.halted = resume.halted
    }
    return !interruption.released
  }

  /** A game's function threw for the agent under the cursor. */
  fail({ rows }: Group, path: string, thrown: unknown): void {
    const { entity, row, halted } = this.blackboard.cursor
    const error = new LeafError(path, entity, thrown)
    this.errors.push(error)
    if (halted) return
    rows.write(row, rows.layout.outcome, Status.Failure + 1)
    this.abort(entity, error)
  }

  private insert(entity: number, group: Group): void {
    this.agents.insert(entity, group)
    this.scheduler.tracer?.inserted(entity, group)
    this.scheduler.updateFlag(entity)
  }

  /** A handler that throws still hears of every error; its first throw goes to the caller. */
  private reportErrors(): void {
    const thrown: unknown[] = []
    for (const error of this.errors.splice(0)) {
      try {
        this.onError(error)
      } catch (rethrown) {
        thrown.push(rethrown)
      }
    }
    if (thrown.length > 0) throw thrown[0]
  }
}
