import { defineNode } from '../compiler/code.js'
import { atMost, iff, NOW, RUNNING, set } from '../compiler/ops.js'
import { deadlineIn, numberParam, wakeAt } from '../compiler/scope.js'
import type { Decorator } from '../core/node.js'
import { SECONDS_OR_ZERO } from '../nodes/durations.js'
import { roleOf } from './parts.js'

/** Runs its child before transitions and tasks, on every tick or every `interval` seconds, and ignores the result. */
export const evaluator: Decorator<{ interval?: number }> = defineNode({
  name: 'evaluator',
  kind: 'decorator',
  role: 'evaluator',
  params: { interval: SECONDS_OR_ZERO },
  check: (_, { above }) =>
    typeof above !== 'string' && roleOf(above.node) === 'stateTree' ? undefined : 'belongs directly in a stateTree',
  lower(scope, child) {
    if (scope.args.interval === 0) return { tick: [child.tick, scope.stayAwake], abort: child.abort }
    const due = scope.float('due', 'deadline')
    const scheduleNext = set(due, deadlineIn(numberParam(scope, 'interval')))
    return {
      // A child that is still running is ticked on every turn until it finishes.
      tick: [
        iff(atMost(due, NOW), [child.tick, iff(RUNNING, set(due, 0), scheduleNext)]),
        iff(due, wakeAt(scope, due)),
      ],
      abort: [child.abort, set(due, 0)],
    }
  },
})
