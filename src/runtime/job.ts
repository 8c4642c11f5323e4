import { type Block, helper, iff } from '../compiler/ops.js'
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

/** How a leaf waits for promises. Snapshots leave a run out, so a restored one starts again. */
export interface Jobs {
  /** Starts a run for the agent under the cursor. `pinned` makes a view that stays on that agent while the run lasts. */
  start(begin: (pinned: (view: object) => object, signal: AbortSignal) => unknown): Status
  /** The run's status, or undefined if there is none. */
  poll(): Status | undefined
  readonly abort: Block
}

export function lowerJob(scope: Scope, job: Job): Code {
  const jobs = createJobs(scope, statusOf)
  const [view, params] = [scope.host.blackboard.view, scope.params()]
  const tick = (): Status => jobs.poll() ?? jobs.start((pinned, signal) => job(pinned(view), signal, pinned(params)))
  return { tick: scope.call(tick, [], 'status'), abort: jobs.abort }
}

export function createJobs(scope: Scope, interpret: (outcome: unknown) => Status): Jobs {
  const { host } = scope
  const { blackboard } = host
  const current = scope.ref('run')

  const start: Jobs['start'] = (begin) => {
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
    Promise.resolve(begin(pinned, signal)).then(
      (outcome) => settle(() => interpret(outcome)),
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
  const abort = (): void => {
    const run = end()
    run.aborting = true
    run.controller.abort()
    run.aborting = false
  }
  const poll = (): Status | undefined => {
    const run = current.get() as Run | undefined
    return run && (run.finish ? end().finish!() : Status.Running)
  }
  return { start, poll, abort: iff(helper(current.get), scope.call(abort, [])) }
}

function statusOf(outcome: unknown): Status {
  if (outcome === undefined || outcome === Status.Success) return Status.Success
  if (outcome === Status.Failure) return outcome
  throw new PicketError(`its promise must give Success, Failure or nothing, but gave ${describe(outcome)}`)
}
