import type { Agent } from '../core/keys.js'
import type { HandleTable } from '../state/handles.js'
import type { Key } from '../state/key.js'
import type { Accessor } from './accessors.js'
import type { Banks, Machine } from './machine.js'
import { Link } from './ops.js'

/** What one world offers the links of one tree. */
export interface World extends Machine {
  readonly banks: Banks & {
    /** The agents' values that are not numbers, at `row * layout.objects.length + index`. */
    readonly objects: unknown[]
    wake(row: number): void
  }
  readonly blackboard: {
    readonly view: Agent
    readonly handles: HandleTable
    /** The reused objects through which leaves see vector keys. */
    readonly vectors: WeakSet<object>
    key(name: string): Key
    throughView(name: string): Accessor
    prototypeFor(shape: string): object
  }
  /** For the nodes of systems, which look theirs up in it. */
  readonly runtime: unknown
  wake(entity: number): void
}

/** A value that `make` supplies when the tree is linked to a world. */
export function link<T>(make: (world: World) => T, hasOwnAccessors?: boolean): Link<T> {
  return new Link(make, hasOwnAccessors)
}
