import { Moment, type Op, type Slot } from './ops.js'
import { once, type Scope } from './scope.js'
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

export function scoreSlotsOf(tree: TreeParts): Map<number, Slot> {
  return once({ tree }, 'scoreSlots', () => new Map())
}
