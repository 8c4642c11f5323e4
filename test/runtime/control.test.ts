import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { probes, setup } from '../support/harness.js'

const { defineTree, key, wait } = p

test('a pause stops turns, and nothing exits', () => {
  const { spawn, run, behavior } = setup()
  const { act, take } = probes()
  const entity = spawn(act('A', 'R'))
  run(entity)
  behavior.pause(entity)
  run(entity, 3)
  expect([take(), behavior.isPaused(entity)]).toEqual(['+A A', true])
  behavior.resume(entity)
  run(entity)
  expect([take(), behavior.isPaused(entity)]).toEqual(['A', false])
})

test.each([
  ['wait', wait({ seconds: 3 }), 'RRS'],
  ['timeLimit', p.timeLimit({ seconds: 3 }, wait({ seconds: 99 })), 'RRF'],
  ['cooldown', p.cooldown({ seconds: 3 }, wait({ seconds: 0 })), 'FFS'],
])('a pause, even a repeated one, stops the timer of a %s', (_, node, statuses) => {
  const { spawn, run, behavior } = setup()
  const entity = spawn(node)
  for (let i = 0; i < 2; i++) {
    behavior.tick(10)
    behavior.pause(entity)
  }
  behavior.resume(entity)
  behavior.resume(entity)
  expect(run(entity, 3, 1)).toBe(statuses)
})

test('a reset forgets places, cooldowns and limits, and keeps keys', () => {
  const { spawn, run, behavior } = setup({ coins: key.u8() })
  const { bare, take } = probes()
  const tree = p.sequence(p.limit({ times: 1 }, p.cooldown({ seconds: 9 }, bare('A', 'S'))), bare('B', 'R'))
  const entity = spawn(tree, { coins: 3 })
  run(entity)
  behavior.reset(entity)
  expect(behavior.statusOf(entity)).toBeUndefined()
  run(entity)
  expect([take(), behavior.get(entity, 'coins')]).toEqual(['A B A B', 3])
})

test('a swap keeps keys and the pause; attaching the same tree disturbs nothing', () => {
  const { spawn, run, behavior } = setup({ coins: key.u8() })
  const { act, take } = probes()
  const next = defineTree('next', act('B', 'R'))
  const entity = spawn(act('A', 'R'), { coins: 3 })
  run(entity)
  behavior.pause(entity)
  behavior.attach(entity, next)
  run(entity)
  expect([take(), behavior.get(entity, 'coins')]).toEqual(['+A A -A:aborted', 3])
  behavior.resume(entity)
  run(entity)
  behavior.attach(entity, next, { coins: 4 })
  run(entity)
  expect([take(), behavior.get(entity, 'coins')]).toEqual(['+B B B', 4])
})

test('replace moves the agents of one tree, and no others', () => {
  const { spawn, behavior } = setup()
  const [old, other, next] = ['old', 'other', 'next'].map((name) => defineTree(name, wait({ seconds: 1 })))
  const agents = [old, other, old].map((tree) => spawn(tree))
  behavior.replace(old, next)
  expect(agents.map((entity) => behavior.treeOf(entity).name)).toEqual(['next', 'other', 'next'])
})

/** Agents that note the `dt` of each turn. */
function paced(count, interval) {
  const game = setup()
  const turns: number[] = []
  const tree = defineTree('paced', p.effect('Note', (bb) => turns.push(bb.dt))())
  const agents = Array.from({ length: count }, () => game.spawn(tree))
  for (const entity of agents) game.behavior.setInterval(entity, interval)
  return { ...game, turns, entity: agents[0] }
}

test('intervals are staggered evenly over the ticks', () => {
  const { behavior, turns } = paced(800, 1)
  for (let i = 0; i < 16; i++) {
    behavior.tick(0.125)
    expect(Math.abs(turns.splice(0).length - 100)).toBeLessThan(10)
  }
})

test('leaves get the time that really passed, less any pause', () => {
  const { behavior, turns, entity, run } = paced(1, 1)
  run(entity, 20)
  behavior.pause(entity)
  run(entity, 50)
  behavior.resume(entity)
  run(entity, 20)
  expect(turns.slice(1)).toEqual([1, 1, 1, 1])
  behavior.setInterval(entity, 0)
  run(entity, 2)
  expect(turns.reduce((a, b) => a + b)).toBe(42 * 0.125)
  expect(turns.at(-1)).toBe(0.125)
})

test('turns that a long tick missed are not made up', () => {
  const { behavior, turns, entity, run } = paced(1, 1)
  behavior.tick(10)
  run(entity, 3, 0)
  expect(turns).toEqual([10])
})

test('an agent sleeps only while all that it runs is waiting', () => {
  const { spawn, run, behavior } = setup()
  const entity = spawn(p.parallel(probes().bare('A', 'RS'), wait({ seconds: 3 }), wait({ seconds: 4 })))
  const states = Array.from({ length: 5 }, () => run(entity, 1, 1) + (behavior.isAsleep(entity) ? 'z' : ''))
  expect(states).toEqual(['R', 'Rz', 'Rz', 'Rz', 'S'])
})
