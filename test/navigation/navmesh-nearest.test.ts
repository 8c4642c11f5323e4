import { expect, test } from 'vitest'
import { createNavMesh, wrapNavMesh } from '../../src/navigation/navmesh/index.js'
import { Point } from '../../src/spatial/point.js'
import { createWalls } from '../../src/spatial/walls.js'
import { anyPoint, edit } from './navmesh-edits.js'
import { ANYWHERE, forLevels, gap, pathMapOf, standingPoint } from './navmesh-plans.js'

const WORK_PER_POLYGON = 4
const meshMapOf = (walls, clearance) => pathMapOf(createNavMesh(walls, { clearance }))

function nearest(map, from, goal, accepts?) {
  const into = new Point()
  const examined = map.nearest(from, goal, into, { ...ANYWHERE, accepts }) / WORK_PER_POLYGON
  return { point: { x: into.x, y: into.y }, examined }
}

/** The point nearest to the goal in each rectangle of the island. */
function offersOf(map, from, goal) {
  return map.shapes().flatMap(({ points }) => {
    const [xs, ys] = [0, 1].map((axis) => points.filter((_, i) => i % 2 === axis))
    const clamp = (value, all) => Math.max(Math.min(...all), Math.min(Math.max(...all), value))
    const offer = { x: clamp(goal.x, xs), y: clamp(goal.y, ys) }
    return map.connects(from, offer) ? [offer] : []
  })
}

const NOWHERE = { x: Number.NaN, y: Number.NaN }

test('it agrees with brute force, from walls and on the same mesh wrapped', () => {
  forLevels((level) => {
    const { walls, random } = level
    const { cellSize } = walls
    edit(level)
    walls.setBlocked(0, 0, false)
    const own = pathMapOf(level.map)
    for (let i = 0; i < 12; i++) {
      const [from, goal, avoided] = [standingPoint(level), anyPoint(level), anyPoint(level)]
      if (i % 4 === 0) goal.x += (random() - 0.5) * 1000 * cellSize
      const radius = 30 * random() * cellSize
      const accepts = i % 2 === 0 ? undefined : (point) => gap(point, avoided) > radius
      const offers = offersOf(own, from, goal).filter(accepts ?? (() => true))
      const { point } = nearest(own, from, goal, accepts)
      if (offers.length === 0) {
        expect(point).toEqual(NOWHERE)
        continue
      }
      const least = Math.min(...offers.map((offer) => gap(offer, goal)))
      const ties = offers.filter((offer) => gap(offer, goal) < least + 1e-9 * cellSize)
      expect(Math.min(...offers.map((offer) => gap(offer, point)))).toBeLessThan(1e-9 * cellSize)
      expect(gap(point, goal)).toBeLessThanOrEqual(least + 2 * own.source.surface.tolerance)
      expect(gap(point, from)).toBeLessThan(Math.min(...ties.map((tie) => gap(tie, from))) + 1e-9 * cellSize)
      if (accepts) continue

      const { mesh, origin, unit } = own.source.placed
      const toMesh = ({ x, y }) => ({ x: (x - origin.x) / unit, y: (y - origin.y) / unit })
      const wrapped = pathMapOf(wrapNavMesh(mesh, { clearance: own.clearance / unit }))
      expect(gap(nearest(wrapped, toMesh(from), toMesh(goal)).point, toMesh(goal))).toBeCloseTo(least / unit, 2)
    }
  })
})

const pillar = () => meshMapOf(createWalls({ cellSize: 10, plan: ['...', '.#.', '...'] }), 2)

test.each([
  [
    { x: 15, y: 3 },
    { x: 15, y: 8 },
  ],
  [
    { x: 15, y: 27 },
    { x: 15, y: 22 },
  ],
  [
    { x: 3, y: 15 },
    { x: 8, y: 15 },
  ],
  [
    { x: 27, y: 15 },
    { x: 22, y: 15 },
  ],
])('of the four sides of a pillar, %j gets its own', (from, expected) => {
  expect(nearest(pillar(), from, { x: 15, y: 15 }).point).toEqual(expected)
})

test('a start with no floor in reach, or a refusal of everything, gives NaN', () => {
  expect(nearest(pillar(), { x: 500, y: 5 }, { x: 5, y: 5 })).toEqual({ point: NOWHERE, examined: 0 })
  const map = pillar()
  const refused = nearest(map, { x: 5, y: 5 }, { x: 15, y: 15 }, () => false)
  expect(refused).toEqual({ point: NOWHERE, examined: map.shapes().length })
})

test('the goal may be at any distance, and may be the point written to', () => {
  const map = pillar()
  const goal = new Point().copy({ x: 1e300, y: -1e300 })
  map.nearest({ x: 5, y: 5 }, goal, goal, ANYWHERE)
  expect(map.connects({ x: 5, y: 5 }, goal)).toBe(true)
})

test('accepts may query the map', () => {
  const map = pillar()
  const from = { x: 15, y: 3 }
  const isHidden = (point) => map.snap(new Point().copy({ x: 14, y: 14 })) && !map.isClear(from, point) && point.y > 20
  expect(nearest(map, from, { x: 15, y: 15 }, isHidden).point).toEqual({ x: 15, y: 22 })
})

test('on a large map it examines few polygons, if the answer is near the goal or the island is small', () => {
  const walls = createWalls({ cellSize: 1, columns: 128, rows: 128 })
  for (let y = 0; y < 128; y += 4) for (let x = 0; x < 128; x += 4) walls.setBlocked(x, y, true)
  for (const [x, y] of [
    [1, 2],
    [3, 2],
    [2, 1],
    [2, 3],
  ])
    walls.setBlocked(x, y, true)
  const map = meshMapOf(walls, 0.25)
  const goal = { x: 100.5, y: 100.4 }
  const [near, shutIn] = [9.5, 2.5].map((at) => nearest(map, { x: at, y: at }, goal))
  expect([near.point, shutIn.point]).toEqual([
    { x: 100.5, y: 99.75 },
    { x: 2.75, y: 2.75 },
  ])
  expect(map.shapes().length).toBeGreaterThan(1000)
  expect(Math.max(near.examined, shutIn.examined)).toBeLessThan(20)
})
