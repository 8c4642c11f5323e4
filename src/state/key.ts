import { isEntityId } from '../core/arrays.js'
import { isRecord } from '../core/data.js'
import { describe, PicketError } from '../core/errors.js'
import { type Column, isKeyType, type KeyKind, type KeyType } from '../core/keys.js'
import { refuseSetting } from '../core/settings.js'

/** A column that may be replaced at any time, and the cursor that says which element to use. */
export interface ColumnRef {
  array: { [entity: number]: unknown; readonly length: number }
  readonly at: { readonly entity: number }
  /** The same array, held so that the JIT can treat it as a constant. */
  readonly constants: Pick<ColumnRef, 'array'>
}

/** All that lowering knows of a blackboard key. It is the same in every world with that blackboard. */
export interface KeySpec {
  readonly name: string
  readonly kind: KeyKind
  /** Absent where the columns are the game's. */
  readonly type?: KeyType
  /** For a vector, the name of each column. */
  readonly axes?: readonly string[]
  /** By column: whether it is a plain array, and not a typed one. */
  readonly isPlain: readonly boolean[]
  /** A node made it, and not the game. It is empty unless that node is running. */
  readonly isLocal?: boolean
}

/** A blackboard key in one world. */
export interface Key extends KeySpec {
  readonly columns: readonly ColumnRef[]
  /** Set once compiled code depends on the types of its arrays. It throws if `next` has others. */
  checkRebind?(next: Key): void
}

/** Takes the cursor's place in a shared key's columns, whose one value is the first element. */
export const FIRST_ELEMENT: ColumnRef['at'] = Object.freeze({ entity: 0 })

/** V8 keeps arrays of up to 64 bytes on its heap, where their address is no constant. So a shared key's is longer. */
const SHARED_LENGTH = 65

const RESERVED = ['entity', 'dt', 'time', 'random', '__proto__']

function isColumn(value: unknown): value is Column {
  if (Array.isArray(value)) return true
  return (
    ArrayBuffer.isView(value) &&
    !(value instanceof DataView || value instanceof BigInt64Array || value instanceof BigUint64Array)
  )
}

function withColumns(info: Omit<KeySpec, 'isPlain'>, arrays: Column[], at: ColumnRef['at']): Key {
  // The blackboard fills in the constants.
  const columns = arrays.map((array) => ({ array, at, constants: {} as ColumnRef['constants'] }))
  return { ...info, isPlain: arrays.map(Array.isArray), columns }
}

export function createKey(name: string, declared: unknown, cursor: ColumnRef['at']): Key {
  if (RESERVED.includes(name)) throw new PicketError(`"${name}" cannot be a key: every view has it already`)
  if (!isKeyType(declared)) return gameKey(name, declared, cursor)
  const { kind, axes, storage, shared } = declared
  const arrays = (axes ?? [name]).map(() => (storage ? new storage(shared ? SHARED_LENGTH : 0) : []))
  const key = withColumns({ name, kind, type: declared, axes }, arrays, shared ? FIRST_ELEMENT : cursor)
  checkValue(key, declared.initial)
  return key
}

export function gameKey(name: string, declared: unknown, cursor: ColumnRef['at']): Key {
  if (isColumn(declared))
    return withColumns({ name, kind: Array.isArray(declared) ? 'unknown' : 'number' }, [declared], cursor)
  const arrays = isRecord(declared) ? Object.values(declared) : []
  if (arrays.length === 0 || !arrays.every(isColumn)) {
    throw new PicketError(
      `key "${name}" must be a type such as key.f32(), an array, or a group of arrays such as { x, y }; got ${describe(declared)}`,
    )
  }
  return withColumns({ name, kind: 'vector', axes: Object.keys(declared as object) }, arrays, cursor)
}

/** A game's typed array silently drops a write past its end, so such an id is refused. */
export function checkRoom({ name, columns, isPlain, axes }: Key, entity: number): void {
  for (let i = 0; i < columns.length; i++) {
    const { length } = columns[i]!.array
    if (entity >= length && !isPlain[i]) {
      const column = axes ? `${name}.${axes[i]}` : name
      throw new PicketError(`entity ${entity} is beyond the column "${column}", which has length ${length}`)
    }
  }
}

/** If the key cannot hold `value`, what it expects instead. */
export function expectedInstead({ kind, type, axes, isPlain }: KeySpec, value: unknown): string | undefined {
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
        isRecord(value) && (isPlain[i] ? axis in value : typeof value[axis] === 'number')
      return axes!.every(fits) ? undefined : `{ ${axes!.join(', ')} }`
    }
    default:
      return undefined
  }
}

export function checkValue(key: KeySpec, value: unknown): void {
  const wanted = expectedInstead(key, value)
  if (wanted) refuseSetting(`key "${key.name}"`, wanted, value)
}
