import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { probes, setup } from '../support/harness.js'

const go = p.waitForEvent({ event: 'go' })

test('an agent sleeps until it is sent its event, and no other', () => {
  const { spawn, run, behavior } = setup()
  const tree = p.defineTree('waiter', go)
  const [a, b] = [spawn(tree), spawn(tree)]
  run(a)
  behavior.send(a, 'other')
  behavior.send(b, 'go')
  expect([a, b].map((entity) => behavior.isAsleep(entity))).toEqual([true, false])
  expect(run(b, 2) + run(a)).toBe('SRR')
})

test('one event ends every wait for it, but each only once', () => {
  const { spawn, run, behavior } = setup()
  const entity = spawn(p.parallel(go, p.repeat({ times: 2 }, go)))
  behavior.send(entity, 'go')
  expect(run(entity, 2)).toBe('RR')
  behavior.send(entity, 'go')
  expect(run(entity)).toBe('S')
})

test('an event that nothing waits for is dropped after the turn', () => {
  const { spawn, run, behavior } = setup()
  const entity = spawn(p.sequence(probes().bare('A', 'RS'), go))
  behavior.send(entity, 'go')
  expect(run(entity, 3)).toBe('RRR')
})

test('an event that an agent sends itself arrives on its next turn', () => {
  const { spawn, run, behavior } = setup()
  expect(run(spawn(p.sequence(p.effect('Send', (bb) => behavior.send(bb.entity, 'go'))(), go)), 2)).toBe('RS')
})

test('an event is kept through a pause, and dropped by a reset', () => {
  const { spawn, run, behavior } = setup()
  const entity = spawn(go)
  run(entity)
  behavior.pause(entity)
  behavior.send(entity, 'go')
  expect(run(entity, 2)).toBe('RR')
  behavior.resume(entity)
  expect(run(entity)).toBe('S')
  behavior.send(entity, 'go')
  behavior.reset(entity)
  expect(run(entity)).toBe('R')
})
