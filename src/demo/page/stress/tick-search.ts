import { BUDGET, type Range, roundCount } from './search.js'
import { byRisingCount } from './statistics.js'

/** A step aims this far past the estimate, so that the limit ends up between two measured counts. */
const OVERSHOOT = 1.25
/** An estimate is good enough if a measured count is within this factor of it. */
const NEAR = 1.5
const MAX_STEPS = 9

export interface TickStep {
  readonly guards: number
  readonly tickMs: number
  /** Each system's share of `tickMs`. */
  readonly systems: Readonly<Record<string, number>>
}

/** How many fit in a frame's budget, and how that is known. */
export interface Capacity {
  readonly guards: number
  /** `measured` is read off the line between two measured counts, and `maximum` is all that the scene takes. */
  readonly basis: 'measured' | 'extrapolated' | 'maximum'
}

export interface Spawn {
  readonly guards: number
  readonly spawnMs: number
}

/** The largest step that fitted, and the smallest above that. */
export function stepsAround(steps: readonly TickStep[]): { under?: TickStep; over?: TickStep } {
  const rising = byRisingCount(steps)
  const last = rising.findLastIndex(({ tickMs }) => tickMs <= BUDGET)
  return { under: rising[last], over: rising[last + 1] }
}

/** `most` is the scene's maximum, if it has one. There must be a step. */
export function capacityOf(steps: readonly TickStep[], most: number = Infinity): Capacity {
  const { under, over } = stepsAround(steps)
  if (under && over) {
    const share = (BUDGET - under.tickMs) / (over.tickMs - under.tickMs)
    return { guards: roundCount(Math.floor(under.guards + share * (over.guards - under.guards))), basis: 'measured' }
  }
  if (over?.guards === 1) return { guards: 0, basis: 'measured' }
  if (under?.guards === most) return { guards: most, basis: 'maximum' }
  const { guards, tickMs } = (under ?? over)!
  // A coarse clock can give no time at all.
  const estimate = Math.floor((guards * BUDGET) / Math.max(tickMs, 0.001))
  return { guards: Math.min(most, roundCount(estimate)), basis: 'extrapolated' }
}

/** The count to tick after these steps, or undefined when the answer is known. */
export function nextTickCount(steps: readonly TickStep[], { first, max }: Range, growth: number): number | undefined {
  if (steps.length === 0) return Math.min(first, max)
  const { under, over } = stepsAround(steps)
  const { guards } = capacityOf(steps)
  let next = guards
  if (!over) next = Math.min(under!.guards * growth, roundCount(guards * OVERSHOOT), max)
  else if (!under) next = Math.max(1, Math.floor(guards / OVERSHOOT))
  else if (guards <= under.guards * NEAR || guards * NEAR >= over.guards) return undefined
  return steps.length < MAX_STEPS && steps.every((step) => step.guards !== next) ? next : undefined
}

/** `wanted`, or fewer if they would take over `ms` to spawn. Undefined if that would add too little to be worth it. */
export function affordable(wanted: number, spawns: readonly Spawn[], ms: number): number | undefined {
  const largest = byRisingCount(spawns).at(-1)
  if (!largest || wanted <= largest.guards) return wanted
  const fixed = Math.min(...spawns.map(({ spawnMs }) => spawnMs))
  const each = (largest.spawnMs - fixed) / largest.guards
  const most = each > 0 ? roundCount((ms - fixed) / each) : Infinity
  if (wanted <= most) return wanted
  return most >= largest.guards * OVERSHOOT ? most : undefined
}
