import { defineNode } from '../compiler/code.js'
import type { Composite } from '../core/node.js'
import { Status } from '../core/status.js'
import { afterFirstPolled, reactive } from './in-order.js'

/** A selector that starts from its first child on every tick. One that succeeds or runs aborts a later one that was running. */
export const reactiveSelector: Composite = defineNode({
  name: 'reactiveSelector',
  kind: 'composite',
  logical: true,
  pollsFrom: afterFirstPolled,
  lower: (scope, ...children) => reactive(scope, children, Status.Failure),
})
