import { Moment, type Op, type Slot } from './ops.js'
import type { Scope } from './scope.js'
import type { TreeParts } from './tree-parts.js'

/** Tells a tracer of a moment in this node. An untraced program has no code for it. */
export function probe({ id }: Scope, moment: Moment): Op {
  return { is: 'probe', node: id, moment }
}

/** Tells a tracer that this node's score is in `slot`. */
export function scoreProbe(scope: Scope, slot: Slot): Op {
  scoreSlotsOf(scope.tree).set(scope.id, slot)
  return probe(scope, Moment.Score)
}

export function scoreSlotsOf({ shared }: TreeParts): Map<number, Slot> {
  if (!shared.has('scoreSlots')) shared.set('scoreSlots', new Map())
  return shared.get('scoreSlots') as Map<number, Slot>
}
