import { createRequire } from 'node:module'
import { afterEach, expect, test, vi } from 'vitest'

// Node's own loader gives this test the very modules that a worker gets.
const load = createRequire(import.meta.url)
const p = load('../../dist/index.js')
const { act, check } = load('../../dist/expr/index.js')
const { createSimd } = load('../../dist/simd/index.js')
const { createThreadPool, sharedColumn } = load('../../dist/threads/index.js')
const { busy } = load('./trees.js')

const module = new URL('./trees.js', import.meta.url)
const LENGTH = 40_000
const systems = []

afterEach(() => {
  for (const behavior of systems.splice(0)) behavior.dispose()
})

const stroll = (speed) =>
  p.defineTree(
    'stroll',
    p.sequence(
      act(`position += vec2(sin(random() * 9), 1) * ${speed} * dt; return random() < 0.7 ? Running : Success`),
      p.when(check('position.x > -50'), p.wait({ seconds: p.fromKey('nap') })),
    ),
  )
const [slow, fast] = [stroll(1), stroll(30)]

function createGame(backend, column) {
  const position = { x: column(Float32Array, LENGTH), y: sharedColumn(Float32Array, LENGTH) }
  const errors = []
  const keys = { neighbour: p.key.u32(), exits: p.key.u32(), friend: p.key.entity(), wind: p.shared(p.key.f32(100)) }
  const blackboard = { position, nap: p.key.f32(0.1), ...keys }
  const behavior = p.createBehaviorEngine({ backend, blackboard, onError: ({ message }) => errors.push(message) })
  systems.push(behavior)
  return { behavior, position, errors }
}

/** Growth, pauses, intervals, errors and a reload. `others` is a tree for every fifth agent. */
async function play(backend, column, options, others = slow) {
  const { behavior, position, errors } = createGame(backend, column)
  const spawn = (from, to) => {
    for (let id = from; id < to; id++)
      behavior.attach(id, id % 5 ? slow : others, { neighbour: id % 5000, nap: id % 3001 === 7 ? -1 : 0.1 })
  }
  spawn(0, 15_000)
  const pool = await createThreadPool(behavior, { ...options, timeout: 30 })
  for (let tick = 0; tick < 40; tick++) {
    behavior.tick(0.05)
    const one = 20 * tick + 1
    if (behavior.treeOf(one)) [behavior.pause, behavior.setInterval][tick % 2].call(behavior, one, 0.2)
    if (tick === 10) spawn(15_000, 35_000)
    if (tick === 25) behavior.replace(slow, fast)
  }
  const result = { hash: p.hashState(behavior), x: String(position.x), y: String(position.y), errors: errors.sort() }
  return { result, pool, behavior }
}

test('vectors on two threads need no module, and give what one thread does', async () => {
  const simd = createSimd({ megabytes: 16, shared: true })
  const plain = await play('compiled', sharedColumn, { module, threads: 1 })
  const { result, pool, behavior } = await play(simd, (type, length) => new type(length), { threads: 2 })
  expect(result).toEqual(plain.result)
  expect(result.errors.length).toBeGreaterThan(10)
  expect([pool.threads, pool.reason, simd.reasonFor(behavior, fast)]).toEqual([2, undefined, undefined])
  await vi.waitUntil(
    () => {
      behavior.tick(0.05)
      return pool.workerShare > 0
    },
    { timeout: 30_000, interval: 1 },
  )
}, 60_000)

test("they run beside the trees of a game's module", async () => {
  const simd = createSimd({ megabytes: 16, shared: true })
  const plain = await play('compiled', sharedColumn, { module, threads: 1 }, busy)
  const { result, behavior } = await play(simd, simd.column, { module, threads: 2 }, busy)
  expect(result).toEqual(plain.result)
  expect([simd.reasonFor(behavior, fast), simd.reasonFor(behavior, busy)]).toEqual([undefined, expect.any(String)])
}, 60_000)

test('without a module, a tree in code stays on the main thread, with a warning', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const { behavior } = createGame(createSimd({ megabytes: 4, shared: true }), sharedColumn)
  await createThreadPool(behavior, { threads: 2 })
  behavior.attach(1, p.defineTree('coded', p.effect('Count', (bb) => void bb.exits++)()))
  behavior.tick(1)
  expect(behavior.get(1, 'exits')).toBe(1)
  expect(warn.mock.calls).toEqual([[expect.stringContaining('"coded" does not use SIMD')]])
})

test('a pool refuses memory that is not shared, and still needs a module without vectors', async () => {
  const start = (backend) => createThreadPool(createGame(backend, sharedColumn).behavior, { threads: 2 })
  await expect(start(createSimd({ megabytes: 1 }))).rejects.toThrow('createSimd({ shared: true })')
  await expect(start('compiled')).rejects.toThrow('module must be a URL')
})
