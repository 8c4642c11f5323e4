import { CHUNK } from '../../spatial/change-log.js'
import { Point } from '../../spatial/point.js'
import type { Bounds, Shape } from '../../spatial/shapes.js'
import { AT_PORTAL } from './cluster-paths.js'
import type { FlowField } from './flow-fields.js'
import { NO_END } from './portal-search.js'
import { STEP_X, STEP_Y, type Terrain } from './terrain.js'

const FLOOR = 0x3fa7d6
const COSTLY_FLOOR = 0xd98e48
const CHEAP_FLOOR = 0xe8f1f2
const FLOW = 0x7fdbca

/** A polygon for each stretch of open cells of one cost in a row. */
export function floorShapes(terrain: Terrain, within?: Bounds): Shape[] {
  const { origin, cellSize, columns } = terrain.walls
  const { left, top, right, bottom } = cellsIn(terrain, within)
  const shapes: Shape[] = []
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; ) {
      const first = column++
      if (!terrain.isOpen(first, row)) continue
      const cost = terrain.costs.at(row * columns + first)
      while (column < right && terrain.isOpen(column, row) && terrain.costs.at(row * columns + column) === cost)
        column++
      const [x0, x1, y] = [origin.x + first * cellSize, origin.x + column * cellSize, origin.y + row * cellSize]
      shapes.push({
        kind: 'polygon',
        points: [x0, y, x1, y, x1, y + cellSize, x0, y + cellSize],
        color: cost === 1 ? FLOOR : cost > 1 ? COSTLY_FLOOR : CHEAP_FLOOR,
        alpha: 0.3,
      })
    }
  }
  return shapes
}

/** From each portal that a field has settled, the way to the next one toward its goal. */
export function flowShapes({ hierarchy, search, goal }: FlowField, within?: Bounds): Shape[] {
  const { terrain, portals, paths } = hierarchy
  const { left, top, right, bottom } = cellsIn(terrain, within)
  const { data } = portals.cells
  const centre = new Point()
  const pointAt = (column: number, row: number): number[] => {
    terrain.centreOf(column, row, centre)
    return [centre.x, centre.y]
  }
  const wayTo = (end: number, column: number, row: number): number[] => {
    const directionMap = paths.directionsTo(end)
    const points: number[] = []
    for (let heading = -1; heading !== AT_PORTAL; column += STEP_X[heading]!, row += STEP_Y[heading]!) {
      const step = paths.directionAt(directionMap, column, row)
      if (step !== heading) points.push(...pointAt(column, row))
      heading = step
    }
    return points
  }
  const shapes: Shape[] = []
  for (let portal = 0; 2 * portal < portals.endLimit; portal++) {
    if (!search.isSettled(portal)) continue
    const [near, next] = [search.nearEndOf(portal), search.parentOf(portal)]
    const [column, row] = [data[2 * near]!, data[2 * near + 1]!]
    if (column < left - CHUNK || column >= right + CHUNK || row < top - CHUNK || row >= bottom + CHUNK) continue
    const far = pointAt(data[2 * (near ^ 1)]!, data[2 * (near ^ 1) + 1]!)
    const points =
      next === NO_END ? [...wayTo(near, goal.column, goal.row), ...far] : [...far, ...wayTo(next, column, row)]
    shapes.push({ kind: 'line', points, color: FLOW, alpha: 0.5 })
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
