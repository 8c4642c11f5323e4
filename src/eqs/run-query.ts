import { iff, unequal } from '../compiler/ops.js'
import { describe, unknownName } from '../core/errors.js'
import type { Leaf } from '../core/node.js'
import { constantOnly, type KeyName, param } from '../core/params.js'
import { Status } from '../core/status.js'
import { defineNode } from '../runtime/code.js'
import { systemFor } from '../runtime/hub.js'
import type { Scope } from '../runtime/scope.js'
import { keyPlaceOf } from '../spatial/locations.js'
import { Point } from '../spatial/point.js'
import type { Places } from './places.js'
import type { Plan } from './plan.js'
import { RUN_MODES, type RunMode } from './query.js'
import { type QuerySystem, SYSTEM_NAME } from './system.js'

/**
 * Asks a query of `createQueries`, and runs until the answer is ready; the agent sleeps meanwhile. Then it writes the
 * answer to a key and succeeds, or finds no item and fails. An abort cancels the query. Only success touches the key.
 */
export const runQuery: Leaf<{ query: string; into: KeyName<unknown>; mode?: RunMode }> = defineNode({
  name: 'runQuery',
  kind: 'action',
  waits: true,
  params: {
    query: constantOnly(param.string()),
    into: param.key(),
    mode: constantOnly(param.choice(RUN_MODES, { default: 'best' })),
  },
  lower(scope) {
    const system = systemFor<QuerySystem>(scope, SYSTEM_NAME, 'createQueries')
    const { query, mode } = scope.args as { query: string; mode: RunMode }
    const plan = system.plans.get(query) ?? scope.refuse(unknownName('query', query, system.plans.keys()))
    const write = mode === 'all' ? listWriter(scope) : itemWriter(scope, system, plan)
    const { requests } = system
    const { cursor } = scope.host.blackboard
    const slot = scope.float('ticket')
    const ticket = scope.cell(slot)

    const tick = (): Status => {
      const request = requests.find(cursor.entity, ticket.get() as number)
      if (!request) ticket.set(requests.open(cursor.entity, plan, mode).ticket)
      if (!request?.isAnswered) return Status.Running
      const found = write(cursor.entity, request.answer)
      ticket.set(0)
      system.close(request)
      return found ? Status.Success : Status.Failure
    }
    const cancel = (): void => {
      const request = requests.find(cursor.entity, ticket.get() as number)
      ticket.set(0)
      if (request) system.close(request)
    }
    return { tick: scope.call(tick, [], 'status'), abort: iff(unequal(slot, 0), scope.call(cancel, [])) }
  },
})

/** False if nothing is left of the answer: an entity may have gone since it was chosen. */
type Writer = (agent: number, answer: Places) => boolean

function itemWriter(scope: Scope, { environment }: QuerySystem, plan: Plan): Writer {
  const place = keyPlaceOf(scope, 'into', environment.position)
  const key = scope.key('into')!
  if (key.kind === 'entity' && !plan.findsEntities) {
    scope.refuse(`query ${describe(plan.name)} finds points, but key ${describe(key.name)} holds an entity`)
  }
  const point = new Point()
  return (agent, answer) => {
    if (answer.count === 0 || answer.isGone(0)) return false
    place.write(agent, answer.read(0, point), answer.entityAt(0) ?? -1)
    return true
  }
}

function listWriter(scope: Scope): Writer {
  const key = scope.key('into')!
  if (key.kind !== 'object')
    scope.refuse(`mode "all" gives a list, so key ${describe(key.name)} must be a key.object()`)
  return (agent, answer) => {
    const items = answer.ranked()
    if (items.length > 0) scope.host.blackboard.write(agent, key, items)
    return items.length > 0
  }
}
