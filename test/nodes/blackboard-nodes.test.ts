import { expect, test } from 'vitest'
import { clearKey, compare, defineTree, fromKey, isSet, key, sequence, setKey } from '../../src/index.js'
import { setup } from '../support/harness.js'

test.each([
  ['number', () => key.i32(), -3, 0],
  ['32-bit float', () => key.f32(), 0.1, 0],
  ['boolean', () => key.boolean(), true, false],
  ['enum', () => key.enum(['calm', 'angry']), 'angry', 'calm'],
  ['vector', () => key.vec2(), { x: 0, y: 2 }, { x: 0, y: 0 }],
  ['32-bit vector', () => ({ x: new Float32Array(4), y: new Float32Array(4) }), { x: 0.1, y: 0 }, { x: 0, y: 0 }],
  ['entity', () => key.entity(), 1, null],
  ['object', () => key.object(), 'text', undefined],
  ['typed column', () => new Float32Array(4), 0.1, 0],
  ['plain column', () => [], 'text', ''],
])('a %s key is set, copied, compared and cleared', (_, declare, to, empty) => {
  const { spawn, run, behavior } = setup({ a: declare(), b: declare() })
  const entity = spawn(isSet({ key: 'a' }))
  const play = (node) => {
    behavior.attach(entity, defineTree('step', node))
    return run(entity)
  }
  expect(run(entity) + play(compare({ key: 'a', to }))).toBe('FF')
  expect(play(sequence(setKey({ key: 'a', to }), isSet({ key: 'a' }), compare({ key: 'a', to })))).toBe('S')
  expect(play(compare({ key: 'b', is: '!=', to: fromKey('a') }))).toBe('S')
  expect(play(sequence(setKey({ key: 'b', to: fromKey('a') }), compare({ key: 'b', to: fromKey('a') })))).toBe('S')
  expect(play(clearKey({ key: 'a' })) + play(isSet({ key: 'a' })) + play(isSet({ key: 'b' }))).toBe('SFS')
  expect(behavior.get(entity, 'a')).toEqual(empty)
})

test.each([
  ['==', 'FSF'],
  ['!=', 'SFS'],
  ['<', 'SFF'],
  ['<=', 'SSF'],
  ['>', 'FFS'],
  ['>=', 'FSS'],
])('%s on a lower, an equal and a higher value', (is, statuses) => {
  const { spawn, run } = setup({ a: key.f32(), b: key.f32(0.1) })
  for (const to of [0.1, fromKey('b')]) {
    expect([0, 0.1, 1].map((a) => run(spawn(compare({ key: 'a', is, to }), { a }))).join('')).toBe(statuses)
  }
})

test('0, false and null are not set, in an object key as in a plain column', () => {
  const { spawn, run } = setup({ owned: key.object(), plain: [] })
  for (const name of ['owned', 'plain']) {
    const statuses = [0, false, null, '', {}, 1].map((held) => run(spawn(isSet({ key: name }), { [name]: held })))
    expect(statuses.join('')).toBe('FFFFSS')
  }
})

test.each([
  [isSet({ key: 'moood' }), 'unknown key "moood"; did you mean "mood"?'],
  [setKey({ key: 'mood', to: 'sad' }), 'must be one of "calm"'],
  [compare({ key: 'count', to: 'many' }), '"to" must be a number'],
  [compare({ key: 'mood', is: '<', to: 'calm' }), '"<" needs a number'],
  [compare({ key: 'count', to: fromKey('mood') }), 'hold different types'],
  [setKey({ key: 'thing', to: fromKey('home') }), 'a vector can only be copied to a vector key'],
])('misuse %# is refused on attach', (node, message) => {
  const { spawn } = setup({ mood: key.enum(['calm']), count: key.u8(), thing: key.object(), home: key.vec2() })
  expect(() => spawn(node)).toThrow(message)
})
