import { defineNode, gatesThrough } from '../compiler/code.js'
import { below, FINISHED, iff, or, plus, result, set } from '../compiler/ops.js'
import { isVariable, numberParam } from '../compiler/scope.js'
import type { Decorator } from '../core/node.js'
import { param } from '../core/params.js'
import { Status } from '../core/status.js'

/** Lets its child succeed or fail `times` times for an agent, and fails from then on. An abort does not count. */
export const limit: Decorator<{ times: number }> = defineNode({
  name: 'limit',
  kind: 'decorator',
  params: { times: param.number({ min: 0, integer: true }) },
  lower(scope, child) {
    const entered = scope.counter('entered')
    const used = scope.float('used')
    const open = below(used, numberParam(scope, 'times'))
    return {
      ...child,
      tick: iff(
        or(entered, open),
        [set(entered, 1), child.tick, iff(FINISHED, [set(entered, 0), set(used, plus(used, 1))])],
        result(Status.Failure),
      ),
      abort: [child.abort, set(entered, 0)],
      gates: gatesThrough({ open, rest: isVariable(scope, 'times') ? scope.stayAwake : [] }, child),
    }
  },
})
