import { defineNode } from '../compiler/code.js'
import { checkMemory, type MemorySchema } from '../compiler/memory.js'
import { iff, RUNNING } from '../compiler/ops.js'
import type { Agent, Values } from '../core/keys.js'
import type { Leaf } from '../core/node.js'
import type { Given, ParamSpecs, Received } from '../core/params.js'
import type { Status } from '../core/status.js'
import { type Hooks, type LooseHooks, withHooks } from './hooks.js'
import { checkedOptions, type LeafOptions, type NoParams } from './leaf-options.js'

interface ActionOptions<B, S extends ParamSpecs, M> extends LeafOptions<B, S>, Hooks<B, S, M> {
  readonly tick: (bb: B, params: Received<S>, memory: Values<M>) => Status
}

/** Defines a leaf that does something, over as many ticks as it returns Running. */
export function action<B = Agent, S extends ParamSpecs = NoParams, M extends MemorySchema = NoParams>(
  name: string,
  definition: ActionOptions<B, S, M> | ((bb: B) => Status),
): Leaf<Given<S>, B> {
  const options = checkedOptions<LooseHooks & { tick: () => Status }>(name, definition, {
    main: 'tick',
    hooks: ['enter', 'exit'],
    others: ['memory'],
  })
  checkMemory(name, options.memory ?? {})
  return defineNode({
    name,
    kind: 'action',
    params: options.params,
    needs: options.needs,
    lower: (scope) =>
      withHooks(scope, options, (args) => ({
        tick: [scope.call(options.tick, args, 'status'), iff(RUNNING, scope.stayAwake)],
        abort: [],
      })),
  })
}
