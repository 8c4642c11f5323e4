import { PicketError } from '../../core/errors.js'
import type { Runtime } from '../../runtime/runtime.js'
import type { Up } from '../../spatial/axes.js'
import { type Columns, positionPlane } from '../../spatial/plane.js'

/** A position as shapes have it: x and y on the ground, and in 3D a height. */
export interface Place {
  readonly x: number
  readonly y: number
  readonly height?: number
}

/** An entity's position, or null if it has none. */
export type Locate = (entity: number) => Place | null

export function locator({ blackboard }: Runtime, position: Columns | undefined, up: Up | undefined): Locate {
  const plane = position === undefined ? undefined : positionPlane({ position, up })
  const key = blackboard.keys.get('position')
  const columnOf = (axis: string) => (key?.type?.shared ? undefined : key?.columns[key.axes?.indexOf(axis) ?? -1])
  const first = columnOf('x')
  const second = up === 'y' ? columnOf('z') : (columnOf('y') ?? columnOf('z'))
  const third = up && columnOf(up)
  if (up && !plane && first && !(columnOf('y') && columnOf('z'))) {
    throw new PicketError('the key "position" must have x, y and z, since "up" is given; or give the option "position"')
  }
  return (entity) => {
    const x = (plane?.x ?? first?.array)?.[entity] as number
    const y = (plane?.y ?? second?.array)?.[entity] as number
    if (!Number.isFinite(x) || !Number.isFinite(y)) return null
    if (!up) return { x, y }
    const height = (plane?.heights ?? third?.array)?.[entity] as number
    return Number.isFinite(height) ? { x, y, height } : null
  }
}

/** `place`, moved up. One in a flat game stays as it is. */
export function raised(place: Place, by: number): Place {
  return place.height === undefined ? place : { ...place, height: place.height + by }
}
