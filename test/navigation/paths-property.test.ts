import { expect, test } from 'vitest'
import { createNavGrid } from '../../src/navigation/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { touchesWall } from './navmesh-plans.js'
import { forRandomLevels, radiusFor } from './random-levels.js'
import { costOfPath, dijkstra } from './reference.js'
import { CELL, MAPS, yardOn } from './yard.js'

const SIZES = [1, 2, 3]

test.each(MAPS)('on the %s, after any edits, paths agree with Dijkstra for every size', (_, build) => {
  const ratios = []
  forRandomLevels((level) => {
    const { walls } = level
    const { navigation, map } = yardOn(walls, { makeMap: build })
    const costOf = (column, row) => map.costOf?.(column, row) ?? 1
    level.paintCosts(map)
    for (const size of [...SIZES, ...SIZES]) {
      for (let edits = level.below(6); edits > 0; edits--) level.edit(map)
      const [from, radius] = [level.placeFor(size), radiusFor(size)]
      if (!from) continue
      const bestTo = dijkstra(walls, costOf, from, size)
      for (let i = 0; i < 6; i++) {
        const to = level.placeFor(size) ?? from
        const [best, path] = [bestTo(to), navigation.findPath(from, to, { radius })]
        expect(navigation.pathExists(from, to, { radius })).toBe(best < Infinity)
        expect(path !== undefined).toBe(best < Infinity)
        if (!path) continue
        expect(path.filter((end, leg) => leg > 0 && touchesWall(walls, path[leg - 1], end, 0.89 * radius))).toEqual([])
        if (best > 10 * CELL) ratios.push(costOfPath(walls, costOf, path, size) / best)
      }
    }
  })
  ratios.sort((a, b) => a - b)
  expect(ratios.length).toBeGreaterThan(330)
  expect(ratios[ratios.length >> 1]).toBeLessThanOrEqual(1)
  // Among rubble, a portal may lead through one dear cell that could be avoided.
  expect(ratios[Math.floor(0.997 * ratios.length)]).toBeLessThan(1.06)
  expect(ratios.at(-1)).toBeLessThan(2)
})

test('a grid mended by edits gives the very paths that a new one does', () => {
  let found = 0
  forRandomLevels((level) => {
    const { walls } = level
    const { columns, rows } = walls
    const mended = yardOn(walls)
    const pathOn = ({ navigation }, size, from, to) => navigation.findPath(from, to, { radius: radiusFor(size) })
    level.paintCosts(mended.map)
    for (let edits = 0; edits < 25; edits++) {
      level.edit(mended.map)
      // Each size catches up after a different number of edits.
      pathOn(mended, SIZES[level.below(3)], { x: CELL, y: CELL }, level.placeFor(1))
    }
    const cells = (read) =>
      Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => read(x, y)))
    const copy = createWalls({ cellSize: CELL, plan: cells((x, y) => walls.isBlocked(x, y)) })
    const costs = cells((x, y) => mended.map.costOf(x, y)).flat()
    const fresh = yardOn(copy, { makeMap: () => createNavGrid(copy, { costs }) })
    for (let i = 0; i < 30; i++) {
      const size = SIZES[i % 3]
      const [from, to] = [level.placeFor(size), level.placeFor(size)]
      if (!from || !to) continue
      const path = pathOn(fresh, size, from, to)
      expect(pathOn(mended, size, from, to)).toEqual(path)
      if (path?.length > 2) found++
    }
  }, 0.5)
  expect(found).toBeGreaterThan(130)
})
