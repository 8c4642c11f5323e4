import type { Vec2 } from '../../core/math.js'
import type { Leaf } from '../../core/node.js'
import { type KeyName, param } from '../../core/params.js'
import { KeyLocation, LOCATION, type Location } from '../../spatial/locations.js'
import { Point } from '../../spatial/point.js'
import { optional } from '../../system/index.js'
import { navigationSystem } from '../navigation.js'
import { isGiven, NumberParam } from './number-param.js'

/** Writes a random point that the agent can reach, within `radius` of itself or of `around`. Fails if it finds none. */
export const findRandomPoint: Leaf<{ into: KeyName<Readonly<Vec2>>; radius: number; around?: Location }> =
  navigationSystem.effect('findRandomPoint', {
    params: { into: param.key('vector'), radius: param.number({ min: 0 }), around: optional(LOCATION) },
    link(navigation, node) {
      const { position, pathfinder, bodies, orders } = navigation
      const into = new KeyLocation(node.key('into')!, position, navigation.context.entities)
      const around = isGiven(node, 'around') ? navigation.locationOf(node, 'around') : undefined
      const radius = new NumberParam(node, 'radius')
      const [here, centre] = [new Point(), new Point()]
      const { random } = node
      return (entity) => {
        pathfinder.radius = radius.of(entity)
        const map = bodies.mapOfEntity(entity)
        const isFound =
          orders.footing.readOnFloor(entity, map, here) &&
          (!around || around.read(entity, centre)) &&
          pathfinder.pickPoint(map, here, around ? centre : here, random)
        if (isFound) into.write(entity, pathfinder.to, -1)
        return isFound
      }
    },
  })
