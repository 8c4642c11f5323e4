import { messageOf } from '../../../core/errors.js'
import { crowd } from '../../scenes/crowd/simulation.js'
import { oneOf, wholeNumber } from '../../setup.js'
import { ENGINES, type EngineName, MAX_THREADS, SIMD_VARIANT, type Support, threadRefusal } from './engines.js'

/** What the visitor chose. Whatever is left out has its default, and stays out of the address. */
export interface EngineChoice {
  engine?: EngineName
  threads?: number
}

interface Reading {
  readonly choice: EngineChoice
  /** The fields that make no sense. */
  readonly faults: string[]
  /** The fields that make sense, but cannot run here. */
  readonly refusals: string[]
}

export const NEEDS_EXPRESSIONS = 'SIMD runs only the Expressions variant, whose leaves are not JavaScript.'

/** Reads an address's `engine` and `threads`, and keeps what this browser can run. */
export function readEngine(query: URLSearchParams, support: Support): Reading {
  const reading: Reading = { choice: {}, faults: [], refusals: [] }
  const { choice, faults, refusals } = reading
  const read = (field: string, use: (value: string) => void): void => {
    const value = query.get(field)
    if (value === null) return
    try {
      if ((query.get('scene') ?? crowd.name) === crowd.name) use(value)
      else faults.push(`only the scene ${crowd.name} takes "${field}"`)
    } catch (error) {
      faults.push(messageOf(error))
    }
  }
  read('engine', (value) => {
    const engine = oneOf('engine', value, ENGINES) as EngineName
    const isWrongVariant = engine === 'simd' && (query.get('variant') ?? SIMD_VARIANT) !== SIMD_VARIANT
    const refusal = support.refusals[engine] ?? (isWrongVariant ? NEEDS_EXPRESSIONS : undefined)
    if (refusal) refusals.push(refusal)
    else choice.engine = engine
  })
  read('threads', (value) => {
    const threads = wholeNumber('threads', value, 1, MAX_THREADS)
    const refusal = threadRefusal(support, threads)
    if (refusal) refusals.push(refusal)
    choice.threads = support.isIsolated ? Math.min(threads, support.cores) : 1
  })
  return reading
}

/** SIMD brings its variant with it, so that `?engine=simd` is enough. */
export function writeEngine(query: URLSearchParams, { engine, threads }: EngineChoice): void {
  for (const [field, value] of Object.entries({ engine, threads })) {
    if (value === undefined) query.delete(field)
    else query.set(field, String(value))
  }
  if (engine === 'simd') query.set('variant', SIMD_VARIANT)
}
