import { expect, test } from 'vitest'
import { countStates } from '../../src/demo/scaffold/scene.js'
import { flee } from '../../src/demo/scenes/crowd/flee.js'
import { crowd } from '../../src/demo/scenes/crowd/simulation.js'
import { check } from '../../src/expr/index.js'
import * as p from '../../src/index.js'
import { Breakpoints } from '../../src/inspector/model/breakpoints.js'
import { editKey } from '../../src/inspector/model/key-edits.js'
import { TimelineRecorder } from '../../src/inspector/model/recorder.js'
import { unreachedLines } from '../../src/inspector/model/unreached.js'
import { state, stateTree } from '../../src/state-tree/index.js'
import { backend, setup } from '../support/harness.js'
import { attack, chase, near, patrol, sentry } from './sentry.js'

const { selector: any, sequence: all } = p
const wait = (seconds) => p.wait({ seconds })
const within = (range) => near({ range })
const fight = all(within(60), attack())
const hunt = all(within(220), chase())

/** Where a breakpoint on a node of the first version is in each later one. */
function follow(node, ...roots) {
  const { recorder } = sentry()
  const [first, ...later] = roots.map((root) => recorder.captureTree(p.defineTree('t', root)).info)
  const breakpoints = new Breakpoints()
  breakpoints.toggle(first, node)
  return later.map((tree) => [...tree.nodes.keys()].filter((id) => breakpoints.has(tree, id)))
}

test.each([
  ['its parameter changes', 5, any(fight, hunt), any(fight, all(within(300), chase())), [5]],
  ['it becomes like another', 5, any(fight, hunt), any(fight, all(within(60), chase())), [5]],
  ["an ancestor's parameter changes", 1, p.cooldown({ seconds: 1 }, chase()), p.cooldown({ seconds: 2 }, chase()), [1]],
  ['its code changes', 1, all(check('away < 5'), chase()), all(check('ammo > 1'), chase()), [1]],
  ['its state is renamed', 2, stateTree(state({ name: 'A' }, chase())), stateTree(state({ name: 'B' }, chase())), [2]],
  ['a like branch comes before it', 6, any(fight, hunt), any(all(within(9), patrol()), fight, hunt), [9]],
  ['a like leaf comes before it', 2, all(wait(1), wait(2)), all(wait(3), wait(1), wait(2)), [3]],
  ['a twin before it is deleted', 3, all(wait(1), chase(), wait(1)), all(chase(), wait(1)), [2]],
  ['branches change places', 2, any(fight, hunt), any(hunt, fight), [5]],
  ['leaves change places', 1, all(wait(1), wait(2)), all(wait(2), wait(1)), [2]],
  ['it is wrapped', 6, any(fight, hunt), any(fight, all(within(220), p.invert(chase()))), [7]],
  ['the root is wrapped', 0, any(fight, hunt), any(any(fight, hunt), patrol()), [1]],
  ['the root gets another type', 5, any(fight, hunt), p.reactiveSelector(fight, all(within(9), chase())), [5]],
  ['it moves to another parent', 6, any(fight, hunt), any(all(within(60), chase(), attack()), all(within(220))), [3]],
  ['it is deleted', 1, all(wait(1), wait(2)), all(wait(2)), []],
  [
    'it is deleted, and has a twin',
    3,
    any(all(chase(), wait(1)), all(patrol(), wait(1))),
    any(all(chase()), all(patrol(), wait(1))),
    [],
  ],
  ['another leaf takes its place', 6, any(fight, hunt), any(fight, all(within(220), patrol())), [6]],
])('a breakpoint follows its node when %s', (_, node, before, after, expected) => {
  expect(follow(node, before, after)).toEqual([expected])
})

test('a breakpoint comes back with its node, and is cleared in every version at once', () => {
  expect(follow(6, any(fight, hunt), any(fight), any(fight, hunt))).toEqual([[], [6]])
  const { recorder } = sentry()
  const [first, second] = [1, 2].map((seconds) => recorder.captureTree(p.defineTree('t', wait(seconds))).info)
  const breakpoints = new Breakpoints()
  breakpoints.toggle(first, 0)
  expect(breakpoints.has(recorder.captureTree(p.defineTree('other', wait(1))).info, 0)).toBe(false)
  breakpoints.toggle(second, 0)
  expect(breakpoints.has(first, 0)).toBe(false)
})

test('the lines under "Never reached" can be told apart', () => {
  const hurry = p.wrapper('Hurry', { enter() {} })
  const root = p.parallel(hurry(any(chase(), fight, hunt)), all(chase(), wait(1)), all(patrol(), wait(1)))
  const tree = p.defineTree('t', root)
  const { recorder, walk } = sentry({}, tree)
  recorder.setCounting(true)
  walk(9)
  expect(unreachedLines(recorder.captureTree(tree).info.nodes, recorder.countsOf(tree))).toEqual([
    'sequence › Near(60), in Hurry › selector',
    'sequence › Near(220), in Hurry › selector',
    'wait(1), in sequence (child 2.2)',
    'wait(1), in sequence (child 3.2)',
  ])
})

test('no guard of the crowd is left in Flee when that edit is undone, even in a pause', () => {
  const game = crowd.create({ agents: 5, seed: 1, backend })
  const [original, edited] = [game.tree(), p.defineTree('guard', flee())]
  game.behavior.replace(original, edited)
  game.behavior.tick(0.1)
  expect(countStates(game, [0, 0, 0, 0])).toEqual([0, 0, 0, 5])
  game.behavior.replace(edited, original)
  expect(countStates(game, [0, 0, 0, 0])).toEqual([5, 0, 0, 0])
})

function typing() {
  const { key } = p
  const position = { x: new Float32Array(8), y: new Float64Array(8) }
  const { behavior, spawn } = setup({
    position,
    speed: key.f64(1),
    list: new Array(8).fill(0),
    range: key.f32(Infinity),
  })
  const agent = spawn(chase())
  const { runtime } = new TimelineRecorder(behavior, {})
  const type = (name, typed, axis = 0) => editKey(runtime, agent, runtime.blackboard.key(name), axis, typed)
  return { type, read: (name) => behavior.get(agent, name) }
}

test.each([
  ['position', 'Infinity', 0, 'position.x must be a finite number'],
  ['position', '-Infinity', 1, 'position.y must be a finite number'],
  ['position', '1e999', 1, 'position.y must be a finite number'],
  ['position', '1e39', 0, 'position.x holds 32 bits'],
  ['position', '1e200', 1, 'position.y must be a number from'],
  ['position', 'NaN', 0, 'position.x must be a number'],
  ['speed', 'Infinity', 0, 'speed must be a finite number'],
  ['list', 'Infinity', 0, 'list must be a finite number'],
  ['range', '1e999', 0, 'range must be a finite number'],
])('%s refuses %s', (name, typed, axis, cause) => {
  const { type, read } = typing()
  const before = read(name)
  expect(() => type(name, typed, axis)).toThrow(cause)
  expect(read(name)).toEqual(before)
})

test('a key that starts as Infinity can be set to it again', () => {
  const { type, read } = typing()
  type('range', '5')
  type('range', 'Infinity')
  expect(read('range')).toBe(Infinity)
})
