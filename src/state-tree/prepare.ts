import { defineNode } from '../compiler/code.js'
import { equal, FAILED, iff, result, SUCCEEDED, set } from '../compiler/ops.js'
import type { Decorator } from '../core/node.js'
import { Status } from '../core/status.js'
import { outsideStateFault } from './parts.js'

/** A task that runs once, and whose success does not complete its state. Use it to work out an input for later tasks. */
export const prepare: Decorator = defineNode({
  name: 'prepare',
  kind: 'decorator',
  role: 'prepare',
  abortsAsParent: true,
  check: (_, place) => outsideStateFault(place),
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
