import type { Leaf } from '../../core/node.js'
import { param } from '../../core/params.js'
import { LOCATION, type Location } from '../../spatial/locations.js'
import { Point } from '../../spatial/point.js'
import { optional } from '../../system/index.js'
import { navigationSystem } from '../navigation.js'
import { isSameFloor } from '../path-map.js'
import { isGiven, NumberParam } from './number-param.js'

/** Whether the agent is within `acceptance` of a point or an entity, in a straight line. */
export const isAtLocation: Leaf<{ target: Location; acceptance?: number }> = navigationSystem.condition(
  'isAtLocation',
  {
    params: { target: LOCATION, acceptance: optional(param.number({ min: 0 })) },
    link(navigation, node) {
      const { position, bodies } = navigation
      const target = navigation.locationOf(node, 'target')
      const acceptance = new NumberParam(node, 'acceptance')
      const hasAcceptance = isGiven(node, 'acceptance')
      const [here, there] = [new Point(), new Point()]
      return (entity) => {
        if (!(position.read(entity, here) && target.read(entity, there))) return false
        if (!hasAcceptance) bodies.readEntity(entity)
        const limit = hasAcceptance ? acceptance.of(entity) : bodies.radius
        // As for `moveTo`, a target's height above its own floor does not count.
        return isSameFloor(bodies.maps.base, here, there)
          ? here.distanceTo(there) <= limit
          : here.distanceInSpace(there) <= limit
      }
    },
  },
)
