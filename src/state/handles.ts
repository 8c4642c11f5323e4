import { capacityFor, ENTITY_LIMIT, isEntityId, resized } from '../core/arrays.js'
import { describe, PicketError } from '../core/errors.js'

const ID_BITS = ENTITY_LIMIT - 1

/** Ids are reused, so stored state refers to an entity by a handle: its id plus a generation. 0 is no entity. */
export interface EntityHandles {
  /** 0 for null, and for an entity that does not exist. */
  handleOf(entity: number | null | undefined): number
  /** Null once the entity's removal has begun. */
  entityOf(handle: number): number | null
  /** The handle, or 0 if its entity is gone. */
  live(handle: number): number
}

/** One world's handles. Removing an entity invalidates every copy of its handle at once, without a search. */
export class HandleTable implements EntityHandles {
  /** They hear of each entity's removal, after its exit hooks. */
  readonly listeners: Set<(entity: number) => void> = new Set()
  /** By id. Negative once the entity is gone, which keeps its generation. */
  handles: Float64Array = new Float64Array(64)
  /** Set during a tick on several threads, when only the main thread can tell what exists, and the array cannot grow. */
  checkLater: ((entity: number) => void) | undefined
  readonly exists: (entity: number) => boolean
  /** Entities whose exit hooks are running. A Set would allocate at every removal. */
  private readonly removing: number[] = []

  constructor(exists: (entity: number) => boolean) {
    this.exists = (entity) => exists(entity) && !this.removing.includes(entity)
  }

  handleOf(entity: unknown): number {
    if (entity === null || entity === undefined) return 0
    if (!isEntityId(entity)) throw new PicketError(`an entity key takes an entity id or null, got ${describe(entity)}`)
    const known = this.handles[entity] ?? 0
    if (known > 0) return known
    if (this.checkLater) this.checkLater(entity)
    else if (!this.exists(entity)) return 0
    this.reserve(entity + 1)
    this.handles[entity] = (-known || entity) + ENTITY_LIMIT
    return this.handles[entity]!
  }

  reserve(count: number): void {
    if (count > this.handles.length) this.handles = resized(this.handles, capacityFor(count))
  }

  readonly live = (handle: number): number => (this.handles[handle & ID_BITS] === handle ? handle : 0)

  entityOf(handle: number): number | null {
    return this.live(handle) === 0 ? null : handle & ID_BITS
  }

  /** The entity's handle is invalid while `runExitHooks` runs, but the entity is still a member of its systems. */
  remove(entity: number, runExitHooks?: () => void): void {
    const { removing } = this
    if (this.handles[entity]! > 0) this.handles[entity]! *= -1
    removing.push(entity)
    try {
      runExitHooks?.()
    } finally {
      const isPending = removing.pop() === entity
      // If this removal came from the entity's own hooks, the outer ones have nothing left to do.
      while (removing.includes(entity)) removing[removing.indexOf(entity)] = -1
      if (isPending) for (const listener of this.listeners) listener(entity)
    }
  }
}
