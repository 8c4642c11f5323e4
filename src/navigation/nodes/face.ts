import { helper, iff, RUNNING, run, set } from '../../compiler/ops.js'
import { cos } from '../../core/math.js'
import type { Leaf } from '../../core/node.js'
import { constantOnly, param } from '../../core/params.js'
import { Status } from '../../core/status.js'
import { defineNode } from '../../runtime/code.js'
import { LOCATION, type Location, placeOf } from '../../spatial/locations.js'
import { Point } from '../../spatial/point.js'
import { navigationFor } from '../navigation.js'
import { LOOK_X, LOOK_Y, LOOKING, WIDTH } from '../walker.js'

/** Turns toward a point or an entity, even while walking. Succeeds within `tolerance` radians; fails if it is gone. */
export const face: Leaf<{ target: Location; tolerance?: number }> = defineNode({
  name: 'face',
  kind: 'action',
  params: { target: LOCATION, tolerance: constantOnly(param.number({ min: 0.001, max: Math.PI, default: 0.05 })) },
  lower(scope) {
    const navigation = navigationFor(scope)
    const { position, walkers } = navigation
    const { facing } = navigation.turning ?? scope.refuse('createNavigation needs the option "facing" for this node')
    const { cursor } = scope.host.blackboard
    const target = placeOf(scope, 'target', position)
    const aligned = cos(scope.args.tolerance as number)
    const [here, there, now] = [new Point(), new Point(), new Point()]
    const turning = scope.counter('turning')

    const stop = (): void => {
      const row = walkers.rowOf(cursor.entity)
      if (row >= 0) walkers.data[row * WIDTH + LOOKING] = 0
    }
    const step = (): Status => {
      if (!position.read(cursor.entity, here) || !target.read(cursor.entity, there)) {
        stop()
        return Status.Failure
      }
      const dx = there.x - here.x
      const dy = there.y - here.y
      const length = Math.sqrt(dx * dx + dy * dy)
      if (length === 0) return Status.Success
      const at = navigation.rowFor(cursor.entity) * WIDTH
      walkers.data[at + LOOKING] = 1
      walkers.data[at + LOOK_X] = dx / length
      walkers.data[at + LOOK_Y] = dy / length
      facing.read(cursor.entity, now)
      const cosine = (now.x * dx + now.y * dy) / (length * Math.sqrt(now.x * now.x + now.y * now.y))
      return cosine >= aligned ? Status.Success : Status.Running
    }
    return {
      tick: [scope.call(step, [], 'status'), iff(RUNNING, [set(turning, 1), scope.stayAwake], set(turning, 0))],
      abort: iff(turning, [set(turning, 0), run(helper(stop))]),
    }
  },
})
