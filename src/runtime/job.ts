import { helper, iff } from '../compiler/ops.js'
import { describe, PicketError } from '../core/errors.js'
import { Status } from '../core/status.js'
import type { Code } from './code.js'
import { pin } from './pin.js'
import type { Scope } from './scope.js'

export type Job = (bb: object, signal: AbortSignal, params: object) => unknown

/** One start of a job for one agent. A promise reports to its own run, so a stale one reaches nobody. */
interface Run {
  readonly controller: AbortController
  ended: boolean
  /** The signal's listeners are running. They are the job's exit hook, so they may use the blackboard. */
  aborting: boolean
  finish?: () => Status
}

/** The code of a leaf that waits for a promise. Snapshots leave the run out, so a restored job starts again. */
export function lowerJob(scope: Scope, job: Job): Code {
  const { host } = scope
  const { blackboard } = host
  const current = scope.ref('run')
  const params = scope.params()

  const start = (): void => {
    const { entity } = blackboard.cursor
    const run: Run = { controller: new AbortController(), ended: false, aborting: false }
    const { signal } = run.controller
    const assertLive = (): void => {
      if (run.aborting) return
      signal.throwIfAborted()
      if (run.ended) throw new PicketError(`${scope.node.type.name} has finished, and can no longer use its blackboard`)
    }
    const settle = (finish: () => Status): void => {
      run.finish = finish
      if (!run.ended) host.wake(entity)
    }
    current.set(run)
    const pinned = (target: object): object => pin(target, blackboard, entity, assertLive)
    Promise.resolve(job(pinned(blackboard.view), signal, pinned(params))).then(
      (outcome) => settle(() => statusOf(outcome)),
      (reason) =>
        settle(() => {
          throw reason
        }),
    )
  }
  const end = (): Run => {
    const run = current.get() as Run
    current.set(undefined)
    run.ended = true
    return run
  }
  const abort = (): void => {
    const run = end()
    run.aborting = true
    run.controller.abort()
    run.aborting = false
  }
  const tick = (): Status => {
    const run = current.get() as Run | undefined
    if (!run) start()
    return run?.finish ? end().finish!() : Status.Running
  }
  return {
    tick: scope.call(tick, [], 'status'),
    abort: iff(helper(current.get), scope.call(abort, [])),
  }
}

function statusOf(outcome: unknown): Status {
  if (outcome === undefined || outcome === Status.Success) return Status.Success
  if (outcome === Status.Failure) return outcome
  throw new PicketError(`its promise must give Success, Failure or nothing, but gave ${describe(outcome)}`)
}
