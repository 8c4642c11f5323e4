import type { Leaf } from '../../core/node.js'
import { param } from '../../core/params.js'
import { Status } from '../../core/status.js'
import { LOCATION, type Location } from '../../spatial/locations.js'
import { optional } from '../../system/index.js'
import type { MoveOptions } from '../api.js'
import { navigationSystem } from '../navigation.js'
import { MOVE_PARAMS, MoveTask } from './move-task.js'
import { NumberParam } from './number-param.js'

/**
 * Walks to a point or after an entity. Succeeds within `acceptance` of it, and fails if it is gone or out of reach.
 * With `partial`, it goes as near as it can before it fails.
 */
export const moveTo: Leaf<{ target: Location } & MoveOptions> = navigationSystem.action('moveTo', {
  sleeps: true,
  params: { target: LOCATION, ...MOVE_PARAMS, partial: optional(param.boolean()) },
  memory: { ticket: 'number' },
  link(navigation, node) {
    const task = new MoveTask(navigation, node)
    const { requests } = navigation
    const target = navigation.locationOf(node, 'target')
    const partial = new NumberParam(node, 'partial', 0)
    const tick = (entity: number): Status => {
      requests.target = target.entityOf(entity)
      requests.partial = partial.of(entity) !== 0
      if (target.read(entity, requests.goal) || requests.target >= 0) return task.follow(entity)
      task.cancel(entity)
      return Status.Failure
    }
    return { tick, abort: (entity) => task.cancel(entity) }
  },
})
