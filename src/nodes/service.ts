import { defineNode } from '../compiler/code.js'
import { atMost, choose, equal, FINISHED, iff, isEmpty, minus, NOW, RUNNING, set, times } from '../compiler/ops.js'
import { deadlineIn, RANDOM, wakeAt } from '../compiler/scope.js'
import { type AnyNode, type Builder, isNode } from '../core/node.js'
import { constantOnly, param } from '../core/params.js'
import { drawnDuration, SECONDS, SECONDS_OR_ZERO } from './durations.js'

interface ServiceParams {
  interval: number
  /** Each wait is drawn from `interval ± deviation`. */
  deviation?: number
  /** Whether the task also runs on entry. Default true. */
  runOnEntry?: boolean
  /** Cuts the first wait to a random part of itself, so that agents that start together do not stay in step. */
  stagger?: boolean
}

/** Gives the body's result. While the body is active, runs the task before it at intervals, and ignores the task's result. */
export const service: Builder<ServiceParams, [task: AnyNode, body: AnyNode]> = defineNode({
  name: 'service',
  kind: 'decorator',
  children: ['task', 'body'],
  params: {
    interval: SECONDS,
    deviation: SECONDS_OR_ZERO,
    runOnEntry: constantOnly(param.boolean({ default: true })),
    stagger: constantOnly(param.boolean({ default: false })),
  },
  label: ({ children: [task] }) => (isNode(task) ? `service(${task.type.name})` : 'service'),
  explainAbort: () => "a service's task gets only one tick",
  isCleanup: ({ child }) => child === 0,

  lower(scope, task, body) {
    const entered = scope.counter('entered')
    const due = scope.float('due', 'deadline')
    const pause = drawnDuration(scope, 'interval')
    // `iff` would drop a block that holds only a tracer's probe.
    const serve = [task.tick, isEmpty(task.abort) ? task.abort : iff(RUNNING, task.abort)]
    const nextPause = scope.args.stagger ? times(pause, choose(entered, 1, minus(1, RANDOM))) : pause
    return {
      ...body,
      tick: [
        iff(choose(entered, atMost(due, NOW), 1), [
          scope.args.runOnEntry ? serve : iff(equal(entered, 1), serve),
          set(due, deadlineIn(nextPause)),
          set(entered, 1),
        ]),
        body.tick,
        iff(FINISHED, set(entered, 0), wakeAt(scope, due)),
      ],
      abort: [task.abort, body.abort, set(entered, 0)],
    }
  },
})
