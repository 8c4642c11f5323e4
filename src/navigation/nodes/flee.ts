import type { Leaf } from '../../core/node.js'
import { param } from '../../core/params.js'
import { Status } from '../../core/status.js'
import { LOCATION, type Location } from '../../spatial/locations.js'
import { Point } from '../../spatial/point.js'
import { navigationSystem } from '../navigation.js'
import { readGoal, WALKER } from '../walker.js'
import { NumberParam } from './number-param.js'
import { HALF_TURN, SPEED, STEERING_MEMORY, Steering, stepsOf } from './steering.js'

const Walker = WALKER

/**
 * Runs from a point or an entity, straight if it can and else by a path. Succeeds `distance` away from it, and fails if
 * it is gone or the agent is cornered.
 */
export const flee: Leaf<{ target: Location; distance: number; speed?: number }> = navigationSystem.action('flee', {
  sleeps: true,
  params: { target: LOCATION, distance: param.number({ min: 0 }), speed: SPEED },
  memory: STEERING_MEMORY,
  link(navigation, node) {
    const steering = new Steering(navigation, node, node.key('target'))
    const { here, goal, task } = steering
    const { walkers } = navigation
    const target = navigation.locationOf(node, 'target')
    const distance = new NumberParam(node, 'distance')
    const [threat, best] = [new Point(), new Point()]

    /** Without this, it would dither between two ways out. */
    const isGoalStillGood = (entity: number): boolean => {
      if (!task.isUnderWay(entity)) return false
      const at = walkers.rowOf(entity) * Walker.width
      readGoal(walkers.data, at, goal)
      const isStraight = walkers.data[at + Walker.whole] !== 0 && walkers.data[at + Walker.cornerCount] === 1
      return (
        goal.distanceInSpace(threat) >= distance.of(entity) &&
        !(isStraight && goal.distanceInSpace(threat) < goal.distanceInSpace(here))
      )
    }
    /** Tries the safe places round the threat, starting with the one straight behind the agent. */
    const findSafety = (entity: number, byPath: boolean): boolean => {
      const { map } = steering
      for (let i = 0; i < (byPath ? 2 * HALF_TURN : HALF_TURN); i++) {
        steering.placeGoal(threat, stepsOf(i))
        const isOpen = byPath ? map.snap(goal) && map.connects(here, goal) : steering.isGoalClear()
        if (isOpen && goal.distanceInSpace(threat) >= distance.of(entity)) return true
      }
      return false
    }
    /** For a room too small to be safe in. */
    const findFurthest = (): boolean => {
      best.copy(here)
      for (let i = 0; i < 2 * HALF_TURN; i++) {
        steering.placeGoal(here, stepsOf(i))
        steering.map.slide(here, goal)
        if (goal.distanceInSpace(threat) > best.distanceInSpace(threat)) best.copy(goal)
      }
      return goal.copy(best).distanceInSpace(threat) > here.distanceInSpace(threat) + steering.size / 2
    }

    return steering.handlers((entity) => {
      if (!steering.readTarget(target, entity, threat)) return Status.Failure
      if (here.distanceInSpace(threat) >= distance.of(entity)) return Status.Success
      if (isGoalStillGood(entity)) return Status.Running
      steering.setDirection(threat, here)
      steering.reach = distance.of(entity) + steering.reach / 2
      const isFound = findSafety(entity, false) || findSafety(entity, true) || findFurthest()
      return isFound ? steering.giveOrder(entity) : Status.Failure
    })
  },
})
