import { capacityFor, resized } from '../core/arrays.js'
import type { NumberArray } from '../core/keys.js'
import type { Field, Offsets } from './fields.js'
import type { Collection } from './store.js'

/** Rows of numbers that belong to no entity, oldest first. They lie in `data` from `start` up to `end`, `width` apart. */
export interface Queue<F = unknown> {
  /** Where each field lies in a row. */
  readonly offsets: Offsets<F>
  readonly width: number
  readonly count: number
  /** `push` and a restore may replace it. */
  readonly data: Float64Array
  readonly start: number
  readonly end: number
  /** Appends a row, and returns where in `data` it starts. Write every field, since the room may have been used. */
  push(): number
  /** Drops the oldest row, and returns where it can be read until the next `push`; or -1. That `push` may move the rest. */
  shift(): number
  clear(): void
}

export class RowQueue implements Omit<Queue, 'offsets'>, Collection {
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
    if (this.end + this.width > this.data.length) this.makeRoom()
    this.end += this.width
    return this.end - this.width
  }

  shift(): number {
    if (this.start === this.end) return -1
    this.start += this.width
    return this.start - this.width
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

  private makeRoom(): void {
    this.data.copyWithin(0, this.start, this.end)
    this.end -= this.start
    this.start = 0
    const wanted = 2 * (this.end + this.width)
    if (wanted > this.data.length) this.data = resized(this.data, capacityFor(wanted))
  }
}
