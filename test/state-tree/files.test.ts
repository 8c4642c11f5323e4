import Ajv from 'ajv'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { FileError, liveTree, loadTree, toOutline, treeSchema, writeTree } from '../../src/formats/index.js'
import {
  action,
  asyncAction,
  condition,
  defineTree,
  effect,
  key,
  PicketError,
  scorer,
  wrapper,
} from '../../src/index.js'
import { measure } from '../../src/state-tree/index.js'
import { faultsIn, fileOf, fixture, node } from '../support/tree-files.js'
import { buildStates, LEAF_PARAMS, randomStates } from './random-states.js'
import { stage } from './stage.js'

const SAMPLE = fixture('trees/state-tree-version-1.json')

function town() {
  const scene = stage({ hunger: key.f32(), calm: key.boolean() })
  const { act, bare, ask } = scene
  const leaves = [bare('LookAround', 'S'), ask('IsOpen', 'S'), bare('Order', 'S'), act('Chew', 'R'), bare('Run', 'R')]
  const nodes = [...leaves.map(({ type }) => Object.assign(() => {}, { type })), measure('Hour', () => 9)]
  return { ...scene, nodes }
}

test('the stored sample runs', () => {
  const { nodes, start, ticks, send } = town()
  start(loadTree(SAMPLE, { nodes }))
  expect(ticks(5)).toEqual(['LookAround IsOpen Order', '+Chew Chew', 'Chew', 'Chew -Chew:aborted', '= S'])
  send('alarm')
  expect(ticks(1)).toEqual(['LookAround IsOpen Run'])
})

test('a reload exits the active states and starts afresh, and a faulty one changes nothing', () => {
  const { behavior, nodes, start, ticks } = town()
  const live = liveTree(behavior, { file: 'town.json', source: SAMPLE }, { nodes, onReload() {} })
  start(live.tree)
  ticks(2)
  expect(live.reload(SAMPLE.replace('"to": "Flee"', '"to": "Flea"')).message).toMatch(/^town\.json:7:\d+: .*"Flea"/)
  expect(ticks(1)).toEqual(['Chew'])
  live.reload(SAMPLE.replace('"to": 0.25', '"to": 0'))
  expect(ticks(2)).toEqual(['-Chew:aborted LookAround IsOpen Order', '+Chew Chew -Chew:aborted'])
})

test.each([
  ['"to": "Flee"', '"to": "Flea"', /^7:15 transition: unknown state "Flea".*"Flee"/],
  [
    '"meal": "number"',
    '"meal": "entity"',
    /^20:50 wait: "seconds" needs a key that holds a number, but "meal" holds an entity/,
  ],
  ['"meal": "number"', '"meal": "text"', /^8:\d+ state: "bindings" must be an object that gives each name a kind/],
  ['{ "key": "meal" }', '{ "key": "meat" }', /^20:50 wait: unknown key "meat".*"meal"/],
  ['"name": "Idle"', '"name": "Dine"', /^22:15 state: two states are named "Dine"/],
  ['"name": "Dine"', '"name": "Eat"', /^18:17 state: two states are named "Eat"/],
  ['"name": "Idle"', '"name": "next"', /^22:15 state: "next" means something else/],
  ['"to": "success"', '"to": "next"', /^21:19 transition: "next" needs a state after this one/],
  ['"event": "alarm"', '"on": "event"', /^7:15 transition: "on" is "event", so "event" must name one/],
  ['"event": "alarm"', '"event": "alarm", "on": "tick"', /^7:15 transition: "event" needs "on"/],
  ['"to": "success"', '"to": "success", "reenter": false', /transition: "reenter" needs "on" to be "tick" or "event"/],
  ['"event": "alarm"', '"event": "alarm", "reenter": "no"', /transition: "reenter" must be/],
  ['"type": "IsOpen"', '"type": "Run"', /^9:17 enterIf: takes only conditions, and Run is not one/],
  ['"type": "Hour"', '"type": "Run"', /^13:21 consider: its child must be a measure or a condition/],
  ['"type": "Chew"', '"type": "Hour"', /^19:19 Hour: belongs in consider/],
  ['"to": 100', '"to": 0', /^11:19 consider: "from" and "to" must differ/],
  ['[12, 1]', '[3, 1]', /^13:\d+ consider: "curve" must be/],
  ['"type": "prepare"', '"type": "evaluator"', /^14:17 evaluator: belongs directly in a stateTree/],
])('with %s as %s, the fault has its place', (good, bad, fault) => {
  expect(faultsIn(SAMPLE.replace(good, bad), { nodes: town().nodes })).toContainEqual(expect.stringMatching(fault))
})

