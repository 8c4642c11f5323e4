import { describe, PicketError } from '../core/errors.js'
import type { Leaf } from '../core/node.js'
import { type KeyName, param } from '../core/params.js'
import { lookUp } from '../core/settings.js'
import { Status } from '../core/status.js'
import { KeyLocation } from '../spatial/locations.js'
import { Point } from '../spatial/point.js'
import { constantOnly, type SystemKey } from '../system/index.js'
import { querySystem } from './create.js'
import type { ItemList } from './item-list.js'
import type { Plan } from './plan.js'
import { RUN_MODES, type RunMode } from './query.js'
import type { QuerySystem } from './system.js'

/**
 * Asks a query of `createQueries`, and runs until the answer is ready; the agent sleeps meanwhile. Then it writes the
 * answer to a key and succeeds, or finds no item and fails. An abort cancels the query. Only success touches the key.
 */
export const runQuery: Leaf<{ query: string; into: KeyName<unknown>; mode?: RunMode }> = querySystem.action(
  'runQuery',
  {
    sleeps: true,
    params: {
      query: constantOnly(param.string()),
      into: param.key(),
      mode: constantOnly(param.choice(RUN_MODES, { default: 'best' })),
    },
    memory: { ticket: 'number' },
    link(system, node) {
      const { query, mode } = node.params
      const plan = lookUp('query', query, system.plans)
      const write = mode === 'all' ? listWriter(node.key('into')!) : itemWriter(node.key('into')!, system, plan)
      const { requests, result } = system
      const { ticket } = node.memory
      return {
        tick(entity) {
          const request = requests.find(entity, ticket.value)
          if (request < 0) ticket.value = requests.open(entity, plan, mode)
          if (request < 0 || !requests.isAnswered(request)) return Status.Running
          requests.readAnswer(request, result)
          system.close(request)
          return write(entity, result) ? Status.Success : Status.Failure
        },
        abort(entity) {
          const request = requests.find(entity, ticket.value)
          if (request >= 0) system.close(request)
        },
      }
    },
  },
)

/** False if nothing is left of the answer: an entity may have gone since it was chosen. */
type Writer = (agent: number, answer: ItemList) => boolean

function itemWriter(key: SystemKey, { environment }: QuerySystem, plan: Plan): Writer {
  const location = new KeyLocation(key, environment.position, environment.context.entities)
  if (key.kind === 'entity' && !plan.findsEntities) {
    throw new PicketError(`query ${describe(plan.name)} finds points, but key ${describe(key.name)} holds an entity`)
  }
  const point = new Point()
  return (agent, answer) => {
    if (answer.count === 0 || answer.isGone(0)) return false
    location.write(agent, answer.read(0, point), answer.entityAt(0) ?? -1)
    return true
  }
}

function listWriter(key: SystemKey): Writer {
  if (key.kind !== 'object')
    throw new PicketError(`mode "all" gives a list, so key ${describe(key.name)} must be a key.object()`)
  return (agent, answer) => {
    const items = answer.ranked()
    if (items.length > 0) key.set(agent, items)
    return items.length > 0
  }
}
