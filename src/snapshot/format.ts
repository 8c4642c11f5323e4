import { isRecord, type Json } from '../core/data.js'
import { describe, messageOf, PicketError } from '../core/errors.js'
import { hashOf } from '../core/hash.js'
import type { Tree } from '../core/node.js'
import { checkNesting, decodeText } from '../core/text.js'
import type { SnapshotPart } from '../state/system-state.js'

export const FORMAT = 'picket-snapshot'
export const VERSION = 6

/** A system's whole state, as plain data that `JSON.stringify` keeps. */
export interface Snapshot {
  readonly format: 'picket-snapshot'
  readonly version: number
  readonly checksum: string
  /** Every entity that it mentions: the agents in tick order, then those that are only referred to. */
  readonly entities: readonly number[]
  /** Their layout belongs to the version, and is not for games to read. */
  readonly state: Json
  readonly objects: Json
}

/** A snapshot was refused, and nothing changed. */
export class SnapshotError extends PicketError {
  override name = 'SnapshotError'
  /** It cannot be read, a later Picket wrote it, or it does not fit this game's trees, keys, parts or entities. */
  readonly reason: 'damaged' | 'newer' | 'mismatch'

  constructor(reason: SnapshotError['reason'], message: string, options?: ErrorOptions) {
    super(message, options)
    this.reason = reason
  }
}

/** For `restoreSnapshot`. */
export interface RestoreOptions {
  /** Trees that this system has not run yet. */
  readonly trees?: readonly Tree<never>[]
  /** From each id in the snapshot's `entities` to that entity's id now. */
  readonly idMap?: ReadonlyMap<number, number>
  /**
   * Accepts a snapshot from before the game changed. Agents of a changed tree start again with their keys, a new key
   * has its initial value, a system's new field is 0, and whatever is gone is left out.
   */
  readonly migrate?: boolean
}

/** A typed array's bytes, little-endian, in base64. An entity in one is its index in `entities` plus 1, 0 or `GONE`. */
export type Packed = string

/** A bit for each double, the lowest first, which is set unless it is zero; and the doubles whose bits are set. */
export type SparsePacked = readonly [mask: Packed, values: Packed]

/** Stands for an entity that has been removed, where a node or a system can tell that from none. */
export const GONE = -1

export type SavedTree = {
  readonly name: string
  readonly fingerprint: string
  readonly agents: number
  readonly slots: Readonly<Record<string, Packed>>
}

/** All that the hash covers. Columns have one element an agent, in tick order. */
export type SavedState = {
  readonly time: number
  readonly seed: number
  readonly admitted: number
  readonly staggered: number
  readonly streams: Packed
  /** Null while no agent is paused or throttled. */
  readonly schedule: Packed | null
  readonly trees: readonly SavedTree[]
  readonly keys: Readonly<Record<string, { readonly type: string; readonly lanes: readonly Packed[] }>>
  readonly parts: Readonly<Record<string, Json>>
}

/** A system's table, queue, array or numbers. One without rows is left out. */
export type SavedRows = {
  readonly count: number
  readonly fields: readonly string[]
  /** Doubles leave out their zeros, which are most of a system's state. Before version 6 they were all `Packed`. */
  readonly rows: Packed | SparsePacked
  /** For a table: each row's entity, as its index in the snapshot's `entities`. */
  readonly entities?: Packed
  /** What the numbers in `oneOf` fields stand for. */
  readonly names?: readonly string[]
}

/** A system, which is one of the state's `parts`. */
export type SavedSystem = {
  readonly settings: Readonly<Record<string, Json>>
  readonly state: Readonly<Record<string, SavedRows>>
  readonly parts: Readonly<Record<string, Json>>
}

/** The values that are no numbers. */
export type SavedObjects = {
  readonly keys: Readonly<Record<string, readonly Json[]>>
  readonly trees: readonly Readonly<Record<string, readonly Json[]>>[]
}

export function checksumOf({ entities, state, objects }: Pick<Snapshot, 'entities' | 'state' | 'objects'>): string {
  return hashOf([entities, state, objects])
}

export function checkPart(name: string, part: SnapshotPart): SnapshotPart {
  if (typeof part?.save === 'function' && typeof part.load === 'function') return part
  throw new PicketError(`snapshot part ${describe(name)} needs the functions save and load`)
}

export function damaged(cause: string): never {
  throw new SnapshotError('damaged', `the snapshot is damaged: ${cause}`)
}

export function refuse(cause: string): never {
  throw new SnapshotError('mismatch', cause)
}

/** Runs a game's own loader, and says what it was loading if it throws. */
export function loadedByGame<T>(what: string, load: () => T): T {
  try {
    return load()
  } catch (error) {
    throw new SnapshotError('mismatch', `the snapshot's ${what} was refused: ${messageOf(error)}`, { cause: error })
  }
}

/** A snapshot as bytes, which `restoreSnapshot` accepts. */
export function encodeSnapshot(snapshot: Snapshot): Uint8Array {
  if (snapshot?.format !== FORMAT)
    throw new PicketError(`encodeSnapshot takes the result of takeSnapshot, got ${describe(snapshot)}`)
  return new TextEncoder().encode(JSON.stringify(snapshot))
}

/** Reads a snapshot from its bytes, its JSON text or its data, and checks that it is whole. */
export function decodeSnapshot(input: unknown): Snapshot {
  const isEncoded = typeof input === 'string' || input instanceof Uint8Array || input instanceof ArrayBuffer
  const data = isEncoded ? parse(input) : input
  if (!isRecord(data) || data.format !== FORMAT)
    throw new SnapshotError('damaged', `this is not a Picket snapshot: got ${describe(data)}`)
  if (typeof data.version === 'number' && data.version > VERSION) {
    throw new SnapshotError(
      'newer',
      `the snapshot has version ${data.version}, and this Picket reads up to ${VERSION}; upgrade Picket`,
    )
  }
  if (![1, 2, 3, 4, 5, VERSION].includes(data.version as number)) damaged(`its version is ${describe(data.version)}`)
  checkNesting(data, damaged)
  const snapshot = data as unknown as Snapshot
  if (snapshot.checksum !== checksumOf(snapshot)) damaged('its checksum does not match')
  return snapshot
}

/** The longest string that V8 can hold. */
const MAX_SIZE = 2 ** 29

function parse(input: string | Uint8Array | ArrayBuffer): unknown {
  const text = decodeText(input instanceof ArrayBuffer ? new Uint8Array(input) : input, MAX_SIZE, damaged)
  try {
    return JSON.parse(text)
  } catch (error) {
    return damaged(`it is not JSON (${messageOf(error)})`)
  }
}
