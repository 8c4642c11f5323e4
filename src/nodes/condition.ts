import { type Code, defineNode } from '../compiler/code.js'
import { type Block, equal, iff, minus, plus, result, STATUS, set, value } from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import { VIEW } from '../compiler/scope.js'
import { watch } from '../compiler/watch.js'
import type { Agent } from '../core/keys.js'
import type { Leaf } from '../core/node.js'
import type { Given, ParamSpecs, Received } from '../core/params.js'
import { checkedOptions, type LeafOptions, type NoParams } from './leaf-options.js'

type Truth = boolean | 0 | 1

interface ConditionOptions<B, S extends ParamSpecs> extends LeafOptions<B, S> {
  /** Every key that `check` reads. It then runs again only when one of them, or a key in its parameters, has changed. */
  readonly watches?: readonly NoInfer<keyof B & string>[]
  readonly check: (bb: B, params: Received<S>) => Truth
}

/** Defines a leaf that succeeds when `check` is true and fails when it is false. */
export function condition<B = Agent, S extends ParamSpecs = NoParams>(
  name: string,
  definition: ConditionOptions<B, S> | ((bb: B) => Truth),
): Leaf<Given<S>, B> {
  const { check, ...declared } = checkedOptions<{ check: () => Truth; watches?: string[] }>(name, definition, {
    main: 'check',
    others: ['watches'],
  })
  return defineNode({
    name,
    kind: 'condition',
    ...declared,
    lower: (scope) => lowerCheck(scope, scope.call(check, [VIEW, value(scope.params())], 'truth')),
  })
}

/** A condition's code. An event-driven one keeps its answer until a watched key changes. */
function lowerCheck(scope: Scope, evaluate: Block): Code {
  if (!scope.node.type.watches) return { tick: evaluate, abort: [], instant: true }
  const answer = scope.counter('answer', 2, 'scratch')
  return {
    tick: [
      watch(scope, answer, Object.values(scope.args)),
      iff(equal(answer, 0), [evaluate, set(answer, plus(STATUS, 1))], result(minus(answer, 1))),
    ],
    abort: [],
    instant: true,
  }
}
