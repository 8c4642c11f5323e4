// Generated code shares a key's load between leaves. Each of these changes the key in between.
import { expect, test } from 'vitest'
import { act, check } from '../../src/expr/index.js'
import { clearKey, effect, forceSuccess, key, repeat, selector, sequence, setKey } from '../../src/index.js'
import { setup } from '../support/harness.js'

const bump = effect('Bump', (bb) => {
  bb.n += 1
})

test.each([
  ['an act', act('n++'), 2],
  ['an act that fails', forceSuccess(act('n++; return Failure')), 2],
  ['an act on one of its ways', selector(act('if (n) { n++; return Failure } return Failure'), act('return')), 2],
  ['a leaf in code', bump(), 2],
  ['setKey', setKey({ key: 'n', to: 5 }), 5],
  ['clearKey', clearKey({ key: 'n' }), 0],
  ['another key on the same array', act('twin = 7'), 7],
  ['a view of the same bytes', act('bits = 0'), 0],
  ['a branch in a function of its own', sequence(...Array(400).fill(act('n++'))), 401],
  ['a repeat', repeat({ times: 1 }, act('n++')), 2],
])('a key is read again after %s has written it', (_, between, expected) => {
  const n = new Float32Array(2).fill(1)
  const { behavior, spawn, run } = setup({ n, twin: n, bits: new Int32Array(n.buffer), out: key.f32(-1) })
  const agent = spawn(sequence(check('n == 1'), between, act('out = n')))
  run(agent)
  expect(behavior.get(agent, 'out')).toBe(expected)
})

test("a leaf that is resumed does not use another agent's load", () => {
  const { behavior, spawn } = setup({ n: key.f32(), out: key.f32() })
  const root = sequence(check('n > 0'), act('out += n; return Running'))
  const agents = [1, 10].map((n) => spawn(root, { n }))
  for (let i = 0; i < 3; i++) behavior.tick(1)
  expect(agents.map((agent) => behavior.get(agent, 'out'))).toEqual([3, 30])
})
