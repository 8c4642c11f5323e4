import { type Code, defineNode } from '../compiler/code.js'
import { below, type Expr, equal, iff, NOW, result, set } from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import { deadlineIn, wakeAt } from '../compiler/scope.js'
import type { Leaf } from '../core/node.js'
import { Status } from '../core/status.js'
import { drawnDuration, SECONDS, SECONDS_OR_ZERO } from './durations.js'

/** Runs for `seconds`, give or take `deviation`, then succeeds. The agent sleeps meanwhile. */
export const wait: Leaf<{ seconds: number; deviation?: number }> = defineNode({
  name: 'wait',
  kind: 'action',
  waits: true,
  params: { seconds: SECONDS, deviation: SECONDS_OR_ZERO },
  lower: (scope) => waitFor(scope, drawnDuration(scope, 'seconds')),
})

export function waitFor(scope: Scope, seconds: Expr): Code {
  const deadline = scope.float('deadline', 'deadline')
  return {
    tick: [
      iff(equal(deadline, 0), set(deadline, deadlineIn(seconds))),
      iff(
        below(NOW, deadline),
        [wakeAt(scope, deadline), result(Status.Running)],
        [set(deadline, 0), result(Status.Success)],
      ),
    ],
    abort: set(deadline, 0),
  }
}
