// An expression that only names a key must behave as that key does, in every node that can read a number from one.
import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import * as director from '../../src/director/index.js'
import * as eqs from '../../src/eqs/index.js'
import { expr } from '../../src/expr/index.js'
import * as core from '../../src/index.js'
import * as navigation from '../../src/navigation/index.js'
import * as perception from '../../src/perception/index.js'
import { createWalls } from '../../src/spatial/index.js'
import * as states from '../../src/state-tree/index.js'
import { letterOf, setup } from '../support/harness.js'

const all = { ...core, ...states, ...navigation, ...perception, ...eqs, ...director }
const { action, effect, fromKey, key, scored, scorer, Status, state, stateTree, transition, utilitySelector } = all

const NUMERIC = Object.values(all).flatMap(({ type }) =>
  Object.entries(type?.params ?? {})
    .filter(([, { schema, keyKinds }]) => ['number', 'integer'].includes(schema.type) && keyKinds.length > 0)
    .map(([name]) => `${type.name}.${name}`),
)

const count = (by) => effect(`Add${by}`, (bb) => void Reflect.set(bb, 'count', bb.count + by))()
const busy = (by) => action(`Busy${by}`, (bb) => Reflect.set(bb, 'count', bb.count + by) && Status.Running)()
const swinging = (child) => scorer('Swing', (bb) => 1 + (bb.time % 3))(child)
const leaf = (name, given) => (params) => all[name]({ ...given, ...params })
const above =
  (name, given, ...children) =>
  (params) =>
    all[name]({ ...given, ...params }, ...children)
const ranked = (...first) =>
  stateTree(
    { select: 'highestUtility' },
    state(...first, count(1)),
    state({ name: 'B' }, all.consider({ value: 0.4 }), count(100)),
  )
const [target, near] = [
  { x: 24, y: 20 },
  { x: 11.5, y: 10 },
]

/** For each node, a tree in which the parameters that it is given make a difference. */
const TREES = {
  cooldown: above('cooldown', {}, count(1)),
  limit: above('limit', {}, count(1)),
  repeat: above('repeat', {}, count(1)),
  retry: above('retry', {}, all.forceFailure(count(1))),
  timeLimit: above('timeLimit', {}, busy(1)),
  service: above('service', { interval: 1 }, count(100), busy(1)),
  wait: leaf('wait', { seconds: 1 }),
  scored: (params) => utilitySelector(scored(params, count(1)), scored({ score: 1.5 }, count(100))),
  utilitySelector: above('utilitySelector', { interval: 0.25 }, swinging(busy(1)), scored({ score: 2 }, busy(100))),
  consider: (params) => ranked({ name: 'A' }, all.consider({ ...params, to: 4 })),
  state: (params) => ranked({ name: 'A', ...params }, all.consider({ value: 0.25 })),
  evaluator: (params) => stateTree(all.evaluator(params, count(100)), state({ name: 'A' }, busy(1))),
  transition: (params) =>
    stateTree(
      state({ name: 'A' }, busy(1), transition({ on: 'tick', to: 'B', ...params })),
      state({ name: 'B' }, count(100)),
    ),
  findNearest: leaf('findNearest', { set: 'all', into: 'found' }),
  findRandomPoint: leaf('findRandomPoint', { into: 'spot' }),
  flee: leaf('flee', { target: near, distance: 8 }),
  flock: leaf('flock', { radius: 6, target }),
  follow: leaf('follow', { target: fromKey('foe'), offset: { x: 1, y: 0 } }),
  isAtLocation: leaf('isAtLocation', { target: near }),
  keepDistance: (params) => all.keepDistance({ target: near, min: 'max' in params ? 0 : 4, max: 9, ...params }),
  moveTo: leaf('moveTo', { target: fromKey('foe') }),
  patrol: leaf('patrol', { route: [near, { x: 15, y: 12 }], pause: 1 }),
  wander: leaf('wander', { around: near, radius: 5 }),
}

/** All that four agents do, while `k` differs between them and changes twice. */
function play(root, start) {
  const [position, facing] = [0, 1].map(() => ({ x: new Float64Array(8), y: new Float64Array(8) }))
  const keys = { k: key.f32(), count: key.f64(), foe: key.entity(), found: key.entity(), spot: key.vec2() }
  const { world, behavior, spawn } = setup(keys)
  const map = navigation.createNavGrid(createWalls({ columns: 40, rows: 40, cellSize: 1 }))
  const agents = []
  const system = navigation.createNavigation(behavior, { map, position, facing, speed: 4, sets: { all: () => agents } })
  const foe = addEntity(world)
  const tree = core.defineTree('test', root)
  for (const [i, k] of start.entries()) {
    agents.push(spawn(tree, { k, foe }))
    position.x[agents[i]] = 10 + 1.25 * i
    position.y[agents[i]] = 10 + (i % 2)
  }
  return Array.from({ length: 60 }, (_, tick) => {
    position.x[foe] = 16
    position.y[foe] = 10 + tick / 8
    if (tick % 20 === 19) for (const [i, agent] of agents.entries()) behavior.set(agent, 'k', start[(i + tick) % 4])
    behavior.tick(0.125)
    system.tick(0.125)
    const rowOf = (agent) => [
      letterOf(behavior.statusOf(agent)),
      behavior.isAsleep(agent),
      [position.x[agent], position.y[agent]],
      ['count', 'found', 'spot'].map((name) => behavior.get(agent, name)),
    ]
    return agents.map(rowOf)
  })
}

test.each(NUMERIC)('%s reads expr("k") as it reads fromKey("k")', (id) => {
  const [type, name] = id.split('.')
  const isWhole = all[type].type.params[name].schema.type === 'integer'
  const values = isWhole ? [1, 3, 2, 0] : [0.3, 3, 1.7, 0]
  const wanted = play(TREES[type]({ [name]: fromKey('k') }), values)
  expect(play(TREES[type]({ [name]: expr('k') }), values)).toEqual(wanted)
  expect(play(TREES[type]({ [name]: fromKey('k') }), Array(4).fill(values[0]))).not.toEqual(wanted)
})

test('every node here has such a parameter', () => {
  expect([...new Set(NUMERIC.map((id) => id.split('.')[0]))].sort()).toEqual(Object.keys(TREES).sort())
})
