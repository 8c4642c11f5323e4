import type { Pacer } from './pacer.js'
import { type Costs, type Measurement, nextCount, type Range, rateOf } from './search.js'
import { affordable, type Spawn } from './tick-search.js'
import { Trial } from './trial.js'

/** About how long a count takes to measure, once it has spawned. */
const TRIAL_MS = 2000
/** A count that is under way at the deadline gets this much longer. */
const GRACE_MS = 6000

interface DrawStage extends Range {
  readonly pacer: Pacer
  /** On the pacer's clock. */
  readonly deadline: number
  readonly maxSpawnMs: number
  /** Starts the scene on the page. */
  open(guards: number): void
  /** Whether its workers have started. It throws if the scene has failed. */
  isReady(): boolean
}

/** Plays ever larger crowds on the page, and adds a step for each, until the limit is known or the time is up. */
export async function measureFrames(steps: Measurement[], stage: DrawStage): Promise<void> {
  const { pacer, deadline } = stage
  const spawns: Spawn[] = []
  for (let wanted = nextCount(steps, stage); wanted; wanted = nextCount(steps, stage)) {
    const left = deadline - pacer.elapsed - TRIAL_MS
    const guards = affordable(wanted, spawns, Math.min(left, stage.maxSpawnMs))
    if (!guards || (left < 0 && steps.length > 0)) return
    const start = pacer.elapsed
    stage.open(guards)
    let spawnMs = pacer.elapsed - start
    let trial: Trial | undefined
    let costs: Costs | undefined
    for (let seen = pacer.interruptions; !costs; seen = pacer.interruptions) {
      if (pacer.elapsed > deadline + GRACE_MS) return
      const frame = await pacer.frame()
      // It is still spawning, or the WebGL context is lost.
      if (!frame) spawnMs = pacer.elapsed - start
      if (!stage.isReady() || !frame || seen !== pacer.interruptions) trial = undefined
      else {
        trial ??= new Trial(rateOf(steps)!)
        costs = trial.add(frame)
      }
    }
    spawns.push({ guards, spawnMs })
    steps.push({ guards, ...costs })
  }
}
