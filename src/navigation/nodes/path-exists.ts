import type { Leaf } from '../../core/node.js'
import { defineNode } from '../../runtime/code.js'
import { LOCATION, type Location, placeOf } from '../../spatial/locations.js'
import { Point } from '../../spatial/point.js'
import { navigationFor } from '../navigation.js'

/** Whether the agent can walk to a point or an entity. It needs no search, so it is cheap enough to poll. */
export const pathExists: Leaf<{ target: Location }> = defineNode({
  name: 'pathExists',
  kind: 'condition',
  params: { target: LOCATION },
  lower(scope) {
    const { position, pathfinder } = navigationFor(scope)
    const { cursor } = scope.host.blackboard
    const target = placeOf(scope, 'target', position)
    const [here, there] = [new Point(), new Point()]
    const check = (): boolean =>
      position.read(cursor.entity, here) && target.read(cursor.entity, there) && pathfinder.pathExists(here, there)
    return { tick: scope.call(check, [], 'truth'), abort: [], instant: true }
  },
})
