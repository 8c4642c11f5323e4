import { type Code, defineNode } from '../compiler/code.js'
import { type Block, result, value } from '../compiler/ops.js'
import { VIEW } from '../compiler/scope.js'
import type { Agent } from '../core/keys.js'
import type { Leaf } from '../core/node.js'
import type { Given, ParamSpecs, Received } from '../core/params.js'
import { Status } from '../core/status.js'
import { checkedOptions, type LeafOptions, type NoParams } from './leaf-options.js'

interface EffectOptions<B, S extends ParamSpecs> extends LeafOptions<B, S> {
  readonly run: (bb: B, params: Received<S>) => void
}

/** Defines a leaf that does its work at once and always succeeds, such as a service's task. */
export function effect<B = Agent, S extends ParamSpecs = NoParams>(
  name: string,
  definition: EffectOptions<B, S> | ((bb: B) => void),
): Leaf<Given<S>, B> {
  const { run, ...declared } = checkedOptions<{ run: () => void }>(name, definition, { main: 'run' })
  return defineNode({
    name,
    kind: 'action',
    ...declared,
    lower: (scope) => thenSucceed(scope.call(run, [VIEW, value(scope.params())])),
  })
}

export function thenSucceed(work: Block): Code {
  return { tick: [work, result(Status.Success)], abort: [], instant: true }
}
