import { defineNode } from '../compiler/code.js'
import { type Block, block, equal, FAILED, iff, result, routine, set } from '../compiler/ops.js'
import type { Composite } from '../core/node.js'
import { Status } from '../core/status.js'
import { addBindings, bindingsOf, clearBindings, type WithBindings } from './bindings.js'
import { childrenIn, completionSlot, lowerState, SHARED_PARAMS, type SharedParams } from './state.js'
import { TransitionTaker } from './transition-taker.js'

/**
 * A state tree, which is also its root state. It runs until a transition leads to `success` or `failure`, and fails when
 * no state can be selected. A tick is: evaluators, transitions, tasks, and transitions again if a task has finished.
 */
export const stateTree: Composite & WithBindings<SharedParams> = defineNode({
  name: 'stateTree',
  kind: 'composite',
  role: 'stateTree',
  params: SHARED_PARAMS,
  locals: bindingsOf,
  addLocals: addBindings,
  label: () => 'stateTree',

  lower(scope, ...children) {
    const root = lowerState(scope, children)
    const evaluators = childrenIn(scope, children, 'evaluator')
    const started = scope.counter('started')
    const completion = completionSlot(scope)
    const taker = new TransitionTaker(scope, root)
    const stop = routine([
      root.restart,
      evaluators.map(({ abort }) => abort).reverse(),
      clearBindings(scope),
      set(started, 0),
      set(completion, 0),
    ])
    const tick = block((leave) => {
      const end = (status: Status): Block => [stop, result(status), leave]
      return [
        evaluators.map(({ tick }) => tick),
        iff(equal(started, 0), [root.select, iff(FAILED, end(Status.Failure)), set(started, 1), taker.switchStates]),
        taker.beforeTasks(end),
        root.tick,
        iff(completion, taker.afterCompletion(end)),
        result(Status.Running),
      ]
    })
    return { tick, abort: stop }
  },
})
