import { defineNode } from '../compiler/code.js'
import { mailbox } from '../compiler/mailbox.js'
import { iff, result, set } from '../compiler/ops.js'
import type { Leaf } from '../core/node.js'
import { constantOnly, param } from '../core/params.js'
import { Status } from '../core/status.js'

/** Runs until the agent is sent `event`, then succeeds. The agent sleeps meanwhile. */
export const waitForEvent: Leaf<{ event: string }> = defineNode({
  name: 'waitForEvent',
  kind: 'action',
  waits: true,
  params: { event: constantOnly(param.string()) },
  lower(scope) {
    const delivered = mailbox(scope, scope.args.event as string)
    return { tick: iff(delivered, [set(delivered, 0), result(Status.Success)], result(Status.Running)), abort: [] }
  },
})
