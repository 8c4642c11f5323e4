import type { NumberArray } from './keys.js'

/** A typed array's class, as it is called to make a view of part of a buffer. */
export type ArrayClass<T = NumberArray> = new (buffer: ArrayBuffer, start: number, length: number) => T

/** Ids index arrays directly, so an absurd one would ask for gigabytes. */
export const ENTITY_LIMIT: number = 2 ** 24

export function isEntityId(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < ENTITY_LIMIT
}

/** Grows by a quarter, where doubling would waste memory for every agent. */
export function capacityFor(count: number): number {
  return Math.max(256, Math.ceil(count * 1.25))
}

/** Such as `Float32Array`, or `Array` for a plain one. Unlike the constructor, it is the same for a subclass or in another frame. */
export function storageOf(array: object): string {
  return Reflect.get(array, Symbol.toStringTag) ?? 'Array'
}

/** Whether two arrays share any bytes. */
export function overlap(a: ArrayBufferView, b: ArrayBufferView): boolean {
  return (
    a.buffer === b.buffer && a.byteOffset < b.byteOffset + b.byteLength && b.byteOffset < a.byteOffset + a.byteLength
  )
}

export function resized<T extends NumberArray>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(length)
  larger.set(array)
  return larger
}
