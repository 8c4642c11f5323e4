import { defineNode } from '../compiler/code.js'
import { and, below, block, equal, iff, minus, plus, routine, set, times, value } from '../compiler/ops.js'
import { RANDOM, temp } from '../compiler/scope.js'
import type { AnyNode, Composite } from '../core/node.js'
import type { Param } from '../core/params.js'
import { createRanking, tryByRank } from './ranked.js'

const WEIGHTS: Param = {
  expects: 'a list of numbers, each at least 0',
  schema: { type: 'array', items: { type: 'number', minimum: 0 } },
  accepts: (given) => Array.isArray(given) && given.every((weight) => Number.isFinite(weight) && weight >= 0),
  keyKinds: [],
  optional: true,
}

/**
 * A selector whose order is drawn by weight. Weights are equal by default, and a child under a scorer has its weight
 * multiplied by its score. A child of weight 0 is never tried.
 */
export const randomSelector: Composite<{ weights?: readonly number[] }> = defineNode({
  name: 'randomSelector',
  kind: 'composite',
  params: { weights: WEIGHTS },
  check: checkWeightCount,

  lower(scope, ...children) {
    const weights = scope.args.weights as number[] | undefined
    const ranking = createRanking(scope, children)
    const { running, entries } = ranking
    const roll = temp(scope)
    const inDraw = entries.map(({ rank, failed }) => and(equal(failed, 0), below(0, rank)))
    return tryByRank(ranking, children, {
      rank: entries.map(({ rank }, i) => [
        children[i]!.score?.(rank) ?? set(rank, 1),
        weights ? set(rank, times(rank, value(weights[i]))) : [],
      ]),
      pick: routine([
        set(running, 0),
        set(roll, 0),
        entries.map(({ rank }, i) => iff(inDraw[i]!, set(roll, plus(roll, rank)))),
        iff(below(0, roll), set(roll, times(roll, RANDOM))),
        // If rounding leaves some of the roll over, the last child in the draw keeps it.
        block((drawn) =>
          entries.map(({ rank }, i) =>
            iff(inDraw[i]!, [set(running, i + 1), set(roll, minus(roll, rank)), iff(below(roll, 0), drawn)]),
          ),
        ),
      ]),
    })
  },
})

export function checkWeightCount({ params, children }: AnyNode): string | undefined {
  const given = (params.weights as number[] | undefined)?.length ?? children.length
  return given === children.length ? undefined : `has ${given} weights for ${children.length} children`
}
