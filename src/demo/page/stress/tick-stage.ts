import { messageOf } from '../../../core/errors.js'
import type { EngineName } from '../engine/engines.js'
import { type Pacer, Stopped } from './pacer.js'
import type { Range } from './search.js'
import { affordable, nextTickCount, type Spawn, type TickStep } from './tick-search.js'

/** Browsers round their clocks to as much as 1 ms, so quick ticks are timed in batches of this many ms. */
const BATCH_MS = 5
const MIN_TICKS = 3

/** It ends after this many ticks or this many ms, whichever comes first. */
interface Phase {
  readonly ticks: number
  readonly ms: number
}

/** Some agents that can be ticked without being drawn. */
export interface Ticker {
  /** Untimed work before each tick, such as moving the player. */
  prepare(): void
  readonly systems: Readonly<Record<string, () => void>>
  dispose(): void
}

/** One line of the plot. */
export interface Subject {
  readonly engine: EngineName | 'hand-written'
  readonly threads: number
  readonly variant?: string
  /** Why it cannot run here, if that is known beforehand. */
  readonly refusal?: string
  build(guards: number, pacer: Pacer): Promise<Ticker>
}

export interface TickPlan extends Range {
  readonly subjects: readonly Subject[]
  readonly growth: number
  readonly warmUp: Phase
  readonly measure: Phase
  /** The longest that one build may take, where it cannot be spread over frames. */
  readonly maxSpawnMs: number
}

/** What has been learnt of a subject so far. */
export interface Curve {
  readonly subject: Subject
  readonly steps: (TickStep & Spawn)[]
  failure?: string
}

export function emptyCurves({ subjects }: TickPlan): Curve[] {
  return subjects.map((subject) => ({ subject, steps: [], failure: subject.refusal }))
}

interface Stage {
  readonly pacer: Pacer
  /** On the pacer's clock. Each subject gets its first step even so. */
  readonly deadline: number
  onStep(subject: Subject, guards: number): void
}

/** Fills the curves. Subjects take turns, so that a stop, or a device that warms up, treats them alike. */
export async function measureTicks(plan: TickPlan, curves: readonly Curve[], stage: Stage): Promise<void> {
  const { pacer, deadline } = stage
  const waiting = curves.filter(({ failure }) => !failure)
  for (let curve = waiting.shift(); curve; curve = waiting.shift()) {
    const { subject, steps } = curve
    const wanted = nextTickCount(steps, plan, plan.growth)
    const share = (deadline - pacer.elapsed) / (waiting.length + 1)
    const guards = wanted && affordable(wanted, steps, Math.min(share, plan.maxSpawnMs))
    if (!guards || (share <= 0 && steps.length > 0)) continue
    stage.onStep(subject, guards)
    try {
      steps.push(await measureStep(plan, subject, guards, pacer))
      waiting.push(curve)
    } catch (error) {
      if (error instanceof Stopped) throw error
      curve.failure = messageOf(error)
    }
  }
}

async function measureStep(plan: TickPlan, subject: Subject, guards: number, pacer: Pacer): Promise<TickStep & Spawn> {
  await pacer.frame()
  const start = pacer.elapsed
  const ticker = await subject.build(guards, pacer)
  const spawnMs = pacer.elapsed - start
  try {
    await timeBatches(ticker, plan.warmUp, pacer)
    const batches = (await timeBatches(ticker, plan.measure, pacer)).sort((a, b) => sum(a) - sum(b))
    // The middle half leaves out hitches, and unlike medians its systems add up to its tick.
    const middle = batches.slice(batches.length >> 2, batches.length - ((batches.length + 1) >> 2))
    const names = Object.keys(ticker.systems)
    const means = names.map((_, index) => sum(middle.map((batch) => batch[index]!)) / middle.length)
    const systems = Object.fromEntries(names.map((name, index) => [name, means[index]!]))
    return { guards, spawnMs, tickMs: sum(means), systems }
  } finally {
    ticker.dispose()
  }
}

/** For each batch, each system's ms a tick. */
async function timeBatches(ticker: Ticker, phase: Phase, pacer: Pacer): Promise<number[][]> {
  const systems = Object.values(ticker.systems)
  const batches: number[][] = []
  for (let [ticks, ms] = [0, 0]; ticks < MIN_TICKS || (ticks < phase.ticks && ms < phase.ms); ) {
    if (pacer.isFrameDue) await pacer.frame()
    const times = systems.map(() => 0)
    let count = 0
    do {
      ticker.prepare()
      for (let index = 0; index < systems.length; index++) {
        const start = pacer.now()
        systems[index]!()
        times[index]! += pacer.now() - start
      }
    } while (ticks + ++count < phase.ticks && sum(times) < BATCH_MS)
    batches.push(times.map((time) => time / count))
    ticks += count
    ms += sum(times)
  }
  return batches
}

function sum(values: readonly number[]): number {
  return values.reduce((a, b) => a + b, 0)
}
