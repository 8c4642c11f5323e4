import { ShapeUtils, Vector2 } from 'three'
import type { Shape } from '../spatial/shapes.js'

const CIRCLE_SIDES = 48

export type Outline = Pick<Extract<Shape, { kind: 'line' }>, 'points' | 'heights'>

export function outlineOf({ x, y, height = 0, radius }: Extract<Shape, { kind: 'circle' }>): Outline {
  const points: number[] = []
  for (let i = 0; i < CIRCLE_SIDES; i++) {
    const angle = (2 * Math.PI * i) / CIRCLE_SIDES
    points.push(x + radius * Math.cos(angle), y + radius * Math.sin(angle))
  }
  return { points, heights: new Array(CIRCLE_SIDES).fill(height) }
}

/** Three indices for each triangle of a polygon, which may be concave or upright. */
export function trianglesOf({ points, heights }: Outline): number[] {
  const count = points.length >> 1
  if (count <= 3) return count === 3 ? [0, 1, 2] : []
  const seenAs = (pointAt: (i: number) => Vector2): Vector2[] => Array.from({ length: count }, (_, i) => pointAt(i))
  let flat = seenAs((i) => new Vector2(points[2 * i], points[2 * i + 1]))
  // It is cut up as seen along the axis from which it looks largest.
  for (const axis of heights ? [0, 1] : []) {
    const side = seenAs((i) => new Vector2(points[2 * i + axis], heights![i]))
    if (Math.abs(ShapeUtils.area(side)) > Math.abs(ShapeUtils.area(flat))) flat = side
  }
  return ShapeUtils.triangulateShape(flat, []).flat()
}
