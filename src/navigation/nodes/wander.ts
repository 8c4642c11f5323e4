import { PicketError } from '../../core/errors.js'
import type { Leaf } from '../../core/node.js'
import { param } from '../../core/params.js'
import { Status } from '../../core/status.js'
import { LOCATION, type Location } from '../../spatial/locations.js'
import { Point } from '../../spatial/point.js'
import { optional } from '../../system/index.js'
import { navigationSystem } from '../navigation.js'
import { isSameFloor } from '../path-map.js'
import { WALKER } from '../walker.js'
import { isGiven, NumberParam } from './number-param.js'
import { HALF_TURN, SPEED, STEERING_MEMORY, Steering } from './steering.js'

const Walker = WALKER

/** The most that it turns at one decision, in about radians: at random, and back from the edge of its area. */
const JITTER = 0.45
const TURN_BACK = 0.8

/** Strolls without end, in curves that turn away from walls. It keeps within `radius` of `around`, or of its start. */
export const wander: Leaf<{ speed?: number; around?: Location; radius?: number }> = navigationSystem.action('wander', {
  sleeps: true,
  params: { speed: SPEED, around: optional(LOCATION), radius: optional(param.number({ min: 0 })) },
  memory: { ...STEERING_MEMORY, homeX: 'number', homeY: 'number' },
  link(navigation, node) {
    const steering = new Steering(navigation, node, node.key('around'))
    const { here, goal, direction } = steering
    const { homeX, homeY, next } = node.memory
    const around = isGiven(node, 'around') ? navigation.locationOf(node, 'around') : undefined
    if (around && !isGiven(node, 'radius')) throw new PicketError('"around" needs a "radius"')
    const radius = new NumberParam(node, 'radius', Infinity)
    const home = new Point()

    const readHome = (entity: number): boolean => {
      if (around) return steering.readTarget(around, entity, home)
      // The height is the walker's to keep, so that a flat game's snapshots have no slot for it.
      const at = navigation.requests.rowFor(entity) * Walker.width + Walker.homeHeight
      if (!next.isStarted) {
        navigation.walkers.data[at] = here.height
        homeX.value = here.x
        homeY.value = here.y
      }
      home.x = homeX.value
      home.y = homeY.value
      home.height = navigation.walkers.data[at]!
      return true
    }
    const isOnOtherFloor = (): boolean => {
      steering.map.floors?.project(home, goal.copy(here))
      return !isSameFloor(steering.map, here, goal)
    }
    const turn = (entity: number): void => {
      const { x, y } = direction
      steering.placeGoal(here, 0)
      const back = x * (home.y - here.y) - y * (home.x - here.x) < 0 ? -TURN_BACK : TURN_BACK
      const by = goal.distanceTo(home) > radius.of(entity) ? back : JITTER * (2 * node.random() - 1)
      direction.x -= y * by
      direction.y += x * by
      steering.normalise()
    }

    return steering.handlers((entity) => {
      if (!readHome(entity)) return Status.Failure
      if (here.distanceTo(home) > radius.of(entity) || (radius.of(entity) < Infinity && isOnOtherFloor())) {
        goal.copy(home)
        navigation.requests.acceptance = radius.of(entity) / 2
        return steering.giveOrder(entity)
      }
      steering.keepHeading(entity)
      steering.reach = Math.min(steering.reach, radius.of(entity))
      turn(entity)
      return steering.findClearGoal(HALF_TURN) ? steering.giveOrder(entity) : Status.Running
    })
  },
})
