import { defineNode } from '../compiler/code.js'
import { and, atMost, type Block, below, equal, iff, NOW, plus, RUNNING, routine, set } from '../compiler/ops.js'
import { deadlineIn, numberParam, temp, wakeAt } from '../compiler/scope.js'
import type { Composite } from '../core/node.js'
import { optional, param } from '../core/params.js'
import { labelOf } from '../core/place.js'
import { SECONDS } from './durations.js'
import { abortRunning } from './in-order.js'
import { createRanking, tryByRank } from './ranked.js'

interface UtilityParams {
  /** Seconds between scorings while a child runs. Without it, children are scored on entry only. */
  interval?: number
  /** A running child gives way only to a score that beats its own by more than this. Default 0. */
  margin?: number
}

/** A selector that tries its children from the highest score down, and equals from left to right. */
export const utilitySelector: Composite<UtilityParams> = defineNode({
  name: 'utilitySelector',
  kind: 'composite',
  params: { interval: optional(SECONDS), margin: param.number({ min: 0, default: 0 }) },
  explainAbort: ({ winner }) => winner && `${winner} scored higher`,

  check({ children }) {
    const unscored = children.find((child) => !child.type.scores)
    return unscored && `every child needs a score; put ${labelOf(unscored)} under scored() or a scorer`
  },

  lower(scope, ...children) {
    const ranking = createRanking(scope, children)
    const { running, entries } = ranking
    const threshold = temp(scope)
    const best = temp(scope)
    const score = routine(entries.map(({ rank }, i) => children[i]!.score!(rank)))
    const findBestOverThreshold = routine([
      set(best, 0),
      entries.map(({ rank, failed }, i) =>
        iff(and(equal(failed, 0), below(threshold, rank)), [set(threshold, rank), set(best, i + 1)]),
      ),
    ])
    const pick = [set(threshold, -Infinity), findBestOverThreshold, set(running, best)]
    if (scope.args.interval === undefined) return tryByRank(ranking, children, { rank: score, pick })

    const due = scope.float('due', 'deadline')
    const margin = numberParam(scope, 'margin')
    const scoreOnTime: Block = [score, set(due, deadlineIn(numberParam(scope, 'interval')))]
    const reconsider = [
      scoreOnTime,
      entries.map(({ rank }, i) => iff(equal(running, i + 1), set(threshold, plus(rank, margin)))),
      findBestOverThreshold,
      iff(best, [abortRunning(running, children), set(running, best)]),
    ]
    const code = tryByRank(ranking, children, {
      rank: scoreOnTime,
      pick,
      beforeResuming: iff(atMost(due, NOW), reconsider),
    })
    return { ...code, tick: [code.tick, iff(RUNNING, wakeAt(scope, due))] }
  },
})
