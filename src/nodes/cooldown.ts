import { defineNode, gatesThrough } from '../compiler/code.js'
import { atMost, below, FINISHED, iff, NOW, result, set } from '../compiler/ops.js'
import { deadlineIn, numberParam, wakeAt } from '../compiler/scope.js'
import type { Decorator } from '../core/node.js'
import { Status } from '../core/status.js'
import { SECONDS } from './durations.js'

/** Fails for `seconds` after its child exits, however it exited. */
export const cooldown: Decorator<{ seconds: number }> = defineNode({
  name: 'cooldown',
  kind: 'decorator',
  params: { seconds: SECONDS },
  lower(scope, child) {
    const entered = scope.counter('entered')
    const until = scope.float('until', 'deadline')
    const cooling = below(NOW, until)
    const cool = [set(entered, 0), set(until, deadlineIn(numberParam(scope, 'seconds')))]
    return {
      ...child,
      tick: iff(cooling, result(Status.Failure), [set(entered, 1), child.tick, iff(FINISHED, cool)]),
      abort: [child.abort, iff(entered, cool)],
      gates: gatesThrough({ open: atMost(until, NOW), rest: iff(cooling, wakeAt(scope, until)) }, child),
    }
  },
})
