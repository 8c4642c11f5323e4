import { describe, PicketError } from '../core/errors.js'
import { Status } from '../core/status.js'
import type { Accessor } from './accessors.js'
import type { Code } from './code.js'
import { type Block, helper, iff, type Link } from './ops.js'
import { pin } from './pin.js'
import type { Scope } from './scope.js'
import { link, type World } from './world.js'

export type AsyncFunction = (bb: object, signal: AbortSignal, params: object) => unknown

/** One call of an async function for one agent. A promise reports to its own run, so a stale one reaches nobody. */
export interface Run {
  readonly controller: AbortController
  ended: boolean
  /** The signal's listeners are running. They serve as the exit hook, so they may use the blackboard. */
  aborting: boolean
  finish?: () => Status
}

export function abortRun(run: Run): void {
  run.ended = run.aborting = true
  run.controller.abort()
  run.aborting = false
}

/** How a leaf waits for promises. Snapshots leave a run out, so a restored one starts again. */
interface Promises {
  /** Starts a run for the agent under the cursor. `pinned` makes a view that stays on that agent while the run lasts. */
  start(begin: (pinned: (view: object) => object, signal: AbortSignal) => unknown): Status
  /** The run's status, or undefined if there is none. */
  poll(): Status | undefined
  abort(): void
}

export function lowerAsync(scope: Scope, fn: AsyncFunction): Code {
  const { promises, abort } = lowerPromises(scope, statusOf)
  const tick = link(({ resolve, blackboard: { view } }) => {
    const [{ poll, start }, params] = [resolve(promises), resolve(scope.params())]
    return () => poll() ?? start((pinned, signal) => fn(pinned(view), signal, pinned(params)))
  })
  return { tick: scope.call(tick, [], 'status'), abort }
}

export function lowerPromises(
  scope: Scope,
  toStatus: (outcome: unknown) => Status,
): { promises: Link<Promises>; abort: Block } {
  const current = scope.object('run')
  const promises = link((world) => createPromises(world, world.resolve(current), scope.node.type.name, toStatus))
  const isRunning = helper(link(({ resolve }) => resolve(current).get))
  const abort = link(({ resolve }) => resolve(promises).abort)
  return { promises, abort: iff(isRunning, scope.call(abort, [])) }
}

/** By a world's clock: how many runs have started. The inspector cannot replay a frame in which one did. */
export const startedRuns: WeakMap<object, number> = /* @__PURE__ */ new WeakMap()

function createPromises(world: World, current: Accessor, name: string, toStatus: typeof statusOf): Promises {
  const start: Promises['start'] = (begin) => {
    const { entity } = world.cursor
    const run: Run = { controller: new AbortController(), ended: false, aborting: false }
    const { signal } = run.controller
    const assertLive = (): void => {
      if (run.aborting) return
      signal.throwIfAborted()
      if (run.ended) throw new PicketError(`${name} has finished, and can no longer use its blackboard`)
    }
    const settle = (finish: () => Status): void => {
      run.finish = finish
      if (!run.ended) world.wake(entity)
    }
    current.set(run)
    startedRuns.set(world.clock, (startedRuns.get(world.clock) ?? 0) + 1)
    const pinned = (target: object): object => pin(target, world, entity, assertLive)
    Promise.resolve(begin(pinned, signal)).then(
      (outcome) => settle(() => toStatus(outcome)),
      (reason) =>
        settle(() => {
          throw reason
        }),
    )
    return Status.Running
  }
  const end = (): Run => {
    const run = current.get() as Run
    current.set(undefined)
    run.ended = true
    return run
  }
  const abort = (): void => abortRun(end())
  const poll = (): Status | undefined => {
    const run = current.get() as Run | undefined
    return run && (run.finish ? end().finish!() : Status.Running)
  }
  return { start, poll, abort }
}

function statusOf(outcome: unknown): Status {
  if (outcome === undefined || outcome === Status.Success) return Status.Success
  if (outcome === Status.Failure) return outcome
  throw new PicketError(`its promise must give Success, Failure or nothing, but gave ${describe(outcome)}`)
}
