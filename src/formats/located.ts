import { describe, unknownName } from '../core/errors.js'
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

/** Checks the shape of located data. What is absent or misshapen reads as empty, so that reading can go on. */
export class Shapes {
  readonly faults: Faults

  constructor(faults: Faults) {
    this.faults = faults
  }

  fields(what: string, data: Located | undefined, known?: readonly string[]): ReadonlyMap<string, Located> {
    if (data && !data.fields) this.misfit(what, 'an object', data)
    for (const [name, field] of data?.fields ?? []) {
      if (known && !known.includes(name)) this.faults.add(field.nameAt ?? field.at, unknownName('field', name, known))
    }
    return data?.fields ?? new Map()
  }

  items(what: string, data: Located | undefined): readonly Located[] {
    if (data && !data.items) this.misfit(what, 'a list', data)
    return data?.items ?? []
  }

  name(what: string, data: Located | undefined): string | undefined {
    if (!data) return undefined
    return typeof data.value === 'string' && data.value !== '' ? data.value : this.misfit(what, 'a name', data)
  }

  /** A field that must be there. An owner that is no object has been reported already. */
  required(owner: Located, name: string): Located | undefined {
    return owner.fields && (owner.fields.get(name) ?? this.faults.add(owner.at, `"${name}" is missing`))
  }

  misfit(what: string, wanted: string, { at, value }: Located): undefined {
    this.faults.add(at, `${what} must be ${wanted}, got ${describe(value)}`)
  }
}
