import { defineNode } from '../compiler/code.js'
import { type Block, iff, isAccepted, type Slot, set, value } from '../compiler/ops.js'
import { readParam, VIEW } from '../compiler/scope.js'
import type { Agent } from '../core/keys.js'
import type { Decorator } from '../core/node.js'
import { type Given, type ParamSpecs, param, type Received } from '../core/params.js'
import { checkedOptions, type LeafOptions, type NoParams } from './leaf-options.js'

interface ScorerOptions<B, S extends ParamSpecs> extends LeafOptions<B, S> {
  readonly score: (bb: B, params: Received<S>) => number
}

/** Defines a decorator that scores its child for a `utilitySelector`, or weighs it for a `randomSelector`. */
export function scorer<B = Agent, S extends ParamSpecs = NoParams>(
  name: string,
  definition: ScorerOptions<B, S> | ((bb: B) => number),
): Decorator<Given<S>, B> {
  const { score, ...declared } = checkedOptions<{ score: () => number }>(name, definition, { main: 'score' })
  return defineNode({
    name,
    kind: 'decorator',
    scores: true,
    ...declared,
    lower(scope, child) {
      const args = [VIEW, value(scope.params())]
      return { ...child, score: (into) => scope.call(score, args, into) }
    },
  })
}

/** Scores its child with a constant, a key or an expression. */
export const scored: Decorator<{ score: number }> = defineNode({
  name: 'scored',
  kind: 'decorator',
  scores: true,
  params: { score: param.number() },
  lower(scope, child) {
    const score = readParam(scope, 'score')
    // Only a key can hold what is no finite number, which the call refuses.
    const checked = (into: Slot): Block =>
      iff(
        isAccepted(Number.isFinite, score, {}),
        set(into, score),
        scope.call((held) => held, [score], into),
      )
    return { ...child, score: (into) => (scope.key('score') ? checked(into) : set(into, score)) }
  },
})
