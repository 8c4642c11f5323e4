import { addEntity, removeEntity } from 'bitecs'
import { expect, test, vi } from 'vitest'
import * as p from '../../src/index.js'
import { probes, setup } from '../support/harness.js'

const { condition, key, when } = p

test.each([
  ['a number', () => key.f32(), 1],
  ['NaN', () => key.f64(), Number.NaN],
  ['a boolean', () => key.boolean(), true],
  ['an enum', () => key.enum(['a', 'b']), 'b'],
  ['a vector', () => key.vec3(), { x: 0, y: 0, z: 1 }],
  ['an entity', () => key.entity(), 1],
  ['an object', () => key.object(), {}],
  ['a shared key', () => p.shared(key.u8()), 1],
  ['a typed column', () => new Int16Array(4), -1],
  ['a plain column', () => [], 'text'],
])('a condition that watches %s is evaluated once a change', (_, declare, value) => {
  for (const body of [probes().bare('Awake', 'R'), p.wait({ seconds: 99 })]) {
    const { spawn, run, behavior } = setup({ watched: declare(), other: key.f64() })
    const check = vi.fn(() => true)
    const entity = spawn(when({ aborts: 'self' }, condition('C', { watches: ['watched'], check })(), body))
    run(entity, 3)
    behavior.set(entity, 'other', 1)
    run(entity, 3)
    expect(check).toHaveBeenCalledTimes(1)
    for (let again = 0; again < 2; again++) {
      behavior.set(entity, 'watched', value)
      run(entity, 3)
      expect(check).toHaveBeenCalledTimes(2)
    }
  }
})

test('a key in its parameters is watched too, and each agent has its own answer', () => {
  const health = new Float32Array(4).fill(5)
  const { spawn, run, behavior } = setup({ health, bar: key.f64() })
  const check = vi.fn((bb, { over }) => bb.health > over)
  const healthy = condition('Healthy', { params: { over: p.param.number() }, watches: ['health'], check })
  const tree = p.defineTree('t', healthy({ over: p.fromKey('bar') }))
  const [a, b] = [spawn(tree), spawn(tree, { bar: 9 })]
  expect(run(a, 2) + run(b, 2)).toBe('SSFF')
  behavior.set(a, 'bar', 7)
  health[b] = 10
  expect(run(a, 2) + run(b, 2)).toBe('FFSS')
  expect(check).toHaveBeenCalledTimes(4)
})

test('a write earlier in the same tick is seen', () => {
  const { spawn, run } = setup({ on: key.boolean() })
  const on = p.isSet({ key: 'on' })
  expect(
    run(spawn(p.sequence(p.invert(on), p.setKey({ key: 'on', to: true }), on, p.clearKey({ key: 'on' }))), 3),
  ).toBe('SSS')
})

test("a target's removal wakes a sleeper", () => {
  const { spawn, run, world } = setup({ target: key.entity() })
  const target = addEntity(world)
  const entity = spawn(when({ aborts: 'self' }, p.isSet({ key: 'target' }), p.wait({ seconds: 9 })), { target })
  expect(run(entity, 2)).toBe('RR')
  removeEntity(world, target)
  expect(run(entity)).toBe('F')
})

test('any other condition is polled once a tick, and keeps its agent awake', () => {
  const { spawn, run, behavior } = setup()
  const check = vi.fn(() => 1)
  const entity = spawn(when({ aborts: 'self' }, condition('C', check)(), p.wait({ seconds: 9 })))
  expect(run(entity, 5)).toBe('RRRRR')
  expect(check).toHaveBeenCalledTimes(5)
  expect(behavior.isAsleep(entity)).toBe(false)
})
