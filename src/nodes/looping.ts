import { gatesThrough, type NodeDefinition } from '../compiler/code.js'
import { below, equal, FINISHED, iff, loop, minus, result, STATUS, set, unequal } from '../compiler/ops.js'
import { isVariable, numberParam } from '../compiler/scope.js'
import { optional, param } from '../core/params.js'
import { Status } from '../core/status.js'

export interface LoopParams {
  /** Iterations, all within one tick unless the child runs. Without it: one a tick, endlessly. */
  times?: number
}

/** A decorator that runs its child again for as long as it returns `again`. */
export function looping(name: string, again: Status): NodeDefinition {
  return {
    name,
    kind: 'decorator',
    params: { times: optional(param.number({ min: 0, integer: true })) },
    lower(scope, child) {
      if (scope.args.times === undefined) {
        const tick = [child.tick, iff(equal(STATUS, again), [result(Status.Running), scope.stayAwake])]
        return { tick, abort: child.abort, gates: child.gates }
      }
      const times = numberParam(scope, 'times')
      const left = scope.float('left')
      return {
        tick: [
          iff(equal(left, 0), set(left, times)),
          result(again),
          loop((leave) => [
            iff(equal(left, 0), leave),
            child.tick,
            iff(unequal(STATUS, again), leave),
            set(left, minus(left, 1)),
          ]),
          iff(FINISHED, set(left, 0)),
        ],
        abort: [child.abort, set(left, 0)],
        instant: child.instant,
        gates: gatesThrough({ open: below(0, times), rest: isVariable(scope, 'times') ? scope.stayAwake : [] }, child),
      }
    },
  }
}
