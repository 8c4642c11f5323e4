import { removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { findRuntime } from '../../src/runtime/runtime.js'
import { Tracer } from '../../src/runtime/trace/tracer.js'
import { state, stateTree, transition } from '../../src/state-tree/index.js'
import { setup } from '../support/harness.js'

const { action, defineTree, key, param, Status } = p

const near = p.condition('Near', { params: { range: param.number() }, check: (bb, { range }) => bb.away <= range })
const [attack, chase, patrol] = [Status.Success, Status.Running, Status.Running].map((status, i) =>
  action(['Attack', 'Chase', 'Patrol'][i], () => status),
)
const guard = defineTree(
  'guard',
  p.reactiveSelector(
    p.reactiveSequence(near({ range: 60 }), attack()),
    p.reactiveSequence(near({ range: 220 }), chase()),
    patrol(),
  ),
)

function watched(tree, away = 500) {
  const game = setup({ away: key.f32(away) }, { onError() {} })
  const tracer = new Tracer(findRuntime(game.behavior))
  const agent = game.spawn(tree)
  tracer.watch(agent)
  game.run(agent)
  const trace = () => tracer.traceOf(agent)
  const after = (distance, dt = 0.125) => {
    game.behavior.set(agent, 'away', distance)
    game.run(agent, 1, dt)
    return trace().lastAbort
  }
  return { ...game, tracer, agent, trace, after, path: () => trace().active.map((id) => trace().nodes[id].label) }
}

test('the active path and the cause of each abort show, although the guard keeps no state', () => {
  const { after, path, trace } = watched(guard)
  expect([path(), trace().lastAbort]).toEqual([['reactiveSelector', 'Patrol'], undefined])
  expect(after(100)).toBe('Patrol aborted: Near(220) became true')
  expect(after(50)).toBe('Chase aborted: Near(60) became true')
  expect(path()).toEqual(['reactiveSelector', 'reactiveSequence', 'Near(60)', 'Attack'])
  expect(trace().results).toEqual([
    'success',
    'success',
    'success',
    'success',
    'aborted',
    'success',
    'aborted',
    'aborted',
  ])
  after(100)
  expect(after(500)).toBe('Chase aborted: Near(220) became false')
})

const [close, far] = [near({ range: 60 }), p.invert(near({ range: 60 }))]
const pause = p.wait({ seconds: 1 })
const trip = action('Trip', (bb) => (bb.away < 60 ? bb.nothing : Status.Running))

test.each([
  [p.selector(p.when({ aborts: 'lowerPriority' }, close, chase()), patrol()), 'Patrol aborted: Near(60) became true'],
  [p.when({ aborts: 'self' }, far, patrol()), 'Patrol aborted: Near(60) became true'],
  [
    p.when({ restartOnChange: true }, p.isSet({ key: 'away' }), pause),
    'wait(1) aborted: a key that it watches changed',
  ],
  [p.timeLimit({ seconds: 1 }, patrol()), 'Patrol aborted: timeLimit(1) ran out'],
  [p.parallel(patrol(), p.invert(pause)), 'Patrol aborted: invert failed'],
  [
    p.utilitySelector(
      { interval: 0 },
      p.scored({ score: p.fromKey('away') }, patrol()),
      p.scored({ score: 99 }, chase()),
    ),
    'Patrol aborted: scored(99) scored higher',
  ],
  [
    stateTree(
      state({ name: 'A' }, patrol(), transition({ on: 'tick', to: 'B' }, close)),
      state({ name: 'B' }, chase()),
    ),
    'Patrol aborted: Near(60) became true, so transition(tick → B) was taken',
  ],
  [stateTree(state({ name: 'A' }, patrol(), p.invert(pause))), 'Patrol aborted: invert failed'],
  [trip(), 'Trip aborted: Trip threw: unknown key "nothing"'],
])('the cause is put in words: %#', (tree, cause) => {
  expect(watched(tree).after(50, 1)).toBe(cause)
})

test('a reset, a swap and a despawn are causes too, and a reused id is not watched', () => {
  const { behavior, world, tracer, agent, trace, after, spawn } = watched(guard)
  behavior.reset(agent)
  expect(trace().lastAbort).toBe('Patrol aborted: the agent was reset')
  after(100)
  behavior.attach(agent, defineTree('other', patrol()))
  expect([trace().tree.name, after(100)]).toEqual(['other', 'Chase aborted: the agent was given another tree'])
  const last = []
  tracer.onLeave = (_, { lastAbort }) => last.push(lastAbort)
  removeEntity(world, agent)
  expect([last, spawn(guard), trace()]).toEqual([
    ['Patrol aborted: the agent was detached or despawned'],
    agent,
    undefined,
  ])
})

test('timers count down, and stand still in a pause', () => {
  const { behavior, tracer, agent, after } = watched(p.timeLimit({ seconds: 3 }, pause))
  after(0, 0.25)
  behavior.pause(agent)
  after(0, 10)
  expect(tracer.timersOf(agent)).toEqual([
    { node: 1, secondsLeft: expect.closeTo(0.75) },
    { node: 0, secondsLeft: expect.closeTo(2.75) },
  ])
})

test('counting shows where the crowd is, sleepers included, and which nodes nobody has reached', () => {
  const tree = defineTree(
    'crowd',
    p.selector(p.sequence(close, attack()), p.sequence(near({ range: 220 }), pause), p.wait({ seconds: 9 }), chase()),
  )
  const { behavior, tracer, spawn } = watched(tree)
  for (const away of [10, 100, 100, 500]) spawn(tree, { away })
  behavior.tick(0.1)
  tracer.setCounting(true)
  spawn(tree, { away: 10 })
  for (let i = 0; i < 3; i++) behavior.tick(0.1)
  expect([...tracer.countsOf(tree).inside]).toEqual([6, 2, 2, 2, 2, 0, 2, 2, 0])
  expect([...tracer.countsOf(tree).reached]).toEqual([1, 1, 1, 1, 1, 0, 1, 1, 0])
  tracer.setCounting(false)
  expect(tracer.countsOf(tree)).toBeUndefined()
})
