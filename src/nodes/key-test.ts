import type { Code } from '../compiler/code.js'
import type { Block } from '../compiler/ops.js'
import { type Scope, temp } from '../compiler/scope.js'
import { watch } from '../compiler/watch.js'
import type { KeySpec } from '../state/key.js'

/** An event-driven condition that is as cheap to run as to remember. It watches its keys only to wake a sleeper. */
export function lowerTest(scope: Scope, evaluate: Block, keys: readonly KeySpec[]): Code {
  if (!scope.maySleep) scope.tree.watched.push(...keys)
  const refs = keys.map(({ name }) => ({ key: name }))
  return { tick: [scope.maySleep ? watch(scope, temp(scope), refs) : [], evaluate], abort: [], instant: true }
}
