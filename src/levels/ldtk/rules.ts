import { isInRange, type Rule } from '../../core/validate.js'
import { COORDINATE } from '../model.js'

/** LDtk writes null for what is absent, and older versions leave it out. Both read as undefined. */
export function nullable<T>(rule: Rule<T>): Rule<T | undefined> {
  return {
    expects: rule.expects,
    optional: true,
    accepts: (value) => value === null || rule.accepts(value),
    read: (value, context) => (value === null ? undefined : rule.read ? rule.read(value, context) : (value as T)),
  }
}

export const PAIR: Rule<readonly [number, number]> = {
  expects: 'two numbers',
  accepts: (value) => Array.isArray(value) && value.length === 2 && value.every(COORDINATE.accepts),
}

export function isWholeNumber(value: unknown): boolean {
  return isInRange(value, 0, undefined, true)
}

/** Checks a long list in one pass, where `listOf` would copy it and track a path for each item. */
export function longListOf<T>(items: string, accepts: (item: unknown) => boolean): Rule<T[]> {
  return { expects: `a list of ${items}`, accepts: (list) => Array.isArray(list) && list.every(accepts) }
}
