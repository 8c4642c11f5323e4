import { createRequire } from 'node:module'
import { addEntity, createWorld, entityExists } from 'bitecs'
import { afterEach, expect, test, vi } from 'vitest'
import { hashState, restoreSnapshot, takeSnapshot } from '../../src/index.js'

// Node's own loader gives this test the very modules that a worker gets.
const load = createRequire(import.meta.url)
const p = load('../../dist/index.js')
const { createDirector, withToken } = load('../../dist/director/index.js')
const { check } = load('../../dist/expr/index.js')
const { createThreadPool, despawnLater, sharedColumn } = load('../../dist/threads/index.js')
const { busy, stately, treacherous } = load('./trees.js')

const module = new URL('./trees.js', import.meta.url)
const LENGTH = 12_000
const systems = []

afterEach(() => {
  for (const behavior of systems.splice(0)) behavior.dispose()
  vi.unstubAllGlobals()
})

function createGame(more = {}, backend?) {
  const world = createWorld()
  const position = { x: sharedColumn(Float32Array, LENGTH), y: sharedColumn(Float32Array, LENGTH) }
  const errors = []
  const behavior = p.createBehaviorSystem(world, {
    backend,
    blackboard: {
      position,
      neighbour: p.key.u32(),
      exits: p.key.u32(),
      friend: p.key.entity(),
      wind: p.shared(p.key.f32(100)),
      ...more,
    },
    onError: ({ message }) => errors.push(message),
  })
  systems.push(behavior)
  const spawn = (count, tree) =>
    Array.from({ length: count }, () => {
      const entity = addEntity(world)
      behavior.attach(entity, tree, { neighbour: 1 + ((entity * 7919) % 7000) })
      return entity
    })
  return { world, behavior, position, errors, spawn }
}

/** Ticks of no length, and so of no matter to a test that counts none, until a worker has taken part. */
async function untilWorkersJoin(behavior, pool) {
  await vi.waitUntil(
    () => {
      for (let i = 0; i < 20; i++) {
        behavior.tick(0)
        if (pool.workerShare > 0) return true
      }
    },
    { timeout: 30_000, interval: 5 },
  )
}

/** Spawns, pauses, intervals, growth, a swap and a restore, between ticks that despawn, send and throw. */
async function play(threads, backend?) {
  const { world, behavior, position, errors, spawn } = createGame({}, backend)
  const first = spawn(3000, busy)
  const pool = await createThreadPool(behavior, { module, threads, timeout: 30 })
  spawn(2500, stately)
  let byWorkers = 0
  for (let tick = 0; tick < 120; tick++) {
    behavior.tick(0.05)
    byWorkers += pool.workerShare
    const one = first[tick * 20]
    if (behavior.treeOf(one)) [behavior.pause, behavior.setInterval][tick % 2].call(behavior, one, 0.2)
    if (tick === 30) spawn(3000, busy)
    if (tick === 60) restoreSnapshot(behavior, takeSnapshot(behavior))
    if (tick === 90) behavior.replace(stately, busy)
    // Time for the workers to hear of new arrays.
    if (tick % 30 === 0) await new Promise((resolve) => setTimeout(resolve, threads > 1 ? 150 : 0))
  }
  const dead = first.filter((entity) => !entityExists(world, entity))
  return { byWorkers, outcome: { hash: hashState(behavior), x: position.x.join(), errors, dead } }
}

let onOneThread: ReturnType<typeof play>
const playAlone = () => (onOneThread ??= play(1))

test('the state, the errors and the despawns are the same on any number of threads, and on either back end', async () => {
  const alone = await playAlone()
  expect([alone.byWorkers, alone.outcome.errors.length > 20, alone.outcome.dead.length > 20]).toEqual([0, true, true])
  for (const [threads, backend] of [[2], [4], [2, 'interpreted']]) {
    const { byWorkers, outcome } = await play(threads, backend)
    expect(outcome).toEqual(alone.outcome)
    expect(byWorkers).toBeGreaterThan(0)
  }
})

test('without isolation it runs on one thread, says why, and gives the same state', async () => {
  const { outcome } = await playAlone()
  vi.stubGlobal('crossOriginIsolated', false)
  const pool = await createThreadPool(createGame().behavior, { module, threads: 4 })
  expect([pool.threads, pool.reason]).toEqual([1, expect.stringContaining('Cross-Origin-Embedder-Policy')])
  expect((await play(4)).outcome).toEqual(outcome)
})

