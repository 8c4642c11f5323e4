import { formatCount } from '../../scaffold/view-format.js'
import { describeEngine } from '../engine/engines.js'
import { chosenOf, type StressResult, type Who } from './result.js'
import { firstBroken } from './search.js'
import { stepsAround } from './tick-search.js'

const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i

/** A headline number, and how it is known. */
interface Figure {
  readonly value: string
  readonly note: string
}

const NOT_MEASURED: Figure = { value: '–', note: 'The test ended before this was measured.' }

export function nameOf({ engine, threads }: Who): string {
  return engine === 'hand-written' ? 'Hand-written loop' : describeEngine(engine, threads)
}

/** `noun` is a plural, and not every scene's has a singular. */
export function countOf(count: number, noun: string): string {
  return count === 1 ? 'one agent' : `${formatCount(count)} ${noun}`
}

export function formatMs(ms: number): string {
  return `${ms.toFixed(ms < 1 ? 2 : ms < 100 ? 1 : 0)}\u00a0ms`
}

/** `most` is the scene's maximum, if the figure is held to that. */
export function tickedFigure(result: StressResult, most?: number): Figure {
  const line = chosenOf(result)
  if (!line) return NOT_MEASURED
  const { under, over } = stepsAround(line.steps)
  const nearest = (under ?? over)!
  const taken = `${formatCount(nearest.guards)}, which took ${formatMs(nearest.tickMs)}`
  const isCapped = line.guards === most
  const notes = {
    measured:
      under && over
        ? `Measured between ${formatCount(under.guards)} and ${formatCount(over.guards)}`
        : `Measured at ${taken}`,
    extrapolated: `Extrapolated from ${taken}${isCapped ? ", up to the scene's maximum" : ''}`,
    maximum: `Measured: the scene's maximum took ${formatMs(nearest.tickMs)}`,
  }
  return { value: formatCount(line.guards), note: `${nameOf(line)}. ${notes[line.basis]}.` }
}

export function drawnFigure({ drawn, steps, engine, threads }: StressResult): Figure {
  if (!drawn) return NOT_MEASURED
  const { guards, hz, basis } = drawn
  const name = describeEngine(engine, threads)
  if (!hz) return { value: '0', note: `${name}. Measured: one agent gets ${(1000 / steps[0]!.frameMs).toFixed(1)} Hz.` }
  const notes = {
    measured: 'Measured',
    maximum: "Measured: the scene's maximum",
    'at-least': 'The most that held before the test ended',
  }
  return {
    value: `${formatCount(guards)}${basis === 'at-least' ? '+' : ''} at ${hz} Hz`,
    note: `${name}. ${notes[basis]}${hz < 60 ? '; no count holds 60 Hz' : ''}.`,
  }
}

/** One sentence on what limits this device. */
export function limitOf(result: StressResult, noun: string): string {
  const { drawn, steps, device } = result
  if (!drawn) return 'Nothing was drawn, so it is not known whether the AI or drawing limits this device.'
  const broken = drawn.hz === 60 ? firstBroken(steps, 60) : steps[0]
  if (!broken) {
    const held = countOf(drawn.guards, noun)
    return drawn.basis === 'maximum'
      ? `Nothing limits this device here: it holds the scene's maximum of ${held} at 60 Hz.`
      : `No limit was reached: ${held} still held 60 Hz when the test ended.`
  }
  const { guards, tickMs, renderMs, frameMs } = broken
  const at = `with ${countOf(guards, noun)} a frame takes ${formatMs(frameMs)}`
  const script = tickMs + renderMs
  // A late frame waits for the next refresh, so the time outside the script is judged against the budget, not the frame.
  if (script < Math.max(result.budgetMs / 2, frameMs / 4)) {
    const parts = `${at}, of which the AI is only ${formatMs(tickMs)}`
    if (device.gpu === null) return `Drawing without WebGL limits this device: ${parts}.`
    if (SOFTWARE.test(device.gpu)) return `Drawing in software, without a GPU, limits this device: ${parts}.`
    const suspects = drawn.hz === 60 ? 'The GPU' : 'A slow GPU, power saving or a display under 60 Hz'
    return `${suspects} seems to limit this device: ${parts}.`
  }
  const parts = `${at}, the tick ${formatMs(tickMs)} and the render ${formatMs(renderMs)}`
  return tickMs >= renderMs
    ? `The AI limits this device${heaviestSystem(result)}: ${parts}.`
    : `Preparing the picture limits this device: ${parts}.`
}

/** Each system's cost at the count nearest the limit, dearest first. */
export function systemsOf(result: StressResult): { guards: number; tickMs: number; costs: [string, number][] } {
  const { under, over } = stepsAround(chosenOf(result)?.steps ?? [])
  const { guards = 0, tickMs = 0, systems = {} } = under ?? over ?? {}
  return { guards, tickMs, costs: Object.entries(systems).sort((a, b) => b[1] - a[1]) }
}

function heaviestSystem(result: StressResult): string {
  const { costs } = systemsOf(result)
  return costs.length > 1 ? `, above all its “${costs[0]![0]}” system` : ''
}

/** What was left out and why, with each reason once. */
export function failuresOf({ failures }: StressResult): string {
  const reasons = [...new Set(failures.map(({ reason }) => reason))]
  const explain = (reason: string): string => {
    const names = failures.filter((failure) => failure.reason === reason).map(nameOf)
    return `${names.join('; ')}: ${reason.replace(/\.?$/, '.')}`
  }
  return reasons.length > 0 ? `Not measured in full. ${reasons.map(explain).join(' ')}` : ''
}
