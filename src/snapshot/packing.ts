import type { KeyType, NumberArray, NumberArrayType } from '../core/keys.js'
import { damaged, type Packed, type SparsePacked } from './format.js'

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'
/** The two digits of each twelve bits, as little-endian bytes. */
let digitPairs: Uint16Array | undefined

export function pack(storage: NumberArrayType, length: number, valueAt: (index: number) => number): Packed {
  const array = new storage(length)
  for (let i = 0; i < length; i++) {
    const value = valueAt(i)
    // NaN has many bit patterns, and engines differ in which they make.
    array[i] = Number.isNaN(value) ? Number.NaN : value
  }
  return packArray(array)
}

/** `btoa` takes only text, and making that text takes three times as long as all of this. */
export function packArray({ buffer, byteLength }: NumberArray): Packed {
  digitPairs ??= Uint16Array.from(
    { length: 4096 },
    (_, i) => DIGITS.charCodeAt(i >> 6) | (DIGITS.charCodeAt(i & 63) << 8),
  )
  const [bytes, pairs] = [new Uint8Array(buffer, 0, byteLength), digitPairs]
  const whole = Math.floor(bytes.length / 3)
  const quads = new Int32Array(Math.ceil(bytes.length / 3))
  for (let i = 0, at = 0; i < whole; i++, at += 3) {
    const bits = (bytes[at]! << 16) | (bytes[at + 1]! << 8) | bytes[at + 2]!
    quads[i] = pairs[bits >> 12]! | (pairs[bits & 4095]! << 16)
  }
  // Into the same bytes, since a string that has been joined is slower to hash.
  new TextEncoder().encodeInto(
    btoa(String.fromCharCode(...bytes.subarray(3 * whole))),
    new Uint8Array(quads.buffer, 4 * whole),
  )
  return new TextDecoder().decode(quads)
}

/** It overwrites `values`. */
export function packSparse(values: Float64Array): SparsePacked {
  const words = new Int32Array(values.buffer)
  const mask = new Uint8Array(Math.ceil(values.length / 8))
  let count = 0
  for (let i = 0; i < values.length; i++) {
    const low = words[2 * i]!
    const high = words[2 * i + 1]!
    if ((low | high) === 0) continue
    mask[i >> 3]! |= 1 << (i & 7)
    words[2 * count] = low
    words[2 * count++ + 1] = high
  }
  return [packArray(mask), packArray(values.subarray(0, count))]
}

function unpackSparse(what: string, packed: readonly unknown[], length: number): Float64Array {
  const mask = unpackDense(what, packed[0], Uint8Array, Math.ceil(length / 8))
  const isSet = (i: number): number => (mask[i >> 3]! >> (i & 7)) & 1
  let count = 0
  for (let i = 0; i < length; i++) count += isSet(i)
  const values = unpackDense(what, packed[1], Float64Array, count)
  const array = new Float64Array(length)
  for (let i = 0, next = 0; i < length; i++) if (isSet(i)) array[i] = values[next++]!
  return array
}

export function unpack(what: string, packed: unknown, storage: NumberArrayType, length: number): NumberArray {
  const isSparse = Array.isArray(packed) && storage === Float64Array
  return isSparse ? unpackSparse(what, packed, length) : unpackDense(what, packed, storage, length)
}

function unpackDense(what: string, packed: unknown, storage: NumberArrayType, length: number): NumberArray {
  const text = fromBase64(packed) ?? damaged(`${what} cannot be read`)
  if (text.length !== length * new storage(0).BYTES_PER_ELEMENT) damaged(`${what} has the wrong length`)
  const array = new storage(length)
  const bytes = new Uint8Array(array.buffer)
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i)
  return array
}

function fromBase64(packed: unknown): string | undefined {
  try {
    return typeof packed === 'string' ? atob(packed) : undefined
  } catch {
    return undefined
  }
}

/** Two keys whose types have the same name store their values alike. */
export function typeName({ kind, shared, storage, axes, options }: KeyType): string {
  const detail = kind === 'number' ? storage!.name : (axes ?? options)?.join(', ')
  return `${shared ? 'shared ' : ''}${kind}${detail ? `(${detail})` : ''}`
}
