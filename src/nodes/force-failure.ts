import { defineNode } from '../compiler/code.js'
import { FINISHED, iff, result } from '../compiler/ops.js'
import type { Decorator } from '../core/node.js'
import { Status } from '../core/status.js'

/** Turns Success into Failure. Running passes through. */
export const forceFailure: Decorator = defineNode({
  name: 'forceFailure',
  kind: 'decorator',
  lower: (_, child) => ({ ...child, tick: [child.tick, iff(FINISHED, result(Status.Failure))] }),
})
