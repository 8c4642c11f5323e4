// The stock systems' functions. They are here, and import only types, so that a game can ship expressions or systems without the other.
import type { Callable } from '../compiler/ops.js'
import type { Agent } from '../core/keys.js'
import { lookUp } from '../core/settings.js'
import type { DirectorSystem } from '../director/director.js'
import type { NavigationSystem } from '../navigation/navigation.js'
import type { PerceptionSystem } from '../perception/perception.js'
import type { WorldPoint } from '../spatial/axes.js'
import { Point } from '../spatial/point.js'
import type { ResultType } from './functions.js'

export interface SystemFunction {
  readonly system: string
  readonly creator: string
  /** A `name` is written in quotes. A `point` is a vector with the axes that it has. */
  readonly params: readonly ('name' | 'number' | 'entity' | 'point')[]
  /** How many must be given. Default: all. */
  readonly required?: number
  readonly returns: ResultType
  /** `constants` has each argument that is known already, and `axes` those of a point. It may throw. */
  link(system: never, constants: readonly unknown[], axes: readonly string[]): Callable
}

const NAVIGATION = { system: 'navigation', creator: 'createNavigation' }
/** For a radius that is not a constant, in clearances. It only chooses the size of the index's cells. */
const USUAL_REACH = 16

function searchOf({ sets, map, context, position }: NavigationSystem, [name, radius]: readonly unknown[]) {
  const members = lookUp('set', name as string, sets)
  members.expect((radius as number | undefined) ?? USUAL_REACH * map.clearance).track()
  const here = new Point()
  let seeker = -1
  return {
    here,
    accepts: (entity: number): boolean => entity !== seeker && members.has(entity),
    indexFor(entity: number) {
      seeker = entity
      position.read(entity, here)
      return members.at(context.agents.ticks)
    },
  }
}

export const SYSTEM_FUNCTIONS: Readonly<Record<string, SystemFunction>> = {
  countNear: {
    ...NAVIGATION,
    params: ['name', 'number'],
    returns: 'number',
    link(navigation: NavigationSystem, constants) {
      const { here, accepts, indexFor } = searchOf(navigation, constants)
      return ({ entity }: Agent, _: string, radius: number) => {
        const index = indexFor(entity)
        index.radius = radius
        let count = 0
        for (let i = index.collect(here) - 1; i >= 0; i--) if (accepts(index.entities[index.found[i]!]!)) count++
        return count
      }
    },
  },
  nearest: {
    ...NAVIGATION,
    params: ['name', 'number'],
    required: 1,
    returns: 'entity',
    link(navigation: NavigationSystem, constants) {
      const { here, accepts, indexFor } = searchOf(navigation, constants)
      return ({ entity }: Agent, _: string, radius = Infinity) => {
        const index = indexFor(entity)
        index.radius = radius
        const slot = index.nearest(here, accepts)
        return slot < 0 ? null : index.entities[slot]
      }
    },
  },
  pathExists: {
    ...NAVIGATION,
    params: ['point'],
    returns: 'boolean',
    link({ orders, pathfinder, bodies, position }: NavigationSystem, _, axes) {
      const [here, there] = [new Point(), new Point()]
      const isFlatOnZ = !position.up && !axes.includes('y')
      if (axes.length < (position.up ? 3 : 2) || !axes.includes('x'))
        throw new Error(`it needs a vector with ${position.neededAxes}`)
      return ({ entity }: Agent, point: WorldPoint) => {
        const map = bodies.mapOfEntity(entity)
        position.adopt(point, there)
        if (isFlatOnZ) there.y = (point as { z: number }).z
        return orders.footing.readOnFloor(entity, map, here) && pathfinder.pathExists(map, here, there)
      }
    },
  },
  canSee: {
    system: 'perception',
    creator: 'createPerception',
    params: ['entity'],
    returns: 'boolean',
    link:
      (perception: PerceptionSystem) =>
      ({ entity }: Agent, target: number | null) =>
        target !== null && perception.canSee(entity, target),
  },
  holdsToken: {
    system: 'director',
    creator: 'createDirector',
    params: ['name'],
    required: 0,
    returns: 'boolean',
    link(director: DirectorSystem, [pool]) {
      if (pool !== undefined) director.settings.indexOf(pool as string)
      return ({ entity }: Agent) => director.holds(entity, pool as string | undefined)
    },
  },
}
