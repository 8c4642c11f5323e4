import { expect, test } from 'vitest'
import { loadTree } from '../../src/formats/index.js'
import { setup } from '../support/harness.js'
import { faultsIn } from '../support/tree-files.js'
import { deepJson, deepMdsl } from './deep-trees.js'

test.each([
  ['JSON', deepJson],
  ['MDSL', deepMdsl],
])('%s may be 200 levels deep, and no more', (_, deep) => {
  const { spawn, run } = setup()
  expect(run(spawn(loadTree(deep(200))))).toBe('R')
  expect(faultsIn(deep(201))).toEqual([expect.stringContaining('more than 200 levels')])
})
