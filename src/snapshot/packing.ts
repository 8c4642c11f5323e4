import type { KeyType, NumberArray, NumberArrayType } from '../core/keys.js'
import { damaged, type Packed } from './format.js'

const CHUNK = 8192

export function pack(storage: NumberArrayType, length: number, valueAt: (index: number) => number): Packed {
  const array = new storage(length)
  for (let i = 0; i < length; i++) {
    const value = valueAt(i)
    // NaN has many bit patterns, and engines differ in which they make.
    array[i] = Number.isNaN(value) ? Number.NaN : value
  }
  const bytes = new Uint8Array(array.buffer)
  let text = ''
  for (let at = 0; at < bytes.length; at += CHUNK) text += String.fromCharCode(...bytes.subarray(at, at + CHUNK))
  return btoa(text)
}

export function unpack(what: string, packed: unknown, storage: NumberArrayType, length: number): NumberArray {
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
