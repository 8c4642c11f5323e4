import { countGuards } from '../../scaffold/view-format.js'
import { BUDGET, holds, largestHeld, type Measurement, nextCount } from './search.js'

export interface StressResult {
  readonly format: 'picket-stress'
  readonly version: 1
  readonly outcome: 'limit' | 'maximum' | 'none' | 'stopped'
  /** The largest crowd that held 60 Hz, or 0. */
  readonly guards: number
  readonly budgetMs: number
  /** By rising count. */
  readonly steps: readonly (Measurement & { readonly holds: boolean })[]
}

export function resultOf(steps: readonly Measurement[], max: number): StressResult {
  const guards = largestHeld(steps)
  const finding = guards === 0 ? 'none' : guards === max ? 'maximum' : 'limit'
  return {
    format: 'picket-stress',
    version: 1,
    outcome: nextCount(steps, max) === undefined ? finding : 'stopped',
    guards,
    budgetMs: rounded(BUDGET),
    steps: steps
      .toSorted((a, b) => a.guards - b.guards)
      .map((step) => ({
        guards: step.guards,
        tickMs: rounded(step.tickMs),
        renderMs: rounded(step.renderMs),
        frameMs: rounded(step.frameMs),
        holds: holds(step),
      })),
  }
}

export function verdictOf({ outcome, guards }: StressResult): string {
  const crowd = countGuards(guards)
  if (outcome === 'none') return 'This device holds no crowd at 60 Hz'
  if (outcome === 'maximum') return `This device holds the maximum, ${crowd}, at 60 Hz`
  if (outcome === 'limit') return `This device holds ${crowd} at 60 Hz`
  return guards > 0 ? `Stopped early: at least ${crowd} at 60 Hz` : 'Stopped before any crowd held 60 Hz'
}

/** Where the time went in the smallest crowd that broke the budget. */
export function causeOf({ steps }: StressResult): string {
  const broken = steps.find((step) => !step.holds)
  if (!broken) return ''
  const { guards, tickMs, renderMs, frameMs } = broken
  const [frame, tick, render] = [frameMs, tickMs, renderMs].map((ms) => `${ms.toFixed(1)} ms`)
  const figures = `With ${countGuards(guards)} a frame took ${frame}, the tick ${tick} and the render ${render}.`
  if (tickMs + renderMs > BUDGET / 2) return figures
  return `${figures} The rest is outside the script: a slow GPU or none, other programs, or a display held under 60 Hz.`
}

function rounded(ms: number): number {
  return Math.round(ms * 100) / 100
}
