import { createBehaviorEngine } from 'picket-ai'
import { sharedColumn, type ThreadPool } from 'picket-ai/threads'
import { blackboardOf, createColumns, type GuardColumns, placeGuard } from '../../scenes/crowd/columns.js'
import { guardTree } from '../../scenes/crowd/guard.js'
import { guardFromFile } from '../../scenes/crowd/guard-file.js'
import { handWrittenGuards } from '../../scenes/crowd/hand-written.js'
import { scatterRoutes } from '../../scenes/crowd/routes.js'
import { roam } from '../../scenes/crowd/simulation.js'
import { startGuardPool } from '../engine/crowd-threads.js'
import { backendFor, type EngineName, SIMD_VARIANT } from '../engine/engines.js'
import type { Pace } from './pacer.js'
import type { Spawn, TickStep } from './tick-search.js'
import { DT, timeTicks } from './timing.js'

/** About 100 MB. A device that can tick more has its figure extrapolated. */
export const MAX_TICKED = 2_000_000
const PHASES = { warmUp: { ticks: 20_000, ms: 300 }, measure: { ticks: 20_000, ms: 300 } }
/** The first count also waits for the JIT. */
const COLD_PHASES = { ...PHASES, warmUp: { ticks: 20_000, ms: 700 } }

export interface GuardSpec {
  readonly engine: EngineName | 'hand-written'
  readonly threads: number
  readonly seed: number
  readonly variant?: string
}

/** Whatever moves the guards. Their ids run from 1 up, and they come and go at the top. */
interface Brain {
  readonly columns: GuardColumns
  readonly player: { x: number; y: number }
  add(guard: number): void
  remove(guard: number): void
  tick(): void
  /** Throws if the guards are not running as the spec says. */
  check(): Promise<void>
  dispose(): void
}

/** The crowd's guards at any count. They have no bitecs entities, which a tick never touches but are most of a spawn. */
export class GuardRig {
  private readonly seed: number
  private readonly brain: Brain
  private count = 0
  private isWarm = false

  constructor(spec: GuardSpec) {
    this.seed = spec.seed
    this.brain = spec.engine === 'hand-written' ? loopBrain() : treeBrain(spec, spec.engine)
  }

  async measure(guards: number, pacer: Pace): Promise<TickStep & Spawn> {
    const { brain } = this
    const start = pacer.now()
    const plan = scatterRoutes({ agents: guards, seed: this.seed })
    for (let guard = 1; guard <= guards; guard++) {
      placeGuard(brain.columns, guard, plan)
      if (guard > this.count) brain.add(++this.count)
      if (guard % 1000 === 0 && pacer.isFrameDue) await pacer.frame()
    }
    while (this.count > guards) brain.remove(this.count--)
    const spawnMs = pacer.now() - start
    await brain.check()
    let ticks = 0
    const prepare = (): void => void Object.assign(brain.player, roam(plan, DT * ticks++))
    const phases = this.isWarm ? PHASES : COLD_PHASES
    this.isWarm = true
    const costs = await timeTicks({ prepare, systems: { behavior: brain.tick } }, phases, pacer)
    await brain.check()
    return { guards, spawnMs, ...costs }
  }

  dispose(): void {
    this.brain.dispose()
  }
}

function loopBrain(): Brain {
  const columns = createColumns(MAX_TICKED)
  const agents: number[] = []
  const player = { x: 0, y: 0 }
  return {
    columns,
    player,
    add: (guard) => agents.push(guard),
    remove: () => agents.pop(),
    tick: handWrittenGuards({ ...columns, agents, player, homeward: new Uint8Array(MAX_TICKED + 1) }, DT),
    async check() {},
    dispose() {},
  }
}

function treeBrain({ threads, seed, variant }: GuardSpec, engine: EngineName): Brain {
  const backend = backendFor(engine, MAX_TICKED)
  const simd = typeof backend === 'object' ? backend : undefined
  const columns = createColumns(MAX_TICKED, simd?.column ?? sharedColumn)
  const behavior = createBehaviorEngine({ seed, backend, blackboard: blackboardOf(columns) })
  const tree = variant === SIMD_VARIANT ? guardFromFile : guardTree
  // Sizes the engine's keys once. Arrays that grow between counts would leave the JIT with more cases than a game has.
  behavior.attach(MAX_TICKED, tree)
  behavior.detach(MAX_TICKED)
  let pool: Promise<ThreadPool> | undefined
  return {
    columns,
    player: behavior.shared.player,
    add: (guard) => behavior.attach(guard, tree),
    remove: (guard) => behavior.detach(guard),
    tick: () => behavior.tick(DT),
    async check() {
      if (threads > 1) pool ??= startGuardPool(behavior, simd !== undefined, threads)
      const reason = (await pool)?.reason ?? simd?.reasonFor(behavior, tree)
      if (reason) throw new Error(reason)
    },
    dispose: () =>
      void pool?.then(
        (started) => started.dispose(),
        () => {},
      ),
  }
}
