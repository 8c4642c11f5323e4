import { refuseSetting } from '../core/settings.js'
import type { Shape } from '../spatial/shapes.js'

const KINDS = ['line', 'polygon', 'circle', 'point', 'text']

export function checkShapes(shapes: readonly Shape[]): void {
  if (!Array.isArray(shapes)) refuseSetting('shapes', 'a list', shapes)
  for (let i = 0; i < shapes.length; i++) {
    const shape: Shape = shapes[i]
    if (!KINDS.includes(shape?.kind)) refuseSetting(`shapes[${i}].kind`, `one of ${KINDS.join(', ')}`, shape?.kind)
    if (shape.kind !== 'line' && shape.kind !== 'polygon') continue
    const { points, heights } = shape
    if (!Array.isArray(points)) refuseSetting(`shapes[${i}].points`, 'a list of numbers', points)
    if (heights !== undefined && heights?.length !== points.length >> 1)
      refuseSetting(`shapes[${i}].heights`, `a list of ${points.length >> 1} numbers, one for each point`, heights)
  }
}
