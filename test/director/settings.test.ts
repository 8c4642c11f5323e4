import { addEntity, createWorld } from 'bitecs'
import { expect, test } from 'vitest'
import { createDirector, releaseToken, withToken } from '../../src/director/index.js'
import { defineTree, effect, hashState, PicketError, restoreSnapshot, takeSnapshot, wait } from '../../src/index.js'
import { behaviorOf, createArena } from './arena.js'

const melee = (settings) => ({ pools: { melee: { count: 1, ...settings } } })
const attack = (pool) => withToken({ pool }, wait({ seconds: 1 }))

test.each([
  [melee({ count: -1 }), 'pool "melee": count'],
  [melee({ count: 1.5 }), 'pool "melee": count'],
  [melee({ cooldown: Infinity }), 'pool "melee": cooldown'],
  [melee({ maxHold: 0 }), 'pool "melee": maxHold'],
  [melee({ coolDown: 1 }), 'coolDown'],
  [{ pools: { melee: 2 } }, 'pool "melee"'],
  [{ pools: undefined }, 'pools'],
  [{ aggressive: undefined }, 'aggressive'],
  [{ margin: -1 }, 'margin'],
  [{ position: {} }, 'position'],
  [{ facing: { x: [] } }, 'facing'],
  [{ viewHalfAngle: 60 }, 'viewHalfAngle'],
  [{ score: 1 }, 'score'],
  [{ lineOfSight: true }, 'lineOfSight'],
  [{ waitBonus: Number.NaN }, 'waitBonus'],
  [{ stealMargin: -1 }, 'stealMargin'],
  [{ keys: { aggressive: 'foe' } }, 'keys.aggressive'],
  [{ keys: { target: 'fo' } }, '"fo"'],
  [{ difficulties: { hard: { counts: { mele: 2 } } } }, /difficulty "hard".*"mele".*"melee"/],
  [{ difficulties: { hard: { aggressive: -2 } } }, 'difficulty "hard": aggressive'],
  [{ agressive: 2 }, 'agressive'],
])('%j is refused', (options, message) => {
  expect(() => createArena(options)).toThrow(PicketError)
  expect(() => createArena(options)).toThrow(message)
})

test.each([
  [({ director }) => director.setCount('melee', -1), 'pool "melee": count'],
  [({ director }) => director.setCount('magic', 1), '"magic"'],
  [({ director }) => director.setDifficulty('hard'), '"hard"'],
  [({ director }) => director.setDifficulty({ aggressive: 1, counts: { melee: 5, ranged: -1 } }), '"ranged"'],
  [({ director, one }) => director.request(one, 'magic'), '"magic"'],
  [({ director, one }) => director.request(one, 'melee', one), 'no target'],
  [({ director, player }) => director.request(99, 'melee', player), 'entity 99'],
  [({ director, one }) => director.release(one, 'magic'), '"magic"'],
  [({ director }) => director.addEnemy(99), 'entity 99'],
  [({ director }) => director.addTarget(999), 'beyond the columns'],
  [({ director }) => director.tick(-1), 'dt'],
  [({ director }) => director.shapes({ entiy: 1 }), '"entity"'],
  [({ behavior, one }) => behavior.attach(one, defineTree('imp', attack('magic'))), /imp > withToken.*"magic"/],
  [({ behavior, one }) => behavior.attach(one, defineTree('imp', releaseToken({ pool: 'magic' }))), '"magic"'],
  [({ behavior, position }) => createDirector(behavior, { position, aggressive: 1, pools: {} }), 'director'],
  [
    ({ behavior }) => restoreSnapshot(behavior, takeSnapshot(createArena(melee()).behavior)),
    'saved with pools ["melee"]',
  ],
])('bad call %# is refused and changes nothing', (call, message) => {
  const arena = createArena()
  const one = arena.enemy(5, attack('melee'))
  arena.tick(2)
  const before = hashState(arena.behavior)
  expect(() => call({ ...arena, one })).toThrow(message)
  expect(hashState(arena.behavior)).toBe(before)
})

test('a tree needs the director first', () => {
  const world = createWorld()
  const behavior = behaviorOf(world)
  expect(() => behavior.attach(addEntity(world), defineTree('imp', attack('melee')))).toThrow('call createDirector')
})

test('a leaf cannot tick the director', () => {
  const { enemy, director, tick } = createArena()
  enemy(5, effect('Meddle', () => director.tick(1))())
  expect(tick).toThrow('cannot be called from a leaf')
})
