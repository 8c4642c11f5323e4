import { expect, test } from 'vitest'
import { createBehaviorEngine, defineTree, wait } from '../../src/index.js'
import { misuseOf, watchBackEnds } from './back-ends.js'
import { backend, setup } from './harness.js'

const idle = defineTree('idle', wait({ seconds: 1 }))

test('a back end counts as used once it has an agent, with or without bitecs', () => {
  const used = watchBackEnds()
  const { behavior, spawn } = setup()
  behavior.tick(1)
  expect([...used]).toEqual([])
  spawn(idle)
  expect([...used]).toEqual([backend])

  const later = watchBackEnds()
  createBehaviorEngine({ blackboard: {}, backend }).attach(0, idle)
  expect([...later]).toEqual([backend])
})

test('a file may run no tree, but not skip a back end, nor run one if it is listed as treeless', () => {
  expect(misuseOf(new Set(), 'compiled', true)).toBeUndefined()
  expect(misuseOf(new Set(), 'interpreted', false)).toBeUndefined()
  expect(misuseOf(new Set(['compiled', 'interpreted']), 'interpreted', false)).toBeUndefined()
  expect(misuseOf(new Set(['compiled']), 'interpreted', false)).toContain('runs no interpreted tree')
  expect(misuseOf(new Set(['compiled']), 'compiled', true)).toContain('take it off TREELESS')
})
