import type { NodeDefinition } from '../../compiler/code.js'
import { iff, RUNNING } from '../../compiler/ops.js'
import { lowerPromises } from '../../compiler/promises.js'
import { VIEW } from '../../compiler/scope.js'
import { link } from '../../compiler/world.js'
import { describe, PicketError } from '../../core/errors.js'
import type { AnyNode } from '../../core/node.js'
import { show } from '../../core/place.js'
import { type ExitCause, Status } from '../../core/status.js'
import { withHooks } from '../../nodes/hooks.js'
import { CALL_PARAMS, CALLBACK, type Call, type Calls, propertyOf } from './calls.js'
import { CALLBACKS } from './forms.js'

/** mistreevous's results, so that agents written for it need only another import. `Status` works as well. */
export const State = {
  RUNNING: 'mistreevous.running',
  SUCCEEDED: 'mistreevous.succeeded',
  FAILED: 'mistreevous.failed',
} as const

function statusOf(returned: unknown): Status {
  if (returned === State.SUCCEEDED || returned === Status.Success) return Status.Success
  if (returned === State.FAILED || returned === Status.Failure) return Status.Failure
  if (returned === undefined || returned === State.RUNNING || returned === Status.Running) return Status.Running
  throw new PicketError(`must return a State, a Status, a promise or nothing, but returned ${describe(returned)}`)
}

function settledStatus(outcome: unknown): Status {
  if (
    outcome === State.SUCCEEDED ||
    outcome === Status.Success ||
    outcome === State.FAILED ||
    outcome === Status.Failure
  ) {
    return statusOf(outcome)
  }
  throw new PicketError(`its promise must give SUCCEEDED or FAILED, but gave ${describe(outcome)}`)
}

const callOf = (params: AnyNode['params']): Call => params as unknown as Call

function labelOf({ call, args }: Call): string {
  const shown = Array.isArray(args)
    ? args.map((arg) => show(propertyOf(arg) === undefined ? arg : { key: propertyOf(arg) }))
    : []
  return shown.length > 0 ? `${show(call)}(${shown.join(', ')})` : show(call)
}

/** `gameNodes` names what the leaf could have become instead, to suggest for a misspelt call. */
function calling(calls: Calls, gameNodes: readonly string[]): Pick<NodeDefinition, 'params' | 'label' | 'check'> {
  return {
    params: CALL_PARAMS,
    label: ({ params }) => labelOf(callOf(params)),
    check: ({ params }) => calls.fault(callOf(params), gameNodes),
  }
}

export function actionNode(calls: Calls, gameNodes: readonly string[]): NodeDefinition {
  return {
    name: 'mdsl.action',
    kind: 'action',
    ...calling(calls, gameNodes),
    lower(scope) {
      const invoke = calls.bind(scope, callOf(scope.args))
      const { promises, abort } = lowerPromises(scope, settledStatus)
      const tick = link(({ resolve, cursor, blackboard: { view } }) => {
        const { start, poll } = resolve(promises)
        const awaitPinned = (): Status => start((pinned) => invoke(pinned(view)))
        const callNow = (): Status => {
          const returned = invoke(view)
          if (!(returned instanceof Promise)) return statusOf(returned)
          if (!cursor.halted) return start(() => returned)
          // The action stopped its own agent, so nothing waits for the promise.
          returned.catch(() => {})
          return Status.Running
        }
        const begin = calls.outlivesView(callOf(scope.args)) ? awaitPinned : callNow
        return () => poll() ?? begin()
      })
      return { tick: [scope.call(tick, [], 'status'), iff(RUNNING, scope.stayAwake)], abort }
    },
  }
}

export function conditionNode(calls: Calls, gameNodes: readonly string[]): NodeDefinition {
  return {
    name: 'mdsl.condition',
    kind: 'condition',
    ...calling(calls, gameNodes),
    lower: (scope) => ({
      tick: scope.call(calls.bind(scope, callOf(scope.args)), [VIEW], 'truth'),
      abort: [],
      instant: true,
    }),
  }
}

export const CALLBACKS_NODE = 'mdsl.callbacks'

/** `entry`, `step` and `exit` around a node. Unlike mistreevous, it never leaves an `entry` without its `exit`. */
export function callbacksNode(calls: Calls): NodeDefinition {
  const given = (params: AnyNode['params']): [string, Call][] =>
    CALLBACKS.flatMap((name) => (params[name] ? [[name, params[name] as Call]] : []))
  return {
    name: CALLBACKS_NODE,
    kind: 'decorator',
    params: { entry: CALLBACK, step: CALLBACK, exit: CALLBACK },
    label: ({ params }) =>
      given(params)
        .map(([name, call]) => `${name}(${labelOf(call)})`)
        .join(' ') || CALLBACKS_NODE,
    check: ({ params }) =>
      given(params)
        .map(([, call]) => calls.fault(call))
        .find(Boolean),
    lower(scope, child) {
      const { entry, step, exit } = Object.fromEntries(
        given(scope.args).map(([name, call]) => [name, calls.bind(scope, call)]),
      )
      const hooks = {
        enter: entry && ((view: object) => entry(view)),
        exit:
          exit &&
          ((view: object, cause: ExitCause) =>
            exit(view, { succeeded: cause === 'success', aborted: cause === 'aborted' })),
      }
      const stepped = step ? [scope.call(step, [VIEW]), child.tick, iff(RUNNING, scope.stayAwake)] : child.tick
      return withHooks(scope, hooks, () => ({ ...child, tick: stepped }))
    },
  }
}
