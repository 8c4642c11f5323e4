// What a checkpoint can look into.
import type { HasCopier } from '../../core/copier.js'
import { describe, PicketError } from '../../core/errors.js'
import type { NumberArray } from '../../core/keys.js'
import { warnOnce } from '../../core/warnings.js'

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null
}

export function isPlain(value: object): value is Record<string, unknown> {
  const prototype = Object.getPrototypeOf(value)
  return prototype === Object.prototype || prototype === null || Array.isArray(value)
}

export function isTypedArray(value: object): value is NumberArray {
  return ArrayBuffer.isView(value) && !(value instanceof DataView)
}

export function hasCopier(value: object): value is HasCopier {
  return 'checkpointCopier' in value
}

/** Whether nothing in it can change. */
export function isConstant(value: unknown, seen: Set<unknown> = new Set()): boolean {
  if (!isObject(value) || seen.has(value)) return true
  seen.add(value)
  return Object.isFrozen(value) && (!isPlain(value) || Object.values(value).every((inner) => isConstant(inner, seen)))
}

/** Refuses, with its place, anything in a game's columns that a rewind would leave as it is. */
export function checkColumns(path: string, columns: unknown): void {
  if (!isObject(columns))
    throw new PicketError(`${path} must be a list or an object of arrays, got ${describe(columns)}`)
  const paths = new Map<object, string>([[columns, path]])
  for (const [value, at] of paths) {
    if (isPlain(value)) {
      for (const [name, inner] of Object.entries(value)) {
        if (isObject(inner) && !paths.has(inner)) paths.set(inner, `${at}.${name}`)
        if (typeof inner === 'function' && !Object.isFrozen(value))
          warnOnce(
            `${at}.${name} is a function, whose own state a rewind leaves as it is; for random numbers keep a seed`,
          )
      }
    } else if (!isTypedArray(value) && !hasCopier(value) && !Object.isFrozen(value)) {
      const kinds = 'a typed array, plain data, walls or a map'
      throw new PicketError(`${at} must be ${kinds}, got a ${value.constructor?.name}; add it as a snapshot part`)
    }
  }
}
