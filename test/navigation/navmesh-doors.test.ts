import { createNavMesh as createEmptyMesh } from 'navcat'
import { expect, test } from 'vitest'
import { restoreSnapshot, takeSnapshot } from '../../src/index.js'
import { createNavMesh, wrapNavMesh } from '../../src/navigation/navmesh/index.js'
import { Point } from '../../src/spatial/point.js'
import { createWalls } from '../../src/spatial/walls.js'
import { anyPoint, edit } from './navmesh-edits.js'
import { ANYWHERE, cellOf, cornersOf, forLevels, gridDistances, pathMapOf, seededRandom } from './navmesh-plans.js'
import { centre, open, yard } from './yard.js'

/** A near door at column 2, row 1, and a far way round. */
const TWO_WAYS = ['........', '##.####.', '........']
const [ABOVE, BELOW] = [centre(2, 0), centre(2, 2)]
const twoWays = () => {
  const walls = createWalls({ cellSize: 10, plan: TWO_WAYS })
  return { walls, map: createNavMesh(walls) }
}

function answersOf(map, from, to) {
  const [start, end, step, nearest] = [{ ...from }, { ...to }, { ...to }, new Point()]
  const inner = pathMapOf(map)
  return {
    snaps: [map.snap(start), map.snap(end), start, end],
    isClear: map.isClear(start, end),
    slide: [map.slide(from, step), step],
    connects: inner.connects(start, end),
    corners: cornersOf(map, start, end),
    nearest: [inner.nearest(start, to, nearest, ANYWHERE), nearest],
  }
}

/** Each polygon's neighbours, in the order that a search tries them. */
function linksOf(map) {
  const { surface, placed } = pathMapOf(map).source
  const polygons = surface.tiles.flat()
  const places = new Map(polygons.map(({ id }, place) => [id, place]))
  return polygons.map(({ node }) => node.links.map((link) => places.get(placed.mesh.links[link].toNodeIndex)).join())
}

test('after any edits, a mesh answers exactly as a new one does', () => {
  forLevels((level) => {
    const { walls, map } = level
    for (let round = 0; round < 6; round++) {
      edit(level)
      const fresh = createNavMesh(walls, { clearance: map.clearance })
      for (let i = 0; i < 12; i++) {
        const [from, to] = [anyPoint(level), anyPoint(level)]
        expect(answersOf(map, from, to)).toEqual(answersOf(fresh, from, to))
      }
      expect(JSON.stringify(pathMapOf(map).shapes())).toBe(JSON.stringify(pathMapOf(fresh).shapes()))
      expect(linksOf(map)).toEqual(linksOf(fresh))
      expect(pathMapOf(map).source.surface.tolerance).toBe(pathMapOf(fresh).source.surface.tolerance)
    }
  })
})

test('after any edits, islands agree with a flood fill', () => {
  forLevels((level) => {
    const { walls, map, random } = level
    const { columns, rows, cellSize, origin } = walls
    const middleOf = (column, row) => ({
      x: origin.x + (column + 0.5) * cellSize,
      y: origin.y + (row + 0.5) * cellSize,
    })
    for (let round = 0; round < 3; round++) {
      edit(level)
      const [column, row] = [Math.floor(random() * columns), Math.floor(random() * rows)]
      walls.setBlocked(column, row, false)
      const from = middleOf(column, row)
      const distances = gridDistances(walls, from)
      const all = distances.map((_, cell) => middleOf(cell % columns, Math.floor(cell / columns)))
      const isWrong = (to) => pathMapOf(map).connects(from, to) !== distances[cellOf(walls, to)] < Infinity
      expect(all.filter(isWrong)).toEqual([])
    }
  })
})

test.each([
  ['snap', (map, point = new Point().copy(centre(2, 1))) => [map.snap(point), point]],
  ['isClear', (map) => map.isClear(ABOVE, BELOW)],
  ['slide', (map) => map.slide(ABOVE, new Point().copy(BELOW))],
  ['connects', (map) => map.connects(ABOVE, centre(2, 1))],
  ['shapes', (map) => map.shapes()],
  ['nearest', (map, into = new Point()) => [map.nearest(ABOVE, centre(2, 1), into, ANYWHERE), into]],
])('%s sees a door shut, with no other query before it', (_, ask) => {
  const { walls, map } = twoWays()
  const before = ask(pathMapOf(map))
  walls.setBlocked(2, 1, true)
  const after = ask(pathMapOf(map))
  expect(after).not.toEqual(before)
  expect(after).toEqual(ask(pathMapOf(createNavMesh(walls))))
})

