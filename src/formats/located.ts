import { type Rule, validate } from '../core/validate.js'
import type { Faults, SourcePosition } from './source.js'

/** Parsed data, with the position in its file of each part. */
export interface Located {
  readonly at: SourcePosition
  readonly value: unknown
  readonly fields?: ReadonlyMap<string, Located>
  readonly items?: readonly Located[]
  /** For a field's value, the position of the field's name. */
  readonly nameAt?: SourcePosition
}

export function locatedRecord(at: SourcePosition, fields: ReadonlyMap<string, Located>): Located {
  return { at, fields, value: Object.fromEntries([...fields].map(([name, field]) => [name, field.value])) }
}

export function locatedList(at: SourcePosition, items: readonly Located[]): Located {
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
