import { Point } from '../../spatial/point.js'
import type { Bounds, Shape } from '../../spatial/shapes.js'
import type { Search } from './search.js'
import { STEP_X, STEP_Y, type Terrain } from './terrain.js'

const FLOOR = 0x3fa7d6
const FLOW = 0x7fdbca

/** A polygon for each stretch of open cells in a row. */
export function floorShapes(terrain: Terrain, within?: Bounds): Shape[] {
  const { origin, cellSize } = terrain.walls
  const { left, top, right, bottom } = cellsIn(terrain, within)
  const shapes: Shape[] = []
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const first = column
      while (column < right && terrain.isOpen(column, row)) column++
      if (column === first) continue
      const [x0, x1, y] = [origin.x + first * cellSize, origin.x + column * cellSize, origin.y + row * cellSize]
      shapes.push({
        kind: 'polygon',
        points: [x0, y, x1, y, x1, y + cellSize, x0, y + cellSize],
        color: FLOOR,
        alpha: 0.3,
      })
    }
  }
  return shapes
}

/** A stroke from the centre of each settled cell, the way that the field flows. */
export function flowShapes(terrain: Terrain, field: Search, within?: Bounds): Shape[] {
  const { columns, cellSize } = terrain.walls
  const { left, top, right, bottom } = cellsIn(terrain, within)
  const centre = new Point()
  const shapes: Shape[] = []
  for (let row = top; row < bottom; row++) {
    for (let cell = row * columns + left; cell < row * columns + right; cell++) {
      if (!field.isSettled(cell) || cell === field.goal) continue
      terrain.centreOf(cell, centre)
      const direction = field.directionOf(cell)
      const [dx, dy] = [0.45 * cellSize * STEP_X[direction]!, 0.45 * cellSize * STEP_Y[direction]!]
      shapes.push({ kind: 'line', points: [centre.x, centre.y, centre.x + dx, centre.y + dy], color: FLOW, alpha: 0.5 })
    }
  }
  return shapes
}

function cellsIn({ walls: { columns, rows, origin, cellSize } }: Terrain, within?: Bounds): Bounds {
  if (!within) return { left: 0, top: 0, right: columns, bottom: rows }
  return {
    left: Math.max(0, Math.floor((within.left - origin.x) / cellSize)),
    top: Math.max(0, Math.floor((within.top - origin.y) / cellSize)),
    right: Math.min(columns, Math.ceil((within.right - origin.x) / cellSize)),
    bottom: Math.min(rows, Math.ceil((within.bottom - origin.y) / cellSize)),
  }
}
