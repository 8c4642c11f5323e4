import { removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { defineTree, effect, key } from '../../src/index.js'
import { setup } from '../support/harness.js'

/** Five agents. In the first tick, agent 2 does `deed`. Returns who ticked in that tick and in the next. */
function twoTicks(deed) {
  const game = setup()
  const ticked: number[] = []
  const tree = defineTree(
    'a',
    effect('Note', (bb) => {
      ticked.push(bb.entity)
      if (bb.entity === 2 && bb.time === 1) deed({ ...game, tree })
    })(),
  )
  for (let i = 0; i < 5; i++) game.spawn(tree)
  return [1, 1].map((dt) => {
    game.behavior.tick(dt)
    return ticked.splice(0).sort().join('')
  })
}

test('survivors tick once, and the dead never', () => {
  expect(twoTicks(({ world }) => [2, 4].map((entity) => removeEntity(world, entity)))).toEqual(['1235', '135'])
  expect(twoTicks(({ world }) => removeEntity(world, 1))).toEqual(['12345', '2345'])
  expect(twoTicks(({ behavior }) => behavior.detach(5))).toEqual(['1234', '1234'])
})

test('newcomers tick from the next tick, also under a reused id or in a new tree', () => {
  const log = twoTicks(({ world, spawn, tree }) => {
    removeEntity(world, 4)
    spawn(tree)
    spawn(defineTree('b', tree.root))
  })
  expect(log).toEqual(['1235', '123456'])
})

test('an agent that swaps its tree does not tick twice', () => {
  expect(twoTicks(({ behavior, tree }) => behavior.attach(2, defineTree('b', tree.root)))).toEqual(['12345', '12345'])
})

test('agents tick tree by tree, then row by row, among many trees', () => {
  const { spawn, behavior } = setup()
  const ticked: number[] = []
  const note = effect('Note', (bb) => ticked.push(bb.entity))
  const trees = Array.from({ length: 300 }, (_, i) => defineTree(`tree ${i}`, note()))
  for (const tree of [...trees, ...trees]) spawn(tree)
  behavior.tick(1)
  expect(ticked).toEqual(trees.flatMap((_, i) => [i + 1, i + 301]))
})

test('worlds that share a tree and ids share nothing else, even when one ticks inside another', () => {
  const keys = { total: key.f64() }
  const [outer, inner] = [setup(keys), setup(keys)]
  const tree = defineTree(
    'sum',
    effect('Sum', (bb) => {
      if (bb.dt === 1) inner.behavior.tick(10)
      bb.total += bb.dt
    })(),
  )
  expect([outer.spawn(tree), inner.spawn(tree)]).toEqual([1, 1])
  outer.behavior.tick(1)
  expect([outer, inner].map(({ behavior }) => behavior.get(1, 'total'))).toEqual([1, 10])
  removeEntity(outer.world, 1)
  expect([outer.behavior.size, inner.behavior.size]).toEqual([0, 1])
})

test("an agent's random stream is its own: others' draws do not move it, and its heir gets another", () => {
  const drawsOfFirst = (neighbours) => {
    const { spawn, run, world } = setup({}, { seed: 5 })
    const draws: number[] = []
    const tree = defineTree(
      'dice',
      effect('Roll', (bb) => {
        const roll = bb.random()
        if (bb.entity === 1) draws.push(roll)
      })(),
    )
    for (let i = 0; i <= neighbours; i++) spawn(tree)
    run(1, 3)
    removeEntity(world, 1)
    run(spawn(tree), 3)
    return draws
  }
  expect(drawsOfFirst(9).slice(0, 3)).toEqual(drawsOfFirst(0).slice(0, 3))
  expect(new Set(drawsOfFirst(0)).size).toBe(6)
})
