import { addEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { fromKey, Status } from '../../src/index.js'
import { moveTo, pathExists } from '../../src/navigation/index.js'
import { collectWarnings } from '../support/walls.js'
import { CELL, centre, gap, MAPS, open, yard } from './yard.js'

/** A wall down column 20, with a gap of one cell at row 5, and a gate of three from row 24. */
const WALLED = open(40, 30).map((line, row) =>
  [5, 24, 25, 26].includes(row) ? line : `${line.slice(0, 20)}#${line.slice(21)}`,
)
const [GAP, GATE] = [5, 25]
const [GOBLIN, OGRE] = [4, 15]
const GOAL = centre(35, 5)

function rowAtWall({ until, at }, walker) {
  until(() => at(walker).x > 20.5 * CELL)
  return Math.floor(at(walker).y / CELL)
}

describe.each(MAPS)('on the %s', (_, makeMap) => {
  test('the ogre takes the gate while the goblin takes the gap', () => {
    const game = yard(WALLED, { makeMap })
    const { navigation, place, until } = game
    const [goblin, ogre] = [place(centre(9, 5)), place(centre(4, 5))]
    navigation.add(goblin, { radius: GOBLIN })
    navigation.add(ogre, { radius: OGRE - 1 })
    for (const walker of [goblin, ogre]) navigation.moveTo(walker, GOAL, { acceptance: 25 })
    expect([rowAtWall(game, goblin), rowAtWall(game, ogre)]).toEqual([GAP, GATE])
    until(() => navigation.statusOf(ogre) === 'arrived')
  })

  test('a key gives the radius, and a walker that grows on the way changes its path', () => {
    const game = yard(WALLED, { makeMap, radius: fromKey('girth') })
    const walker = game.spawn(moveTo({ target: GOAL }), { position: centre(4, 5), girth: GOBLIN })
    for (let ticks = 0; ticks < 60; ticks++) game.tick()
    expect(game.at(walker).y).toBeCloseTo(GOAL.y, 0)
    game.behavior.set(walker, 'girth', OGRE - 1)
    expect(rowAtWall(game, walker)).toBe(GATE)
  })

  test('when the gate narrows, the ogre fails, and its tree knows that there is no path', () => {
    const { navigation, behavior, walls, spawn, place, tick } = yard(WALLED, { makeMap, radius: fromKey('girth') })
    const ogre = place(centre(4, 5))
    const askers = [GOBLIN, OGRE].map((girth) => spawn(pathExists({ target: GOAL }), { position: centre(9, 9), girth }))
    navigation.add(ogre, { radius: OGRE - 1 })
    navigation.moveTo(ogre, GOAL)
    walls.setBlocked(20, 24, true)
    tick()
    expect(navigation.statusOf(ogre)).toBe('failed')
    expect(askers.map((asker) => behavior.statusOf(asker))).toEqual([Status.Success, Status.Failure])
  })

  test('a large walker arrives at a goal by a wall, where it cannot stand', () => {
    const { navigation, place, at, until } = yard(WALLED, { makeMap })
    const ogre = place(centre(10, 10))
    navigation.add(ogre, { radius: OGRE })
    navigation.moveTo(ogre, centre(0, 0))
    until(() => navigation.statusOf(ogre) !== 'moving')
    expect([navigation.statusOf(ogre), at(ogre).x >= OGRE - 0.1]).toEqual(['arrived', true])
  })
})

test('a gap exactly as wide as a walker lets it through', () => {
  const { navigation } = yard(WALLED)
  expect([OGRE, OGRE + 0.1].map((radius) => navigation.pathExists(centre(4, 5), GOAL, { radius }))).toEqual([
    true,
    false,
  ])
})

test('walkers keep the sum of their radii apart', () => {
  const { navigation, place, at, tick } = yard(open(20, 20))
  const [goblin, ogre] = [place(centre(10, 10)), place(centre(11, 10))]
  navigation.add(goblin, { radius: GOBLIN })
  navigation.add(ogre, { radius: OGRE })
  for (let ticks = 0; ticks < 120; ticks++) tick()
  expect(gap(at(goblin), at(ogre))).toBeCloseTo(GOBLIN + OGRE, 0)
})

test('a bad radius is refused from code, and passed over with a warning in a key', () => {
  const warnings = collectWarnings()
  const { navigation, world, spawn, at, tick } = yard(WALLED, { radius: fromKey('girth') })
  for (const radius of [-1, Number.NaN, 161]) {
    expect(() => navigation.add(addEntity(world), { radius })).toThrow(
      'radius must be a number, at least 0, at most 160',
    )
  }
  expect(() => yard(WALLED, { radius: fromKey('spot') })).toThrow('must hold a number')
  const walker = spawn(moveTo({ target: GOAL }), { position: centre(4, 5), girth: -3 })
  for (let ticks = 0; ticks < 9; ticks++) tick()
  expect(at(walker).x).toBeGreaterThan(centre(4, 5).x)
  expect(warnings).toEqual([expect.stringContaining('key "girth" holds a radius that is not from 0 to 160')])
})
