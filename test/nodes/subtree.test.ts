import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { probes, setup } from '../support/harness.js'

const { defineTree, fromKey, key, param, subtree } = p
const copy = defineTree('copy', { into: param.key(), from: param.number({ default: 7 }) }, ({ into, from }) =>
  p.setKey({ key: into, to: from }),
)
const keys = { a: key.f64(), b: key.f64(), c: key.f64(), source: key.f64(3), flag: key.boolean() }

test('each use reads its own constant, key or default', () => {
  const { spawn, run, behavior } = setup(keys)
  const uses = [{ into: 'a', from: 1 }, { into: 'b', from: fromKey('source') }, { into: 'c' }]
  const entity = spawn(p.sequence(...uses.map((params) => subtree(copy, params))))
  const values = () => ['a', 'b', 'c'].map((name) => behavior.get(entity, name))
  run(entity)
  expect(values()).toEqual([1, 3, 7])
  behavior.set(entity, 'source', 4)
  run(entity)
  expect(values()).toEqual([1, 4, 7])
})

test('a parameter of the same name is read from the parent, not from a sibling use', () => {
  const { spawn, run, behavior } = setup(keys)
  const outer = defineTree('outer', { from: param.number() }, ({ from }) =>
    p.sequence(subtree(copy, { into: 'a', from: 1 }), subtree(copy, { into: 'b', from })),
  )
  const entity = spawn(subtree(outer, { from: 2 }))
  run(entity)
  expect([behavior.get(entity, 'a'), behavior.get(entity, 'b')]).toEqual([1, 2])
})

test('two uses share no state', () => {
  const { spawn, run } = setup()
  const once = defineTree('once', p.limit({ times: 1 }, probes().bare('A', 'S')))
  expect(run(spawn(p.selector(subtree(once), subtree(once))), 3)).toBe('SSF')
})

test('a subtree of conditions can be observed, through the key that it is given', () => {
  const { spawn, run, behavior } = setup(keys)
  const unset = defineTree('unset', { which: param.key() }, ({ which }) => p.invert(p.isSet({ key: which })))
  const entity = spawn(p.when({ aborts: 'self' }, subtree(unset, { which: 'flag' }), p.wait({ seconds: 9 })))
  expect(run(entity, 2) + behavior.isAsleep(entity)).toBe('RRtrue')
  behavior.set(entity, 'flag', true)
  expect(run(entity)).toBe('F')
})

test('a binding that does not fit is refused, with the way to it', () => {
  const { spawn } = setup(keys)
  const nap = defineTree('nap', { long: param.number() }, ({ long }) => p.wait({ seconds: long }))
  expect(() => spawn(subtree(nap))).toThrow('test > subtree(nap): missing parameter "long"')
  expect(() => spawn(subtree(nap, { long: -1 }))).toThrow(/subtree\(nap\) > wait.*at least 0, got -1/)
  expect(() => spawn(subtree(nap, { long: fromKey('flag') }))).toThrow('"flag" holds a boolean')
  expect(() => spawn(nap)).toThrow('"long" has no default')
})
