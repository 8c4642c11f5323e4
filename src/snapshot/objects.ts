import type { ObjectField } from '../compiler/layout.js'
import { isEntityId } from '../core/arrays.js'
import { isJson, isRecord, type Json } from '../core/data.js'
import { describe, PicketError } from '../core/errors.js'
import type { KeyType } from '../core/keys.js'
import type { Blackboard } from '../runtime/blackboard.js'
import type { SnapshotPart } from '../state/system-state.js'
import { damaged, loadedByGame } from './format.js'

/** Saves and loads one agent's value of an object key, or of a node's object field. */
export interface ValueCodec {
  save(value: unknown, entity: number): Json
  /** Checks the data. What it returns gives the value, once the rest of the snapshot is in place. */
  load(data: Json): (entity: number) => unknown
}

/** A copy that equals nothing. */
const STALE = Symbol('stale')

/** There is none for a field that snapshots leave out. Of a key's copy, only whether it is up to date is saved. */
export function fieldCodec({ memory, copyOf }: ObjectField, blackboard: Blackboard): ValueCodec | undefined {
  if (!copyOf) return memory && objectCodec(memory.what, memory.type)
  const { columns, type } = blackboard.key(copyOf[0])
  const read = (entity: number): unknown => columns[copyOf[1]]!.array[type?.shared ? 0 : entity]
  return {
    save: (copy, entity) => Object.is(copy, read(entity)),
    load: (wasCurrent) => (wasCurrent ? read : () => STALE),
  }
}

/** Saves a value as a list of one copy, and undefined as an empty list. There is none for a transient key. */
export function objectCodec(what: string, { codec }: KeyType): ValueCodec | undefined {
  if (codec === 'transient') return undefined
  return {
    save(value) {
      if (value === undefined) return []
      const data = codec ? codec.save(value) : value
      if (isJson(data)) return [copyOfData(data)]
      throw new PicketError(`${what} holds something that is not plain data; give key.object a codec, or 'transient'`)
    },
    load(data) {
      if (!Array.isArray(data)) return damaged(`${what} cannot be read`)
      const copy = data.length === 0 ? undefined : copyOfData(data[0])
      const value = codec && copy !== undefined ? loadedByGame(what, () => codec.load(copy)) : copy
      return () => value
    },
  }
}

/** Through text, so that a snapshot is the same before and after it is stored. */
export function copyOfData(data: Json): Json {
  return JSON.parse(JSON.stringify(data))
}

/** Runs a part's `save`, and checks the entities that it names and the data that it returns. */
export function savePart(name: string, part: SnapshotPart, numberOf: (entity: number) => number): Json {
  const data = part.save((entity) => {
    if (isEntityId(entity)) return numberOf(entity)
    throw new PicketError(`snapshot part "${name}": numberOf takes an entity id, got ${describe(entity)}`)
  })
  if (isJson(data)) return data
  throw new PicketError(`snapshot part "${name}" saved something that is not plain data: ${firstNonJson(data)}`)
}

/** Checks what a part's `load` has returned. */
export function checkedApply(name: string, returned: unknown): () => void {
  if (typeof returned === 'function') return returned as () => void
  throw new PicketError(
    `snapshot part "${name}": load must return a function that applies the data, got ${describe(returned)}`,
  )
}

const MAX_PATH = 8

/** Undefined for anything but an instance of a named class. */
function classOf(value: unknown): string | undefined {
  if (!isRecord(value) || value instanceof Promise) return undefined
  const name: unknown = Object.getPrototypeOf(value)?.constructor?.name
  return typeof name === 'string' && name !== '' && name !== 'Object' ? name : undefined
}

/** `data.rows[3] is NaN`, for a value that `isJson` has refused. */
function firstNonJson(value: unknown, path: readonly string[] = ['data']): string {
  const type = classOf(value)
  if (type !== undefined) {
    const advice = Symbol.iterator in Object(value) ? 'convert it with Array.from' : 'convert it to plain data'
    return `${path.join('')} is an instance of ${type}; ${advice}`
  }
  const isOpen = typeof value === 'object' && value !== null && path.length < MAX_PATH
  const items = !isOpen ? [] : Array.isArray(value) ? [...value.entries()] : Object.entries(value)
  const [name, item] = items.find(([, item]) => !isJson(item)) ?? []
  if (name === undefined) return `${path.join('')} is ${describe(value)}`
  return firstNonJson(item, [...path, typeof name === 'number' ? `[${name}]` : `.${name}`])
}
