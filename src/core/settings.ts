// Checks of one argument or option. They build no rule unless they fail, so a tick may call them.
import { describe, PicketError, unknownName } from './errors.js'
import { isInRange, mustBe, number, type Range } from './validate.js'

interface NumberRule extends Range {
  /** A lower bound that the value may not equal. */
  readonly above?: number
  /** Infinity is allowed. */
  readonly unlimited?: boolean
}

/** The value, or an error that names the setting. */
export function checkedNumber(name: string, value: unknown, rule: NumberRule = {}): number {
  const { min, above, max, integer } = rule
  const fits = isInRange(value, min, max, integer) || (rule.unlimited && value === Infinity && value <= (max ?? value))
  if (fits && (value as number) > (above ?? -Infinity)) return value as number
  const expects = number(rule).expects.replace(/(?=, at most)|$/, above === undefined ? '' : `, above ${above}`)
  throw new PicketError(`${name} must be ${expects}; got ${describe(value)}`)
}

export function checkSeconds(name: string, seconds: number): void {
  if (!(Number.isFinite(seconds) && seconds >= 0)) {
    throw new PicketError(`${name} must be a finite number of seconds, 0 or more; got ${describe(seconds)}`)
  }
}

export function refuseSetting(name: string, wanted: string, given: unknown): never {
  throw new PicketError(mustBe(name, wanted, given))
}

/** An optional callback, or an error that names the setting. */
export function checkedFunction<F>(name: string, value: F): F {
  if (value === undefined || typeof value === 'function') return value
  return refuseSetting(name, 'a function', value)
}

/** What `known` has under a name, or an error that offers the nearest. */
export function lookUp<T>(what: string, name: string, known: ReadonlyMap<string, T>): T {
  const found = known.get(name)
  if (found === undefined) throw new PicketError(unknownName(what, name, known.keys()))
  return found
}
