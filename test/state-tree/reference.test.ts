import fc from 'fast-check'
import { expect, test } from 'vitest'
import { builderOf } from '../../src/core/node.js'
import { defineTree } from '../../src/index.js'
import * as stateNodes from '../../src/state-tree/index.js'
import { runsOf, seedOf } from '../support/property.js'
import { RealEngine, ScriptedGame } from '../support/scripted-game.js'
import { buildStates, everyNode, LEAF_PARAMS, MODES, randomStates, TRIGGERS } from './random-states.js'
import { StateReference } from './reference.js'

const RUNS = runsOf(8)

class RealStates extends RealEngine {
  constructor(game, specs) {
    // One tree for each kind of scripted leaf, which is how to get hold of its type.
    const leaf = (type, children = []) => ({ type, params: { id: 0, script: '' }, children })
    const kinds = ['Act', 'Bare', 'Ask', 'Effect', 'Job'].map((type) => leaf(type))
    super(game, [...kinds, leaf('Wrap', [kinds[0]]), leaf('Score', [kinds[0]])])
    const leaves = Object.fromEntries(this.trees.map(({ root: { type } }) => [type.name, builderOf(type)]))
    leaves.Gauge = stateNodes.measure('Gauge', {
      params: LEAF_PARAMS,
      value: (bb, params) => game.score(bb.name, { params }),
    })
    this.trees = specs.map((spec, index) => defineTree(`tree ${index}`, buildStates(spec, leaves)))
  }

  sleepers() {
    return [...this.entities.values()].filter((entity) => this.behavior.isAsleep(entity)).length
  }
}

/** Plays one scenario. The rules leave the order of rows open, so the reference takes it from `orders`. */
async function play(Engine, specs, seed, mischief, orders) {
  const game = new ScriptedGame(seed, mischief)
  const engine = new Engine(game, specs)
  game.engine = engine
  let naps = 0
  for (let i = 0; i < 4; i++) game.spawn()
  for (let tick = 0; tick < 40; tick++) {
    for (const name of game.living()) {
      if (game.random() < 0.25 && engine.has(name)) game.meddle(name)
      if (game.random() < 0.1 && engine.has(name)) engine.send(name, game.pick(['ping', 'pong']))
    }
    if (game.random() < 0.03) engine.migrate()
    orders[tick] ??= engine.order()
    engine.tick(game.pick([0.125, 0.125, 0.125, 0, 0.5]), orders[tick])
    game.log.push(`tick ${tick}: ${game.living().map((name) => engine.statusOf(name))}; ${game.failures.length} errors`)
    naps += engine.sleepers?.() ?? 0
    await Promise.resolve()
  }
  game.mischief = 0
  for (const name of game.living()) engine.despawn(name)
  return { log: game.log, naps }
}

function expectOneExitForEachEnter(log) {
  const open = new Set()
  for (const [name, what, id] of log.map((line) => line.split(' '))) {
    if (what !== 'enter' && what !== 'exit') continue
    if (open.delete(`${name} ${id}`) !== (what === 'exit')) expect.fail(`a stray ${what} of ${id} for ${name}`)
    if (what === 'enter') open.add(`${name} ${id}`)
  }
  expect([...open]).toEqual([])
}

test.each([0, 0.02, 0.15])(
  'random state trees act as the reference does, with mischief in %s of calls',
  async (mischief) => {
    let naps = 0
    const property = fc.asyncProperty(fc.tuple(randomStates, randomStates), fc.nat(), async (specs, seed) => {
      const orders = []
      const real = await play(RealStates, specs, seed, mischief, orders)
      expect(real.log).toEqual((await play(StateReference, specs, seed, mischief, orders)).log)
      expectOneExitForEachEnter(real.log)
      naps += real.naps
    })
    await fc.assert(property, { seed: seedOf(7 + 100 * mischief), numRuns: RUNS, endOnFailure: true })
    expect(naps).toBeGreaterThan(RUNS)
  },
  600_000,
)

test('the random trees use every node, mode and trigger', () => {
  const nodes = fc.sample(randomStates, { seed: 1, numRuns: 30 }).flatMap(everyNode)
  const words = new Set(nodes.flatMap(({ type, params }) => [type, params.select, params.event ? 'event' : params.on]))
  const types = Object.values(stateNodes).flatMap((builder) => builder.type?.name ?? [])
  expect([...types, ...MODES, ...TRIGGERS].filter((word) => !words.has(word))).toEqual([])
})
