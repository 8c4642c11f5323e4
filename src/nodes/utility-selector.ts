import { and, atMost, type Block, below, equal, iff, NOW, plus, RUNNING, routine, set } from '../compiler/ops.js'
import type { Composite } from '../core/node.js'
import { optional, param } from '../core/params.js'
import { labelOf } from '../core/place.js'
import { defineNode } from '../runtime/code.js'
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

  check({ children }) {
    const unscored = children.find((child) => !child.type.scores)
    return unscored && `every child needs a score; put ${labelOf(unscored)} under scored() or a scorer`
  },

  lower(scope, ...children) {
    const ranking = createRanking(scope, children)
    const { running, entries } = ranking
    const bar = scope.temp()
    const best = scope.temp()
    const score = routine(entries.map(({ rank }, i) => children[i]!.score!(rank)))
    const findBestOverBar = routine([
      set(best, 0),
      entries.map(({ rank, failed }, i) =>
        iff(and(equal(failed, 0), below(bar, rank)), [set(bar, rank), set(best, i + 1)]),
      ),
    ])
    const pick = [set(bar, -Infinity), findBestOverBar, set(running, best)]
    if (scope.args.interval === undefined) return tryByRank(ranking, children, { rank: score, pick })

    const due = scope.float('due', 'deadline')
    const margin = scope.number('margin')
    const scoreOnTime: Block = [score, set(due, scope.deadlineIn(scope.number('interval')))]
    const reconsider = [
      scoreOnTime,
      entries.map(({ rank }, i) => iff(equal(running, i + 1), set(bar, plus(rank, margin)))),
      findBestOverBar,
      iff(best, [abortRunning(running, children), set(running, best)]),
    ]
    const code = tryByRank(ranking, children, {
      rank: scoreOnTime,
      pick,
      beforeResuming: iff(atMost(due, NOW), reconsider),
    })
    return { ...code, tick: [code.tick, iff(RUNNING, scope.wakeAt(due))] }
  },
})
