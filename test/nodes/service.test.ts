import { expect, test } from 'vitest'
import { defineTree, effect, fromKey, key, reactiveSequence, service, waitForEvent } from '../../src/index.js'
import { probes, setup } from '../support/harness.js'

test.each([
  [{}, 'T B B T B B T B'],
  [{ runOnEntry: false }, 'B B T B B T B'],
])('with %o the task runs before the body, at its interval', (options, log) => {
  const { spawn, run } = setup()
  const { bare, take } = probes()
  expect(run(spawn(service({ interval: 0.25, ...options }, bare('T', 'F'), bare('B', 'R'))), 5)).toBe('RRRRR')
  expect(take()).toBe(log)
})

test('missed runs are not made up', () => {
  const { spawn, run } = setup()
  const { bare, take } = probes()
  const entity = spawn(service({ interval: 0.25 }, bare('T', 'S'), bare('B', 'R')))
  run(entity, 2, 10)
  run(entity, 2)
  expect(take()).toBe('T B T B B T B')
})

test('it stops with its branch, and starts afresh on the next entry', () => {
  const { spawn, run } = setup()
  const { ask, bare, take } = probes()
  const tree = reactiveSequence(ask('C', 'SFSSS'), service({ interval: 9 }, bare('T', 'S'), bare('B', 'RRF')))
  expect(run(spawn(tree), 5)).toBe('RFRFR')
  expect(take()).toBe('C T B C C T B C B C T B')
})

test('a task that does not finish is aborted', () => {
  const { spawn, run } = setup()
  const { act, bare, take } = probes()
  run(spawn(service({ interval: 9 }, act('T', 'R'), bare('B', 'R'))), 2)
  expect(take()).toBe('+T T -T:aborted B B')
})

/** When the task ran, for each of some sleeping agents, counted from entry. */
function timesOf(options, agents, seconds) {
  const { spawn, behavior } = setup({ pace: key.f64(0.5) })
  const times = new Map()
  const task = effect('Task', (bb) => times.get(bb.entity).push(bb.time - 1 / 64))
  const tree = defineTree('served', service(options, task(), waitForEvent({ event: 'never' })))
  for (let i = 0; i < agents; i++) times.set(spawn(tree), [])
  for (let i = 0; i <= seconds * 64; i++) behavior.tick(1 / 64)
  return [...times.values()]
}
const gapsOf = (times) => times.slice(1).map((time, i) => time - times[i])

test('it wakes a sleeper, at an interval that may come from a key', () => {
  expect(timesOf({ interval: fromKey('pace') }, 1, 1)).toEqual([[0, 0.5, 1]])
})

test('waits cover the interval give or take the deviation, and no more', () => {
  const gaps = timesOf({ interval: 1, deviation: 0.5 }, 20, 20).flatMap(gapsOf)
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(0.5)
  expect(Math.min(...gaps)).toBeLessThan(0.6)
  expect(Math.max(...gaps)).toBeGreaterThan(1.4)
  expect(Math.max(...gaps)).toBeLessThanOrEqual(1.5)
})

test('stagger spreads the first wait, and keeps the later ones whole', () => {
  const times = timesOf({ interval: 1, stagger: true, runOnEntry: false }, 400, 3)
  for (const quarter of [1, 2, 3, 4]) {
    expect(times.filter(([first]) => Math.ceil(first * 4) === quarter).length).toBeGreaterThan(70)
  }
  expect(new Set(times.flatMap(gapsOf))).toEqual(new Set([1]))
})
