import type { Vec2 } from '../../core/math.js'
import type { Leaf } from '../../core/node.js'
import { param } from '../../core/params.js'
import { Status } from '../../core/status.js'
import { LOCATION, type Location, locationOf } from '../../spatial/locations.js'
import { Plane } from '../../spatial/plane.js'
import { Point } from '../../spatial/point.js'
import { navigationSystem } from '../navigation.js'
import { Flag } from '../walker.js'
import { SPEED, STEERING_MEMORY, Steering } from './steering.js'

/** The least length of the trail, in the follower's radii. */
const MIN_TRAIL = 3
/** It keeps this many times their two radii from its leader. */
const MIN_SEPARATION = 1.3

/**
 * Keeps a place beside a leader, without end. `offset.x` is ahead of the leader as it walks, so a place behind has a
 * negative one. Fails if the leader is gone or out of reach.
 */
export const follow: Leaf<{ target: Location; offset: Readonly<Vec2>; speed?: number }> = navigationSystem.action(
  'follow',
  {
    params: { target: LOCATION, offset: param.vec2(), speed: SPEED },
    memory: { ...STEERING_MEMORY, hasTrail: 'number', trailX: 'number', trailY: 'number' },
    link(navigation, node) {
      // An offset has two axes in 3D too.
      const axes = navigation.position.up
        ? new Plane('offset', { x: [], y: [] }, undefined, false)
        : navigation.position
      const steering = new Steering(navigation, node, node.key('target'))
      const { here, goal, direction, task } = steering
      const { hasTrail, trailX, trailY } = node.memory
      const target = navigation.locationOf(node, 'target')
      const offsets = locationOf(node, 'offset', axes, navigation.context.entities)
      const [leader, offset, trail] = [new Point(), new Point(), new Point()]

      /** The leader drags a point behind it, which gives a direction that a shuffle on the spot does not swing. */
      const dragTrail = (): void => {
        const length = Math.max(MIN_TRAIL * steering.size, Math.sqrt(offset.x * offset.x + offset.y * offset.y))
        trail.x = hasTrail.value === 0 ? here.x : trailX.value
        trail.y = hasTrail.value === 0 ? here.y : trailY.value
        steering.setDirection(trail, leader)
        if (hasTrail.value === 0 || trail.distanceTo(leader) > length) {
          trailX.value = leader.x - direction.x * length
          trailY.value = leader.y - direction.y * length
        }
        hasTrail.value = 1
        // Negative, so that `placeGoal` puts the goal behind the leader.
        steering.reach = -length
      }
      /** Where a wall is in the way, as in a door, it falls in behind. */
      const findPlace = (): void => {
        const { map } = steering
        goal.x = leader.x + offset.x * direction.x - offset.y * direction.y
        goal.y = leader.y + offset.x * direction.y + offset.y * direction.x
        if (!map.slide(leader, goal) || goal.distanceTo(leader) > -steering.reach * 0.75) return
        steering.placeGoal(leader, 0)
        map.slide(leader, goal)
      }
      /** A place that touches the leader would have the follower push it along for ever. */
      const keepOffLeader = (entity: number): void => {
        const { bodies, walkers } = navigation
        const row = walkers.rowOf(target.entityOf(entity))
        if (row < 0) return
        bodies.readRow(row)
        const { radius } = bodies
        bodies.readEntity(entity)
        steering.reach = radius * bodies.radius === 0 ? 0 : MIN_SEPARATION * (radius + bodies.radius)
        if (goal.distanceTo(leader) >= steering.reach) return
        steering.setDirection(leader, goal.distanceTo(leader) > 0 ? goal : here)
        steering.placeGoal(leader, 0)
        if (steering.map.slide(leader, goal)) goal.copy(here)
      }
      const keepPlace = (entity: number): Status => {
        const canFollow =
          steering.begin(entity) &&
          steering.readTarget(target, entity, leader) &&
          offsets.read(entity, offset) &&
          steering.map.snap(leader)
        if (!canFollow) return Status.Failure
        dragTrail()
        findPlace()
        keepOffLeader(entity)
        return steering.giveOrder(entity, Flag.Stays)
      }

      return {
        tick(entity) {
          const status = keepPlace(entity)
          if (status === Status.Failure) task.cancel(entity)
          return status
        },
        abort: (entity) => task.cancel(entity),
      }
    },
  },
)
