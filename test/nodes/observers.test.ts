import { addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { probes, setup } from '../support/harness.js'

const { isSet, key, selector, when } = p
const observe = (name, body) => when({ aborts: 'lowerPriority' }, isSet({ key: name }), body)

/** Runs `high` over a low branch that sleeps. Each step is one tick, and lists the keys that are true in it. */
function play(high, steps) {
  const { spawn, run, behavior } = setup({ a: key.boolean(), b: key.boolean() })
  const leaves = probes()
  const entity = spawn(selector(...[high(leaves)].flat(), leaves.wrap('L', p.waitForEvent({ event: 'never' }))))
  return steps.map((step) => {
    for (const name of 'ab') behavior.set(entity, name, step.includes(name))
    run(entity, 1, 1)
    return leaves.take()
  })
}
const INTERRUPTS = '-L:aborted H +L'

test('a body that fails restarts the low branch once each time the condition turns true', () => {
  const log = play(({ bare }) => observe('a', bare('H', 'F')), ['', 'a', 'a', 'a', '', 'a'])
  expect(log).toEqual(['+L', INTERRUPTS, '', '', '', INTERRUPTS])
})

test('of two observers that rise together the leftmost wins', () => {
  const log = play(({ act }) => [observe('a', act('A', 'R')), observe('b', act('B', 'R'))], ['', 'ab'])
  expect(log).toEqual(['+L', '-L:aborted +A A'])
})

test('under a cooldown it fires only once that is over', () => {
  const high = ({ bare }) => p.cooldown({ seconds: 4 }, observe('a', bare('H', 'F')))
  expect(play(high, ['a', '', 'a', 'a', 'a', 'a'])).toEqual(['H +L', '', '', '', INTERRUPTS, ''])
})

test('a rise that is over before the cooldown is does not fire', () => {
  const high = ({ bare }) => p.cooldown({ seconds: 3 }, observe('a', bare('H', 'F')))
  expect(play(high, ['a', '', 'a', '', ''])).toEqual(['H +L', '', '', '', ''])
})

test.each([
  ['a spent limit', (child) => p.limit({ times: 0 }, child)],
  ['a repeat of no times', (child) => p.repeat({ times: 0 }, child)],
])('under %s it never fires', (_, gate) => {
  const log = play(({ bare }) => p.forceFailure(gate(observe('a', bare('H', 'R')))), ['', 'a', '', 'a'])
  expect(log).toEqual(['+L', '', '', ''])
})

test('under another condition it fires only when that holds too', () => {
  const high = ({ bare }) => when(isSet({ key: 'b' }), observe('a', bare('H', 'F')))
  expect(play(high, ['', 'a', 'b', 'ab', 'ab'])).toEqual(['+L', '', '', INTERRUPTS, ''])
})

test('decorators that are no gates are entered on the way, after the low branch has exited', () => {
  const high = ({ bare, wrap }) =>
    wrap('W', p.timeLimit({ seconds: 9 }, p.service({ interval: 9 }, bare('T', 'S'), observe('a', bare('H', 'R')))))
  expect(play(high, ['', '', 'a'])).toEqual(['+W T -W:failure +L', '', '-L:aborted +W T H'])
})

test('a polled observer is evaluated once a tick, also when it fires', () => {
  const high = ({ ask, bare }) => when({ aborts: 'both' }, ask('C', 'FFSS'), bare('H', 'R'))
  expect(play(high, ['', '', '', ''])).toEqual(['C +L', 'C', 'C -L:aborted H', 'C H'])
})

test.each([
  [true, '-A:aborted +A A'],
  [false, 'A'],
])('with restartOnChange %s, a change of target logs "%s"', (restartOnChange, log) => {
  const { spawn, run, behavior, world } = setup({ target: key.entity() })
  const { act, take } = probes()
  const [x, y] = [addEntity(world), addEntity(world)]
  const entity = spawn(when({ aborts: 'self', restartOnChange }, isSet({ key: 'target' }), act('A', 'R')), {
    target: x,
  })
  const aimAt = (target) => {
    behavior.set(entity, 'target', target)
    run(entity)
    return take()
  }
  expect([x, x, y, y].map(aimAt)).toEqual(['+A A', 'A', log, 'A'])
  // Another entity under the same id is another value.
  removeEntity(world, y)
  expect(addEntity(world)).toBe(y)
  expect([y, null].map(aimAt)).toEqual([log, '-A:aborted'])
})

test("a value observer sees a sleeper's column written directly, on any axis", () => {
  const goal = { x: new Float32Array(4), y: [0, 1] }
  const { spawn, run } = setup({ goal })
  const { wrap, take } = probes()
  const entity = spawn(when({ restartOnChange: true }, isSet({ key: 'goal' }), wrap('W', p.wait({ seconds: 9 }))))
  run(entity, 2)
  expect(take()).toBe('+W')
  for (const column of [goal.x, goal.y]) {
    column[entity] = 5
    run(entity, 2)
    expect(take()).toBe('-W:aborted +W')
  }
})
