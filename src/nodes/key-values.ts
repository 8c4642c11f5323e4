import type { Scope } from '../compiler/scope.js'
import { refuse } from '../compiler/scope.js'
import { isRecord } from '../core/data.js'
import { describe } from '../core/errors.js'
import { expectedInstead, type Key, type KeySpec } from '../state/key.js'

/** What a key holds when it is not set. A plain array gets the empty value of whatever it holds now. */
export function emptyValue({ kind, type, axes }: KeySpec): (held: unknown) => unknown {
  if (kind === 'unknown')
    return (held) =>
      typeof held === 'number' ? 0 : typeof held === 'boolean' ? false : typeof held === 'string' ? '' : undefined
  const zeros = axes && Object.fromEntries(axes.map((axis) => [axis, 0]))
  const empty = { number: 0, boolean: false, enum: type?.options?.[0], vector: zeros, entity: null, object: undefined }[
    kind
  ]
  return () => empty
}

/** Vectors are equal axis by axis, and anything else by identity. */
export function equality({ axes }: KeySpec): (a: unknown, b: unknown) => boolean {
  if (!axes) return (a, b) => a === b
  return (a, b) => {
    if (!isRecord(a) || !isRecord(b)) return false
    for (let i = 0; i < axes.length; i++) if (a[axes[i]!] !== b[axes[i]!]) return false
    return true
  }
}

/** A constant as the key would hold it. A 32-bit float that was set to 0.1 does not equal the double 0.1. */
export function asStored({ axes, columns }: Key, constant: unknown): unknown {
  const rounded = (part: unknown, column: number): unknown =>
    columns[column]!.array instanceof Float32Array ? Math.fround(part as number) : part
  if (!axes) return rounded(constant, 0)
  return Object.fromEntries(axes.map((axis, i) => [axis, rounded((constant as Record<string, unknown>)[axis], i)]))
}

/** Refuses a parameter `name` that the key in the parameter `key` could never hold. */
export function checkOperand(scope: Scope, name: string): void {
  const key = scope.key('key')!
  const other = scope.key(name)
  if (!other) {
    const wanted = expectedInstead(key, scope.args[name])
    if (wanted) refuse(scope, `"${name}" must be ${wanted}, as key "${key.name}" is; got ${describe(scope.args[name])}`)
    return
  }
  const loose = [key.kind, other.kind].some((kind) => kind === 'unknown' || kind === 'object')
  const alike = key.kind === other.kind && (key.axes ?? []).every((axis) => other.axes!.includes(axis))
  if (!loose && !alike) refuse(scope, `keys "${key.name}" and "${other.name}" hold different types`)
}