test('a walker goes round a door that shuts ahead of it', () => {
  const { walls, navigation, place, at, tick, until } = yard(TWO_WAYS, { makeMap: createNavMesh })
  const walker = place(ABOVE)
  navigation.moveTo(walker, BELOW, { acceptance: 0 })
  tick()
  walls.setBlocked(2, 1, true)
  let furthest = 0
  until(() => {
    furthest = Math.max(furthest, at(walker).x)
    return navigation.statusOf(walker) !== 'moving'
  })
  expect([navigation.statusOf(walker), at(walker)]).toEqual(['arrived', BELOW])
  expect(furthest).toBeGreaterThan(70)
})

test('a search under way starts again after a change, and so does one restored then', () => {
  const [game, copy] = [0, 1].map(() => yard(TWO_WAYS, { makeMap: createNavMesh, budget: 1 }))
  const [walker] = [game, copy].map(({ place }) => place(centre(0, 0)))
  game.navigation.moveTo(walker, centre(0, 2))
  game.tick()
  expect(game.at(walker)).toEqual(centre(0, 0))
  game.walls.setBlocked(2, 1, true)
  restoreSnapshot(copy.behavior, JSON.stringify(takeSnapshot(game.behavior)))
  let furthest = 0
  game.until(() => {
    copy.tick()
    expect(copy.at(walker)).toEqual(game.at(walker))
    furthest = Math.max(furthest, game.at(walker).x)
    return game.navigation.statusOf(walker) === 'arrived'
  })
  expect(furthest).toBeGreaterThan(70)
})

test('a door replaces only the tiles that it touches', () => {
  const walls = createWalls({ cellSize: 1, columns: 80, rows: 80 })
  const map = pathMapOf(createNavMesh(walls))
  const before = new Set(Object.values(map.source.placed.mesh.tiles))
  walls.setBlocked(40, 40, true)
  map.shapes()
  const replaced = Object.values(map.source.placed.mesh.tiles).filter((tile) => !before.has(tile))
  expect(replaced.map(({ tileX, tileY }) => [tileX, tileY])).toContainEqual([2, 2])
  expect(replaced.filter(({ tileX, tileY }) => Math.abs(tileX - 2) + Math.abs(tileY - 2) > 1)).toEqual([])
})

test('memory does not grow as doors go on moving', () => {
  /** How many values can be reached from an object. */
  function sizeOf(root) {
    const seen = new Set([root])
    let size = 0
    for (const each of seen) {
      const parts = ArrayBuffer.isView(each) ? [] : Object.values(each)
      size += each.length ?? parts.length
      for (const part of parts) if (typeof part === 'object' && part !== null) seen.add(part)
    }
    return size
  }
  const walls = createWalls({ cellSize: 1, columns: 40, rows: 40 })
  const map = createNavMesh(walls)
  const random = seededRandom(1)
  const lines = [5, 15, 16, 32]
  const peakOver = (toggles) => {
    let peak = 0
    for (let i = 0; i < toggles; i++) {
      const [column, row] = [0, 1].map(() => lines[Math.floor(random() * 4)])
      walls.setBlocked(column, row, !walls.isBlocked(column, row))
      map.snap({ x: 1, y: 1 })
      if (i % 20 === 0) peak = Math.max(peak, sizeOf(map))
    }
    return peak
  }
  const early = peakOver(300)
  expect(peakOver(900)).toBeLessThan(1.15 * early)
})

test('a snapshot holds the doors', () => {
  const { walls, map, behavior } = yard(TWO_WAYS, { makeMap: createNavMesh })
  walls.setBlocked(2, 1, true)
  const saved = JSON.stringify(takeSnapshot(behavior))
  walls.setBlocked(2, 1, false)
  expect(map.isClear(ABOVE, BELOW)).toBe(true)
  restoreSnapshot(behavior, saved)
  expect([walls.isBlocked(2, 1), map.isClear(ABOVE, BELOW)]).toEqual([true, false])
})

test('saved walls that do not fit are refused, and nothing changes', () => {
  const saved = takeSnapshot(yard(open(8, 4), { makeMap: createNavMesh }).behavior)
  const { walls, behavior } = yard(TWO_WAYS, { makeMap: createNavMesh })
  expect(() => restoreSnapshot(behavior, saved)).toThrow('8 × 4')
  expect(walls.isBlocked(0, 1)).toBe(true)
  const wrapped = yard(TWO_WAYS, { makeMap: () => wrapNavMesh(createEmptyMesh(), { clearance: 1 }) })
  expect(() => restoreSnapshot(wrapped.behavior, saved)).toThrow('but this is a wrapped navmesh')
})
