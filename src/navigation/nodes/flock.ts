import type { Leaf } from '../../core/node.js'
import { param } from '../../core/params.js'
import { Status } from '../../core/status.js'
import { LOCATION, type Location } from '../../spatial/locations.js'
import { Point } from '../../spatial/point.js'
import { optional } from '../../system/index.js'
import { navigationSystem } from '../navigation.js'
import { isGiven, NumberParam } from './number-param.js'
import { HALF_TURN, SPEED, STEERING_MEMORY, Steering } from './steering.js'

interface FlockParams {
  /** How far it sees its flockmates. */
  radius: number
  /** What the flock makes for, and circles. */
  target?: Location
  /** Only agents with the same number flock together. Default 0. */
  group?: number
  /** The weights of the three rules. Default 1 each. */
  separation?: number
  alignment?: number
  cohesion?: number
  speed?: number
}

/** Against the rules' weights: how much it keeps to its own heading, and how much its target draws it. */
const INERTIA = 1.2
const ATTRACTION = 0.6
const WEIGHT = param.number({ min: 0, default: 1 })

/** Moves with the other agents who are in a `flock` node, without end. Fails if its target is out of reach. */
export const flock: Leaf<FlockParams> = navigationSystem.action('flock', {
  sleeps: true,
  params: {
    radius: param.number({ min: 0 }),
    target: optional(LOCATION),
    group: param.number({ default: 0 }),
    separation: WEIGHT,
    alignment: WEIGHT,
    cohesion: WEIGHT,
    speed: SPEED,
  },
  memory: STEERING_MEMORY,
  link(navigation, node) {
    const steering = new Steering(navigation, node, node.key('target'))
    const { here, goal, direction } = steering
    const { flocks } = navigation
    const target = isGiven(node, 'target') ? navigation.locationOf(node, 'target') : undefined
    const [radius, group] = [new NumberParam(node, 'radius'), new NumberParam(node, 'group')]
    const rules = (['separation', 'alignment', 'cohesion'] as const).map((name) => ({
      pull: flocks[name],
      weight: new NumberParam(node, name),
    }))
    const there = new Point()

    const decide = (entity: number): Status => {
      const hasTarget = target !== undefined && steering.readTarget(target, entity, there)
      flocks.group = group.of(entity)
      flocks.radius = radius.of(entity)
      flocks.measure(entity, here, steering.map)
      steering.keepHeading(entity)
      flocks.setHeading(entity, direction)
      if (hasTarget && !navigation.bodies.maps.canSee(here, there)) {
        goal.copy(there)
        return steering.giveOrder(entity)
      }
      const attraction = hasTarget && here.distanceTo(there) > 0 ? ATTRACTION / here.distanceTo(there) : 0
      direction.x = INERTIA * direction.x + (attraction === 0 ? 0 : attraction * (there.x - here.x))
      direction.y = INERTIA * direction.y + (attraction === 0 ? 0 : attraction * (there.y - here.y))
      for (let i = 0; i < rules.length; i++) {
        direction.x += rules[i]!.weight.of(entity) * rules[i]!.pull.x
        direction.y += rules[i]!.weight.of(entity) * rules[i]!.pull.y
      }
      steering.normalise()
      return steering.findClearGoal(HALF_TURN) ? steering.giveOrder(entity) : Status.Running
    }
    return steering.handlers(decide, (entity) => flocks.leave(entity))
  },
})
