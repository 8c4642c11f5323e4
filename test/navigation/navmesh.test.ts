import { describe, expect, test } from 'vitest'
import { createNavMesh } from '../../src/navigation/navmesh/index.js'
import { createWalls } from '../../src/spatial/walls.js'
import {
  cellOf,
  cornersOf,
  finish,
  forLevels,
  gap,
  gridDistances,
  openPoint,
  pathMapOf,
  rounded,
  standingPoint,
  startSearch,
  touchesWall,
  walksThrough,
} from './navmesh-plans.js'
import { yard } from './yard.js'

const meshOf = (...plan: string[]) => createNavMesh(createWalls({ cellSize: 24, plan }), { clearance: 7 })

describe('on random plans', () => {
  test('snap brings any open place clear of the walls, within its cell, and then leaves it be', () => {
    forLevels((level) => {
      const { map, walls } = level
      for (let i = 0; i < 30; i++) {
        const place = openPoint(level)
        const point = { ...place }
        expect(map.snap(point)).toBe(true)
        expect(gap(point, place)).toBeLessThanOrEqual(
          touchesWall(walls, place, place, map.clearance) ? 1.5 * map.clearance : 0,
        )
        expect(cellOf(walls, point)).toBe(cellOf(walls, place))
        expect(touchesWall(walls, point, point, 0.9 * map.clearance)).toBe(false)
        const again = { ...point }
        map.snap(again)
        expect(again).toEqual(point)
        expect(map.isClear(rounded(point), point) && pathMapOf(map).connects(point, rounded(point))).toBe(true)
      }
    })
  })

  test('connects agrees with a flood fill, and isClear with clipping against every wall', () => {
    forLevels((level) => {
      const { map, walls } = level
      const from = standingPoint(level)
      const distances = gridDistances(walls, from)
      for (let i = 0; i < 40; i++) {
        const to = standingPoint(level)
        expect(pathMapOf(map).connects(from, to)).toBe(distances[cellOf(walls, to)] < Infinity)
        const isClear = map.isClear(from, to)
        expect(touchesWall(walls, from, to, map.clearance * (isClear ? 0.9 : 1))).toBe(!isClear)
      }
    })
  })

  test('paths keep clear of walls, end at the goal, and are about as short as on the grid', () => {
    let [total, gridTotal] = [0, 0]
    forLevels((level) => {
      const { map, walls } = level
      const from = standingPoint(level)
      const distances = gridDistances(walls, from)
      for (let i = 0; i < 15; i++) {
        const to = standingPoint(level)
        const corners = cornersOf(map, from, to)
        const onGrid = distances[cellOf(walls, to)]
        expect(corners.at(-1)).toEqual(onGrid < Infinity ? to : undefined)
        if (onGrid === Infinity) continue
        let length = 0
        for (const [leg, corner] of corners.entries()) {
          const before = corners[leg - 1] ?? from
          expect(map.isClear(before, corner)).toBe(true)
          expect(touchesWall(walls, before, corner, 0.9 * map.clearance)).toBe(false)
          length += gap(before, corner)
        }
        expect(length).toBeLessThan(1.5 * onGrid + 4 * walls.cellSize)
        total += length / walls.cellSize
        gridTotal += onGrid / walls.cellSize
      }
    })
    expect(total / gridTotal).toBeLessThan(1)
  })

  test('an agent with a Float32 position walks any path without sticking', () => {
    forLevels((level) => {
      for (const stride of [0.07, 0.9, 50]) {
        const [from, to] = [standingPoint(level), standingPoint(level)]
        expect(walksThrough(level.map, from, cornersOf(level.map, from, to), stride * level.walls.cellSize)).toBe(true)
      }
    })
  })

  test('steps of any length stay clear of walls, never lose ground, and are untouched in the open', () => {
    forLevels((level) => {
      const { map, walls, random } = level
      let at = rounded(standingPoint(level))
      for (let i = 0; i < 80; i++) {
        const length = walls.cellSize * [0.1, 1, 5, 1e6][i % 4]
        const offset = () => (random() < 0.2 ? 0 : length * (2 * random() - 1))
        const aim = { x: at.x + offset(), y: at.y + offset() }
        const to = { ...aim }
        const metWall = map.slide(at, to)
        expect(metWall).toBe(!map.isClear(at, aim))
        expect(touchesWall(walls, at, to, 0.9 * map.clearance)).toBe(false)
        expect(gap(to, aim)).toBeLessThan((metWall ? gap(at, aim) : 0) + map.clearance / 10)
        at = rounded(to)
      }
    })
  })

  test('slicing a search changes nothing', () => {
    forLevels((level) => {
      const [from, to] = [standingPoint(level), standingPoint(level)]
      const slice = 1 + Math.floor(level.random() * 100)
      expect(finish(startSearch(level.map, from, to), slice)).toEqual(cornersOf(level.map, from, to))
    })
  })
})

