import { defineNode } from '../compiler/code.js'
import { atMost, block, equal, FINISHED, iff, plus, result, routine, SUCCEEDED, set, value } from '../compiler/ops.js'
import type { Composite } from '../core/node.js'
import type { Param } from '../core/params.js'
import { Status } from '../core/status.js'
import { abortAll } from './in-order.js'

interface ParallelParams {
  /** Successes that make it succeed. Default `all`. */
  succeed?: number | 'all'
  /** Failures that make it fail. Default 1. */
  fail?: number | 'all'
}

const threshold = (usual: number | 'all'): Param => ({
  expects: '"all" or a whole number, at least 1',
  schema: { anyOf: [{ const: 'all' }, { type: 'integer', minimum: 1 }] },
  accepts: (given) => given === 'all' || (Number.isInteger(given) && (given as number) >= 1),
  keyKinds: [],
  optional: true,
  default: usual,
})

/**
 * Ticks its unfinished children in order, and decides after each: Success at `succeed` successes; Failure at `fail`
 * failures, or once success is out of reach. The rest are aborted.
 */
export const parallel: Composite<ParallelParams> = defineNode({
  name: 'parallel',
  kind: 'composite',
  params: { succeed: threshold('all'), fail: threshold(1) },
  explainAbort: ({ finished }) => finished,
  isCleanup: ({ hasSiblingFailed }) => !hasSiblingFailed,

  check({ params, children }) {
    const beyond = ['succeed', 'fail'].find((name) => (params[name] as number) > children.length)
    return beyond && `"${beyond}" is ${params[beyond]}, but there are only ${children.length} children`
  },

  lower(scope, ...children) {
    const count = (given: unknown): number => (given === 'all' ? children.length : (given as number))
    const enough = count(scope.args.succeed)
    const tooMany = Math.min(count(scope.args.fail), children.length - enough + 1)
    const successes = scope.counter('successes', children.length)
    const failures = scope.counter('failures', children.length)
    const done = children.map((_, i) => scope.counter(`done.${i}`))
    const stop = routine([abortAll(children), [successes, failures, ...done].map((slot) => set(slot, 0))])
    return {
      tick: [
        block((decided) => [
          children.map((child, i) =>
            iff(equal(done[i]!, 0), [
              child.tick,
              iff(FINISHED, [
                set(done[i]!, 1),
                iff(
                  SUCCEEDED,
                  [set(successes, plus(successes, 1)), iff(atMost(value(enough), successes), decided)],
                  [set(failures, plus(failures, 1)), iff(atMost(value(tooMany), failures), decided)],
                ),
              ]),
            ]),
          ),
          result(Status.Running),
        ]),
        iff(FINISHED, stop),
      ],
      abort: stop,
    }
  },
})
