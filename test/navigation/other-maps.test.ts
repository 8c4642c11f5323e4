import { expect, test } from 'vitest'
import { Status } from '../../src/index.js'
import { createNavGrid, moveTo } from '../../src/navigation/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { collectWarnings } from '../support/walls.js'
import { CELL, centre, gap, MAPS, open, ROOMS, touchesWall, yard } from './yard.js'

const wallsOf = (plan) => createWalls({ plan, cellSize: CELL })

test.each(MAPS)('after setMap to a %s, trees and orders go on there, and follow its doors', (_, build) => {
  const { navigation, behavior, walls: old, spawn, place, at, until, tick } = yard(open(12, 7))
  const agent = spawn(moveTo({ target: centre(7, 0) }), { position: centre(0, 0) })
  const [shutOut, late] = [place(centre(0, 2)), place(centre(0, 6))]
  navigation.moveTo(shutOut, centre(10, 1))
  for (let ticks = 0; ticks < 9; ticks++) tick()
  const walls = wallsOf(ROOMS)
  const map = build(walls)
  navigation.setMap(map)
  old.setBlocked(5, 5, true)
  until(() => {
    expect(touchesWall(walls, at(agent), at(agent))).toBe(false)
    return behavior.statusOf(agent) === Status.Success
  })
  expect([navigation.map, navigation.statusOf(shutOut)]).toEqual([map, 'failed'])
  navigation.moveTo(late, centre(8, 6))
  walls.setBlocked(5, 5, true)
  tick()
  expect(navigation.statusOf(late)).toBe('failed')
})

test('a map that setMap refuses changes nothing', () => {
  const { navigation, map, place, until } = yard(open(20, 20))
  const ogre = place(centre(5, 5))
  navigation.add(ogre, { radius: 20 })
  navigation.moveTo(ogre, centre(15, 15))
  expect(() => navigation.setMap({})).toThrow('map must come from createNavGrid')
  const fine = createNavGrid(createWalls({ columns: 200, rows: 200, cellSize: 1 }))
  expect(() => navigation.setMap(fine)).toThrow('radius must be at most 16')
  expect(navigation.map).toBe(map)
  until(() => navigation.statusOf(ogre) === 'arrived')
})

/** Open ground, with a river along x = 50 that can be crossed only at a bridge. */
function river() {
  const isSameBank = (a, b) => a.x === 50 || b.x === 50 || a.x < 50 === b.x < 50
  const map = {
    clearance: 1,
    version: 0,
    bridge: 40,
    snap: () => true,
    slide: () => false,
    isClear: (from, to) => isSameBank(from, to) && [from, to].every(({ x, y }) => x !== 50 || y === map.bridge),
    findPath: (from, to, radius) => (isSameBank(from, to) ? [] : radius > 5 ? undefined : [{ x: 50, y: map.bridge }]),
  }
  return map
}

test("walkers follow the paths of a game's own map, by size, and its changes", () => {
  const map = river()
  const { navigation, place, at, until, tick } = yard(ROOMS, { makeMap: () => map })
  const [walker, ogre] = [place({ x: 0, y: 0 }), place({ x: 0, y: 90 })]
  navigation.add(ogre, { radius: 9 })
  for (const entity of [walker, ogre]) navigation.moveTo(entity, { x: 100, y: 0 })
  expect(navigation.statusOf(ogre)).toBe('failed')
  expect(navigation.findPath(at(walker), { x: 100, y: 0 })).toEqual([at(walker), { x: 50, y: 40 }, { x: 100, y: 0 }])
  for (let ticks = 0; ticks < 9; ticks++) tick()
  Object.assign(map, { bridge: -30, version: 1 })
  until(() => at(walker).x >= 50)
  expect(gap(at(walker), { x: 50, y: -30 })).toBeLessThan(1.1)
  until(() => navigation.statusOf(walker) === 'arrived')
})

test("an empty path from a game's own map is none, unless the line is clear", () => {
  const { navigation } = yard(ROOMS, { makeMap: () => ({ ...river(), findPath: () => [] }) })
  expect([20, 100].map((x) => navigation.pathExists({ x: 0, y: 0 }, { x, y: 0 }))).toEqual([true, false])
})

test("faults in a game's own map are named", () => {
  const warnings = collectWarnings()
  const walkOn = (changes, options?) => () => {
    const { navigation, place, tick } = yard(ROOMS, { makeMap: () => ({ ...river(), ...changes }) })
    navigation.moveTo(place({ x: 0, y: 0 }), { x: 100, y: 0 }, options)
    tick()
  }
  expect(walkOn({ slide: undefined })).toThrow('it lacks slide')
  expect(walkOn({ clearance: undefined })).toThrow('map.clearance must be a number')
  expect(walkOn({ snap() {} })).toThrow('map.snap must give true or false, got undefined')
  expect(walkOn({ findPath: () => [[50, 40]] })).toThrow('map.findPath must give a list of points')
  expect(walkOn({ isClear: () => false })).toThrow('map.isClear must be true from the end of a path to itself')
  walkOn({ findPath: () => undefined }, { partial: true })()
  expect(warnings).toEqual([expect.stringContaining('"partial" needs a map with the method "nearest"')])
})
