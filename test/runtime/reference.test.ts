import fc from 'fast-check'
import { expect, test } from 'vitest'
import { STOCK_NODES } from '../support/harness.js'
import { runsOf, seedOf } from '../support/property.js'
import { randomTree } from '../support/random-trees.js'
import { Reference } from '../support/reference.js'
import { RealEngine, ScriptedGame } from '../support/scripted-game.js'

const RUNS = runsOf(30)

/** Plays one scenario. The rules leave the order of rows open, so the reference takes it from `orders`. */
async function play(Engine, specs, seed, mischief, orders) {
  const game = new ScriptedGame(seed, mischief)
  const engine = new Engine(game, specs)
  game.engine = engine
  for (let i = 0; i < 4; i++) game.spawn()
  for (let tick = 0; tick < 40; tick++) {
    for (const name of game.living()) if (game.random() < 0.25 && engine.has(name)) game.meddle(name)
    if (game.random() < 0.06) engine.migrate()
    orders[tick] ??= engine.order()
    engine.tick(game.pick([0.125, 0.125, 0.125, 0, 0.5]), orders[tick])
    game.log.push(`tick ${tick}: ${game.living().map((name) => engine.statusOf(name))}; ${game.failures.length} errors`)
    await Promise.resolve()
  }
  game.mischief = 0
  for (const name of game.living()) engine.despawn(name)
  return game.log
}

test.each([0, 0.03, 0.2])(
  'random trees act as the reference does, with mischief in %s of calls',
  async (mischief) => {
    const property = fc.asyncProperty(fc.tuple(randomTree, randomTree), fc.nat(), async (specs, seed) => {
      const orders = []
      const log = await play(RealEngine, specs, seed, mischief, orders)
      expect(log).toEqual(await play(Reference, specs, seed, mischief, orders))

      const open = new Set()
      for (const [name, what, id] of log.map((line) => line.split(' '))) {
        if (what !== 'enter' && what !== 'exit') continue
        if (open.delete(`${name} ${id}`) !== (what === 'exit')) expect.fail(`a stray ${what} of ${id} for ${name}`)
        if (what === 'enter') open.add(`${name} ${id}`)
      }
      expect([...open]).toEqual([])
    })
    await fc.assert(property, { seed: seedOf(20261225), numRuns: RUNS, endOnFailure: !!process.env.NO_SHRINK })
  },
  600_000,
)

test('the random trees use every stock node', () => {
  const typesIn = (spec) => [spec.type, ...spec.children.flatMap(typesIn)]
  const used = fc.sample(randomTree, { seed: 1, numRuns: 300 }).flatMap(typesIn)
  expect(used).toEqual(expect.arrayContaining([...STOCK_NODES.keys()]))
})
