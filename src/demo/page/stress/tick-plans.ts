import { createBehaviorEngine } from 'picket-ai'
import { sharedColumn, type ThreadPool } from 'picket-ai/threads'
import { autoFrame, type Frame, type Host, type Scene, type Setup } from '../../scaffold/scene.js'
import { blackboardOf, createColumns, placeGuard } from '../../scenes/crowd/columns.js'
import { guardTree } from '../../scenes/crowd/guard.js'
import { guardFromFile } from '../../scenes/crowd/guard-file.js'
import { handWrittenGuards } from '../../scenes/crowd/hand-written.js'
import { scatterRoutes } from '../../scenes/crowd/routes.js'
import { roam } from '../../scenes/crowd/simulation.js'
import { startGuardPool } from '../engine/crowd-threads.js'
import { backendFor, ENGINES, type EngineName, SIMD_VARIANT, type Support, threadRefusal } from '../engine/engines.js'
import type { Pacer } from './pacer.js'
import type { Subject, Ticker, TickPlan } from './tick-stage.js'

const DT = 1 / 60
/** About 100 MB. A device that can tick more has its figure extrapolated. */
const MAX_TICKED = 2_000_000
/** As many as a thread pool takes by default. */
const DEFAULT_THREADS = 8
const WORKER_PATIENCE_MS = 5000

/** The hand-written loop, each engine on one thread, and the faster ones on several. */
export function crowdPlan(setup: Setup, support: Support, chosen: { engine: EngineName; threads: number }): TickPlan {
  const { refusals, cores } = support
  const many = chosen.threads > 1 ? chosen.threads : Math.max(2, Math.min(DEFAULT_THREADS, cores))
  const subjectOf = (engine: EngineName, threads: number): Subject => {
    const variant = engine === 'simd' ? SIMD_VARIANT : setup.variant
    const refusal = refusals[engine] ?? threadRefusal(support, threads)
    const build: Subject['build'] = (agents, pacer) =>
      buildGuards({ ...setup, agents, variant }, engine, threads, pacer)
    return { engine, threads, variant, refusal, build }
  }
  const spreadsInterpreter = refusals.compiled !== undefined || (chosen.engine === 'interpreted' && chosen.threads > 1)
  return {
    subjects: [
      { engine: 'hand-written', threads: 1, build: (agents, pacer) => buildLoop({ ...setup, agents }, pacer) },
      ...ENGINES.map((engine) => subjectOf(engine, 1)),
      ...ENGINES.filter((name) => name !== 'interpreted' || spreadsInterpreter).map((name) => subjectOf(name, many)),
    ],
    first: 2000,
    max: MAX_TICKED,
    growth: 12,
    warmUp: { ticks: 20_000, ms: 200 },
    measure: { ticks: 20_000, ms: 250 },
    maxSpawnMs: Infinity,
  }
}

/** Any other scene, as its automatic player plays it. Its cost changes as it goes on, so all counts play about as long. */
export function scenePlan(scene: Scene, setup: Setup, host: Host, engine: EngineName): TickPlan {
  const build = async (agents: number): Promise<Ticker> => {
    const simulation = scene.create({ ...setup, agents }, host)
    let frame: Frame
    return {
      prepare: () => (frame = autoFrame(simulation, DT)),
      systems: Object.fromEntries(Object.entries(simulation.systems).map(([name, run]) => [name, () => run(frame)])),
      dispose: () => simulation.dispose?.(),
    }
  }
  return {
    subjects: [{ engine, threads: 1, variant: setup.variant, build }],
    first: scene.defaultAgents,
    max: scene.maxAgents,
    growth: 3,
    warmUp: { ticks: 240, ms: 1500 },
    measure: { ticks: 120, ms: 1200 },
    maxSpawnMs: MAX_STALL_MS,
  }
}

/** A scene that spawns all at once holds up the page, so no count is tried that is expected to take longer than this. */
export const MAX_STALL_MS = 800

async function forEachGuard(count: number, pacer: Pacer, spawn: (guard: number) => void): Promise<void> {
  for (let first = 1; first <= count; first += 1000) {
    for (let guard = first; guard < first + 1000 && guard <= count; guard++) spawn(guard)
    if (pacer.isFrameDue) await pacer.frame()
  }
}

async function buildLoop(setup: Setup, pacer: Pacer): Promise<Ticker> {
  const [plan, columns] = [scatterRoutes(setup), createColumns(setup.agents)]
  const agents = new Int32Array(setup.agents)
  await forEachGuard(setup.agents, pacer, (guard) => {
    placeGuard(columns, guard, plan)
    agents[guard - 1] = guard
  })
  const player = roam(plan, 0)
  let ticks = 0
  const loop = handWrittenGuards({ ...columns, agents, player, homeward: new Uint8Array(setup.agents + 1) }, DT)
  return { prepare: () => Object.assign(player, roam(plan, DT * ticks++)), systems: { behavior: loop }, dispose() {} }
}

/** The scene's guards without their bitecs entities, which a tick never touches but which are most of a spawn. */
async function buildGuards(setup: Setup, engine: EngineName, threads: number, pacer: Pacer): Promise<Ticker> {
  const backend = backendFor(engine, setup.agents)
  const simd = typeof backend === 'object' ? backend : undefined
  const [plan, columns] = [scatterRoutes(setup), createColumns(setup.agents, simd?.column ?? sharedColumn)]
  const behavior = createBehaviorEngine({ seed: setup.seed, backend, blackboard: blackboardOf(columns) })
  const tree = setup.variant === SIMD_VARIANT ? guardFromFile : guardTree
  await forEachGuard(setup.agents, pacer, (guard) => {
    placeGuard(columns, guard, plan)
    behavior.attach(guard, tree)
  })
  const withoutVectors = simd?.reasonFor(behavior, tree)
  if (withoutVectors) throw new Error(withoutVectors)
  const pool = threads > 1 ? await awaitPool(startGuardPool(behavior, !!simd, threads), pacer) : undefined
  return {
    prepare() {
      if (pool?.reason) throw new Error(pool.reason)
      Object.assign(behavior.shared.player, roam(plan, behavior.time))
    },
    systems: { behavior: () => behavior.tick(DT) },
    dispose: () => pool?.dispose(),
  }
}

async function awaitPool(starting: Promise<ThreadPool>, pacer: Pacer): Promise<ThreadPool> {
  const deadline = pacer.elapsed + WORKER_PATIENCE_MS
  try {
    while (pacer.elapsed < deadline) {
      const pool = await Promise.race([starting, pacer.frame().then(() => undefined)])
      if (pool) return pool
    }
    throw new Error('its workers were too slow to start')
  } catch (error) {
    starting.then(
      (late) => late.dispose(),
      () => {},
    )
    throw error
  }
}
