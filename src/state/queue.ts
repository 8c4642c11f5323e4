import { capacityFor, resized } from '../core/arrays.js'
import type { NumberArray } from '../core/keys.js'
import type { Field } from './fields.js'
import type { Collection } from './store.js'

/** Rows of numbers that belong to no entity, oldest first. They lie in `data` from `start` up to `end`, `width` apart. */
export interface Queue {
  readonly width: number
  readonly count: number
  /** `push` and a restore may replace it. */
  readonly data: Float64Array
  /** Add `width` to drop the oldest row. The room is reused after `clear`. */
  start: number
  /** Take off `width` to drop the newest row. */
  end: number
  /** Appends a row, and returns where in `data` it starts. Write every field, since the room may have been used. */
  push(): number
  clear(): void
}

export class RowQueue implements Queue, Collection {
  data: Float64Array = new Float64Array(0)
  start = 0
  end = 0
  readonly width: number
  readonly fields: readonly Field[]

  constructor(fields: readonly Field[]) {
    this.fields = fields
    this.width = fields.length
  }

  get first(): number {
    return (this.start / this.width) | 0
  }

  get count(): number {
    return ((this.end - this.start) / this.width) | 0
  }

  push(): number {
    const at = this.end
    this.end += this.width
    if (this.end > this.data.length) this.data = resized(this.data, capacityFor(2 * this.end))
    return at
  }

  clear(): void {
    this.start = 0
    this.end = 0
  }

  replace(data: NumberArray, count: number): void {
    this.data = data as Float64Array
    this.start = 0
    this.end = count * this.width
  }
}
