import { defineNode } from '../compiler/code.js'
import type { Composite } from '../core/node.js'
import { Status } from '../core/status.js'
import { afterFirstPolled, reactive } from './in-order.js'

/** A sequence that starts from its first child on every tick. One that fails or runs aborts a later one that was running. */
export const reactiveSequence: Composite = defineNode({
  name: 'reactiveSequence',
  kind: 'composite',
  logical: true,
  pollsFrom: afterFirstPolled,
  lower: (scope, ...children) => reactive(scope, children, Status.Success),
})
