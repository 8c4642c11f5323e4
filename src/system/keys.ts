import type { KeyKind } from '../core/keys.js'
import type { Vec2 } from '../core/math.js'
import type { Runtime } from '../runtime/runtime.js'
import { checkValue, type Key } from '../state/key.js'

/** What a key of each kind holds. */
export interface KeyValues {
  number: number
  boolean: boolean
  enum: string
  vector: Vec2
  entity: number | null
  object: unknown
}

/** A blackboard key, as a system uses it. */
export interface SystemKey<T = unknown> {
  readonly name: string
  readonly kind: KeyKind
  /** A vector's axes, in the order of `columns`. */
  readonly axes: readonly string[] | undefined
  /** An enum's names. */
  readonly options: readonly string[] | undefined
  /** All agents have one value, which is element 0 of each column. */
  readonly isShared: boolean
  /**
   * The fast way in: `columns[0].array[agent]` is a number, 0 or 1, an index into `options`, or an entity's handle.
   * Read `array` anew each time, since it may be replaced.
   */
  readonly columns: readonly { readonly array: { [agent: number]: number } }[]
  /** Undefined for an entity that has no tree. A vector comes as a copy. */
  get(entity: number): T | undefined
  /** Ignores an entity that has no tree. */
  set(entity: number, value: T): void
}

export function systemKey({ agents, blackboard }: Runtime, key: Key): SystemKey {
  const { name, kind, axes, type, columns } = key
  return {
    name,
    kind,
    axes,
    options: type?.options,
    isShared: type?.shared === true,
    columns: columns as unknown as SystemKey['columns'],
    get: (entity) => agents.groupOf(entity) && blackboard.read(entity, key),
    set(entity, value) {
      checkValue(key, value)
      if (agents.groupOf(entity)) blackboard.write(entity, key, value)
    },
  }
}
