import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import { isWithin, type Shape, type ShapeFilter } from '../spatial/shapes.js'
import type { Table } from '../system/index.js'
import { MOVING, Walker } from './walker.js'

const PATH = 0xffd166

/** Each moving walker's corners, and its goal. */
export function pathShapes(
  { data, entities, count }: Table,
  position: Plane,
  { entity, within }: ShapeFilter,
): Shape[] {
  const here = new Point()
  const shapes: Shape[] = []
  for (let row = 0; row < count; row++) {
    const at = row * Walker.width
    if (data[at + Walker.phase] !== MOVING || (entity !== undefined && entity !== entities[row])) continue
    if (!position.read(entities[row]!, here) || !isWithin(within, here.x, here.y)) continue
    const corners = data.subarray(at + Walker.corners, at + Walker.corners + 2 * data[at + Walker.cornerCount]!)
    if (corners.length > 0) shapes.push({ kind: 'line', points: [here.x, here.y, ...corners], color: PATH, alpha: 0.8 })
    shapes.push({ kind: 'point', x: data[at + Walker.goalX]!, y: data[at + Walker.goalY]!, color: PATH })
  }
  return shapes
}
