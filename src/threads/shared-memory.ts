import { describe, PicketError } from '../core/errors.js'
import type { NumberArray } from '../core/keys.js'
import { checkedNumber } from '../core/settings.js'

export function canShare(): boolean {
  return typeof SharedArrayBuffer === 'function' && globalThis.crossOriginIsolated !== false
}

/** Why this page or process cannot share memory between threads, if it cannot. */
export function sharingFault(): string | undefined {
  if (canShare()) {
    return 'grow' in SharedArrayBuffer.prototype ? undefined : 'this browser cannot grow a SharedArrayBuffer'
  }
  return (
    'the page is not cross-origin isolated; serve it with "Cross-Origin-Opener-Policy: same-origin" and ' +
    '"Cross-Origin-Embedder-Policy: require-corp"'
  )
}

export interface ColumnType<T extends NumberArray> {
  new (buffer: ArrayBuffer): T
  readonly BYTES_PER_ELEMENT: number
}

/** Checks the arguments of a function that makes a column. */
export function bytesOfColumn(caller: string, type: ColumnType<NumberArray>, length: number): number {
  if (typeof type !== 'function' || !type.BYTES_PER_ELEMENT)
    throw new PicketError(`${caller} needs a typed array's class first, such as Float32Array; got ${describe(type)}`)
  return checkedNumber('length', length, { integer: true, min: 0 }) * type.BYTES_PER_ELEMENT
}

/** A column that threads can share: `sharedColumn(Float32Array, 10_000)`. Where they cannot, it is an ordinary one. */
export function sharedColumn<T extends NumberArray>(type: ColumnType<T>, length: number): T {
  const bytes = bytesOfColumn('sharedColumn', type, length)
  return new type(sharingFault() ? new ArrayBuffer(bytes) : (new SharedArrayBuffer(bytes) as unknown as ArrayBuffer))
}

export function isShared({ buffer }: NumberArray): boolean {
  return !(buffer instanceof ArrayBuffer)
}

export function sharedCopy<T extends NumberArray>(array: T): T {
  const copy = sharedColumn(array.constructor as ColumnType<T>, array.length)
  copy.set(array)
  return copy
}
