import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import { isWithin, type Shape, type ShapeFilter, shapeAt, shapeThrough } from '../spatial/shapes.js'
import type { Table } from '../system/index.js'
import { MOVING, readCorner, readGoal, WALKER } from './walker.js'

const Walker = WALKER

const PATH = 0xffd166

/** Each moving walker's corners, and its goal. */
export function pathShapes(
  { data, entities, count }: Table,
  position: Plane,
  hasFloors: boolean,
  { entity, within }: ShapeFilter,
): Shape[] {
  const here = new Point()
  const shapes: Shape[] = []
  for (let row = 0; row < count; row++) {
    const at = row * Walker.width
    if (data[at + Walker.phase] !== MOVING || (entity !== undefined && entity !== entities[row])) continue
    if (!position.read(entities[row]!, here) || !isWithin(within, here.x, here.y)) continue
    const corners = Array.from({ length: data[at + Walker.cornerCount]! }, (_, i) =>
      readCorner(data, at, i, new Point()),
    )
    if (!hasFloors) for (const corner of corners) corner.height = here.height
    if (corners.length > 0)
      shapes.push({ kind: 'line', ...shapeThrough(position, [here, ...corners]), color: PATH, alpha: 0.8 })
    shapes.push({ kind: 'point', ...shapeAt(position, readGoal(data, at, new Point())), color: PATH })
  }
  return shapes
}
