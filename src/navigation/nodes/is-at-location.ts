import type { Leaf } from '../../core/node.js'
import { optional, param } from '../../core/params.js'
import { defineNode } from '../../runtime/code.js'
import { NumberArgument } from '../../runtime/number-argument.js'
import { LOCATION, type Location, placeOf } from '../../spatial/locations.js'
import { Point } from '../../spatial/point.js'
import { navigationFor } from '../navigation.js'

/** Whether the agent is within `acceptance` of a point or an entity, in a straight line. */
export const isAtLocation: Leaf<{ target: Location; acceptance?: number }> = defineNode({
  name: 'isAtLocation',
  kind: 'condition',
  params: { target: LOCATION, acceptance: optional(param.number({ min: 0 })) },
  lower(scope) {
    const { position, radius } = navigationFor(scope)
    const { cursor } = scope.host.blackboard
    const target = placeOf(scope, 'target', position)
    const acceptance = new NumberArgument(scope, 'acceptance', radius)
    const [here, there] = [new Point(), new Point()]
    const check = (): boolean =>
      position.read(cursor.entity, here) &&
      target.read(cursor.entity, there) &&
      here.distanceTo(there) <= acceptance.value
    return { tick: scope.call(check, [], 'truth'), abort: [], instant: true }
  },
})
