import type { Vec2 } from '../../core/math.js'
import type { Leaf } from '../../core/node.js'
import { type KeyName, optional, param } from '../../core/params.js'
import { defineNode } from '../../runtime/code.js'
import { NumberArgument } from '../../runtime/number-argument.js'
import { keyPlaceOf, LOCATION, type Location, placeOf, VECTOR_KEY } from '../../spatial/locations.js'
import { Point } from '../../spatial/point.js'
import { navigationFor } from '../navigation.js'

/** Writes a random point that the agent can reach, within `radius` of itself or of `around`. Fails if it finds none. */
export const findRandomPoint: Leaf<{ into: KeyName<Readonly<Vec2>>; radius: number; around?: Location }> = defineNode({
  name: 'findRandomPoint',
  kind: 'action',
  params: { into: VECTOR_KEY, radius: param.number({ min: 0 }), around: optional(LOCATION) },
  lower(scope) {
    const { position, pathfinder } = navigationFor(scope)
    const { cursor } = scope.host.blackboard
    const into = keyPlaceOf(scope, 'into', position)
    const around = scope.args.around === undefined ? position : placeOf(scope, 'around', position)
    const radius = new NumberArgument(scope, 'radius')
    const [here, centre] = [new Point(), new Point()]
    const { random } = scope.host.blackboard.view
    const find = (): boolean => {
      pathfinder.radius = radius.value
      const isFound =
        position.read(cursor.entity, here) &&
        around.read(cursor.entity, centre) &&
        pathfinder.pickPoint(here, centre, random)
      if (isFound) into.write(cursor.entity, pathfinder.end, -1)
      return isFound
    }
    return { tick: scope.call(find, [], 'truth'), abort: [], instant: true }
  },
})
