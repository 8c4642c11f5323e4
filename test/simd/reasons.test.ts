import { describe, expect, test, vi } from 'vitest'
import { act, addFunctions, check, defineFunction, expr } from '../../src/expr/index.js'
import { loadTree } from '../../src/formats/index.js'
import * as p from '../../src/index.js'
import { findRuntime } from '../../src/runtime/runtime.js'
import { Tracer } from '../../src/runtime/trace/tracer.js'
import { createSimd } from '../../src/simd/index.js'
import { setup } from '../support/harness.js'
import { twins } from './twins.js'

const { defineTree, key, sequence } = p
const counting = defineTree('count', act('n += 1'))
const keysOf = (column) => ({
  n: column(Float32Array),
  list: Array(64).fill(0),
  bag: key.object(),
  total: p.shared(key.f32()),
  target: key.entity(),
})

describe('a tree that cannot use vectors runs as before, beside those that do', () => {
  const hook = p.effect('Hook', (bb) => void bb.n++)
  test.each([
    [sequence(act('n++'), hook()), 'odd > sequence > Hook: it calls JavaScript'],
    [act('n += twice(2)', 'Double'), 'odd > Double: it calls JavaScript'],
    [act('list += 1; n = list'), 'key "list" is a plain array'],
    [sequence(act('n++'), p.isSet({ key: 'bag' })), 'key "bag" holds objects'],
    [sequence(act('n++'), p.when(p.isSet({ key: 'bag' }), p.wait({ seconds: 1 }))), 'key "bag" holds objects'],
    [act('total++; n = total'), 'key "total" is shared, and agents write it in turn'],
  ])('case %#', (root, reason) => {
    const game = twins(keysOf)
    const twice = defineFunction('twice', { params: ['number'], returns: 'number', call: (_, n) => 2 * n })
    game.each(({ behavior }) => addFunctions(behavior, twice))
    const odd = defineTree('odd', root)
    for (let i = 0; i < 12; i++) game.spawn(i % 3 ? counting : odd)
    for (let i = 0; i < 3; i++) game.tick(1)
    expect([game.reasonFor(odd), game.reasonFor(counting)]).toEqual([reason, undefined])
  })
})

test('a leaf in code may despawn and write agents that use vectors, in the same tick', () => {
  const game = twins(keysOf)
  const systems = [game.plain, game.vector].map(({ behavior }) => behavior)
  let turn = 0
  const meddle = p.effect('Meddle', (bb) => {
    const behavior = systems[turn++ % 2]
    behavior.set(20, 'n', bb.time * 100)
    behavior.detach(1 + bb.time)
  })
  game.spawn(defineTree('meddler', meddle()))
  for (let i = 0; i < 20; i++) game.spawn(counting)
  for (let time = 1; time < 6; time++) {
    game.agents.delete(1 + time)
    game.tick(1)
  }
  expect(game.vector.behavior.get(20, 'n')).toBe(501)
})

test("mistreevous's nodes use vectors too", () => {
  const tree = loadTree('root { lotto [1, 0, 3] { wait [100, 400] fail { wait [0] } repeat [1, 3] { wait [200] } } }')
  const game = twins(keysOf)
  for (let i = 0; i < 20; i++) game.spawn(tree)
  for (let i = 0; i < 30; i++) game.tick(0.05)
  expect(game.reasonFor(tree)).toBeUndefined()
})

test('a column that is rebound is followed, unless the module cannot hold it', () => {
  const simd = createSimd({ megabytes: 1 })
  const { behavior, spawn } = setup({ a: new Uint8Array(8), b: new Uint8Array(8) }, { backend: simd })
  const tree = defineTree('copy', sequence(p.setKey({ key: 'a', to: 5 }), p.setKey({ key: 'b', to: p.fromKey('a') })))
  const agent = spawn(tree)
  const after = (columns) => {
    behavior.rebind(columns)
    behavior.tick(1)
    return [behavior.get(agent, 'b'), simd.reasonFor(behavior, tree)]
  }
  const one = new Uint8Array(8)
  expect(after({ b: simd.column(Uint8Array, 8) })).toEqual([5, undefined])
  expect(after({ b: new Float32Array(8) })).toEqual([5, 'key "b" was rebound to another type of array'])
  expect(after({ a: one, b: one })).toEqual([5, 'keys "a" and "b" share an array, which the tree writes'])
  expect(after({ b: new Uint8Array(8) })).toEqual([5, undefined])
})

describe('vectors are not used where they would be slower', () => {
  function scene(n, always = false) {
    const simd = createSimd({ megabytes: 4, always })
    const behavior = p.createBehaviorEngine({ blackboard: { n: n(simd) }, backend: simd })
    const tick = () => {
      behavior.tick(1)
      return simd.reasonFor(behavior, counting)
    }
    return { behavior, tick }
  }

  test('a few agents over many ids, if their columns have to be copied', () => {
    const [copied, resident] = [scene(() => new Float32Array(1e5)), scene((simd) => simd.column(Float32Array, 1e5))]
    for (const { behavior } of [copied, resident]) for (const id of [3, 50_000, 99_999]) behavior.attach(id, counting)
    expect([copied.tick(), resident.tick()]).toEqual([expect.stringContaining('few among the ids'), undefined])
    for (const id of [3, 99_999]) copied.behavior.detach(id)
    expect(copied.tick()).toBeUndefined()
    expect(copied.behavior.get(50_000, 'n')).toBe(2)
  })

  test.each([
    [false, expect.stringContaining('paused or have intervals')],
    [true, undefined],
  ])('most agents paused, with always: %s', (always, reason) => {
    const { behavior, tick } = scene(() => new Float32Array(200), always)
    for (let id = 0; id < 200; id++) behavior.attach(id, counting)
    for (let id = 0; id < 190; id++) behavior.pause(id)
    expect(tick()).toEqual(reason)
    expect([0, 199].map((id) => behavior.get(id, 'n'))).toEqual([0, 1])
  })

  test('much state and little arithmetic', () => {
    const simd = createSimd({ megabytes: 1 })
    const names = Array.from({ length: 30 }, (_, i) => `k${i}`)
    const { behavior } = setup(Object.fromEntries(names.map((name) => [name, key.f32()])), { backend: simd })
    const treeOf = (code) =>
      defineTree(
        'wide',
        sequence(...names.map((name) => act(`${name} = ${code(name)}; return random() < 0.5 ? Running : Success`))),
      )
    expect(
      simd.reasonFor(
        behavior,
        treeOf((name) => `${name} + 1`),
      ),
    ).toContain('vectors would be slower')
    expect(
      simd.reasonFor(
        behavior,
        treeOf((name) => `sin(${name}) + cos(${name})`),
      ),
    ).toBeUndefined()
  })
})

