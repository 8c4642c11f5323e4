import { defineNode } from '../compiler/code.js'
import type { Composite } from '../core/node.js'
import { Status } from '../core/status.js'
import { resuming } from './in-order.js'

/** Success moves on to the next child. Failure fails. Running resumes at that child on the next tick. */
export const sequence: Composite = defineNode({
  name: 'sequence',
  kind: 'composite',
  logical: true,
  lower: (scope, ...children) => resuming(scope, children, Status.Success),
})
