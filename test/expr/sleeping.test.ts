import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { act, check, expr } from '../../src/expr/index.js'
import { condition, key, param, reactiveSequence, selector, sequence, wait, when } from '../../src/index.js'
import { setup } from '../support/harness.js'

function scene(root) {
  const size = new Float32Array(8)
  const game = setup({ size, health: key.f32(100), other: key.f32(), entries: key.u8(), target: key.entity() })
  const target = addEntity(game.world)
  const agent = game.spawn(root, { target })
  return { ...game, size, target, agent }
}

const long = wait({ seconds: 1000 })
const isBelow = condition('IsBelow', { params: { n: param.number() }, watches: [], check: (_, { n }) => n < 1 })
/** Ways to stay in a long wait while a test holds, and to fail once it does not. */
const GUARDS = {
  'a reactive sequence': (holds) => reactiveSequence(holds, long),
  'an observer': (holds) => when({ aborts: 'self' }, holds, long),
}

test.each(Object.entries(GUARDS))('under %s, a check wakes its agent only for the keys that it reads', (_, guard) => {
  for (const holds of [check('health > 30 && size < 1'), isBelow({ n: expr('size + 30 / health') })]) {
    const { behavior, run, agent, size } = scene(guard(holds))
    run(agent, 3)
    behavior.set(agent, 'other', 1)
    expect(run(agent)).toBe('R')
    expect(behavior.isAsleep(agent)).toBe(true)
    size[agent] = 1
    expect(run(agent)).toBe('F')
  }
})

test.each(Object.entries(GUARDS))('under %s, time and other entities are polled', (_, guard) => {
  for (const holds of [check('time < 1'), isBelow({ n: expr('time') })]) {
    const { run, agent } = scene(guard(holds))
    expect(run(agent, 8)).toBe('RRRRRRRF')
  }
  for (const holds of [check('target.size < 1'), isBelow({ n: expr('target.size') })]) {
    const { run, agent, size, target } = scene(guard(holds))
    expect(run(agent, 4)).toBe('RRRR')
    size[target] = 1
    expect(run(agent)).toBe('F')
  }
})

test("another entity's key can interrupt a lower priority", () => {
  const root = selector(when({ aborts: 'lowerPriority' }, check('target.size > 1'), act('return')), long)
  const { run, agent, size, target } = scene(root)
  expect(run(agent, 4)).toBe('RRRR')
  size[target] = 2
  expect(run(agent)).toBe('S')
})

test('an act that is running keeps its agent awake', () => {
  const { run, agent } = scene(sequence(act('entries++; return entries < 3 ? Running : Failure'), long))
  expect(run(agent, 3)).toBe('RRF')
})

test('restartOnChange follows the keys of a check, and refuses what no key announces', () => {
  const restarting = (code) => when({ restartOnChange: true }, check(code), sequence(act('entries++'), long))
  const { behavior, run, agent } = scene(restarting('health > 0'))
  for (const name of ['other', 'health']) {
    run(agent, 2)
    behavior.set(agent, name, 5)
  }
  run(agent, 2)
  expect(behavior.get(agent, 'entries')).toBe(2)
  for (const code of ['time > 0', 'target.size > 0'])
    expect(() => scene(restarting(code))).toThrow('"restartOnChange" needs')
})