describe('where WebAssembly cannot be used, it falls back and says why', () => {
  const real = WebAssembly
  const forbid = class {
    constructor() {
      throw new real.CompileError('refused by the policy')
    }
  }
  const { Memory, Module, validate } = real
  test.each([
    [undefined, 'there is no WebAssembly here'],
    [{ Memory, Module, validate: () => false }, 'this WebAssembly has no SIMD'],
    [{ Memory, Module: forbid, validate }, "needs 'wasm-unsafe-eval'"],
    [{ Memory: forbid, Module, validate }, 'its memory could not be had'],
  ])('case %#', (stub, reason) => {
    vi.stubGlobal('WebAssembly', stub)
    const simd = createSimd()
    const { behavior, spawn } = setup({ n: simd.column(Float32Array, 4) }, { backend: simd })
    const agent = spawn(counting)
    behavior.tick(1)
    vi.unstubAllGlobals()
    expect(simd.reason).toContain(reason)
    expect([simd.reasonFor(behavior, counting), behavior.get(agent, 'n')]).toEqual([simd.reason, 1])
  })
})

test('no text of a tree enters the module', () => {
  const modules = []
  const real = WebAssembly
  class Module extends real.Module {
    constructor(bytes) {
      super(bytes)
      modules.push(Buffer.from(bytes).toString('latin1'))
    }
  }
  const { Memory, Instance, validate } = real
  vi.stubGlobal('WebAssembly', { Memory, Instance, validate, Module })
  const { spawn } = setup(
    { secretKey: key.enum(['secretOne', 'secretTwo']) },
    { backend: createSimd({ megabytes: 1 }) },
  )
  const leaves = [act("secretKey = 'secretTwo' // secret", 'secretName'), p.waitForEvent({ event: 'secretEvent' })]
  spawn(defineTree('secretTree', sequence(...leaves, p.wait({ seconds: expr('1 /* secret */') }))))
  expect(modules.at(-1).length).toBeGreaterThan(500)
  expect(modules.filter((module) => /secret/i.test(module))).toEqual([])
})

test('errors come in the order of the agents, and lose no other turn', () => {
  const game = twins((column) => ({ n: column(Float32Array), nap: key.f32() }))
  const tree = defineTree('nap', sequence(act('n++'), p.wait({ seconds: p.fromKey('nap') })))
  for (let i = 1; i <= 30; i++) game.spawn(tree, { nap: i % 9 === 0 ? -1 : 0 })
  game.vector.behavior.tick(1)
  expect(game.vector.errors.map((message) => /entity (\d+)/.exec(message)[1])).toEqual(['9', '18', '27'])
  game.plain.behavior.tick(1)
  game.tick(1)
  expect(game.vector.columns[0].slice(1, 31)).toEqual(new Float32Array(30).fill(2))
})

test('agents that read what their neighbours write see it in the usual order', () => {
  const game = twins(keysOf)
  const tree = defineTree('relay', act('n = target ? target.n + 1 : n + 100'))
  for (let i = 1; i <= 24; i++) game.spawn(tree, { target: i % 11 === 1 ? null : i - 1 })
  game.tick(1)
  expect([...game.vector.columns[0].slice(1, 7)]).toEqual([100, 101, 102, 103, 104, 105])
  expect(game.reasonFor(tree)).toBeUndefined()
})

test('watching an agent shows its values, and leaves the hash alone', () => {
  const game = twins(keysOf)
  const tree = defineTree('climb', p.reactiveSequence(check('n < 100'), act('n += random(); return Running')))
  for (let i = 0; i < 12; i++) game.spawn(tree)
  const tracer = new Tracer(findRuntime(game.vector.behavior))
  tracer.watch(6)
  game.tick(1)
  expect([tracer.traceOf(6).values.get(1), game.reasonFor(tree)]).toEqual(['n (0) < 100', undefined])
  tracer.setCounting(true)
  game.tick(1)
  expect([tracer.countsOf(tree).inside[2], game.reasonFor(tree)]).toEqual([12, 'the inspector is counting its agents'])
  tracer.dispose()
  game.tick(1)
  expect(game.reasonFor(tree)).toBeUndefined()
})

test('bad settings are refused', () => {
  expect(() => createSimd({ megabytes: 0 })).toThrow('megabytes must be')
  expect(() => createSimd({ shard: true })).toThrow('did you mean "shared"?')
  expect(() => createSimd({ always: 1 })).toThrow('always must be true or false')
  const simd = createSimd({ megabytes: 1 })
  expect(() => simd.column(10, Float32Array)).toThrow("a typed array's class first")
  expect(() => simd.reasonFor(setup().behavior, counting)).toThrow('was not given this back end')
  expect(() => setup({}, { backend: 'simd' })).toThrow('createSimd')
})