test.each([
  ['dies', -1],
  ['hangs', -2],
])('a worker that %s is reported once, its agents exit, and the game goes on', async (_, wind) => {
  const { behavior, position, spawn } = createGame()
  const agents = spawn(10_000, treacherous)
  const reports = []
  const pool = await createThreadPool(behavior, {
    module,
    threads: 2,
    timeout: 1,
    onError: ({ message }) => reports.push(message),
  })
  await untilWorkersJoin(behavior, pool)
  behavior.shared.wind = wind
  await vi.waitUntil(() => behavior.tick(0) ?? pool.threads === 1, { timeout: 30_000, interval: 1 })
  await new Promise((resolve) => setTimeout(resolve, 50))
  expect(reports).toEqual(['a worker died or hung; the behavior system goes on with one thread'])
  expect(agents.filter((agent) => behavior.get(agent, 'exits') === 1).length).toBeGreaterThan(0)

  const before = position.x.slice()
  behavior.tick(0)
  expect(agents.filter((agent) => position.x[agent] !== before[agent] + 1)).toEqual([])
})

test('what cannot be shared is refused by name, whatever the number of threads', async () => {
  const start = (game) => createThreadPool(game.behavior, { module, threads: 1 })
  await expect(start(createGame({ bag: p.key.object() }))).rejects.toThrow('key "bag" cannot be shared between threads')
  await expect(start(createGame({ list: [] }))).rejects.toThrow(/key "list".*plain array/)
  await expect(start(createGame({ own: new Uint8Array(9) }))).rejects.toThrow(/key "own".*sharedColumn/)

  const game = createGame()
  createDirector(game.behavior, { position: game.position, aggressive: 1, pools: { melee: { count: 1 } } })
  await start(game)
  const attach = (root) => () => game.spawn(1, p.defineTree('brute', root))
  expect(attach(withToken({ pool: 'melee' }, p.wait({ seconds: 1 })))).toThrow(
    'brute > withToken(melee): cannot run in a thread pool',
  )
  expect(attach(p.asyncAction('Fetch', async () => {})())).toThrow('brute > Fetch: cannot run in a thread pool')
  expect(attach(check('friend.exits > 0', 'Spy'))).toThrow('brute > Spy: cannot run in a thread pool')
  await expect(start(game)).rejects.toThrow('has a thread pool already')

  game.behavior.rebind({ position: { x: new Float32Array(LENGTH), y: game.position.y } })
  expect(() => game.behavior.tick(1)).toThrow('key "position" cannot be shared')
  expect(game.behavior.time).toBe(0)
})

test.each([Array, 'f32', new Float32Array(1)])('sharedColumn refuses what is no class of typed array: %#', (type) => {
  expect(() => sharedColumn(type, 4)).toThrow("needs a typed array's class")
})

test('a tree that the module lacks is refused, and a module that is no good is named', async () => {
  const { behavior, spawn } = createGame()
  const start = (other) => createThreadPool(behavior, { module: other, threads: 2 })
  await expect(start(new URL('./missing.js', import.meta.url))).rejects.toThrow(/missing.js did not start/)
  await expect(start(new URL('../../dist/engine.js', import.meta.url))).rejects.toThrow('never called serveTrees')
  await start(module)
  expect(() => spawn(1, p.defineTree('busy', p.wait({ seconds: 1 })))).toThrow('this version of the tree "busy"')
})

test('a leaf that writes a shared key is reported, and the key is put back', async () => {
  const { behavior, errors, spawn } = createGame()
  const reports = []
  await createThreadPool(behavior, { module, threads: 1, onError: ({ message }) => reports.push(message) })
  spawn(1, p.defineTree('gust', p.setKey({ key: 'wind', to: 5 })))
  behavior.tick(0)
  expect([reports, errors, behavior.shared.wind]).toEqual([[expect.stringContaining('shared key "wind"')], [], 100])
})

test('after dispose the system ticks as before, and a queued effect is an error', async () => {
  const { behavior, position, errors, spawn } = createGame()
  const [agent] = spawn(1, treacherous)
  const pool = await createThreadPool(behavior, { module, threads: 2 })
  behavior.tick(0)
  pool.dispose()
  spawn(1, p.defineTree('late', p.effect('Leave', (bb) => despawnLater(bb, bb.entity))()))
  behavior.tick(0)
  expect([pool.threads, position.x[agent], errors]).toEqual([1, 2, [expect.stringContaining('has a thread pool')]])
})

test('a rewind across growth and a swap plays on the same on two threads', async () => {
  const { behavior, position, spawn } = createGame()
  const lasting = spawn(3000, stately)
  const pool = await createThreadPool(behavior, { module, threads: 2, timeout: 30 })
  const checkpoints = p.createCheckpoints(behavior, { frames: 2, columns: position })
  await untilWorkersJoin(behavior, pool)
  const playOn = () => {
    for (let tick = 0; tick < 20; tick++) behavior.tick(0.05)
    return [hashState(behavior), position.x.join()]
  }
  checkpoints.save(0)
  const first = playOn()
  spawn(4000, stately)
  for (const agent of lasting) behavior.attach(agent, treacherous)
  checkpoints.rewind(0)
  await untilWorkersJoin(behavior, pool)
  checkpoints.rewind(0)
  expect(playOn()).toEqual(first)
})
