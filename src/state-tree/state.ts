import { type Code, defineNode } from '../compiler/code.js'
import { dispatch } from '../compiler/dispatch.js'
import {
  type Block,
  block,
  FINISHED,
  iff,
  plus,
  result,
  routine,
  type Slot,
  STATUS,
  SUCCEEDED,
  set,
  times,
} from '../compiler/ops.js'
import { scoreProbe } from '../compiler/probes.js'
import { numberParam, once, type Scope, temp } from '../compiler/scope.js'
import { constantOnly, type ParamSpecs, param } from '../core/params.js'
import { show } from '../core/place.js'
import { Status } from '../core/status.js'
import { TASK_ROLES } from '../runtime/trace/state-roles.js'
import { addBindings, BINDINGS, type BindingKind, bindingsOf, clearBindings, type WithBindings } from './bindings.js'
import { combine } from './considerations.js'
import { allHold } from './enter-if.js'
import { NAME, nameFault } from './names.js'
import { outsideStateFault, type Role, roleOf, type StateCode, type TransitionCode } from './parts.js'
import { MODES, type Mode, selectAmong } from './selection.js'

export interface SharedParams {
  /** How it chooses among its substates. Default `inOrder`. */
  select?: Mode
  /** Local keys for the parameters of the nodes inside it, so that one node's output can be another's input. */
  bindings?: Readonly<Record<string, BindingKind>>
}

export const SHARED_PARAMS: ParamSpecs = {
  select: constantOnly(param.choice(MODES, { default: 'inOrder' })),
  bindings: BINDINGS,
}

/**
 * A state. Its children are its `enterIf`, considerations, transitions and substates, in any order; anything else is a
 * task. Tasks run together with those of the states above, and the first to finish completes its state.
 */
export const state: WithBindings<SharedParams & { name: string; weight?: number }> = defineNode({
  name: 'state',
  kind: 'composite',
  role: 'state',
  children: 'any',
  params: { name: NAME, ...SHARED_PARAMS, weight: param.number({ min: 0, default: 1 }) },
  locals: bindingsOf,
  addLocals: addBindings,
  label: ({ params }) => `state(${show(params.name)})`,
  check: ({ params: { name } }, place) => outsideStateFault(place) ?? nameFault(name as string, place),

  lower(scope, ...children) {
    const code = lowerState(scope, children)
    const utility = combine(scope, childrenIn(scope, children, 'consideration'), 'least')
    const weight = numberParam(scope, 'weight')
    const weightChecks = scope.argumentChecks.splice(0)
    return {
      ...code,
      score: (into) => [weightChecks, utility(into), set(into, times(into, weight)), scoreProbe(scope, into)],
    }
  },
})

export function childrenIn(scope: Scope, children: readonly Code[], ...roles: (Role | undefined)[]): Code[] {
  return children.filter((_, i) => roles.includes(roleOf(scope.node.children[i]!)))
}

/** The status that a state has just completed with, plus 1. A state tree clears it before it returns. */
export function completionSlot(scope: Scope): Slot {
  return once(scope, 'completion', () => scope.counter('completion', 2, 'scratch'))
}

export function lowerState(scope: Scope, children: readonly Code[]): StateCode {
  const tasks = childrenIn(scope, children, ...(TASK_ROLES as Role[]))
  const substates = childrenIn(scope, children, 'state') as StateCode[]
  const transitions = childrenIn(scope, children, 'transition') as TransitionCode[]
  const active = substates.length > 0 ? scope.counter('active', substates.length) : 0
  const choice = substates.length > 0 ? temp(scope) : 0
  const done = tasks.length > 0 ? scope.counter('done', 2) : 0
  const checkEntry = allHold(childrenIn(scope, children, 'enterIf'))

  const stop = routine([
    substates.map(({ abort }) => abort),
    active ? set(active, 0) : [],
    tasks.map(({ abort }) => abort).reverse(),
  ])
  const restart = [stop, transitions.map(({ abort }) => abort), done ? set(done, 0) : []]
  // Exit hooks may change the status, and a state tree among the tasks clears the completion slot as it stops.
  const complete = (leave: Block): Block =>
    done ? [set(done, plus(STATUS, 1)), stop, set(completionSlot(scope), done), leave] : []
  const work = block((leave) => [
    tasks.map(({ tick }) => [tick, iff(FINISHED, complete(leave))]),
    dispatch(
      active,
      substates.map(({ tick }) => tick),
    ),
  ])
  const descend = choice && selectAmong(scope, scope.args.select as Mode, substates, choice)
  return {
    name: scope.args.name as string,
    tick: [done ? iff(done, [], work) : work, result(Status.Running)],
    abort: [restart, clearBindings(scope)],
    select: routine([checkEntry, descend ? iff(SUCCEEDED, descend) : []]),
    ...{ substates, transitions, active, choice, done, checkEntry, restart },
  }
}
