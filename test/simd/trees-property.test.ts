import fc from 'fast-check'
import { expect, test } from 'vitest'
import { act, check, expr } from '../../src/expr/index.js'
import { createRandom, defineTree, key, restoreSnapshot, scored, service, takeSnapshot } from '../../src/index.js'
import { findRuntime } from '../../src/runtime/runtime.js'
import { Tracer } from '../../src/runtime/trace/tracer.js'
import { buildStates, randomStates } from '../state-tree/random-states.js'
import { runsOf, seedOf } from '../support/property.js'
import { randomTree } from '../support/random-trees.js'
import { twins } from './twins.js'

const RUNS = runsOf(12)
const STATUSES = { S: 'Success', F: 'Failure', R: 'Running' }

/** Picks from a leaf's script by the agent's history, so that lanes part ways. */
const pickFrom = ({ id, script }, show) =>
  [...script].reduceRight(
    (rest, letter, i) => `(trail + ${id}) % ${script.length} == ${i} ? ${show(letter)} : ${rest}`,
    show(script[0]),
  )
const visit = ({ id }) => `trail = (trail * 31 + ${id + 1}) % 1009`
const acting = (params) =>
  act([visit(params), 'wear += dt', `return ${pickFrom(params, (letter) => STATUSES[letter])}`])

/** The random trees' leaves in code, as expressions. */
const LEAVES = {
  Act: acting,
  Bare: acting,
  Job: (params) => act([visit(params), 'return random() < 0.6 ? Running : Success']),
  Effect: (params) => act(visit(params)),
  Ask: (params) => check(`time < 0 || (${pickFrom(params, (letter) => letter === 'S')})`),
  Wrap: (params, child) => service({ interval: 0.2 }, act(visit(params)), child),
  Score: (params, child) => scored({ score: expr(pickFrom(params, String)) }, child),
}

/** A measure cannot be an expression, but the consideration above it can. */
const withoutGauges = ({ type, params, children }) =>
  children[0]?.type === 'Gauge'
    ? { type, params: { ...params, value: expr(pickFrom(children[0].params, String)) }, children: [] }
    : { type, params, children: children.map(withoutGauges) }

const keysOf = (column) => ({
  flag: key.boolean(),
  level: column(Float32Array),
  trail: column(Uint16Array),
  wear: key.f32(),
})

function play(specs, seed) {
  const random = createRandom(seed)
  const pick = (...options) => options[Math.floor(random() * options.length)]
  const isResident = [random() < 0.5, random() < 0.5]
  const game = twins(keysOf, { resident: (index) => isResident[index], seed })
  const build = (spec, i) => defineTree(`tree ${i}`, buildStates(withoutGauges(spec), LEAVES))
  const trees = specs.map(build)
  const tracers = [game.plain, game.vector].map(({ behavior }) => new Tracer(findRuntime(behavior)))
  const spawn = (tree = pick(...trees)) =>
    game.spawn(
      tree,
      { level: pick(0, 1, 2, 3), flag: random() < 0.5, trail: Math.floor(random() * 1000) },
      pick(0, 0, 0, 0, 0, 2),
    )
  for (const tree of trees) for (let i = 0; i < 9; i++) spawn(tree)
  for (let i = 0; i < 6; i++) spawn()

  const on = (name, ...args) => game.each(({ behavior }) => behavior[name](...args))
  const EVENTS = [
    (agent) => on('set', agent, 'level', pick(0, 1, 2, 3)),
    (agent) => on('set', agent, 'level', pick(0, 1, 2, 3, -1, 0.5, Number.NaN)),
    (agent) => on('set', agent, 'flag', random() < 0.5),
    (agent) => on('send', agent, pick('ping', 'pong')),
    (agent) => on('send', agent, pick('ping', 'pong')),
    (agent) => on(pick('pause', 'resume', 'resume', 'reset'), agent),
    (agent) => on('setInterval', agent, pick(0, 0, 0.2, 0.5)),
    (agent) => on('attach', agent, pick(...trees)),
    (agent) => (random() < 0.5 ? game.despawn(agent) : spawn()),
    (agent, what = pick('watch', 'unwatch', 'unwatch')) => tracers.map((tracer) => tracer[what](agent)),
  ]
  for (let tick = 0; tick < 24; tick++) {
    for (let i = 0; i < 4; i++) pick(...EVENTS)(pick(...game.agents))
    if (tick === 8) {
      const next = build(specs[0], 0)
      on('replace', trees[0], next)
      trees[0] = next
    }
    if (tick === 16) {
      const snapshots = [game.vector, game.plain].map(({ behavior }) => takeSnapshot(behavior))
      for (const [i, { behavior }] of [game.plain, game.vector].entries())
        restoreSnapshot(behavior, snapshots[i], { trees })
    }
    game.tick(pick(0.125, 0.125, 0.1, 0), `tick ${tick}`)
  }
  return trees.map(game.reasonFor)
}

test.each([
  ['behavior trees', randomTree],
  ['state trees', randomStates],
])(
  'random %s do the same with vectors, whatever happens to their agents',
  (_, arbitrary) => {
    const reasons = []
    fc.assert(
      fc.property(
        fc.tuple(arbitrary, randomTree),
        fc.noBias(fc.nat()),
        (specs, seed) => void reasons.push(...play(specs, seed)),
      ),
      { seed: seedOf(19), numRuns: RUNS, endOnFailure: true },
    )
    expect(reasons.filter(Boolean)).toEqual([])
  },
  600_000,
)
