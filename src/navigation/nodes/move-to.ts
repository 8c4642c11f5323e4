import type { Leaf } from '../../core/node.js'
import { Status } from '../../core/status.js'
import { LOCATION, type Location } from '../../spatial/locations.js'
import type { MoveOptions } from '../api.js'
import { navigationSystem } from '../navigation.js'
import { MOVE_PARAMS, MoveTask } from './move-task.js'

/** Walks to a point or after an entity. Succeeds within `acceptance` of it, and fails if it is gone or out of reach. */
export const moveTo: Leaf<{ target: Location } & MoveOptions> = navigationSystem.action('moveTo', {
  sleeps: true,
  params: { target: LOCATION, ...MOVE_PARAMS },
  memory: { ticket: 'number' },
  link(navigation, node) {
    const task = new MoveTask(navigation, node)
    const { requests } = navigation
    const target = navigation.locationOf(node, 'target')
    const tick = (entity: number): Status => {
      requests.target = target.entityOf(entity)
      if (target.read(entity, requests.goal) || requests.target >= 0) return task.follow(entity)
      task.cancel(entity)
      return Status.Failure
    }
    return { tick, abort: (entity) => task.cancel(entity) }
  },
})
