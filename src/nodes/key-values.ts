import { type Expr, element, helper, value } from '../compiler/ops.js'
import { columnOf, refuse, type Scope } from '../compiler/scope.js'
import { LIVE_HANDLE } from '../compiler/watch.js'
import { link } from '../compiler/world.js'
import { isRecord } from '../core/data.js'
import { describe } from '../core/errors.js'
import { expectedInstead, type Key, type KeySpec } from '../state/key.js'

/** Whether it is stored as numbers alone. Nodes then work on its columns, and otherwise on what the view gives. */
export function isTyped({ isPlain }: KeySpec): boolean {
  return !isPlain.includes(true)
}

/** What a typed key's columns hold, in the order of `axes`. An empty key holds zeros. */
export function columnsOf(key: KeySpec, axes: KeySpec['axes'] = key.axes): Expr[] {
  const held = (axes?.map((axis) => key.axes!.indexOf(axis)) ?? [0]).map((i) => element(columnOf(key, i)))
  return key.kind === 'entity' ? [helper(LIVE_HANDLE, held[0]!)] : held
}

/** The parameter `to` as the columns of the parameter `key` would hold it, if that takes no call. */
export function storedOperand(scope: Scope): Expr[] | undefined {
  const [key, other, { to }] = [scope.key('key')!, scope.key('to'), scope.args]
  const options = key.type?.options
  if (!isTyped(key)) return undefined
  if (other) {
    const isAlike = isTyped(other) && JSON.stringify(other.type?.options) === JSON.stringify(options)
    return isAlike ? columnsOf(other, key.axes) : undefined
  }
  if (key.kind === 'entity' && to !== null) return undefined
  return key.isPlain.map((_, i) =>
    value(
      link(({ blackboard }) => {
        const stored = asStored(blackboard.key(key.name), to)
        // Adding 0 turns -0 into 0, which generated code would do anyway.
        return (options?.indexOf(to as string) ?? Number(key.axes ? Object(stored)[key.axes[i]!] : stored)) + 0
      }),
    ),
  )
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
