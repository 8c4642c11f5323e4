import { removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { activityOf, reasonsFor, scalarOf } from '../../src/inspector/model/format.js'
import { editKey } from '../../src/inspector/model/key-edits.js'
import { InspectorSession } from '../../src/inspector/model/session.js'
import { state, stateTree } from '../../src/state-tree/index.js'
import { chase, guard, near, patrol, sentry } from './sentry.js'

const CHASE = 7

function inspect(tree = guard, canPause = true) {
  const game = sentry({}, tree)
  const calls = []
  const playback = { pause: () => calls.push('pause'), resume: () => calls.push('resume'), step: () => game.walk(100) }
  const session = new InspectorSession(game.recorder, canPause ? playback : {})
  session.select(game.agent)
  return { ...game, session, calls }
}

test('a breakpoint pauses on entry, not while its node runs, and outlives a reload that keeps the node', () => {
  const { session, walk, calls, behavior } = inspect()
  session.breakpoints.toggle(session.frameState.tree, CHASE)
  walk(500, 100)
  expect([calls, session.hit]).toEqual([['pause'], { node: CHASE, tick: 2 }])
  session.step()
  session.setPaused(false)
  walk(100)
  expect([calls, session.hit]).toEqual([['pause', 'resume'], undefined])
  behavior.replace(guard, p.defineTree('guard', p.reactiveSelector(...guard.root.children.slice(0, 2), chase())))
  walk(500, 100)
  expect(session.hit).toEqual({ node: CHASE, tick: 6 })
})

test('in a game that cannot pause, a break holds the view at its tick', () => {
  const { session, walk } = inspect(guard, false)
  session.breakpoints.toggle(session.frameState.tree, CHASE)
  walk(500, 100, 500, 100)
  expect([session.frameState.tick, session.isLive]).toEqual([2, false])
})

test('scrubbing pauses, shows the past, and stays within the recording', () => {
  const { session, walk, calls } = inspect()
  walk(500, 100, 50)
  session.scrub(2)
  expect([session.frameState.values[0], calls]).toEqual([100, ['pause']])
  session.scrub(-9)
  expect(session.frameState.tick).toBe(1)
  session.setPaused(false)
  expect(session.frameState.values[0]).toBe(50)
})

test('a despawned agent stays on show, and is not mistaken for the next with its id', () => {
  const { session, walk, world, agent, spawn, recorder } = inspect()
  walk(100)
  removeEntity(world, agent)
  recorder.watch(spawn())
  expect([session.entity, session.frameState.values[0]]).toEqual([undefined, 100])
  session.close()
  expect(recorder.isWatched(agent)).toBe(true)
})

test('the last three selected stay watched, and after closing only those that the game pinned', () => {
  const { session, spawn, recorder, agent } = inspect()
  const all = [agent, spawn(), spawn(), spawn()]
  for (const entity of all) session.select(entity)
  session.watched.pin(all[2])
  session.setProfiling(true)
  expect(all.map((entity) => recorder.isWatched(entity))).toEqual([false, true, true, true])
  session.close()
  expect(all.map((entity) => recorder.isWatched(entity))).toEqual([false, false, true, false])
  expect(recorder.countsOf(guard)).toBeUndefined()
  recorder.unwatch(all[2])
  expect(recorder.runtime.scheduler.tracer).toBeUndefined()
})

test.each([
  [guard, 'Chase', ['Near(220) was true', 'Near(60) was false']],
  [p.defineTree('t', p.sequence(p.invert(near({ range: 60 })), patrol())), 'Patrol', ['Near(60) was false']],
  [p.defineTree('t', p.parallel(chase(), patrol())), 'Chase + Patrol', []],
  [p.defineTree('t', stateTree(state({ name: 'Day' }, state({ name: 'Walk' }, patrol())))), 'Walk › Patrol', []],
  [p.defineTree('t', p.wrapper('Hunt', { enter() {} })(chase())), 'Hunt › Chase', []],
  [p.defineTree('t', near({ range: 1 })), 'Nothing', []],
])('what an agent does, and why, is put in words: %#', (tree, activity, reasons) => {
  const { session, walk } = inspect(tree)
  walk(100)
  const { tree: info, active, results } = session.frameState
  expect([activityOf(info.nodes, active), reasonsFor(info, active, results).map(({ text }) => text)]).toEqual([
    activity,
    reasons,
  ])
})

test('any value becomes short text', () => {
  const loop = { name: 'a', list: new Float32Array(1e6) }
  loop.self = loop
  const trap = Object.defineProperty({}, 'x', { enumerable: true, get: () => trap.missing.field })
  expect([Number.NaN, 5n, new Map([[1, 2]]), trap, loop].map(scalarOf)).toEqual([
    'NaN',
    '5',
    'Map(1)',
    '(unreadable)',
    '{name: a, list: [0, 0, 0, 0, 0, 0, …], self: {name: a, list: …, self: …}}',
  ])
})

function editor() {
  const { recorder, agent, behavior } = sentry()
  const { runtime } = recorder
  const edit = (name, typed, axis = 0) => editKey(runtime, agent, runtime.blackboard.key(name), axis, typed)
  return { edit, read: (name) => behavior.get(agent, name) }
}

test.each([
  ['away', ' -1.5e2 ', -150],
  ['ammo', '255', 255],
  ['position', '-7', { x: 0, y: -7 }, 1],
  ['mood', 'angry', 'angry'],
  ['target', '#1', 1],
  ['target', 'none', null],
  ['nickname', '12', '12'],
  ['alarm', 'true', true],
])('%s takes %j', (name, typed, value, axis) => {
  const { edit, read } = editor()
  edit(name, typed, axis)
  expect(read(name)).toEqual(value)
})

test.each([
  ['away', '', 'away must be a number such as 12.5, got ""'],
  ['away', '1,5', 'away must be a number such as 12.5, got "1,5"'],
  ['away', '1e40', 'away holds 32 bits, which is too few for 1e+40'],
  ['ammo', '256', 'ammo must be a whole number from 0 to 255, got 256'],
  ['position', '0.5', 'position.y must be a whole number from -32768 to 32767, got 0.5', 1],
  ['mood', 'sad', 'must be one of "calm", "angry"'],
  ['target', '40', 'target: there is no entity 40'],
  ['bag', '{}', 'bag cannot be edited here'],
])('%s refuses %j', (name, typed, cause, axis) => {
  const { edit, read } = editor()
  const before = read(name)
  expect(() => edit(name, typed, axis)).toThrow(cause)
  expect(read(name)).toEqual(before)
})
