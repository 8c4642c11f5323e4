import { addEntity } from 'bitecs'
import { setup } from './harness.js'

export const UPS = ['y', 'z'] as const

/** A 3D world. Tests give places as x and y on the ground and then a height, whichever axis is up. */
export function space(up, blackboard = {}) {
  const { world, behavior } = setup(blackboard)
  const columns = () => ({ x: new Float64Array(64), y: new Float64Array(64), z: new Float64Array(64) })
  const [position, facing] = [columns(), columns()]
  const at = (x, y, height) => (up === 'y' ? { x, y: height, z: y } : { x, y, z: height })
  const put = (into, entity, point) => {
    for (const axis of ['x', 'y', 'z']) into[axis][entity] = point[axis]
  }
  return {
    ...{ world, behavior, position, facing, at },
    /** The two columns on the ground. */
    level: ({ x, y, z }) => (up === 'y' ? { x, z } : { x, y }),
    move: (entity, x, y, height) => put(position, entity, at(x, y, height)),
    turn: (entity, x, y, height) => put(facing, entity, at(x, y, height)),
    /** It faces along x. */
    body(x, y, height) {
      const entity = addEntity(world)
      put(position, entity, at(x, y, height))
      facing.x[entity] = 1
      return entity
    },
  }
}

/** A `lineOfSight` that keeps copies of its arguments. */
export function rayLog(isClear = (..._) => true) {
  const rays = []
  const lineOfSight = (from, to, viewer, target) => {
    rays.push([{ ...from }, { ...to }, viewer, target])
    return isClear(from, to, viewer, target)
  }
  return { rays, lineOfSight }
}
