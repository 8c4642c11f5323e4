import { checkOptions, describe, PicketError } from '../core/errors.js'
import { checkedFunction, checkedNumber } from '../core/settings.js'
import type { Up, WorldPoint } from './axes.js'
import { CellIndex } from './cell-index.js'
import { type Columns, positionPlane } from './plane.js'
import { Point } from './point.js'

/** The settings of `createNeighbourGrid`. */
export interface NeighbourGridOptions {
  readonly position: Columns
  /** For a 3D game. Distances are then in space. */
  readonly up?: Up
  /** About the radius that is asked for most. It changes the cost, and never the answer. */
  readonly cellSize: number
}

/** Finds entities by place, as they stood at the last `rebuild`. Radii are inclusive. */
export interface NeighbourGrid {
  /** Takes these entities, less any at NaN. Call it after they have moved. */
  rebuild(entities: ArrayLike<number>): void
  /** The entities within a radius, in no set order. Pass `into` to have that list refilled and returned. */
  inRadius(centre: WorldPoint, radius: number, into?: number[]): number[]
  /** The nearest entity that `accepts` lets through, or null. `accepts` must not use this grid. */
  nearest(centre: WorldPoint, radius?: number, accepts?: (entity: number) => boolean): number | null
}

/** An empty grid without bounds. `rebuild` fills it. */
export function createNeighbourGrid(options: NeighbourGridOptions): NeighbourGrid {
  checkOptions('createNeighbourGrid', options, ['position', 'up', 'cellSize'])
  const plane = positionPlane(options)
  const index = new CellIndex(checkedNumber('cellSize', options.cellSize, { above: 0 }))
  const point = new Point()
  const aim = (centre: WorldPoint, radius: number): Point => {
    plane.take('centre', centre, point)
    if (!(typeof radius === 'number' && radius >= 0)) checkedNumber('radius', radius, { min: 0 })
    index.radius = radius
    return point
  }
  return {
    rebuild(entities) {
      if (typeof entities !== 'object' || typeof entities?.length !== 'number') {
        throw new PicketError(`rebuild takes a list of entities, got ${describe(entities)}`)
      }
      index.rebuild(entities, entities.length, plane.x, plane.y, plane.heights)
    },
    inRadius(centre, radius, into = []) {
      if (!Array.isArray(into)) throw new PicketError(`into must be a plain array, got ${describe(into)}`)
      const count = index.collect(aim(centre, radius))
      for (let i = 0; i < count; i++) into[i] = index.entities[index.found[i]!]!
      into.length = count
      return into
    },
    nearest(centre, radius = Infinity, accepts) {
      const slot = index.nearest(aim(centre, radius), checkedFunction('accepts', accepts))
      return slot < 0 ? null : index.entities[slot]!
    },
  }
}
