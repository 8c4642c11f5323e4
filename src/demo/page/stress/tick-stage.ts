import { messageOf } from '../../../core/errors.js'
import type { EngineName } from '../engine/engines.js'
import { type Pacer, Stopped } from './pacer.js'
import type { Range } from './search.js'
import { affordable, nextTickCount, type Spawn, type TickStep } from './tick-search.js'

/** A line needs two points, so subjects with fewer may go on for this long after the deadline. */
const [MIN_STEPS, GRACE_MS] = [2, 15_000]

/** Ticks any number of agents without drawing them. */
export interface Rig {
  measure(guards: number, pacer: Pacer): Promise<TickStep & Spawn>
  dispose(): void
}

/** One line of the plot. */
export interface Subject {
  readonly engine: EngineName | 'hand-written'
  readonly threads: number
  readonly variant?: string
  /** Why it cannot run here, if that is known beforehand. */
  readonly refusal?: string
  start(): Rig
}

export interface TickPlan extends Range {
  readonly subjects: readonly Subject[]
  readonly growth: number
  /** The longest that one spawn may take, where it cannot be spread over frames. */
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
  /** On the pacer's clock. */
  readonly deadline: number
  onStep(subject: Subject, guards: number): void
}

/** Fills the curves. Subjects take turns, so that a stop, or a device that warms up, treats them alike. */
export async function measureTicks(plan: TickPlan, curves: readonly Curve[], stage: Stage): Promise<void> {
  const waiting = curves.filter(({ failure }) => !failure).map((curve) => ({ curve, rig: curve.subject.start() }))
  try {
    for (let turn = waiting[0]; turn; turn = waiting[0]) {
      const share = (stage.deadline - stage.pacer.elapsed) / waiting.length
      const goesOn = await addStep(turn.curve, turn.rig, nextOf(plan, turn.curve, share), stage)
      waiting.shift()
      if (goesOn) waiting.push(turn)
      else turn.rig.dispose()
    }
  } finally {
    for (const { rig } of waiting) rig.dispose()
  }
}

/** `share` is the subject's part of the time that is left. */
function nextOf(plan: TickPlan, { steps }: Curve, share: number): number | undefined {
  const wanted = nextTickCount(steps, plan, plan.growth)
  if (!wanted || (share <= 0 && steps.length >= MIN_STEPS)) return undefined
  return affordable(wanted, steps, Math.min(share, plan.maxSpawnMs))
}

/** False once the curve is complete. */
async function addStep(curve: Curve, rig: Rig, guards: number | undefined, stage: Stage): Promise<boolean> {
  const { pacer, deadline } = stage
  if (!guards) return false
  if (pacer.elapsed > deadline + GRACE_MS) {
    if (curve.steps.length === 0) curve.failure = 'the time ran out'
    return false
  }
  try {
    stage.onStep(curve.subject, guards)
    await pacer.frame()
    const { interruptions } = pacer
    const step = await rig.measure(guards, pacer)
    if (interruptions === pacer.interruptions) curve.steps.push(step)
    return true
  } catch (error) {
    if (error instanceof Stopped) throw error
    curve.failure = messageOf(error)
    return false
  }
}
