import { addEntity, createWorld, removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { loadTree, writeTree } from '../../src/formats/index.js'
import * as p from '../../src/index.js'
import { OverlaySources } from '../../src/inspector/model/overlays.js'
import { TimelineRecorder } from '../../src/inspector/model/recorder.js'
import { constantOnly, defineSystem } from '../../src/system/index.js'
import { probes, setup } from '../support/harness.js'

const { defineTree, key, param, Status } = p

/** Serves one customer a tick, and has one seat. */
const shop = defineSystem('shop', (context, { price = 1, served = undefined } = {}) => {
  const customers = context.table('customers', { isServed: { max: 1 } })
  const state = context.numbers('state', { takings: 'number', seated: 'entity' })
  const flag = served && context.claimKey(served, 'boolean')
  context.setting('price', price)
  context.on({ onRestart: (entity) => customers.remove(entity) })
  return {
    context,
    customers,
    state,
    tick() {
      context.assertUsable()
      const row = customers.data.subarray(0, customers.count).indexOf(0)
      if (row < 0) return
      customers.data[row] = 1
      state.takings += price
      flag?.set(customers.entities[row], true)
      context.agents.wake(customers.entities[row])
    },
    shapes: () => [{ kind: 'text', x: 0, y: 0, text: `${state.takings}`, color: 0 }],
  }
})

const buy = shop.action('buy', {
  sleeps: true,
  params: { patience: param.number({ min: 0, default: 100 }) },
  memory: { until: 'timer' },
  link: ({ customers }, { memory, params }) => ({
    tick(entity) {
      if (!memory.until.isStarted) memory.until.start(params.patience)
      const row = customers.add(entity)
      const isServed = customers.data[row] === 1
      if (!isServed && !memory.until.isOver) return Status.Running
      customers.remove(entity)
      return isServed ? Status.Success : Status.Failure
    },
    abort: (entity) => customers.remove(entity),
  }),
})

const isRich = shop.condition('isRich', {
  params: { over: constantOnly(param.number()) },
  link({ state }, { params }) {
    if (params.over < 0) throw new Error('nobody has less than nothing')
    return () => state.takings > params.over
  },
})

const seated = shop.lease('seated', {
  link: ({ state, context: { entities } }) => ({
    enter(entity) {
      if (entities.live(state.seated) !== 0) return Status.Running
      state.seated = entities.handleOf(entity)
      return Status.Success
    },
    holds: (entity) => entities.entityOf(state.seated) === entity,
    exit(entity) {
      if (entities.entityOf(state.seated) === entity) state.seated = 0
    },
  }),
})

const buyer = defineTree('buyer', buy())

function open(options?, keys = {}, engineOptions = {}) {
  const game = setup(keys, engineOptions)
  return { ...game, system: shop.create(game.behavior, options) }
}

describe('a node that makes a request', () => {
  test('sleeps until it is answered', () => {
    const { behavior, system, spawn, run } = open({ served: 'served' }, { served: key.boolean() })
    const [first, second] = [spawn(buyer), spawn(buyer)]
    expect([run(first, 2), behavior.isAsleep(first)]).toEqual(['RR', true])
    system.tick()
    expect([run(first), behavior.get(first, 'served'), behavior.isAsleep(second)]).toEqual(['S', true, true])
  })

  test('wakes when its timer is over, which a pause moves, and starts with fresh memory', () => {
    const { behavior, spawn, run } = open()
    const agent = spawn(buy({ patience: 2 }))
    expect(run(agent, 4, 1)).toBe('RRFR')
    behavior.pause(agent)
    run(agent, 5, 1)
    behavior.resume(agent)
    expect(run(agent, 2, 1)).toBe('RF')
  })

  test('wakes when a key that it reads changes, and refuses a bad value there', () => {
    const { behavior, spawn, run } = open({}, { patience: key.f32(9) })
    const agent = spawn(buy({ patience: p.fromKey('patience') }))
    run(agent)
    behavior.set(agent, 'patience', -1)
    expect(() => run(agent)).toThrow('key "patience"')
  })

  test('has a timer that ends on the same tick as a wait', () => {
    const { spawn, run } = open()
    expect(run(spawn(buy({ patience: 1 })), 11, 0.1)).toBe(run(spawn(p.invert(p.wait({ seconds: 1 }))), 11, 0.1))
  })

  test('asks again when another node cancels the request that they share', () => {
    const { system, spawn, run } = open()
    const agent = spawn(p.parallel(buy(), p.forceSuccess(p.timeLimit({ seconds: 0.1 }, buy()))))
    run(agent, 3)
    system.tick()
    expect(run(agent)).toBe('S')
  })

  test.each(['reset', 'detach'])('is cancelled by %s', (method) => {
    const { behavior, system, spawn, run } = open()
    const agent = spawn(buyer)
    run(agent)
    behavior[method](agent)
    expect(system.customers.count).toBe(0)
  })
})

test("a lease runs its child while the agent holds the system's resource", () => {
  const { act, take } = probes()
  const { world, system, spawn, run } = open()
  const tree = defineTree('sitter', seated(act('Sit', 'R')))
  const [first, second] = [spawn(tree), spawn(tree)]
  run(first, 2)
  expect(take()).toBe('+Sit Sit Sit')
  removeEntity(world, first)
  run(second)
  system.state.seated = 0
  expect([run(second), take()]).toEqual(['F', '-Sit:aborted +Sit Sit -Sit:aborted'])
})

test('a lease that stops its own agent on entry still exits', () => {
  const log: string[] = []
  const { behavior, spawn, run } = open()
  const rash = shop.lease('rash', {
    link: () => ({
      enter: (entity) => behavior.reset(entity) ?? Status.Success,
      holds: () => true,
      exit: () => log.push('exit'),
    }),
  })
  run(spawn(rash(p.wait({ seconds: 1 }))), 2)
  expect(log).toEqual(['exit', 'exit'])
})

test.each([
  [shop.action('a', { link: () => ({ tick() {}, exit() {} }) })(), 'unknown option "exit"'],
  [shop.action('a', { link: () => ({}) })(), 'tick, from link, must be a function, got undefined'],
  [
    shop.lease('l', { link: () => ({ enter() {}, holds() {}, exit() {}, preempt() {} }) })(buy()),
    'unknown option "preempt"',
  ],
])('a handler that is missing, or would never be called, is refused: %#', (node, message) => {
  expect(() => open().spawn(node)).toThrow(message)
})

test('a queue that never empties reuses its room, in order', () => {
  const queue = defineSystem('q', (context) => context.queue('rows', { a: 'number', b: 'number' })).create(
    setup().behavior,
  )
  const taken: number[] = []
  for (let i = 0; i < 10_000; i++) {
    const at = queue.push()
    queue.data[at + queue.offsets.b] = i
    if (i >= 3) taken.push(queue.data[queue.shift() + queue.offsets.b])
  }
  expect([queue.count, queue.data.length]).toEqual([3, 256])
  expect(taken).toEqual([...taken.keys()])
  queue.clear()
  expect([queue.shift(), queue.count]).toEqual([-1, 0])
})

test('its nodes load from files, and a tree is refused with its place if it does not fit', () => {
  const load = (over) => loadTree(writeTree(defineTree('t', isRich({ over }))), { nodes: { isRich }, file: 't.json' })
  const { spawn, run } = open()
  expect(run(spawn(load(0)))).toBe('F')
  expect(() => spawn(load(-1))).toThrow(/^t\.json:\d+:\d+.*nobody has less than nothing/)
  expect(() => setup().spawn(buyer)).toThrow('buyer > buy: call shop.create(behavior, …) before this tree is attached')
})

test('its shapes are an overlay of its own name', () => {
  const { behavior, system } = open()
  const sources = new OverlaySources(new TimelineRecorder(behavior, {}), {})
  expect([sources.names.at(-1), sources.has('shop'), sources.shapes('shop', {})]).toEqual([
    'shop',
    true,
    system.shapes(),
  ])
  system.dispose()
  expect(sources.has('shop')).toBe(false)
})

describe('snapshots', () => {
  test('hold its state, and so does the hash', () => {
    const { behavior, system, spawn, run } = open()
    const agents = [spawn(buyer), spawn(buyer)]
    const play = () => agents.map((agent) => system.tick() ?? run(agent) + system.state.takings)
    run(agents[0])
    const [snapshot, hash] = [p.takeSnapshot(behavior), p.hashState(behavior)]
    system.state.takings++
    expect(p.hashState(behavior)).not.toBe(hash)
    p.restoreSnapshot(behavior, snapshot)
    expect([p.hashState(behavior), play()]).toEqual([hash, ['S1', 'S2']])
  })

  function declaring(declare) {
    const { behavior } = setup()
    return { behavior, state: defineSystem('own', (context) => ({ state: declare(context) })).create(behavior).state }
  }

  test('store a name and not its index, whatever the order of the list or of the fields', () => {
    const before = declaring((context) => context.numbers('n', { mood: { oneOf: ['calm', 'angry'] }, age: 'number' }))
    const after = declaring((context) => context.numbers('n', { age: 'number', mood: { oneOf: ['angry', 'calm'] } }))
    Object.assign(before.state, { mood: 1, age: 7 })
    p.restoreSnapshot(after.behavior, p.takeSnapshot(before.behavior))
    expect({ ...after.state }).toEqual({ mood: 0, age: 7 })
  })

  test('with other fields need migrate, which zeroes a new one and drops an old one', () => {
    const before = declaring((context) => context.queue('q', { old: 'number', kept: 'number' }))
    const after = declaring((context) => context.queue('q', { kept: 'number', added: 'number' }))
    const at = before.state.push()
    before.state.data.set([1, 2], at)
    const snapshot = p.takeSnapshot(before.behavior)
    expect(() => p.restoreSnapshot(after.behavior, snapshot)).toThrow(/other fields in its "own.q".*"migrate"/)
    p.restoreSnapshot(after.behavior, snapshot, { migrate: true })
    expect([...after.state.data]).toEqual([2, 0])
  })

  test.each([
    [(context, n) => context.setting('width', n), 'saved with width 2, but this system has 3'],
    [(context, n) => context.array('grid', new Uint8Array(n)), 'has length 2, but here it has 3'],
    [(context, n) => context.array('grid', n === 2 ? new Uint8Array(4) : new Int8Array(4)), 'it has "Uint8Array"'],
    [(context, n) => context.numbers('n', { mood: { oneOf: [`mood ${n}`] } }), 'unknown mood "mood 2"'],
  ])('that mean something else are refused, even with migrate: %#', (declare, message) => {
    const [before, after] = [2, 3].map((n) => declaring((context) => declare(context, n)).behavior)
    expect(() => p.restoreSnapshot(after, p.takeSnapshot(before), { migrate: true })).toThrow(
      expect.objectContaining({ reason: 'mismatch', message: expect.stringContaining(message) }),
    )
  })

  test('are not taken of a value that a restore would refuse', () => {
    const { behavior, state } = declaring((context) => context.numbers('n', { level: { max: 3 }, who: 'entity' }))
    state.level = 4
    expect(() => p.takeSnapshot(behavior)).toThrow('field "level" holds 4')
    Object.assign(state, { level: 0, who: 5 })
    expect(() => p.takeSnapshot(behavior)).toThrow('field "who" holds 5')
  })
})

describe('dispose', () => {
  test('aborts its nodes, clears its keys, and lets another system take over the same trees', () => {
    const errors: string[] = []
    const onError = (error) => errors.push(error.message)
    const { behavior, system, spawn, run } = open({ served: 'served' }, { served: key.boolean() }, { onError })
    const [agent, bystander] = [spawn(buyer), spawn(p.wait({ seconds: 9 }))]
    run(agent)
    system.tick()
    system.dispose()
    system.dispose()
    expect([system.customers.count, behavior.get(agent, 'served'), behavior.isAsleep(bystander)]).toEqual([
      0,
      false,
      true,
    ])
    expect(() => system.tick()).toThrow('the system "shop" has been disposed')
    expect(p.takeSnapshot(behavior).state.parts).toEqual({})
    run(agent)
    expect(errors).toEqual([expect.stringContaining('the system "shop" has been disposed; call shop.create again')])

    const next = shop.create(behavior, { price: 5, served: 'served' })
    run(agent)
    next.tick()
    expect([run(agent), next.state.takings, errors.length]).toEqual(['S', 5, 1])
  })

  test('follows from disposing of the behavior system', () => {
    const { behavior } = setup()
    const log: string[] = []
    defineSystem('own', () => ({ dispose: () => log.push('ended') })).create(behavior)
    behavior.dispose()
    expect(log).toEqual(['ended'])
  })

  test('may lead an exit hook to create the next system', () => {
    const { behavior, system, spawn, run } = open()
    const systems = [system]
    const reopen = p.wrapper('reopen', {
      exit: (_, cause) => cause === 'aborted' && systems.push(shop.create(behavior, {})),
    })
    const agent = spawn(reopen(buy()))
    run(agent)
    system.dispose()
    run(agent)
    systems[1].tick()
    expect(run(agent)).toBe('S')
  })

  test('may be called from a leaf', () => {
    const { system, spawn, run, behavior } = open({}, {}, { onError() {} })
    const agent = spawn(p.parallel(buy(), p.effect('Close', () => system.dispose())()))
    run(agent)
    expect([system.customers.count, behavior.size]).toEqual([0, 1])
  })

  test('on a bare world, stops it hearing of despawns', () => {
    const world = createWorld()
    const listeners = () => world[Symbol.for('bitecs_internal')].queries.size
    const before = listeners()
    const system = shop.create(world, {})
    const [gone, kept] = [addEntity(world), addEntity(world)]
    for (const entity of [gone, kept]) system.customers.add(entity)
    removeEntity(world, gone)
    expect([system.customers.count, listeners()]).toEqual([1, before + 1])
    system.dispose()
    expect(listeners()).toBe(before)
  })
})

test.each([
  [(context) => [1, 2].map(() => context.table('rows', {})), 'declares "rows" twice'],
  [(context) => context.table('rows', { x: 'float' }), 'field "x" must be'],
  [(context) => context.array('grid', [1, 2]), 'must be a typed array'],
  [(context) => context.claimKey('flag', 'entity', 'keys.flag'), 'keys.flag: key "flag" must be of the kind entity'],
  [(context) => context.on({ afterRestor() {} }), 'did you mean "afterRestore"'],
  [() => undefined, 'must be an object'],
])('a mistake in a definition is named, and leaves nothing behind: %#', (create, message) => {
  const { behavior } = setup({ flag: key.boolean() })
  expect(() => defineSystem('own', create).create(behavior)).toThrow(message)
  expect(defineSystem('own', () => ({})).create(behavior).dispose).toBeTypeOf('function')
})

test('state cannot be declared late, and a name serves one system or part', () => {
  const { behavior, system } = open()
  expect(() => system.context.queue('late', { x: 'number' })).toThrow('while it is created')
  expect(() => shop.create(behavior, {})).toThrow('has its shop already')
  expect(() => p.addSnapshotPart(behavior, 'shop', { save: () => 0, load: () => () => {} })).toThrow('already')
})
