import fc from 'fast-check'
import type { Vec2 } from '../../src/core/math.js'
import { mapSetOf } from '../../src/navigation/custom-maps.js'
import type { NavMap } from '../../src/navigation/nav-map.js'
import { createNavMesh } from '../../src/navigation/navmesh/index.js'
import { type Planner, WHOLE_PATH } from '../../src/navigation/path-map.js'
import { Axes } from '../../src/spatial/axes.js'
import { Point } from '../../src/spatial/point.js'
import { createWalls, type Walls } from '../../src/spatial/walls.js'
import { runsOf } from '../support/property.js'

export interface Level {
  readonly walls: Walls
  readonly map: NavMap
  readonly random: () => number
}

export function seededRandom(seed: number): () => number {
  let state = seed
  return () => {
    state = (state + 0x9e3779b9) | 0
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32
  }
}

const settings = fc.record({
  seed: fc.integer(),
  columns: fc.integer({ min: 1, max: 40 }),
  rows: fc.integer({ min: 1, max: 40 }),
  cellSize: fc.constantFrom(24, 1, 0.03, 700.7),
  originInCells: fc.constantFrom(0, -17.3, 900.1),
  clearanceInCells: fc.constantFrom(7 / 24, 0, 0.1, 0.49),
  rubble: fc.constantFrom(0, 0.03, 0.2, 0.4),
  roomSide: fc.constantFrom(4, 8, 11, 100),
})

/** Checks a property on rooms and rubble, of many sizes and in many places. */
export function forLevels(check: (level: Level) => void): void {
  const property = fc.property(settings, ({ seed, columns, rows, cellSize, rubble, roomSide, ...rest }) => {
    const random = seededRandom(seed)
    const origin = { x: rest.originInCells * cellSize, y: -rest.originInCells * cellSize }
    const walls = createWalls({ columns, rows, cellSize, origin })
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const isPartition = column % roomSide === roomSide - 1 || row % roomSide === roomSide - 1
        walls.setBlocked(column, row, random() < (isPartition ? 0.85 : rubble))
      }
    }
    walls.setBlocked(0, 0, false)
    check({ walls, random, map: createNavMesh(walls, { clearance: rest.clearanceInCells * cellSize }) })
  })
  fc.assert(property, { seed: 5, numRuns: runsOf(60), endOnFailure: true })
}

export function isOpen(walls: Walls, column: number, row: number): boolean {
  return column >= 0 && row >= 0 && column < walls.columns && row < walls.rows && !walls.isBlocked(column, row)
}

export function cellOf({ origin, cellSize, columns }: Walls, { x, y }: Vec2): number {
  return Math.floor((y - origin.y) / cellSize) * columns + Math.floor((x - origin.x) / cellSize)
}

/** Anywhere in an open cell, and often in its middle or a corner. */
export function openPoint({ walls, random }: Level): Vec2 {
  const within = () => [0.001, 0.5, 0.999][Math.floor(random() * 6)] ?? random()
  for (;;) {
    const [column, row] = [Math.floor(random() * walls.columns), Math.floor(random() * walls.rows)]
    if (!isOpen(walls, column, row)) continue
    const { origin, cellSize } = walls
    return { x: origin.x + (column + within()) * cellSize, y: origin.y + (row + within()) * cellSize }
  }
}

export function standingPoint(level: Level): Vec2 {
  const point = openPoint(level)
  level.map.snap(point)
  return point
}

/** Whether a line comes within `margin` of a blocked cell or the map's edge, by clipping it to each in turn. */
export function touchesWall(walls: Walls, from: Vec2, to: Vec2, margin: number): boolean {
  const { origin, cellSize } = walls
  const [x0, x1] = [from.x, to.x].map((x) => (x - origin.x) / cellSize)
  const [y0, y1] = [from.y, to.y].map((y) => (y - origin.y) / cellSize)
  const grow = margin / cellSize
  for (let row = Math.floor(Math.min(y0, y1)) - 1; row <= Math.max(y0, y1) + 1; row++) {
    for (let column = Math.floor(Math.min(x0, x1)) - 1; column <= Math.max(x0, x1) + 1; column++) {
      if (isOpen(walls, column, row)) continue
      const [left, right] = [(column - grow - x0) / (x1 - x0), (column + 1 + grow - x0) / (x1 - x0)]
      const [top, bottom] = [(row - grow - y0) / (y1 - y0), (row + 1 + grow - y0) / (y1 - y0)]
      const enters = Math.max(0, Math.min(left, right), Math.min(top, bottom))
      if (enters <= Math.min(1, Math.max(left, right), Math.max(top, bottom))) return true
    }
  }
  return false
}

/** By cell: the length of the shortest way there in eight directions, cutting no corner. */
export function gridDistances(walls: Walls, from: Vec2): number[] {
  const { columns, rows, cellSize } = walls
  const distances = new Array<number>(columns * rows).fill(Infinity)
  const queue = [cellOf(walls, from)]
  distances[queue[0]] = 0
  for (const cell of queue) {
    const [column, row] = [cell % columns, Math.floor(cell / columns)]
    for (let y = row - 1; y <= row + 1; y++) {
      for (let x = column - 1; x <= column + 1; x++) {
        if (!isOpen(walls, x, y) || !isOpen(walls, column, y) || !isOpen(walls, x, row)) continue
        const distance = distances[cell] + cellSize * Math.hypot(x - column, y - row)
        if (distance >= distances[y * columns + x] - 1e-9) continue
        distances[y * columns + x] = distance
        queue.push(y * columns + x)
      }
    }
  }
  return distances
}

export function finish(planner: Planner, budget = 1e9): Vec2[] {
  while (!planner.isDone) planner.advance(budget)
  const { corners, cornerCount } = planner
  return Array.from({ length: cornerCount }, (_, i) => ({ x: corners[2 * i], y: corners[2 * i + 1] }))
}

export const pathMapOf = (map) => mapSetOf(map, new Axes(undefined)).base
export const ANYWHERE = { maxDistance: Infinity, accepts: undefined }

export function startSearch(map: NavMap, from: Vec2, to: Vec2): Planner {
  const planner = mapSetOf(map, new Axes(undefined)).createPlanner()
  const ends = { from: new Point().adopt(from), to: new Point().adopt(to) }
  planner.start({ map: pathMapOf(map), ...ends, maxCorners: WHOLE_PATH, expectedCost: Infinity, isNewOrder: false })
  return planner
}

export const cornersOf = (map: NavMap, from: Vec2, to: Vec2): Vec2[] => finish(startSearch(map, from, to))

export const gap = (a: Vec2, b: Vec2): number => Math.hypot(a.x - b.x, a.y - b.y)
export const rounded = ({ x, y }: Vec2): Vec2 => ({ x: Math.fround(x), y: Math.fround(y) })

/** Whether an agent whose position is Float32 gets along a path in about as many steps as it should. */
export function walksThrough(map: NavMap, from: Vec2, corners: Vec2[], stride: number): boolean {
  let at = rounded(from)
  for (const corner of corners) {
    for (let left = 2 + (1.05 * gap(at, corner)) / stride, isLast = false; !isLast; left--) {
      const share = Math.min(1, stride / gap(at, corner))
      const to = { x: at.x + share * (corner.x - at.x), y: at.y + share * (corner.y - at.y) }
      map.slide(at, to)
      at = rounded(to)
      isLast = share === 1 && gap(to, corner) < stride / 100
      if (left < 0) return false
    }
  }
  return true
}
