// The loops that turn a store's rows into a snapshot's numbers. Each sees one type of array, which keeps it fast.
import { PicketError } from '../core/errors.js'
import type { NumberArray, NumberArrayType } from '../core/keys.js'
import type { Field } from '../state/fields.js'
import type { Store } from '../state/store.js'

/** Some fields of some rows. A row beyond the array is zeros. */
export function gather(store: Store, rows: readonly number[], fields: readonly Field[]): Float64Array {
  const { data } = store
  const width = store.fields.length
  const offsets = Int32Array.from(fields, ({ offset }) => offset)
  // A tree's bytes are saved one slot at a time, so to widen them would copy the whole array for each slot.
  if (data instanceof Uint8Array) return gatherBytes(data, width, rows, offsets)
  return gatherDoubles(data instanceof Float64Array ? data : new Float64Array(data), width, rows, offsets)
}

function gatherBytes(source: Uint8Array, width: number, rows: readonly number[], offsets: Int32Array): Float64Array {
  const values = new Float64Array(rows.length * offsets.length)
  for (let index = 0; index < rows.length; index++) {
    const from = rows[index]! * width
    const to = index * offsets.length
    for (let i = 0; i < offsets.length && from < source.length; i++) values[to + i] = source[from + offsets[i]!]!
  }
  return values
}

function gatherDoubles(
  source: Float64Array,
  width: number,
  rows: readonly number[],
  offsets: Int32Array,
): Float64Array {
  const values = new Float64Array(rows.length * offsets.length)
  for (let index = 0; index < rows.length; index++) {
    const from = rows[index]! * width
    const to = index * offsets.length
    for (let i = 0; i < offsets.length && from < source.length; i++) {
      const value = source[from + offsets[i]!]!
      // NaN has many bit patterns, and engines differ in which they make.
      if (Number.isNaN(value)) values[to + i] = Number.NaN
      else values[to + i] = value
    }
  }
  return values
}

export function narrowed(values: Float64Array, storage: NumberArrayType): NumberArray {
  const array = new storage(values.length)
  array.set(values)
  return array
}

/** Refuses now what a restore would refuse, or misread, later. */
export function refuseStored({ name }: Field, stored: number, wanted: string): never {
  throw new PicketError(`field "${name}" holds ${stored}, but must hold ${wanted}`)
}

/** For the field at `first` in each row. */
export function checkRange(field: Field, values: Float64Array, first: number, width: number): void {
  const { oneOf, max = oneOf && oneOf.length - 1 } = field
  for (let at = first; max !== undefined && at < values.length; at += width) {
    const stored = values[at]!
    if (!(stored >= 0 && stored <= max && Number.isInteger(stored)))
      refuseStored(field, stored, `a whole number from 0 to ${max}`)
  }
}

/** Replaces each index into a list of names with that name's number in `names`, which it adds to. */
export function numberNames(
  values: Float64Array,
  fields: readonly Field[],
  places: readonly number[],
  names: Map<string, number>,
): void {
  const known = fields.map(({ oneOf = [] }) => new Int32Array(oneOf.length).fill(-1))
  for (let start = 0; start < values.length && places.length > 0; start += fields.length) {
    for (const at of places) {
      const numbers = known[at]!
      const index = values[start + at]! | 0
      if (numbers[index]! < 0) {
        const name = fields[at]!.oneOf![index]!
        numbers[index] = names.get(name) ?? names.set(name, names.size).size - 1
      }
      values[start + at] = numbers[index]!
    }
  }
}
