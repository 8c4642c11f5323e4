import { PicketError } from '../../core/errors.js'
import type { Leaf } from '../../core/node.js'
import { param } from '../../core/params.js'
import { Status } from '../../core/status.js'
import { LOCATION, type Location } from '../../spatial/locations.js'
import { Point } from '../../spatial/point.js'
import { optional } from '../../system/index.js'
import { navigationSystem } from '../navigation.js'
import { LOOK_HELD } from '../walker.js'
import { NumberParam } from './number-param.js'
import { HALF_TURN, SPEED, STEERING_MEMORY, Steering } from './steering.js'

interface KeepDistanceParams {
  target: Location
  min: number
  max: number
  /** Between the two, it circles the target, and turns back at a wall. */
  strafe?: boolean
  speed?: number
}

/** The most of a circle that it strafes at one decision, in about radians. */
const MAX_ARC = 0.4

/**
 * Stays between `min` and `max` from a point or an entity, without end, and faces it from there if navigation has
 * `facing`. Fails if it is gone, or too far and out of reach.
 */
export const keepDistance: Leaf<KeepDistanceParams> = navigationSystem.action('keepDistance', {
  sleeps: true,
  params: {
    target: LOCATION,
    min: param.number({ min: 0 }),
    max: param.number({ min: 0 }),
    strafe: optional(param.boolean()),
    speed: SPEED,
  },
  memory: { ...STEERING_MEMORY, side: 'number' },
  link(navigation, node) {
    const steering = new Steering(navigation, node, node.key('target'))
    const { here, goal, direction } = steering
    const { requests, turning } = navigation
    const { side } = node.memory
    const target = navigation.locationOf(node, 'target')
    const [min, max] = [new NumberParam(node, 'min'), new NumberParam(node, 'max')]
    const strafe = new NumberParam(node, 'strafe', 0)
    if (!node.key('min') && !node.key('max') && node.params.min > node.params.max) {
      throw new PicketError(`"min" must be at most "max", got ${node.params.min} and ${node.params.max}`)
    }
    const there = new Point()
    /** `middle` is the distance that it makes for. */
    const range = { middle: Number.NaN }

    const stopLooking = (entity: number): void => turning?.stopLooking(entity)
    const approach = (entity: number): Status => {
      stopLooking(entity)
      goal.copy(there)
      requests.target = target.entityOf(entity)
      requests.acceptance = range.middle
      return steering.giveOrder(entity, 0)
    }
    const retreat = (entity: number): Status => {
      steering.setDirection(there, here)
      steering.reach = Math.max(steering.size, range.middle - here.distanceTo(there))
      return steering.findClearGoal(HALF_TURN / 2) ? steering.giveOrder(entity, 0) : Status.Running
    }
    const circle = (entity: number): Status => {
      const arc = Math.min(MAX_ARC, steering.reach / range.middle)
      steering.reach = range.middle
      side.value ||= node.random() < 0.5 ? -1 : 1
      for (let tries = 0; tries < 2; tries++, side.value = -side.value) {
        direction.x = here.x - there.x - (here.y - there.y) * arc * side.value
        direction.y = here.y - there.y + (here.x - there.x) * arc * side.value
        steering.normalise()
        steering.placeGoal(there, 0)
        if (steering.isGoalClear() && navigation.bodies.maps.canSee(goal, there)) return steering.giveOrder(entity)
      }
      return Status.Running
    }

    return steering.handlers((entity) => {
      if (steering.task.hasEnded(entity)) steering.task.cancel(entity)
      if (!steering.readTarget(target, entity, there)) return Status.Failure
      const distance = here.distanceInSpace(there)
      range.middle = (min.of(entity) + Math.max(min.of(entity), max.of(entity))) / 2
      if (distance > max.of(entity) && distance > range.middle) return approach(entity)
      if (here.distanceTo(there) > 0) turning?.look(requests.rowFor(entity), here, there, LOOK_HELD)
      if (distance < min.of(entity)) return retreat(entity)
      return strafe.of(entity) === 0 ? Status.Running : circle(entity)
    }, stopLooking)
  },
})
