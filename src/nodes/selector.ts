import { type ConditionGate, defineNode, observedIn } from '../compiler/code.js'
import { type Composite, isEventDriven } from '../core/node.js'
import { Status } from '../core/status.js'
import { afterFirst, resuming } from './in-order.js'

/**
 * Failure moves on to the next child. Success succeeds. Running resumes at that child on the next tick, unless a
 * `lowerPriority` observer in an earlier child fires.
 */
export const selector: Composite = defineNode({
  name: 'selector',
  kind: 'composite',
  logical: true,
  pollsFrom: (node) => afterFirst(node, (child) => !observedIn(child).every(isEventDriven)),
  lower(scope, ...children) {
    // The innermost gate is always a condition.
    const gate = children.find((child) => child.gates)?.gates?.at(-1) as ConditionGate | undefined
    return gate ? gate.lowerSelector(scope, children) : resuming(scope, children, Status.Failure)
  },
})
