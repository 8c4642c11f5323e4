import { defineNode } from '../compiler/code.js'
import { FINISHED, iff, minus, result, STATUS } from '../compiler/ops.js'
import type { Decorator } from '../core/node.js'

/** Swaps Success and Failure. Running passes through. */
export const invert: Decorator = defineNode({
  name: 'invert',
  kind: 'decorator',
  logical: true,
  lower: (_, child) => ({ ...child, tick: [child.tick, iff(FINISHED, result(minus(1, STATUS)))] }),
})
