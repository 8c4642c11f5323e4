import { describe, expect, test, vi } from 'vitest'
import { CROWD, FIRST_TREES, MAX_SHAPES } from '../../src/compiler/v8.js'
import { act, check, expr } from '../../src/expr/index.js'
import * as p from '../../src/index.js'
import { findRuntime } from '../../src/runtime/runtime.js'
import { Tracer } from '../../src/runtime/trace/tracer.js'
import { createSimd } from '../../src/simd/index.js'
import { backend } from '../support/harness.js'

const { createBehaviorEngine, defineTree, hashState, key, param, Status } = p

const TREES = FIRST_TREES + MAX_SHAPES + 20

/** Counts what is made from now on. */
function countNew(holder, name: string): () => number {
  const construct = vi.fn(Reflect.construct)
  const spy = new Proxy(holder[name], { construct })
  if (holder === globalThis) vi.stubGlobal(name, spy)
  else vi.stubGlobal('WebAssembly', Object.create(holder, { [name]: { value: spy } }))
  return () => construct.mock.calls.length
}

const gain = p.action('Gain', {
  params: { by: param.number(), into: param.key('number') },
  memory: { turns: key.u8() },
  exit(bb) {
    bb.exits++
  },
  tick(_, params, memory) {
    params.into += params.by
    return ++memory.turns < 3 ? Status.Running : Status.Success
  },
})

const nested = (depth: number, node) =>
  depth === 0 ? node : p.sequence(nested(depth - 1, node), p.wait({ seconds: 0 }))

const ALIKE = {
  "stock nodes' constants": (i) =>
    p.sequence(p.wait({ seconds: i / 64 }), p.setKey({ key: 'gold', to: i % 3 }), p.wait({ seconds: i % 2 })),
  "a leaf's parameter": (i) => gain({ by: i, into: 'gold' }),
  'an expression': (i) => p.sequence(check(`gold < ${i * 9 + 100}.5`), act(`gold += ${i + 2}.25`)),
  "a parameter's expression": (i) => gain({ by: expr(`exits + ${i + 2}.5`), into: 'gold' }),
}
const KINDS = { ...ALIKE, shape: (i) => nested(i, gain({ by: i, into: 'gold' })) }

function start(rootOf, backend) {
  const onError = (error) => {
    throw error
  }
  const behavior = createBehaviorEngine({ blackboard: { gold: key.f64(), exits: key.u16() }, backend, onError })
  const trees = Array.from({ length: TREES }, (_, i) => defineTree(`tree${i}`, rootOf(i)))
  const spawn = (tree, count = 1) => {
    for (let i = 0; i < count; i++) behavior.attach(behavior.size, tree)
  }
  return { behavior, trees, spawn }
}

describe.each(Object.entries(KINDS))('trees that differ in %s', (_, rootOf) => {
  const play = (backend) => {
    const { behavior, trees, spawn } = start(rootOf, backend)
    for (const tree of trees) spawn(tree, 2)
    return Array.from({ length: 12 }, (_, tick) => {
      if (tick === 4) spawn(trees.at(-1), CROWD)
      if (tick % 5 === 1) for (let agent = 0; agent < behavior.size; agent += 3) behavior.reset(agent)
      behavior.tick(0.125)
      return hashState(behavior)
    })
  }

  test('play as they do interpreted, before and after one gets a crowd', () => {
    const expected = play('interpreted')
    for (const other of [backend, undefined, createSimd({ megabytes: 2 })]) expect(play(other)).toEqual(expected)
  })
})

test.each(Object.entries(ALIKE))('trees that differ in %s share their code', (_, rootOf) => {
  const { behavior, trees, spawn } = start(rootOf, 'compiled')
  for (const tree of trees.slice(0, FIRST_TREES + 1)) spawn(tree)
  const compiled = countNew(globalThis, 'Function')
  for (const tree of trees.slice(FIRST_TREES + 1)) spawn(tree)
  behavior.tick(1)
  expect(compiled()).toBe(0)
})

test.each([
  [undefined, FIRST_TREES + MAX_SHAPES],
  ['compiled', TREES],
] as const)('with backend %s, trees of different shapes are compiled %i times', (backend, times) => {
  const { behavior, trees, spawn } = start((i) => nested(i, p.wait({ seconds: 1 })), backend)
  spawn(trees[0])
  const compiled = countNew(globalThis, 'Function')
  for (const tree of trees.slice(1)) spawn(tree)
  expect([compiled() + 1, behavior.backend]).toEqual([times, 'compiled'])
})

test('crowds get code of their own, one in a tick', () => {
  const { behavior, trees, spawn } = start(ALIKE['an expression'], undefined)
  for (const tree of trees) spawn(tree)
  spawn(trees.at(-1), CROWD - 1)
  spawn(trees.at(-2), CROWD - 1)
  spawn(trees.at(-3), CROWD - 2)
  const compiled = countNew(globalThis, 'Function')
  const counts = [0, 1, 2].map(() => {
    behavior.tick(1)
    return compiled()
  })
  expect(counts).toEqual([1, 2, 2])
})

test('a later tree gets a SIMD module once it has a crowd, or is asked about', () => {
  const simd = createSimd({ megabytes: 2 })
  const { behavior, trees, spawn } = start(ALIKE['an expression'], simd)
  const modules = countNew(WebAssembly, 'Module')
  for (const tree of trees) spawn(tree)
  behavior.tick(1)
  expect(modules()).toBe(FIRST_TREES)
  spawn(trees.at(-1), CROWD)
  behavior.tick(1)
  expect(modules()).toBe(FIRST_TREES + 1)
  expect([simd.reasonFor(behavior, trees.at(-2)), modules()]).toEqual([undefined, FIRST_TREES + 2])
})

test('a leaf in shared code sees plain parameters and memory, the same objects in every hook', () => {
  const seen = new Set()
  const note = (_, params, memory) => void seen.add(params).add(memory)
  const spy = p.action('Spy', {
    params: { by: param.number(), name: param.string() },
    memory: { turns: key.u8(4) },
    enter: note,
    tick(bb, params, memory) {
      note(bb, params, memory)
      expect([{ ...params }, JSON.stringify(memory)]).toEqual([{ by: 2, name: 'a' }, '{"turns":4}'])
      expect(() => Object.assign(memory, { typo: 1 })).toThrow('not extensible')
      return Status.Success
    },
  })
  const { behavior, trees, spawn } = start(ALIKE['an expression'], backend)
  for (const tree of [...trees, defineTree('spy', spy({ by: expr('gold + 2'), name: 'a' }))]) spawn(tree)
  behavior.tick(1)
  expect(seen.size).toBe(2)
})

test('with `always`, every tree gets a module at once', () => {
  const { trees, spawn } = start(ALIKE['an expression'], createSimd({ megabytes: 2, always: true }))
  const modules = countNew(WebAssembly, 'Module')
  for (const tree of trees) spawn(tree)
  expect(modules()).toBe(TREES)
})

test('a crowd that forms while its agents are counted gets vectors only when the counting ends', () => {
  const simd = createSimd({ megabytes: 2 })
  const { behavior, trees, spawn } = start(ALIKE['an expression'], simd)
  for (const tree of trees) spawn(tree)
  const tracer = new Tracer(findRuntime(behavior))
  tracer.setCounting(true)
  spawn(trees.at(-1), CROWD)
  behavior.tick(1)
  expect(simd.reasonFor(behavior, trees.at(-1))).toContain('counting')
  tracer.setCounting(false)
  expect(simd.reasonFor(behavior, trees.at(-1))).toBeUndefined()
})
