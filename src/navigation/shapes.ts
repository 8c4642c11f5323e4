import type { Table } from '../runtime/table.js'
import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import { isWithin, type Shape, type ShapeFilter } from '../spatial/shapes.js'
import * as W from './walker.js'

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
    const at = row * W.WIDTH
    if (data[at + W.PHASE] !== W.MOVING || (entity !== undefined && entity !== entities[row])) continue
    if (!position.read(entities[row]!, here) || !isWithin(within, here.x, here.y)) continue
    const corners = data.subarray(at + W.CORNERS, at + W.CORNERS + 2 * data[at + W.CORNER_COUNT]!)
    if (corners.length > 0) shapes.push({ kind: 'line', points: [here.x, here.y, ...corners], color: PATH, alpha: 0.8 })
    shapes.push({ kind: 'point', x: data[at + W.GOAL_X]!, y: data[at + W.GOAL_Y]!, color: PATH })
  }
  return shapes
}
