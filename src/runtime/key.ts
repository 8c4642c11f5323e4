import type { Cursor } from '../compiler/machine.js'
import type { Lane } from '../compiler/ops.js'
import { isRecord } from '../core/data.js'
import { describe, PicketError } from '../core/errors.js'
import { type Column, isKeyType, type KeyKind, type KeyType } from '../core/keys.js'
import { ORIGIN } from './cells.js'
import { isEntityId } from './grow.js'

/** A blackboard key in one world. */
export interface Key {
  readonly name: string
  readonly kind: KeyKind
  /** Absent where the columns are the game's. */
  readonly type?: KeyType
  /** For a vector, the name of each lane. */
  readonly axes?: readonly string[]
  readonly lanes: readonly Lane[]
  /** A node made it, and not the game. It is empty unless that node is running. */
  readonly isLocal?: boolean
}

/** Only the first element is used. V8 keeps arrays of up to 64 bytes on its heap, where their address is no constant. */
const SHARED_LENGTH = 65

const RESERVED = ['entity', 'dt', 'time', 'random', '__proto__']

function isColumn(value: unknown): value is Column {
  if (Array.isArray(value)) return true
  return (
    ArrayBuffer.isView(value) &&
    !(value instanceof DataView || value instanceof BigInt64Array || value instanceof BigUint64Array)
  )
}

/** Its constants are set when the blackboard links it. */
function laneOf(column: Column, at: Lane['at']): Lane {
  return { column, at, constants: {} as Lane['constants'] }
}

export function createKey(name: string, declared: unknown, cursor: Cursor): Key {
  if (RESERVED.includes(name)) throw new PicketError(`"${name}" cannot be a key: every view has it already`)
  if (!isKeyType(declared)) return gameKey(name, declared, cursor)
  const { kind, axes, storage, shared } = declared
  const lanes = (axes ?? [name]).map(() =>
    laneOf(storage ? new storage(shared ? SHARED_LENGTH : 0) : [], shared ? ORIGIN : cursor),
  )
  const key = { name, kind, type: declared, axes, lanes }
  checkValue(key, declared.initial)
  return key
}

export function gameKey(name: string, declared: unknown, cursor: Cursor): Key {
  if (isColumn(declared)) {
    return { name, kind: Array.isArray(declared) ? 'unknown' : 'number', lanes: [laneOf(declared, cursor)] }
  }
  const columns = isRecord(declared) ? Object.values(declared) : []
  if (columns.length === 0 || !columns.every(isColumn)) {
    throw new PicketError(
      `key "${name}" must be a type such as key.f32(), an array, or a group of arrays such as { x, y }; got ${describe(declared)}`,
    )
  }
  return {
    name,
    kind: 'vector',
    axes: Object.keys(declared as object),
    lanes: columns.map((column) => laneOf(column, cursor)),
  }
}

/** A game's typed array drops a write past its end in silence, so such an id must not get in. */
export function checkRoom({ name, lanes, axes }: Key, entity: number): void {
  for (let i = 0; i < lanes.length; i++) {
    const { column } = lanes[i]!
    if (entity >= column.length && !Array.isArray(column)) {
      const place = axes ? `${name}.${axes[i]}` : name
      throw new PicketError(`entity ${entity} is beyond the column "${place}", which has length ${column.length}`)
    }
  }
}

/** What a key wants in place of `value`, if that does not fit. */
export function misfit({ kind, type, axes, lanes }: Key, value: unknown): string | undefined {
  switch (kind) {
    case 'number':
    case 'boolean':
      return typeof value === kind ? undefined : `a ${kind}`
    case 'enum':
      return type!.options!.includes(value as string) ? undefined : `one of ${type!.options!.map(describe).join(', ')}`
    case 'entity':
      return value === null || isEntityId(value) ? undefined : 'an entity id or null'
    case 'vector': {
      const fits = (axis: string, i: number): boolean =>
        isRecord(value) && (Array.isArray(lanes[i]!.column) ? axis in value : typeof value[axis] === 'number')
      return axes!.every(fits) ? undefined : `{ ${axes!.join(', ')} }`
    }
    default:
      return undefined
  }
}

export function checkValue(key: Key, value: unknown): void {
  const wanted = misfit(key, value)
  if (wanted) throw new PicketError(`key "${key.name}" must be ${wanted}, got ${describe(value)}`)
}
