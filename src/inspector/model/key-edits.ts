import { isEntityId } from '../../core/arrays.js'
import { describe, PicketError } from '../../core/errors.js'
import type { NumberArray } from '../../core/keys.js'
import { refuseSetting } from '../../core/settings.js'
import type { Runtime } from '../../runtime/runtime.js'
import { type ColumnRef, checkValue, type Key } from '../../state/key.js'

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$|^[+-]?Infinity$/i
/** Distances multiply coordinates, and often go into 32-bit columns. Beyond this they would overflow. */
const MAX_COORDINATE = 1e38

/** A node's local keys are read-only, and so are objects, which cannot be entered as text. */
export function isEditable({ blackboard }: Runtime, entity: number, key: Key): boolean {
  if (key.isLocal) return false
  if (key.kind !== 'object' && key.kind !== 'unknown') return true
  return ['number', 'string', 'boolean'].includes(typeof blackboard.read(entity, key))
}

/** Writes what was typed into a key's field, or throws the reason and changes nothing. `axis` picks a vector's part. */
export function editKey(runtime: Runtime, entity: number, key: Key, axis: number, typed: string): void {
  if (!isEditable(runtime, entity, key)) throw new PicketError(`${key.name} cannot be edited here`)
  const value = parse(runtime, runtime.blackboard.read(entity, key), key, axis, typed)
  checkValue(key, value)
  runtime.blackboard.write(entity, key, value)
}

function parse(
  runtime: Runtime,
  current: unknown,
  { name, kind, axes, columns, type }: Key,
  axis: number,
  typed: string,
): unknown {
  if (kind === 'entity') return parseEntity(runtime, name, typed)
  if (axes) {
    const part = axes[axis]!
    const value = parseNumber(`${name}.${part}`, typed, columns[axis]!.array)
    if (Math.abs(value) > MAX_COORDINATE)
      refuseSetting(`${name}.${part}`, `a number from -${MAX_COORDINATE} to ${MAX_COORDINATE}`, value)
    return { ...(current as object), [part]: value }
  }
  if (typeof current === 'number') {
    // Only a key in which the game itself keeps Infinity is known to be safe with it.
    const mayBeInfinite = [current, type?.initial].some((held) => held === Infinity || held === -Infinity)
    return parseNumber(name, typed, columns[0]!.array, mayBeInfinite)
  }
  if (typeof current !== 'boolean') return typed
  if (typed.trim() === 'true' || typed.trim() === 'false') return typed.trim() === 'true'
  return refuseSetting(name, 'true or false', typed)
}

function parseEntity({ handles }: Runtime, name: string, typed: string): number | null {
  const id = typed.trim().replace(/^#/, '')
  if (id === '' || id === 'none' || id === 'null') return null
  if (!/^\d+$/.test(id)) throw new PicketError(`${name} must be an entity's id, or none; got ${describe(typed)}`)
  if (!isEntityId(Number(id)) || !handles.exists(Number(id))) throw new PicketError(`${name}: there is no entity ${id}`)
  return Number(id)
}

/** Rejects a number that the column's typed array would silently wrap or truncate, and one that would turn sums into NaN. */
function parseNumber(name: string, typed: string, column: ColumnRef['array'], mayBeInfinite = false): number {
  const value = Number(typed)
  if (!DECIMAL.test(typed.trim()) || Number.isNaN(value)) refuseSetting(name, 'a number such as 12.5', typed)
  if (!Number.isFinite(value) && !(mayBeInfinite && typed.includes('Infinity')))
    refuseSetting(name, 'a finite number', typed)
  if (Array.isArray(column) || column instanceof Float64Array) return value
  if (column instanceof Float32Array) {
    if (Number.isFinite(Math.fround(value)) === Number.isFinite(value)) return value
    throw new PicketError(`${name} holds 32 bits, which is too few for ${value}`)
  }
  const count = 2 ** (8 * (column as NumberArray).BYTES_PER_ELEMENT)
  const least = column.constructor.name.startsWith('Int') ? -count / 2 : 0
  if (Number.isInteger(value) && value >= least && value < least + count) return value
  return refuseSetting(name, `a whole number from ${least} to ${least + count - 1}`, value)
}
