import { createBehaviorEngine } from 'picket-ai'
import { createSimd } from 'picket-ai/simd'
import type { Setup, Simulation } from '../../scaffold/scene.js'
import type { CrowdSimulation } from '../../scenes/crowd/simulation.js'

export const ENGINES = ['interpreted', 'compiled', 'simd'] as const
export type EngineName = (typeof ENGINES)[number]
export const ENGINE_LABELS: Readonly<Record<EngineName, string>> = {
  interpreted: 'Interpreted',
  compiled: 'Compiled',
  simd: 'SIMD',
}
/** The only variant of the crowd that SIMD can run, since the other has leaves in JavaScript. */
export const SIMD_VARIANT = 'expressions'
export const MAX_THREADS = 64

/** What this browser and this page allow. */
export interface Support {
  /** Why an engine cannot run here, as a sentence. */
  readonly refusals: Readonly<Partial<Record<EngineName, string>>>
  readonly cores: number
  readonly isIsolated: boolean
}

export function probeSupport(): Support {
  const canCompile = createBehaviorEngine({ blackboard: {} }).backend === 'compiled'
  const { reason } = createSimd({ megabytes: 1 })
  const simd = reason?.includes('Content-Security-Policy')
    ? "SIMD needs WebAssembly, which this page's Content-Security-Policy forbids."
    : reason && `SIMD cannot run: ${reason}.`
  return {
    refusals: {
      compiled: canCompile ? undefined : "Compiling needs eval, which this page's Content-Security-Policy forbids.",
      simd,
    },
    cores: navigator.hardwareConcurrency || 1,
    isIsolated: globalThis.crossOriginIsolated === true,
  }
}

/** Why this many threads cannot run here, if they cannot. */
export function threadRefusal({ cores, isIsolated }: Support, threads: number): string | undefined {
  if (threads === 1) return undefined
  if (!isIsolated) return 'Threads need a cross-origin isolated page, and this one is not. “picket demo” serves one.'
  return threads > cores ? `This browser reports only ${cores === 1 ? 'one core' : `${cores} cores`}.` : undefined
}

export function defaultEngine({ refusals }: Support): EngineName {
  return refusals.compiled ? 'interpreted' : 'compiled'
}

/** SIMD's memory cannot grow, so each crowd gets its own, with room to spare. */
export function backendFor(engine: EngineName, guards: number): Setup['backend'] {
  return engine === 'simd' ? createSimd({ megabytes: 2 + guards / 10_000, shared: true }) : engine
}

export function engineOf(simulation: Simulation): EngineName {
  return (simulation as Partial<CrowdSimulation>).simd ? 'simd' : simulation.behavior.backend
}

export function describeEngine(engine: EngineName, threads: number): string {
  return threads > 1 ? `${ENGINE_LABELS[engine]}, ${threads} threads` : ENGINE_LABELS[engine]
}
