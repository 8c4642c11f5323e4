import { expect, test } from 'vitest'
import { act, addFunctions, check, defineFunction, expr } from '../../src/expr/index.js'
import {
  action,
  asyncAction,
  compare,
  defineTree,
  fromKey,
  key,
  LeafError,
  parallel,
  param,
  repeat,
  Status,
  scored,
  sequence,
  subtree,
  utilitySelector,
  wait,
} from '../../src/index.js'
import { consider, state, stateTree } from '../../src/state-tree/index.js'
import { setup } from '../support/harness.js'

/** A leaf that notes what its parameter `n` holds. */
function reader(range = {}) {
  const seen = []
  const read = action('Read', {
    params: { n: param.number(range) },
    tick(_, params) {
      seen.push(params.n)
      return Status.Success
    },
  })
  return { read, seen }
}

test('each agent waits for its own time, which is worked out once', () => {
  const { behavior, spawn } = setup({ anger: key.f32(), done: key.f64() })
  const tree = defineTree('t', sequence(wait({ seconds: expr('1 + anger / 2') }), act('if (!done) done = time')))
  const agents = [0, 4].map((anger) => spawn(tree, { anger }))
  behavior.tick(1)
  behavior.set(agents[1], 'anger', 100)
  for (let i = 0; i < 5; i++) behavior.tick(1)
  expect(agents.map((agent) => behavior.get(agent, 'done'))).toEqual([2, 4])
})

test('a score and a consideration can be expressions', () => {
  const options = [
    ['1 - health / 100', act('choice = 1')],
    ['0.5', act('choice = 2')],
  ]
  const trees = [
    utilitySelector(...options.map(([score, leaf]) => scored({ score: expr(score) }, leaf))),
    stateTree(
      state(
        { name: 'Day', select: 'highestUtility' },
        ...options.map(([value, leaf], i) => state({ name: `S${i}` }, consider({ value: expr(value) }), leaf)),
      ),
    ),
  ]
  for (const root of trees) {
    const { behavior, spawn } = setup({ health: key.f32(), choice: key.u8() })
    const agents = [20, 80].map((health) => spawn(root, { health }))
    behavior.tick(1)
    expect(agents.map((agent) => behavior.get(agent, 'choice'))).toEqual([1, 2])
  }
})

test("a game's leaf reads it afresh, and gets the nearest value that it accepts", () => {
  const { read, seen } = reader({ min: 1, max: 5, integer: true })
  const { behavior, spawn } = setup({ k: key.f32() })
  const agent = spawn(read({ n: expr('k / 2') }))
  for (const k of [7, -3, Infinity, Number.NaN]) {
    behavior.set(agent, 'k', k)
    behavior.tick(1)
  }
  expect(seen).toEqual([3, 1, 5, 1])
})

test('a value stays finite, and within a bound that single precision cannot hold', () => {
  const [free, bounded] = [reader(), reader({ max: 0.1 })]
  const { spawn, run } = setup({ k: key.f32(1) })
  run(spawn(sequence(free.read({ n: expr('k / 0') }), bounded.read({ n: expr('k') }))))
  expect([...free.seen, ...bounded.seen]).toEqual([3.4028234663852886e38, 0.1])
})

test("a subtree's expression uses the names of the tree that it is written in", () => {
  const { read, seen } = reader()
  const inner = defineTree('inner', { n: param.number({ max: 30 }), k: param.number({ default: 1000 }) }, ({ n }) =>
    sequence(read({ n }), read({ n: expr('n + k') }), act('out = n')),
  )
  const outer = defineTree('outer', { scale: param.number() }, () => subtree(inner, { n: expr('k * scale') }))
  const { behavior, spawn, run } = setup({ k: key.f32(2), size: key.f32(10), out: key.f32() })
  const agent = spawn(subtree(outer, { scale: fromKey('size') }))
  run(agent)
  behavior.set(agent, 'size', 50)
  run(agent)
  expect([...seen, behavior.get(agent, 'out')]).toEqual([20, 1020, 30, 1030, 30])
})

test("an act can write a parameter that names a key, and a state's binding", () => {
  const add = defineTree('add', { into: param.key('number') }, () => act('into += 2'))
  const { behavior, spawn, run } = setup({ out: key.f32() })
  const tasks = sequence(act('tally = 5'), subtree(add, { into: 'tally' }), act('out = tally'))
  const agent = spawn(stateTree(state({ name: 'Count', bindings: { tally: 'number' } }, tasks)))
  run(agent)
  expect(behavior.get(agent, 'out')).toBe(7)
})

test('an async leaf reads it for its own agent after an await', async () => {
  const seen = []
  const later = asyncAction('Later', {
    params: { n: param.number() },
    async run(_, _signal, params) {
      await Promise.resolve()
      seen.push(params.n)
    },
  })
  const { behavior, spawn } = setup({ k: key.f32() })
  const tree = defineTree('t', later({ n: expr('k * 2') }))
  for (const k of [1, 2]) spawn(tree, { k })
  behavior.tick(1)
  await new Promise((resolve) => setTimeout(resolve))
  expect(seen).toEqual([2, 4])
})

test("a function in it leaves a child's result alone, and fails the node that reads it if it throws", () => {
  const errors = []
  const { behavior, spawn, run } = setup({ n: key.u8() }, { onError: (error) => errors.push(error) })
  const broken = () => {
    throw new Error('no')
  }
  addFunctions(
    behavior,
    defineFunction('never', { returns: 'boolean', call: () => false }),
    defineFunction('broken', { returns: 'number', call: broken }),
  )
  const agent = spawn(repeat({ times: expr('never() ? 9 : 2') }, act('n++')))
  expect(run(agent, 2)).toMatch(/S/)
  const { read } = reader()
  for (const node of [read({ n: expr('broken()') }), wait({ seconds: expr('broken()') })]) spawn(node)
  behavior.tick(1)
  expect(errors.map((error) => [error instanceof LeafError, error.path])).toEqual([
    [true, 'test > Read([broken()])'],
    [true, 'test > wait([broken()])'],
  ])
})

test('only a number that could come from a key can be an expression', () => {
  const { spawn } = setup({ k: key.f32() })
  expect(() => spawn(compare({ key: 'k', to: expr('1') }))).toThrow('"to" cannot be an expression')
  expect(() => spawn(parallel({ succeed: expr('1') }, check('k')))).toThrow('"succeed"')
  expect(() => spawn(wait({ seconds: expr('k > 1') }))).toThrow('expected a number, got a boolean')
  expect(() => expr(3)).toThrow('expr takes the text of an expression, got 3')
})
