import type { NumberArray } from '../core/keys.js'
import type { Field } from './fields.js'

/** A declared array: rows of named fields, `fields.length` numbers each. Snapshots, checkpoints and threads use these. */
export interface Store {
  /** Read it anew each time, since growing replaces it. */
  data: NumberArray
  readonly fields: readonly Field[]
}

/** A store of a system's, which also knows which of its rows are in use. */
export interface Collection extends Store {
  /** The rows in use are `count` rows from `first`. */
  readonly first: number
  readonly count: number
  /** For a table, the entity of each row. */
  readonly entities?: Int32Array
  /** For single numbers, the object that holds them. */
  readonly numbers?: object
  /** Its rows never come or go. */
  readonly isFixed?: boolean
  /** Replaces all rows with the first `count` of `data`. `entities` is for a table. */
  replace(data: NumberArray, count: number, entities: readonly number[]): void
}

/** A typed array of fixed length, as a collection with one field. */
export function arrayCollection(data: NumberArray): Collection {
  return {
    data,
    // Named after the type, so that a snapshot of another type is refused.
    fields: [{ name: data.constructor.name, offset: 0, role: 'number' }],
    first: 0,
    count: data.length,
    isFixed: true,
    replace: (saved) => data.set(saved),
  }
}

/** An object's numbers, as a collection with one row. */
export function numbersCollection(numbers: Record<string, number>, fields: readonly Field[]): Collection {
  return {
    get data() {
      return Float64Array.from(fields, ({ name }) => numbers[name]!)
    },
    numbers,
    fields,
    first: 0,
    count: 1,
    isFixed: true,
    replace(saved) {
      for (const { name, offset } of fields) numbers[name] = saved[offset]!
    },
  }
}
