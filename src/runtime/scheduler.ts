import type { Cursor } from '../compiler/machine.js'
import { TICKS_PER_AUDIT } from '../compiler/tree-parts.js'
import type { AgentIndex } from './agent-index.js'
import type { Clock } from './clock.js'
import type { Group, Kernel } from './group.js'
import { Schedule } from './schedule.js'
import type { TraceHooks } from './trace-hooks.js'

/** Takes over the tick, to spread it across threads. */
export interface TickPool {
  /** Throws if other threads cannot run this tree. */
  check(group: Group): void
  tick(): void
  /** Runs a kernel's rows up to `end`, on as many threads as it can. */
  spread(kernel: Kernel, table: number, end: number): void
  dispose(): void
}

/** Decides which agents have a turn in a tick, and gives it to them. */
export class Scheduler {
  readonly schedule: Schedule
  tracer: TraceHooks | undefined
  pool: TickPool | undefined
  /** Runs after the trees' own audits. Systems set it. */
  declare onAudit: (() => void) | undefined
  private ticks = 0
  private readonly cursor: Cursor
  private readonly clock: Clock
  private readonly agents: AgentIndex

  constructor(cursor: Cursor, clock: Clock, agents: AgentIndex) {
    this.schedule = new Schedule(clock)
    this.cursor = cursor
    this.clock = clock
    this.agents = agents
  }

  tick(dt: number): void {
    const { groups } = this.agents
    this.clock.advance(dt)
    if (this.pool) this.pool.tick()
    else {
      for (let i = 0; i < groups.length; i++) groups[i]!.due = groups[i]!.rows.count
      for (let i = 0; i < groups.length; i++) groups[i]!.executable.tick(0, groups[i]!.due, dt)
      this.cursor.dt = dt
    }
    this.clock.catchUp()
    if (++this.ticks % TICKS_PER_AUDIT === 0) this.audit()
  }

  /** Whether the program should run a flagged agent now. A watched agent's turn is run here, by the tracer. */
  startTurn(entity: number): boolean {
    const { cursor, clock, schedule, tracer } = this
    if (!schedule.isRestricted(entity)) cursor.dt = clock.dt
    else if (!schedule.takeTurn(entity, cursor)) return false
    if (!schedule.isRestricted(entity)) this.updateFlag(entity)
    cursor.entity = entity
    if (!tracer?.watches(entity)) return true
    cursor.row = this.agents.rowOf(entity)
    cursor.halted = false
    tracer.takeTurn(entity)
    // The program expects to find the cursor as it left it.
    cursor.dt = clock.dt
    cursor.halted = false
    return false
  }

  pause(entity: number): void {
    this.schedule.pause(entity)
    this.updateFlag(entity)
  }

  resume(entity: number): void {
    const lasted = this.schedule.resume(entity)
    const { rows } = this.agents.groupOf(entity)!
    const row = this.agents.rowOf(entity)
    for (const { slot, role } of rows.layout.slots) {
      if (role === 'deadline' && rows.read(row, slot) !== 0) rows.write(row, slot, rows.read(row, slot) + lasted)
    }
    rows.wake(row)
    this.updateFlag(entity)
  }

  setInterval(entity: number, seconds: number): void {
    if (this.schedule.setInterval(entity, seconds)) this.updateFlag(entity)
  }

  /** Flags the agent's row if it is paused, throttled or watched, and otherwise clears the flag. */
  updateFlag(entity: number): void {
    this.agents.setFlag(entity, this.schedule.isRestricted(entity) || this.tracer?.watches(entity) === true)
  }

  wake(entity: number): void {
    this.agents.groupOf(entity)?.rows.wake(this.agents.rowOf(entity))
  }

  /** Gives the agent a turn in the next tick, even if it sleeps or its interval has not passed. */
  wakeNow(entity: number): void {
    this.wake(entity)
    this.schedule.skipWait(entity)
  }

  private audit(): void {
    const { groups } = this.agents
    for (let i = 0; i < groups.length; i++) {
      const { lowered, rows } = groups[i]!
      for (let j = 0; j < lowered.audits.length; j++) lowered.audits[j]!(rows)
    }
    this.onAudit?.()
  }
}
