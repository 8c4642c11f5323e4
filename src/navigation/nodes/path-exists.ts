import type { Leaf } from '../../core/node.js'
import { LOCATION, type Location } from '../../spatial/locations.js'
import { Point } from '../../spatial/point.js'
import { navigationSystem } from '../navigation.js'

/** Whether the agent can walk to a point or an entity. It needs no search, so it is cheap enough to poll. */
export const pathExists: Leaf<{ target: Location }> = navigationSystem.condition('pathExists', {
  params: { target: LOCATION },
  link(navigation, node) {
    const { orders, pathfinder, bodies } = navigation
    const target = navigation.locationOf(node, 'target')
    const [here, there] = [new Point(), new Point()]
    return (entity) => {
      const map = bodies.mapOfEntity(entity)
      return (
        orders.footing.readOnFloor(entity, map, here) &&
        target.read(entity, there) &&
        pathfinder.pathExists(map, here, there)
      )
    }
  },
})
