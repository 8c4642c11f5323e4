import { describe, expect, test } from 'vitest'
import { expr } from '../../src/expr/index.js'
import { liveTree } from '../../src/formats/index.js'
import { defineTree, fromKey } from '../../src/index.js'
import { loadLevel } from '../../src/levels/index.js'
import { createNavGrid, moveTo, patrol, wander } from '../../src/navigation/index.js'
import { collectWarnings } from '../support/walls.js'
import { centre, open, yard } from './yard.js'

const MAP = `<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
<layer name="walls"><data encoding="csv">0,1</data></layer><objectgroup name="things">
<object id="1" name="b" type="big" x="4" y="4"><point/></object>
<object id="2" name="beat" x="0" y="0"><polyline points="1,1 9,9"/></object></objectgroup></map>`
const load = () => loadLevel(MAP, { file: 'a.tmx', solid: 'walls' })

test('isBlocked warns once of fractions, and not of cells off the map', () => {
  const warnings = collectWarnings()
  const { walls } = load()
  for (const column of [-1, 2, Infinity, Number.NaN]) expect(walls.isBlocked(column, 0)).toBe(false)
  expect([walls.isBlocked(1, 0), warnings]).toEqual([true, []])
  expect([walls.isBlocked(1.5, 0), walls.isBlocked(1, 0.5)]).toEqual([false, false])
  expect(warnings).toEqual([expect.stringContaining('Math.floor')])
})

test.each([[[8, 8, 12, 12]], [[8, 8, 8, 22]], [[4, 20, 9, 4, 9, 4]]])('a line of radii %j is one row', (radii) => {
  const { navigation, place, until } = yard(open(60, 40))
  const members = radii.map((radius, i) => {
    const entity = place({ x: 50, y: 50 + 50 * i })
    navigation.add(entity, { radius })
    return entity
  })
  const slots = navigation.moveGroup(members, { x: 400, y: 200 }, { formation: 'line', facing: { x: 1, y: 0 } })
  expect(slots.map(({ x }) => x)).toEqual(radii.map(() => 400))
  const row = slots.map(({ y }, i) => ({ y, half: 1.5 * radii[i] })).sort((a, b) => a.y - b.y)
  for (let i = 1; i < row.length; i++) expect(row[i].y - row[i - 1].y).toBeCloseTo(row[i].half + row[i - 1].half)
  expect(row[0].y - row[0].half + row.at(-1).y + row.at(-1).half).toBeCloseTo(400)
  until(() => members.every((member) => navigation.statusOf(member) === 'arrived'))
})

describe('a walker without speed', () => {
  const target = centre(18, 2)
  const speed = fromKey('pace')
  function start(node, pace) {
    const game = yard(open(20, 5))
    const walker = game.put(game.spawn(node, { pace }), centre(1, 2))
    const play = (seconds) => {
      for (let i = 0; i < 10 * seconds; i++) game.tick(0.1)
    }
    return { ...game, walker, play, warnings: collectWarnings() }
  }

  test.each([
    ['a key of 0', moveTo({ target, speed })],
    ['a negative expression', moveTo({ target, speed: expr('pace - 10') })],
    ['a patrol', patrol({ route: [target], speed })],
    ['a steering node', wander({ speed })],
  ])('gives one warning for %s', (_, node) => {
    const { play, warnings } = start(node, 0)
    play(9)
    expect(warnings).toEqual([])
    play(20)
    expect(warnings).toEqual([expect.stringContaining('has had no speed')])
  })

  test('gives none if it is frozen on its way, thaws in time, or is paused', () => {
    const { behavior, walker, spawn, put, play, warnings } = start(moveTo({ target, speed }), 1)
    const [late, paused] = [0, 4].map((row) => put(spawn(moveTo({ target, speed }), { pace: 0 }), centre(1, row)))
    play(1)
    behavior.set(walker, 'pace', 0)
    behavior.pause(paused)
    play(5)
    behavior.set(late, 'pace', 1)
    play(1)
    behavior.set(late, 'pace', 0)
    play(30)
    expect(warnings).toEqual([])
  })
})

test('errors say what to pass instead', () => {
  const level = load()
  const plan = open(3, 3)
  const { behavior, navigation, place } = yard(plan)
  const walker = place(centre(1, 1))
  expect(() => createNavGrid(level)).toThrow('got a level; pass its .walls')
  expect(() => yard(plan, { map: level.walls })).toThrow('got walls, so pass createNavGrid(walls)')
  expect(() => yard(plan, { map: level })).toThrow('createNavGrid(level.walls)')
  expect(() => yard(plan, { speed: fromKey('pace') })).toThrow('moveTo({ target, speed: fromKey("pace") })')
  expect(() => defineTree('a', patrol({ route: level.routes[0] }))).toThrow('.points')
  expect(() => level.spawn('big')).toThrow('a class, so use level.spawns.filter(({ type }) => type === "big")')
  expect(() => level.spawn('beat')).toThrow('call level.route("beat")')
  expect(() => level.route('b')).toThrow('call level.spawn("b")')
  expect(() => navigation.moveGroup([walker], centre(1, 1), { formation: 'circle' })).toThrow('are box, line, ring')
  const source = JSON.stringify({ version: 1, root: { type: 'wait', params: { seconds: 1 } } })
  expect(() => behavior.attach(walker, liveTree(behavior, { file: 'a.json', source }))).toThrow('pass its .tree')
})