test.each([
  node('state', { name: 'A' }),
  node('transition', { to: 'root' }),
  node('enterIf', {}, node('isSet', { key: 'a' })),
  node('prepare', {}, node('isSet', { key: 'a' })),
  node('consider', { value: 1 }),
])('a stray $type is refused', (stray) => {
  for (const root of [stray, node('stateTree', {}, node('sequence', {}, stray))]) {
    expect(faultsIn(fileOf(root))).toEqual([expect.stringMatching(`^\\d+:\\d+ ${stray.type}: belongs`)])
  }
})

test("a nested state tree has names of its own, and cannot lead to the outer one's", () => {
  const nested = (to) =>
    fileOf(
      node(
        'stateTree',
        {},
        node('state', { name: 'B' }),
        node('state', { name: 'A' }, node('stateTree', {}, node('state', { name: 'A' }, node('transition', { to })))),
      ),
    )
  expect(faultsIn(nested('A'))).toEqual([])
  expect(faultsIn(nested('B'))).toEqual([expect.stringContaining('unknown state "B"')])
})

test('the sample with any one value changed is refused properly, or else runs', () => {
  const { nodes, start, ticks } = town()
  const values = [null, -1, '__proto__', 'state', [], { key: 'meal' }, undefined]
  const variantsOf = (data) =>
    Object.entries(typeof data === 'object' ? data : {}).flatMap(([name, part]) =>
      [...values, ...variantsOf(part)].map((other) =>
        Object.assign(Array.isArray(data) ? [] : {}, data, { [name]: other }),
      ),
    )
  const outcomes = variantsOf(JSON.parse(SAMPLE)).map((data) => {
    try {
      start(loadTree(JSON.stringify(data), { nodes }))
      return ticks(2) && 'ran'
    } catch (error) {
      return error instanceof FileError || error instanceof PicketError ? 'refused' : error
    }
  })
  expect(new Set(outcomes)).toEqual(new Set(['ran', 'refused']))
})

test('random state trees come back as they were, and fit the schema', () => {
  const [params, idle] = [LEAF_PARAMS, () => {}]
  const nodes = {
    Act: action('Act', { params, tick: idle }),
    Bare: action('Bare', { params, tick: idle }),
    Ask: condition('Ask', { params, check: idle }),
    Effect: effect('Effect', { params, run: idle }),
    Job: asyncAction('Job', { params, run: idle }),
    Wrap: wrapper('Wrap', { params, enter: idle }),
    Score: scorer('Score', { params, score: idle }),
    Gauge: measure('Gauge', { params, value: idle }),
  }
  const fitsSchema = new Ajv({ strict: true }).compile(treeSchema({ nodes }))
  const shapeOf = ({ type, params, children }) => [
    type.name,
    params,
    (type.body ? [type.body.root] : children).map(shapeOf),
  ]
  for (const spec of fc.sample(randomStates, { seed: 3, numRuns: 8 })) {
    const tree = defineTree('random', buildStates(spec, nodes))
    const text = writeTree(tree)
    expect(JSON.stringify(shapeOf(loadTree(text, { nodes }).root))).toBe(JSON.stringify(shapeOf(tree.root)))
    expect(toOutline(tree).split('\n')).toHaveLength(tree.size)
    expect(fitsSchema(JSON.parse(text))).toBe(true)
  }
  expect(fitsSchema(fileOf(node('stateTree', { select: 'best' }, node('state', { name: 'A' }))))).toBe(false)
})

test('a thousand states load and run', () => {
  const width = 250
  const { behavior, start, ticks } = stage({ at: key.u16() })
  const stop = (i) =>
    node(
      'state',
      { name: `s${i}` },
      node('setKey', { key: 'at', to: i }),
      node('transition', { to: `s${(i + 333) % 1000}` }),
    )
  const groups = Array.from({ length: 1000 / width }, (_, group) =>
    node('state', { name: `group ${group}` }, ...Array.from({ length: width }, (_, i) => stop(group * width + i))),
  )
  const agent = start(loadTree(fileOf(node('stateTree', {}, ...groups))))
  expect([0, 1, 2, 3, 4].map(() => ticks(1) && behavior.get(agent, 'at'))).toEqual([0, 333, 666, 999, 332])
})
