import type { Code } from '../compiler/code.js'
import { lowerMemory, type MemorySchema } from '../compiler/memory.js'
import {
  type Block,
  type Callable,
  choose,
  type Expr,
  equal,
  FINISHED,
  iff,
  SUCCEEDED,
  set,
  value,
} from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import { VIEW } from '../compiler/scope.js'
import type { Values } from '../core/keys.js'
import type { Received } from '../core/params.js'
import type { ExitCause } from '../core/status.js'

/** Every `enter` gets exactly one `exit`. */
export interface Hooks<B, S, M> {
  /** Kept for each agent from `enter` to `exit`, and fresh on each entry. */
  readonly memory?: M
  readonly enter?: (bb: B, params: Received<S>, memory: Values<M>) => void
  readonly exit?: (bb: B, cause: ExitCause, params: Received<S>, memory: Values<M>) => void
}

export interface LooseHooks {
  readonly memory?: MemorySchema
  readonly keepMemory?: boolean
  readonly enter?: Callable
  readonly exit?: Callable
}

/** Puts enter and exit around `inner`, which is handed the arguments for its own call. */
export function withHooks(scope: Scope, hooks: LooseHooks, inner: (args: Expr[]) => Code): Code {
  const { enter, exit } = hooks
  const { memory, reset } = lowerMemory(scope, hooks.memory ?? {})
  const rest = hooks.memory ? [value(scope.params()), memory] : [value(scope.params())]
  const body = inner([VIEW, ...rest])
  if (!enter && !exit && !hooks.memory) return body

  const entered = scope.counter('entered')
  const started = hooks.keepMemory && scope.counter('started')
  const startMemory = started ? iff(equal(started, 0), [set(started, 1), reset]) : reset
  // The flag drops before the hook runs, so that a hook which throws or despawns is not called again.
  const leave = (cause: Expr): Block => [set(entered, 0), exit ? scope.call(exit, [VIEW, cause, ...rest]) : []]
  return {
    ...body,
    tick: [
      iff(equal(entered, 0), [set(entered, 1), startMemory, enter ? scope.call(enter, [VIEW, ...rest]) : []]),
      body.tick,
      iff(FINISHED, leave(choose(SUCCEEDED, value('success'), value('failure')))),
    ],
    abort: [body.abort, iff(entered, leave(value('aborted')))],
  }
}
