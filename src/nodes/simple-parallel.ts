import { defineNode } from '../compiler/code.js'
import {
  and,
  choose,
  equal,
  FINISHED,
  iff,
  minus,
  or,
  plus,
  RUNNING,
  result,
  routine,
  STATUS,
  set,
} from '../compiler/ops.js'
import type { AnyNode, Builder } from '../core/node.js'
import { constantOnly, param } from '../core/params.js'
import { Status } from '../core/status.js'

interface SimpleParallelParams {
  /** Whether a running background is aborted when the main child finishes, or ticked to its end. Default `immediate`. */
  finish?: 'immediate' | 'delayed'
}

/** Gives the main child's result. While that runs, the background child is ticked too, and restarts when it finishes. */
export const simpleParallel: Builder<SimpleParallelParams, [main: AnyNode, background: AnyNode]> = defineNode({
  name: 'simpleParallel',
  kind: 'composite',
  children: ['main', 'background'],
  params: { finish: constantOnly(param.choice(['immediate', 'delayed'], { default: 'immediate' })) },
  explainAbort: ({ finished }) => finished,
  isCleanup: () => true,
  lower(scope, main, background) {
    const tickBackground = [background.tick, iff(FINISHED, scope.stayAwake)]
    if (scope.args.finish === 'immediate') {
      return {
        tick: [main.tick, iff(RUNNING, [tickBackground, result(Status.Running)], background.abort)],
        abort: [main.abort, background.abort],
      }
    }
    // The main child's status plus one, once it has finished.
    const verdict = scope.counter('verdict', 2)
    const busy = scope.counter('busy')
    return {
      tick: [
        iff(equal(verdict, 0), [main.tick, iff(FINISHED, set(verdict, plus(STATUS, 1)))]),
        iff(or(equal(verdict, 0), busy), [tickBackground, set(busy, choose(RUNNING, 1, 0))]),
        iff(and(verdict, equal(busy, 0)), [result(minus(verdict, 1)), set(verdict, 0)], result(Status.Running)),
      ],
      abort: routine([main.abort, background.abort, set(verdict, 0), set(busy, 0)]),
    }
  },
})
