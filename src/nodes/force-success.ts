import { defineNode } from '../compiler/code.js'
import { FINISHED, iff, result } from '../compiler/ops.js'
import type { Decorator } from '../core/node.js'
import { Status } from '../core/status.js'

/** Turns Failure into Success. Running passes through. */
export const forceSuccess: Decorator = defineNode({
  name: 'forceSuccess',
  kind: 'decorator',
  lower: (_, child) => ({ ...child, tick: [child.tick, iff(FINISHED, result(Status.Success))] }),
})
