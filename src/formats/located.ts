import { type Rule, validate } from '../core/validate.js'
import type { Faults, Spot } from './source.js'

/** A piece of data, and where in its file each part of it stands. */
export interface Located {
  readonly at: Spot
  readonly value: unknown
  readonly fields?: ReadonlyMap<string, Located>
  readonly items?: readonly Located[]
  /** For a field's value, where its name stands. */
  readonly nameAt?: Spot
}

export function locatedRecord(at: Spot, fields: ReadonlyMap<string, Located>): Located {
  return { at, fields, value: Object.fromEntries([...fields].map(([name, field]) => [name, field.value])) }
}

export function locatedList(at: Spot, items: readonly Located[]): Located {
  return { at, items, value: items.map((item) => item.value) }
}

/** Validates data from a file, and adds each fault at its line and column. */
export function validateLocated<T>(rule: Rule<T>, data: Located, faults: Faults): T | undefined {
  return validate(rule, data.value, (cause, path, isName) => {
    let part = data
    for (const step of path) part = (typeof step === 'number' ? part.items?.[step] : part.fields?.get(step)) ?? part
    faults.add((isName && part.nameAt) || part.at, cause)
  })
}
