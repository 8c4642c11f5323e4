import { type EntityHandles, type Offsets, offsetsOf, type Queue } from '../system/index.js'
import type { Stimulus } from './memory-store.js'

/** A stimulus that waits for the next tick. */
export const PENDING_FIELDS = {
  perceiver: 'entity',
  source: 'entity',
  sense: 'number',
  x: 'number',
  y: 'number',
  height: 'number',
  strength: 'number',
  tag: 'number',
  attitude: 'number',
} as const
export const PENDING: Offsets<typeof PENDING_FIELDS> = offsetsOf(PENDING_FIELDS)
const Pending = PENDING

/** A source that has gone since, such as a grenade, leaves a stimulus without one. */
export function readPending({ data }: Queue, at: number, handles: EntityHandles, into: Stimulus): void {
  into.source = handles.live(data[at + Pending.source]!)
  into.sense = data[at + Pending.sense]! | 0
  into.x = data[at + Pending.x]!
  into.y = data[at + Pending.y]!
  into.height = data[at + Pending.height]!
  into.strength = data[at + Pending.strength]!
  into.tag = data[at + Pending.tag]!
  into.attitude = data[at + Pending.attitude]! | 0
}
