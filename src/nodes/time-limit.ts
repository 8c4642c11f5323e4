import { below, equal, FINISHED, iff, NOW, RUNNING, result, set } from '../compiler/ops.js'
import type { Decorator } from '../core/node.js'
import { Status } from '../core/status.js'
import { defineNode } from '../runtime/code.js'
import { SECONDS } from './durations.js'

/** Ticks its child. If that still runs `seconds` after entry, aborts it and fails. */
export const timeLimit: Decorator<{ seconds: number }> = defineNode({
  name: 'timeLimit',
  kind: 'decorator',
  params: { seconds: SECONDS },
  lower(scope, child) {
    const deadline = scope.float('deadline', 'deadline')
    return {
      ...child,
      tick: [
        iff(equal(deadline, 0), set(deadline, scope.deadlineIn(scope.number('seconds')))),
        child.tick,
        iff(RUNNING, iff(below(NOW, deadline), scope.wakeAt(deadline), [child.abort, result(Status.Failure)])),
        iff(FINISHED, set(deadline, 0)),
      ],
      abort: [child.abort, set(deadline, 0)],
    }
  },
})
