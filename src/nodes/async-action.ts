import { defineNode } from '../compiler/code.js'
import { type AsyncFunction, lowerAsync } from '../compiler/promises.js'
import type { Agent } from '../core/keys.js'
import type { Leaf } from '../core/node.js'
import type { Given, ParamSpecs, Received } from '../core/params.js'
import type { Status } from '../core/status.js'
import { checkedOptions, type LeafOptions, type NoParams } from './leaf-options.js'

type Outcome = PromiseLike<typeof Status.Success | typeof Status.Failure | undefined> | PromiseLike<void>

interface AsyncOptions<B, S extends ParamSpecs> extends LeafOptions<B, S> {
  readonly run: (bb: B, signal: AbortSignal, params: Received<S>) => Outcome
}

/**
 * Defines a leaf that runs until its promise settles: with Failure it fails, and with Success or nothing it succeeds.
 * `bb` stays on its agent across `await`. An abort fires the signal, whose listeners may still use `bb` to clean up.
 * After that `bb` throws, and the promise is ignored.
 */
export function asyncAction<B = Agent, S extends ParamSpecs = NoParams>(
  name: string,
  definition: AsyncOptions<B, S> | ((bb: B, signal: AbortSignal) => Outcome),
): Leaf<Given<S>, B> {
  const { run, ...declared } = checkedOptions<{ run: AsyncFunction }>(name, definition, {
    main: 'run',
    mayBeAsync: true,
  })
  return defineNode({ name, kind: 'action', waits: true, ...declared, lower: (scope) => lowerAsync(scope, run) })
}
