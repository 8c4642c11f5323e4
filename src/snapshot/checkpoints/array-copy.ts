import { type ArrayClass, capacityFor, resized } from '../../core/arrays.js'
import type { NumberArray } from '../../core/keys.js'

/** A copy of a typed array's start. It keeps some slack, so that a count that drifts does not make it allocate. */
export class ArrayCopy {
  data: NumberArray = new Float64Array(0)
  /** The same bytes, for hashing. */
  words: Int32Array = new Int32Array(0)
  /** How many elements are in use. */
  length = 0
  private source: NumberArray | undefined
  /** As much of `source` as `data` holds. */
  private view: NumberArray = this.data

  /** Without `length`, the copy is exactly as long as the array. */
  save(source: NumberArray, length?: number): void {
    const used = length ?? source.length
    const held = this.data.length
    const fits = held >= used && held <= source.length && held <= 2 * used + 64
    if (!fits || this.data.constructor !== source.constructor) this.allocate(source, used)
    if (source !== this.source) {
      this.source = source
      this.view = source.subarray(0, this.data.length)
    }
    this.data.set(this.view)
    this.length = used
  }

  /** Makes the array as it was. One that has grown since gets zeros at its end. */
  load(store: { data: NumberArray }): void {
    this.loadStart(store)
    if (store.data.length > this.data.length) store.data.fill(0, this.data.length)
  }

  /** For an array whose unused end is never read. */
  loadStart(store: { data: NumberArray }): void {
    const { data, length } = this
    if (store.data.length < length) store.data = resized(store.data, length)
    store.data.set(store.data.length < data.length ? data.subarray(0, length) : data)
  }

  /** For an owner that fills `data` itself, with doubles. It keeps what is there. */
  grow(length: number): Float64Array {
    const data = resized(this.data as Float64Array, capacityFor(length))
    this.data = data
    this.words = new Int32Array(data.buffer)
    return data
  }

  private allocate(source: NumberArray, used: number): void {
    const length = Math.min(source.length, used + (used >> 3) + 32)
    const buffer = new ArrayBuffer(Math.ceil((length * source.BYTES_PER_ELEMENT) / 4) * 4)
    this.data = new (source.constructor as ArrayClass)(buffer, 0, length)
    this.words = new Int32Array(buffer)
    this.source = undefined
  }
}

/** Working memory that only grows. */
export function atLeast<T extends NumberArray>(array: T, length: number): T {
  return array.length >= length ? array : resized(array, capacityFor(length))
}
