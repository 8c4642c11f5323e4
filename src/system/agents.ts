import { checkSeconds } from '../core/settings.js'
import type { Runtime } from '../runtime/runtime.js'

/** What a system can do with agents. Each method ignores an entity that has no tree. */
export interface SystemAgents {
  /** The behavior system's clock. */
  readonly time: number
  /** Differs in every tick of the trees, for caches that last one. It is not in snapshots. */
  readonly ticks: number
  has(entity: number): boolean
  isPaused(entity: number): boolean
  /** Ends the agent's sleep, so that it takes its next turn. */
  wake(entity: number): void
  /** The same, and the turn is in the next tick even if the agent has an interval. */
  wakeNow(entity: number): void
  setInterval(entity: number, seconds: number): void
  /** Aborts what the agent runs. In the inspector, `reason` completes "Chase aborted: …". */
  abort(entity: number, reason: string): void
  /** Throws if it is called from a leaf or a hook. `what` names the caller. */
  assertIdle(what: string): void
}

export class RuntimeAgents implements SystemAgents {
  private readonly runtime: Runtime

  constructor(runtime: Runtime) {
    this.runtime = runtime
  }

  get time(): number {
    return this.runtime.clock.time
  }

  get ticks(): number {
    return this.runtime.clock.ticks
  }

  has(entity: number): boolean {
    return this.runtime.agents.groupOf(entity) !== undefined
  }

  isPaused(entity: number): boolean {
    return this.runtime.scheduler.schedule.isPaused(entity)
  }

  wake(entity: number): void {
    this.runtime.scheduler.wake(entity)
  }

  wakeNow(entity: number): void {
    this.runtime.scheduler.wakeNow(entity)
  }

  setInterval(entity: number, seconds: number): void {
    checkSeconds('an interval', seconds)
    if (this.has(entity)) this.runtime.scheduler.setInterval(entity, seconds)
  }

  abort(entity: number, phrase: string): void {
    const { lifecycle } = this.runtime
    if (this.has(entity)) lifecycle.change(() => lifecycle.abort(entity, { phrase }))
  }

  assertIdle(what: string): void {
    this.runtime.lifecycle.assertIdle(what)
  }
}

/** For a world without trees. */
export const NO_AGENTS: SystemAgents = {
  time: 0,
  ticks: 0,
  has: () => false,
  isPaused: () => false,
  wake() {},
  wakeNow() {},
  setInterval() {},
  abort() {},
  assertIdle() {},
}
