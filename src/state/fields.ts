import { isRecord } from '../core/data.js'
import { describe, PicketError } from '../core/errors.js'

/**
 * What a stored number means. An `entity` is a handle, which a restore renumbers. A `deadline` is a time that moves when
 * a pause ends. `scratch` can be worked out again, so snapshots leave it out.
 */
export type Role = 'number' | 'entity' | 'deadline' | 'scratch'

/** One number of a row. */
export interface Field {
  readonly name: string
  readonly offset: number
  readonly role: Role
  /** It is a whole number from 0 to this. */
  readonly max?: number
  /** It is an index into this list. Snapshots store the name, so the list may be reordered. */
  readonly oneOf?: readonly string[]
  /** A restore appends names that `oneOf` lacks, where it would refuse them. */
  readonly grows?: boolean
  /** It counts the groups in use, of this width and from this offset to the row's end. The others are zeros. */
  readonly counts?: GroupsInUse
}

export interface GroupsInUse {
  readonly from: number
  readonly width: number
}

/** What a field holds: any number, an entity's handle, a value that is not saved, an index, or a repeated group. */
export type FieldType =
  | 'number'
  | 'entity'
  | 'scratch'
  | {
      readonly max: number
      /** @internal */
      readonly counts?: GroupsInUse
    }
  | { readonly oneOf: readonly string[]; readonly grows?: boolean }
  | { readonly repeat: number; readonly of: FieldTypes }

/** The fields of a row, in order. */
export type FieldTypes = { readonly [name: string]: FieldType }

/** The offset of each field in a row, and the row's `width`. */
export type Offsets<F> = { readonly [Name in keyof F | 'width']: number }

/** Every number of a row. Those of a repeated group are named like `memories.2.age`. */
export function fieldsOf(types: FieldTypes, prefix = '', fields: Field[] = []): Field[] {
  if (!isRecord(types)) throw new PicketError(`fields must be an object, by name; got ${describe(types)}`)
  for (const [own, type] of Object.entries(types)) {
    const [name, offset] = [prefix + own, fields.length]
    const { repeat, of, max, oneOf, grows, counts } = Object(type)
    if (own === 'width') throw new PicketError('a field cannot be named "width"')
    if (type === 'number' || type === 'entity' || type === 'scratch') fields.push({ name, offset, role: type })
    else if (Number.isInteger(repeat)) for (let i = 0; i < repeat; i++) fieldsOf(of, `${name}.${i}.`, fields)
    else if (typeof max === 'number' || Array.isArray(oneOf))
      fields.push({ name, offset, role: 'number', max, oneOf, grows, counts })
    else {
      const types = '"number", "entity", "scratch", { max }, { oneOf } or { repeat, of }'
      throw new PicketError(`field "${name}" must be ${types}; got ${describe(type)}`)
    }
  }
  return fields
}

/** Where each field lies in a row: a table's numbers are at `data[row * offsets.width + offsets.NAME]`. */
export function offsetsOf<const F extends FieldTypes>(types: F): Offsets<F> {
  const offsets = {}
  // Assigning more than a dozen computed names would make V8 keep the object as a slow dictionary.
  const define = (name: string, value: number): void =>
    void Object.defineProperty(offsets, name, { value, enumerable: true })
  let width = 0
  for (const [name, type] of Object.entries(types)) {
    define(name, width)
    width += fieldsOf({ [name]: type }).length
  }
  define('width', width)
  return offsets as Offsets<F>
}
