import type { Backend } from 'picket-ai'
import type { EngineName } from '../engine/engines.js'
import type { Device } from './device.js'
import { BUDGET, holds, largestHeld, type Measurement, nextCount, type Range, rateOf } from './search.js'
import { byRisingCount } from './statistics.js'
import { type Capacity, capacityOf, type TickStep } from './tick-search.js'
import type { Curve, Subject } from './tick-stage.js'

export interface Conditions {
  readonly date: string
  readonly seconds: number
  readonly scene: string
  readonly seed: number
  readonly variant?: string
  /** Under SIMD, the back end of the trees that have no vectors. */
  readonly backend: Backend
  readonly engine: EngineName
  readonly threads: number
  readonly device: Device
}

export type Who = Pick<Subject, 'engine' | 'threads' | 'variant'>
type Ticked = Who & Capacity & { readonly steps: readonly TickStep[] }

interface Drawn {
  readonly guards: number
  /** 60, or the best rate that one agent holds. Null if that is under 2 Hz. */
  readonly hz: number | null
  readonly basis: 'measured' | 'at-least' | 'maximum'
}

/** The downloaded file. `outcome`, `guards` and `steps` are about ticking and drawing at 60 Hz. */
export interface StressResult extends Conditions {
  readonly format: 'picket-stress'
  readonly version: 2
  readonly outcome: 'limit' | 'maximum' | 'none' | 'stopped'
  /** The largest crowd that held 60 Hz, or 0. */
  readonly guards: number
  readonly budgetMs: number
  /** By rising count. */
  readonly steps: readonly (Measurement & { readonly holds: boolean })[]
  /** Null if no count was drawn. */
  readonly drawn: Drawn | null
  readonly ticked: readonly Ticked[]
  /** What could not be measured, or not to the end. */
  readonly failures: readonly (Who & { readonly reason: string })[]
}

export interface Findings {
  readonly curves: readonly Curve[]
  /** In the order in which they were drawn. */
  readonly steps: readonly Measurement[]
  /** What may be drawn. */
  readonly range: Range
  /** The most that a ticked figure may be. */
  readonly mostTicked: number
}

export function resultOf({ curves, steps, range, mostTicked }: Findings, conditions: Conditions): StressResult {
  const guards = largestHeld(steps, 60)
  const isFinished = nextCount(steps, range) === undefined
  const finding = !isFinished ? 'stopped' : guards === range.max ? 'maximum' : 'limit'
  const who = ({ subject: { engine, threads, variant } }: Curve): Who => ({ engine, threads, variant })
  return {
    format: 'picket-stress',
    version: 2,
    outcome: guards === 0 && steps.length > 0 ? 'none' : finding,
    guards,
    budgetMs: rounded(BUDGET),
    steps: byRisingCount(steps).map((step) => ({
      guards: step.guards,
      tickMs: rounded(step.tickMs),
      renderMs: rounded(step.renderMs),
      frameMs: rounded(step.frameMs),
      holds: holds(step, 60),
    })),
    drawn: steps.length > 0 ? drawnOf(steps, range.max, isFinished) : null,
    ticked: curves
      .filter((curve) => curve.steps.length > 0)
      .map((curve) => ({
        ...who(curve),
        ...capacityOf(curve.steps, mostTicked),
        steps: byRisingCount(curve.steps).map(tidy),
      })),
    failures: curves.flatMap((curve) => (curve.failure ? [{ ...who(curve), reason: curve.failure }] : [])),
    ...conditions,
  }
}

/** The line of the engine that the page drew with. If that has none, the nearest to it. */
export function chosenOf({ ticked, engine, threads }: StressResult): Ticked | undefined {
  const lines = ticked.filter((line) => line.engine === engine)
  return lines.find((line) => line.threads === threads) ?? lines[0]
}

function drawnOf(steps: readonly Measurement[], max: number, isFinished: boolean): Drawn {
  const hz = rateOf(steps) ?? null
  const guards = hz ? largestHeld(steps, hz) : 0
  return { guards, hz, basis: guards === max ? 'maximum' : isFinished ? 'measured' : 'at-least' }
}

function tidy({ guards, tickMs, systems }: TickStep): TickStep {
  const precise = (ms: number): number => Number(ms.toPrecision(3))
  const entries = Object.entries(systems).map(([name, ms]) => [name, precise(ms)])
  return { guards, tickMs: precise(tickMs), systems: Object.fromEntries(entries) }
}

function rounded(ms: number): number {
  return Math.round(ms * 100) / 100
}
