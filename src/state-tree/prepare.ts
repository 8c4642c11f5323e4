import { equal, FAILED, iff, result, SUCCEEDED, set } from '../compiler/ops.js'
import type { Decorator } from '../core/node.js'
import { Status } from '../core/status.js'
import { defineNode } from '../runtime/code.js'
import { strayFault } from './parts.js'

/** A task whose success does not complete its state: it runs once, as for later tasks to use its output. */
export const prepare: Decorator = defineNode({
  name: 'prepare',
  kind: 'decorator',
  role: 'prepare',
  check: (_, place) => strayFault(place),
  lower(scope, task) {
    const isReady = scope.counter('ready')
    return {
      tick: iff(
        equal(isReady, 0),
        [task.tick, iff(SUCCEEDED, set(isReady, 1)), iff(FAILED, [], result(Status.Running))],
        result(Status.Running),
      ),
      abort: [task.abort, set(isReady, 0)],
    }
  },
})
