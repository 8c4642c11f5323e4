import type { Leaf } from '../../core/node.js'
import { param } from '../../core/params.js'
import { Status } from '../../core/status.js'
import { LOCATION, type Location } from '../../spatial/locations.js'
import { optional } from '../../system/index.js'
import type { MoveOptions } from '../api.js'
import { navigationSystem } from '../navigation.js'
import { Flag } from '../walker.js'
import { MOVE_PARAMS, MoveSettings, MoveTask } from './move-task.js'
import { NumberParam } from './number-param.js'

/**
 * Walks to a point or after an entity. Succeeds within `acceptance` of it, and fails if it is gone or out of reach.
 * With `partial`, it goes as near as it can before it fails.
 */
export const moveTo: Leaf<{ target: Location } & MoveOptions> = navigationSystem.action('moveTo', {
  sleeps: true,
  params: {
    target: LOCATION,
    ...MOVE_PARAMS,
    partial: optional(param.boolean()),
    settle: optional(param.boolean()),
    lead: optional(param.number({ min: 0 })),
  },
  memory: { ticket: 'number' },
  link(navigation, node) {
    const task = new MoveTask(navigation, node.memory.ticket, node.key('target'))
    const settings = new MoveSettings(node)
    const { requests } = navigation
    const target = navigation.locationOf(node, 'target')
    const partial = new NumberParam(node, 'partial', 0)
    const settle = new NumberParam(node, 'settle', 0)
    const lead = new NumberParam(node, 'lead', 0)
    const tick = (entity: number): Status => {
      requests.target = target.entityOf(entity)
      settings.apply(entity, requests)
      requests.lead = lead.of(entity)
      requests.flags =
        (partial.of(entity) === 0 ? 0 : Flag.AllowsPartial) | (settle.of(entity) === 0 ? 0 : Flag.Settles)
      if (target.read(entity, requests.goal) || requests.target >= 0) return task.follow(entity)
      task.cancel(entity)
      return Status.Failure
    }
    return { tick, abort: (entity) => task.cancel(entity) }
  },
})
