import { expect, test } from 'vitest'
import { lowerTree } from '../../src/compiler/lowering.js'
import * as p from '../../src/index.js'
import { moveTo } from '../../src/navigation/index.js'

const keys = new Map([['target', { name: 'target', kind: 'entity', isPlain: [false] }]])

test('a tree is lowered from the kinds of its keys alone, with no world and no system', () => {
  const tree = p.defineTree('t', p.sequence(p.isSet({ key: 'target' }), moveTo({ target: p.fromKey('target') })))
  const saved = lowerTree(tree, keys).layout.slots.filter(({ role }) => role !== 'scratch')
  expect(saved.map(({ name }) => name)).toEqual(['outcome', '2.running', '2.memory.ticket', '0.running'])
  expect(() => lowerTree(tree, new Map())).toThrow('unknown key "target"')
})
