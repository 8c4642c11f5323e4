import { autoFrame, type Frame, type Host, type Scene, type Setup } from '../../scaffold/scene.js'
import { ENGINES, type EngineName, SIMD_VARIANT, type Support, threadRefusal } from '../engine/engines.js'
import { MAX_TICKED } from './guard-rig.js'
import type { Rig, Subject, TickPlan } from './tick-stage.js'
import { DT, timeTicks } from './timing.js'
import { WorkerRig } from './worker-rig.js'

/** A scene that spawns all at once holds up the page, so no count is tried that is expected to take longer than this. */
export const MAX_STALL_MS = 800
/** As many as a thread pool takes by default. */
const DEFAULT_THREADS = 8
/** A scene's cost changes as it goes on, so all counts play about as long, unless that is too slow. */
const SCENE_PHASES = { warmUp: { ticks: 240, ms: 1500 }, measure: { ticks: 120, ms: 1200 } }

/** The hand-written loop, each engine on one thread, and the faster ones on several. */
export function crowdPlan(setup: Setup, support: Support, chosen: { engine: EngineName; threads: number }): TickPlan {
  const { refusals, cores } = support
  const many = chosen.threads > 1 ? chosen.threads : Math.max(2, Math.min(DEFAULT_THREADS, cores))
  const subjectOf = (engine: Subject['engine'], threads: number): Subject => {
    const isTree = engine !== 'hand-written'
    const variant = engine === 'simd' ? SIMD_VARIANT : isTree ? setup.variant : undefined
    const refusal = isTree ? (refusals[engine] ?? threadRefusal(support, threads)) : undefined
    const spec = { engine, threads, variant }
    return { ...spec, refusal, start: () => new WorkerRig({ ...spec, seed: setup.seed }) }
  }
  const spreadsInterpreter = refusals.compiled !== undefined || (chosen.engine === 'interpreted' && chosen.threads > 1)
  return {
    subjects: [
      ...(['hand-written', ...ENGINES] as const).map((engine) => subjectOf(engine, 1)),
      ...ENGINES.filter((name) => name !== 'interpreted' || spreadsInterpreter).map((name) => subjectOf(name, many)),
    ],
    first: 20_000,
    max: MAX_TICKED,
    growth: 10,
    maxSpawnMs: Infinity,
  }
}

export function firstCount({ defaultAgents, maxAgents }: Scene): number {
  return Math.min(Math.max(100, defaultAgents), 1000, maxAgents)
}

/** Any other scene, as its automatic player plays it. */
export function scenePlan(scene: Scene, setup: Setup, host: Host, engine: EngineName): TickPlan {
  const measure: Rig['measure'] = async (guards, pacer) => {
    const start = pacer.now()
    const simulation = scene.create({ ...setup, agents: guards }, host)
    const spawnMs = pacer.now() - start
    let frame: Frame
    const prepare = (): Frame => (frame = autoFrame(simulation, DT))
    const systems = Object.entries(simulation.systems).map(([name, run]) => [name, () => run(frame)])
    try {
      const costs = await timeTicks({ prepare, systems: Object.fromEntries(systems) }, SCENE_PHASES, pacer)
      return { guards, spawnMs, ...costs }
    } finally {
      simulation.dispose?.()
    }
  }
  return {
    subjects: [{ engine, threads: 1, variant: setup.variant, start: () => ({ measure, dispose() {} }) }],
    first: firstCount(scene),
    max: scene.maxAgents,
    growth: 3,
    maxSpawnMs: MAX_STALL_MS,
  }
}