test('a path turns at the corners of a one-cell doorway', () => {
  const map = meshOf('.....', '##.##', '.....')
  expect(cornersOf(map, { x: 12, y: 12 }, { x: 12, y: 60 })).toEqual([
    { x: 55, y: 17 },
    { x: 55, y: 55 },
    { x: 12, y: 60 },
  ])
})

test('an agent pressed against a wall slides its whole length, over tiles, and stops in the corner', () => {
  const map = meshOf('.#'.repeat(25), '.'.repeat(50), '#'.repeat(50))
  let at = { x: 7, y: 41 }
  for (let step = 1; step <= 1000; step++) {
    const to = { x: at.x + 1.3, y: at.y + 2 }
    expect(map.slide(at, to)).toBe(true)
    expect(to.x).toBeCloseTo(Math.min(at.x + 1.3, 1193), 6)
    at = rounded(to)
  }
  expect(at).toEqual({ x: 1193, y: 41 })
})

test('thick walls hold no floor, and snap reaches one cell into them', () => {
  const map = meshOf('.#######', '########', '########', '########', '########')
  expect(pathMapOf(map).shapes()).toMatchObject([{ kind: 'polygon', points: [7, 7, 7, 17, 17, 17, 17, 7] }])
  const point = { x: 47, y: 12 }
  expect([map.snap(point), point]).toEqual([true, { x: 17, y: 12 }])
  expect(map.snap({ x: 49, y: 12 })).toBe(false)
  expect(yard(['.'], { makeMap: () => map }).navigation.pathExists({ x: 12, y: 12 }, { x: 36, y: 12 })).toBe(false)
})

test('a plan with no floor is harmless', () => {
  const map = meshOf('##', '##')
  const [from, to] = [
    { x: 0, y: 0 },
    { x: 30, y: 5 },
  ]
  expect([map.snap(from), pathMapOf(map).connects(from, to), map.isClear(from, to)]).toEqual([false, false, false])
  expect([cornersOf(map, from, to), pathMapOf(map).shapes()]).toEqual([[], []])
  expect([map.slide(from, to), to]).toEqual([true, from])
})

test('shapes cover only what is asked for', () => {
  expect(pathMapOf(meshOf('.#.#.')).shapes({ left: 50, top: 0, right: 100, bottom: 10 })).toHaveLength(1)
})

test('a search takes a slice at a time', () => {
  const planner = startSearch(meshOf('.....', '####.', '.....', '.####', '.....'), { x: 12, y: 12 }, { x: 108, y: 108 })
  expect([planner.advance(1), planner.isDone]).toEqual([16, false])
})

test('bad input is named', () => {
  const walls = createWalls({ cellSize: 24, plan: ['.'] })
  expect(() => createNavMesh({} as never)).toThrow('createNavMesh needs walls from createWalls')
  expect(() => createNavMesh(walls, { clearence: 1 } as never)).toThrow('did you mean "clearance"')
  for (const clearance of [-1, 12, Number.NaN])
    expect(() => createNavMesh(walls, { clearance })).toThrow(/^clearance must/)
})
