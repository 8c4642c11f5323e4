import { defineNode } from '../compiler/code.js'
import { checkMemory, type MemorySchema } from '../compiler/memory.js'
import type { Agent } from '../core/keys.js'
import type { Decorator } from '../core/node.js'
import type { Given, ParamSpecs } from '../core/params.js'
import { type Hooks, type LooseHooks, withHooks } from './hooks.js'
import { checkedOptions, type LeafOptions, type NoParams } from './leaf-options.js'

/** Defines a decorator that calls `enter` before its child starts and `exit` after it ends, however it ends. */
export function wrapper<B = Agent, S extends ParamSpecs = NoParams, M extends MemorySchema = NoParams>(
  name: string,
  definition: LeafOptions<B, S> & Hooks<B, S, M>,
): Decorator<Given<S>, B> {
  const options = checkedOptions<LooseHooks>(name, definition, { hooks: ['enter', 'exit'], others: ['memory'] })
  checkMemory(name, options.memory ?? {})
  return defineNode({
    name,
    kind: 'decorator',
    params: options.params,
    needs: options.needs,
    lower: (scope, child) => withHooks(scope, options, () => child),
  })
}
