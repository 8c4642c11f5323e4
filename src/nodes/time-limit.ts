import { defineNode } from '../compiler/code.js'
import { below, equal, FINISHED, iff, NOW, RUNNING, result, set } from '../compiler/ops.js'
import { deadlineIn, numberParam, wakeAt } from '../compiler/scope.js'
import type { Decorator } from '../core/node.js'
import { Status } from '../core/status.js'
import { SECONDS } from './durations.js'

/** Ticks its child. If that still runs `seconds` after entry, aborts it and fails. */
export const timeLimit: Decorator<{ seconds: number }> = defineNode({
  name: 'timeLimit',
  kind: 'decorator',
  params: { seconds: SECONDS },
  explainAbort: ({ parent }) => `${parent.label} ran out`,
  lower(scope, child) {
    const deadline = scope.float('deadline', 'deadline')
    return {
      ...child,
      tick: [
        iff(equal(deadline, 0), set(deadline, deadlineIn(numberParam(scope, 'seconds')))),
        child.tick,
        iff(RUNNING, iff(below(NOW, deadline), wakeAt(scope, deadline), [child.abort, result(Status.Failure)])),
        iff(FINISHED, set(deadline, 0)),
      ],
      abort: [child.abort, set(deadline, 0)],
    }
  },
})
