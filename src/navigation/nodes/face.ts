import { cos } from '../../core/math.js'
import type { Leaf } from '../../core/node.js'
import { param } from '../../core/params.js'
import { Status } from '../../core/status.js'
import { LOCATION, type Location } from '../../spatial/locations.js'
import { Point } from '../../spatial/point.js'
import { constantOnly } from '../../system/index.js'
import { navigationSystem, turningOf } from '../navigation.js'
import { LOOK_HELD, WALKER } from '../walker.js'

const Walker = WALKER

/** Turns toward a point or an entity, even while walking. Succeeds within `tolerance` radians; fails if it is gone. */
export const face: Leaf<{ target: Location; tolerance?: number }> = navigationSystem.action('face', {
  params: { target: LOCATION, tolerance: constantOnly(param.number({ min: 0.001, max: Math.PI, default: 0.05 })) },
  link(navigation, node) {
    const { position, walkers, requests } = navigation
    const turning = turningOf(navigation)
    const target = navigation.locationOf(node, 'target')
    const aligned = cos(node.params.tolerance)
    const [here, there, now] = [new Point(), new Point(), new Point()]

    const stop = (entity: number): void => turning.stopLooking(entity)
    const tick = (entity: number): Status => {
      if (!position.read(entity, here) || !target.read(entity, there)) {
        stop(entity)
        return Status.Failure
      }
      const dx = there.x - here.x
      const dy = there.y - here.y
      const length = Math.sqrt(dx * dx + dy * dy)
      if (length === 0) {
        stop(entity)
        return Status.Success
      }
      const row = requests.rowFor(entity)
      turning.look(row, here, there)
      turning.facing.read(entity, now)
      const cosine = (now.x * dx + now.y * dy) / (length * Math.sqrt(now.x * now.x + now.y * now.y))
      if (cosine >= aligned) return Status.Success
      // Otherwise walking would turn a throttled agent back before its next turn.
      walkers.data[row * Walker.width + Walker.looking] = LOOK_HELD
      return Status.Running
    }
    return { tick, abort: stop }
  },
})
