import { type Block, block, equal, FAILED, iff, result, routine, set } from '../compiler/ops.js'
import { describe } from '../core/errors.js'
import type { Composite } from '../core/node.js'
import { Status } from '../core/status.js'
import { defineNode } from '../runtime/code.js'
import { Moves } from './moves.js'
import {
  bindingsOf,
  childrenIn,
  lowerState,
  newsOf,
  SHARED_PARAMS,
  type SharedParams,
  type WithBindings,
} from './state.js'
import { namesIn } from './transition.js'

/**
 * A state tree, which is also its root state. It runs until a transition leads to `success` or `failure`, and fails when
 * no state can be selected. A tick is: evaluators, transitions, tasks, and transitions again if a task has finished.
 */
export const stateTree: WithBindings<SharedParams> & Composite = defineNode({
  name: 'stateTree',
  kind: 'composite',
  role: 'stateTree',
  params: SHARED_PARAMS,
  locals: bindingsOf,
  label: () => 'stateTree',

  check(node) {
    const seen = new Set<string>()
    const twin = namesIn(node).find((name) => seen.has(name) || !seen.add(name))
    return twin === undefined ? undefined : `two states are named ${describe(twin)}`
  },

  lower(scope, ...children) {
    const root = lowerState(scope, children)
    const evaluators = childrenIn(scope, children, 'evaluator')
    const started = scope.counter('started')
    const news = newsOf(scope)
    const moves = new Moves(scope, root)
    const stop = routine([root.abort, evaluators.map(({ abort }) => abort).reverse(), set(started, 0), set(news, 0)])
    const tick = block((over) => {
      const end = (status: Status): Block => [stop, result(status), over]
      return [
        evaluators.map(({ tick }) => tick),
        iff(equal(started, 0), [root.select, iff(FAILED, end(Status.Failure)), set(started, 1), moves.settle]),
        moves.beforeTasks(end),
        root.tick,
        iff(news, moves.afterCompletion(end)),
        moves.wake,
        result(Status.Running),
      ]
    })
    return { tick, abort: stop }
  },
})
