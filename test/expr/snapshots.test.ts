import { expect, test } from 'vitest'
import { fingerprintOf } from '../../src/core/tree.js'
import { act, check, expr } from '../../src/expr/index.js'
import { loadTree } from '../../src/formats/index.js'
import { defineTree, hashState, key, restoreSnapshot, sequence, takeSnapshot, wait } from '../../src/index.js'
import { backend, setup } from '../support/harness.js'

const tree = defineTree(
  'drift',
  sequence(wait({ seconds: expr('random()') }), check('at.x < 1e6'), act('at += vec2(sin(time), random()) * speed')),
)

function game(options) {
  const made = setup({ at: key.vec2(), speed: key.f32(0.7) }, options)
  for (let i = 0; i < 20; i++) made.spawn(tree)
  return made.behavior
}

test('a snapshot continues on the other back end, to the same bits', () => {
  const [first, second] = [game({}), game({ backend: backend === 'compiled' ? 'interpreted' : 'compiled' })]
  for (let i = 0; i < 30; i++) first.tick(0.1)
  restoreSnapshot(second, takeSnapshot(first))
  const before = hashState(first)
  for (const behavior of [first, second]) for (let i = 0; i < 30; i++) behavior.tick(0.1)
  expect(hashState(second)).toBe(hashState(first))
  expect(hashState(first)).not.toBe(before)
})

test('a change to any code, or to the default of a leaf, makes another tree', () => {
  const file = (code = 'n > a', seconds = '1', fallback = 1, inline = 'n++') => ({
    version: 1,
    root: {
      type: 'sequence',
      children: [
        { type: 'Mine' },
        { type: 'act', params: { code: inline } },
        { type: 'wait', params: { seconds: { expr: seconds } } },
      ],
    },
    leaves: { Mine: { params: { a: { type: 'number', default: fallback } }, check: code } },
  })
  const files = [
    file(),
    file(),
    file('n < a'),
    file(undefined, '2'),
    file(undefined, '1', 2),
    file(undefined, '1', 1, 'n--'),
  ]
  const prints = files.map((each) => fingerprintOf(loadTree(each, { nodes: [check, act] })))
  expect(prints[1]).toBe(prints[0])
  expect(new Set(prints).size).toBe(5)
})
