import { expect, test } from 'vitest'
import { loadTree, writeTree } from '../../src/formats/index.js'
import { loadScript } from '../../src/formats/script/index.js'
import { faultsIn, faultsOf } from '../support/tree-files.js'
import { deepJson, deepMdsl, json, WAIT } from './deep-trees.js'

const wideMdsl = (size) => `root { sequence { ${'wait '.repeat(size - 1)} } }`
const chain = (length, body) =>
  `root { branch [T0] } root [T${length}] { wait } ${Array.from({ length }, (_, i) => `root [T${i}] { ${body(`branch [T${i + 1}]`)} }`).join('\n')}`

test('a tree may have 50,000 nodes, and the largest can be written and read again', () => {
  const mdsl = `root { ${'flip {'.repeat(198)} sequence { ${'wait '.repeat(50_000 - 199)} ${'}'.repeat(200)}`
  expect(loadTree(writeTree(loadTree(mdsl)))).toMatchObject({ size: 50_000, depth: 200 })
})

test.each([
  ['deep JSON', () => deepJson(100_000), 'nested too deeply'],
  ['unclosed brackets', () => '[{]'.repeat(100_000), 'nested too deeply'],
  ['deep MDSL', () => deepMdsl(100_000), 'more than 200 levels'],
  ['deep misspelt MDSL', () => `root { ${'flop {'.repeat(100_000)}`, 'more than 100 faults'],
  [
    'a deep parameter',
    () => json(`{"type":"setKey","params":{"key":"a","to":${'['.repeat(400)}${']'.repeat(400)}}}`),
    '"to"',
  ],
  ['wide JSON', () => json(`{"type":"sequence","children":[${`${WAIT},`.repeat(50_000)}]}`), 'more than 50000 nodes'],
  ['wide MDSL', () => wideMdsl(3_000_000), 'more than 50000 nodes'],
  ['a long list', () => `[${'1,'.repeat(8_000_000)}]`, 'more than 1000000 values'],
  ['subtrees that double', () => chain(60, (next) => `all { ${next} ${next} }`), 'more than 50000 nodes'],
  ['a long chain of subtrees', () => chain(5000, (next) => next), 'more than 200 levels'],
  ['a huge file', () => new Uint8Array(16 * 2 ** 20 + 1), 'larger than 16 MiB'],
])('%s is refused', (_, make, cause) => {
  const faults = faultsIn(make())
  expect(faults.join('\n')).toContain(cause)
  expect(faults.length).toBeLessThanOrEqual(101)
})

test('a script that never stops adding levels is refused at its line', () => {
  const script = 'BT.AddInvert()\nfor (;;) BT.SetAtId(BT.AddInvert())'
  expect(faultsOf(() => loadScript(script))).toEqual(['2:24 the tree is more than 200 levels deep'])
})
