import { addEntity, hasComponent, removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { liveTree } from '../../src/formats/index.js'
import * as p from '../../src/index.js'
import { createNavGrid, createNavigation } from '../../src/navigation/index.js'
import { buildNavMesh } from '../../src/navigation/navmesh/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { defineSystem } from '../../src/system/index.js'
import { backend, probes, setup } from '../support/harness.js'
import { collectWarnings, drawn } from '../support/walls.js'

const { key, Status } = p
const idle = p.defineTree('idle', p.wait({ seconds: 1, deviation: 0.5 }))

function ring(blackboard = {}, options = {}) {
  const game = setup(blackboard)
  return { ...game, checkpoints: p.createCheckpoints(game.behavior, { frames: 3, ...options }) }
}

describe('the ring', () => {
  const held = (checkpoints) =>
    Array.from({ length: 50 }, (_, frame) => frame).filter((frame) => checkpoints.has(frame))

  test('keeps the latest saves, whatever their numbers, and a save drops the frames from its own on', () => {
    const { checkpoints } = ring()
    for (const frame of [0, 10, 20, 30, 40]) checkpoints.save(frame)
    expect(held(checkpoints)).toEqual([20, 30, 40])
    checkpoints.rewind(20)
    expect(held(checkpoints)).toEqual([20, 30, 40])
    checkpoints.save(30)
    expect(held(checkpoints)).toEqual([20, 30])
    checkpoints.save(1)
    expect(held(checkpoints)).toEqual([1])
  })

  test('refuses a frame that has left it, and nothing changes', () => {
    const { behavior, spawn, checkpoints } = ring()
    spawn(idle)
    expect(() => checkpoints.rewind(0)).toThrow('frame 0 is not among the checkpoints, which hold none yet')
    for (let frame = 0; frame < 5; frame++) {
      checkpoints.save(frame)
      behavior.tick(0.1)
    }
    const before = p.takeSnapshot(behavior)
    for (const frame of [1, 5, 2.5, '3', undefined]) {
      expect(() => checkpoints.rewind(frame)).toThrow('which hold 3 from 2 to 4')
      expect(() => checkpoints.hash(frame)).toThrow(p.PicketError)
    }
    expect(p.takeSnapshot(behavior)).toEqual(before)
  })

  test('a save that throws spoils no frame', () => {
    const { behavior, checkpoints } = ring({}, { frames: 1 })
    let luck = 1
    p.addSnapshotPart(behavior, 'luck', {
      save: () => luck,
      load: (data) => () => {
        luck = data
      },
    })
    checkpoints.save(0)
    luck = Number.NaN
    expect(() => checkpoints.save(1)).toThrow('snapshot part "luck" saved something that is not plain data')
    checkpoints.rewind(0)
    expect(luck).toBe(1)
  })

  test.each([
    [{}, 'frames'],
    [{ frames: 0 }, 'frames'],
    [{ frames: 2, column: [] }, 'column'],
    [{ frames: 2, columns: 5 }, 'columns must be a list or an object'],
    [{ frames: 2, columns: { bodies: new Map() } }, 'columns.bodies must be a typed array'],
    [{ frames: 2, columns: [new DataView(new ArrayBuffer(1))] }, 'got a DataView'],
    [{ frames: 2, onRewind: 1 }, 'onRewind'],
  ])('refuses the options %o', (options, message) => {
    expect(() => p.createCheckpoints(setup().behavior, options)).toThrow(message)
  })

  test('refuses a bad frame number, a call from a leaf, and a disposed system', () => {
    const { behavior, spawn, checkpoints } = ring()
    expect(() => checkpoints.save(0.5)).toThrow('a frame must be a whole number')
    checkpoints.save(0)
    for (const call of ['save', 'rewind']) {
      const agent = spawn(p.effect('Meddle', () => checkpoints[call](0))())
      expect(() => behavior.tick(1)).toThrow(`${call} cannot be called from a leaf`)
      behavior.detach(agent)
    }
    behavior.dispose()
    expect(() => checkpoints.rewind(0)).toThrow('disposed')
  })

  test('refuses a frame from before a system came or went, and takes the system into later ones', () => {
    const { behavior, checkpoints } = ring()
    checkpoints.save(0)
    const tally = defineSystem('tally', (context) => ({ numbers: context.numbers('n', { sum: 'number' }) })).create(
      behavior,
    )
    expect(() => checkpoints.rewind(0)).toThrow(
      'cannot rewind to that frame: a system or a snapshot part has been added',
    )
    tally.numbers.sum = -0
    checkpoints.save(1)
    tally.numbers.sum = 0.5
    checkpoints.rewind(1)
    expect(tally.numbers.sum).toBe(-0)
    tally.dispose()
    expect(() => checkpoints.rewind(1)).toThrow('added or disposed since')
  })

  test('the next reload of a file reaches the agents that a rewind has put on an older version', () => {
    const { behavior, spawn, checkpoints } = ring()
    const waiting = (seconds) => JSON.stringify({ version: 1, root: { type: 'wait', params: { seconds } } })
    const live = liveTree(behavior, { file: 'guard.json', source: waiting(1) })
    const agent = spawn(live.tree)
    checkpoints.save(0)
    live.reload(waiting(2))
    checkpoints.rewind(0)
    live.reload(waiting(3))
    expect(behavior.treeOf(agent)).toBe(live.tree)
  })

  test('goes back across a restore', () => {
    const { behavior, spawn, checkpoints } = ring()
    const empty = p.takeSnapshot(behavior)
    for (let i = 0; i < 5000; i++) spawn(idle)
    behavior.tick(0.1)
    checkpoints.save(0)
    const before = p.takeSnapshot(behavior)
    p.restoreSnapshot(behavior, empty)
    checkpoints.rewind(0)
    expect(p.takeSnapshot(behavior)).toEqual(before)
    for (let i = 0; i < 3000; i++) spawn(idle)
    behavior.tick(2)
    expect(p.takeSnapshot(behavior).entities).toHaveLength(8000)
  })
})

describe('entities', () => {
  test('no hook runs, and each action that has entered exits once', () => {
    const { world, behavior, spawn, checkpoints } = ring({ friend: key.entity() })
    const { act, take } = probes()
    const old = spawn(act('A', 'R'))
    const admirer = spawn(idle, { friend: old })
    behavior.tick(1)
    checkpoints.save(0)
    const newcomer = spawn(act('B', 'R'))
    removeEntity(world, old)
    behavior.tick(1)
    take()
    expect(() => checkpoints.rewind(0)).toThrow(`entity ${old} has been removed since`)
    expect(behavior.treeOf(newcomer)).toBeDefined()

    expect(addEntity(world)).toBe(old)
    checkpoints.rewind(0)
    expect([old, newcomer].map((entity) => hasComponent(world, entity, p.Behavior))).toEqual([true, false])
    removeEntity(world, newcomer)
    expect([take(), behavior.get(admirer, 'friend')]).toEqual(['', old])
    behavior.tick(1)
    removeEntity(world, old)
    expect([take(), behavior.get(admirer, 'friend')]).toEqual(['A -A:aborted', null])
  })

  test('without bitecs, a removed id simply comes back', () => {
    const behavior = p.createBehaviorEngine({ blackboard: { friend: key.entity() }, backend })
    const checkpoints = p.createCheckpoints(behavior, { frames: 1 })
    behavior.attach(1, idle, { friend: 2 })
    behavior.attach(2, idle)
    checkpoints.save(0)
    behavior.remove(2)
    behavior.attach(900, idle)
    checkpoints.rewind(0)
    expect([behavior.get(1, 'friend'), behavior.treeOf(2), behavior.treeOf(900), behavior.size]).toEqual([
      2,
      idle,
      undefined,
      2,
    ])
  })

  test('deferred work is as it was', () => {
    const { behavior, checkpoints } = ring()
    const done = []
    behavior.defer(() => done.push('before'))
    checkpoints.save(0)
    behavior.tick(1)
    behavior.defer(() => done.push('after'))
    checkpoints.rewind(0)
    behavior.tick(1)
    expect(done).toEqual(['before', 'before'])
  })
})

describe('columns', () => {
  test('typed arrays, plain arrays, single values and walls come back in place', () => {
    const walls = createWalls({ columns: 17, rows: 2, cellSize: 1 })
    const bag = { coins: 3 }
    const game = { position: { x: Float32Array.of(1, 2) }, health: [5, 6], bags: [bag], round: 1, walls }
    const { checkpoints } = ring({}, { columns: game })
    const [{ health }, plan] = [game, drawn(walls)]
    checkpoints.save(0)
    game.position.x = Float32Array.of(7, 8, 9)
    game.health.push(1)
    game.bags.pop().coins = 0
    game.round = 2
    walls.setBlocked(16, 1, true)
    checkpoints.rewind(0)
    expect(game).toMatchObject({
      position: { x: Float32Array.of(1, 2) },
      health: [5, 6],
      bags: [{ coins: 3 }],
      round: 1,
    })
    expect([game.health === health, game.bags[0] === bag, drawn(walls)]).toEqual([true, true, plan])
    structuredClone(null, { transfer: [game.position.x.buffer] })
    expect(() => checkpoints.rewind(0)).toThrow('its buffer has been detached')
  })

  test('any change of shape is hashed and undone', () => {
    const players = [{ trail: Uint8Array.of(1) }, { trail: Uint8Array.of(2) }]
    const game = {
      players,
      current: players[0],
      rules: Object.freeze({ lives: 3 }),
      held: Object.freeze({ x: Uint8Array.of(1) }),
    }
    const { checkpoints } = ring({}, { columns: game })
    const before = structuredClone(game)
    checkpoints.save(0)
    for (const change of [
      () => Object.assign(game, { winner: 1 }),
      () => Object.assign(game, { current: players[1] }),
      () => Object.assign(game, { rules: Object.freeze({ lives: 2 }) }),
      () => players.push({ trail: Uint8Array.of(3) }),
      () => game.held.x.fill(2),
    ]) {
      change()
      checkpoints.save(1)
      expect(checkpoints.hash(1)).not.toBe(checkpoints.hash(0))
      checkpoints.rewind(0)
      expect(game).toEqual(before)
    }
    const copy = ring({}, { columns: { ...before, current: structuredClone(before.current) } }).checkpoints
    copy.save(0)
    expect(copy.hash(0)).toBe(checkpoints.hash(0))
  })

  test('a column that has grown goes back on the blackboard too, and one that is no longer named is warned of', () => {
    const warnings = collectWarnings()
    const columns = { health: new Uint8Array(4) }
    const { behavior, spawn, checkpoints } = ring(columns, { columns })
    const agent = spawn(idle, { health: 5 })
    checkpoints.save(0)
    columns.health = new Uint8Array(8)
    behavior.rebind(columns)
    checkpoints.rewind(0)
    behavior.set(agent, 'health', behavior.get(agent, 'health') + 1)
    expect([columns.health, warnings]).toEqual([Uint8Array.of(0, 6, 0, 0), []])
    behavior.rebind({ health: new Uint8Array(8) })
    checkpoints.save(1)
    expect(warnings).toEqual([expect.stringContaining('key "health"')])
  })

  test("it warns of a key's column that is not named, and of a large part", () => {
    const warnings = collectWarnings()
    const [health, ammo] = [new Uint8Array(9), []]
    const { behavior, checkpoints } = ring({ health, ammo }, { columns: { ammo } })
    checkpoints.save(0)
    p.addSnapshotPart(behavior, 'diary', { save: () => 'dear '.repeat(20_000), load: () => () => {} })
    checkpoints.save(1)
    expect(warnings).toEqual([
      expect.stringContaining('key "health"'),
      expect.stringContaining('part "diary" is large'),
    ])
  })

  test('it warns of a random generator, and of columns that navigation writes', () => {
    const warnings = collectWarnings()
    const [position, facing] = [0, 1].map(() => ({ x: new Float32Array(2), y: new Float32Array(2) }))
    const { behavior, checkpoints } = ring({}, { columns: { position, random: p.createRandom(1) } })
    const map = createNavGrid(createWalls({ columns: 4, rows: 4, cellSize: 1 }))
    createNavigation(behavior, { map, position, facing, speed: 1 })
    checkpoints.save(0)
    expect(warnings).toEqual([
      expect.stringContaining('columns.random is a function'),
      expect.stringContaining('navigation\'s "facing"'),
    ])
  })

  test('a part that names its columns is not called', () => {
    const { behavior, checkpoints } = ring()
    const gold = Uint8Array.of(1)
    p.addSnapshotPart(behavior, 'gold', {
      save: expect.unreachable,
      load: expect.unreachable,
      checkpointColumns: [gold],
    })
    checkpoints.save(0)
    gold[0] = 2
    checkpoints.rewind(0)
    expect(gold[0]).toBe(1)
  })
})

describe('object keys', () => {
  test('plain data keeps its identity, and gets back its contents and their order', () => {
    const { behavior, spawn, checkpoints } = ring({ plan: key.object() })
    const plan = { first: 1, steps: [{ x: 1 }], last: 2 }
    plan.self = plan
    const agents = [spawn(idle, { plan }), spawn(idle, { plan })]
    checkpoints.save(0)
    delete plan.first
    plan.extra = plan.steps.pop()
    plan.extra.x = 5
    behavior.set(agents[0], 'plan', {})
    checkpoints.rewind(0)
    expect(agents.map((agent) => behavior.get(agent, 'plan') === plan)).toEqual([true, true])
    expect(Object.entries(plan)).toEqual(Object.entries({ first: 1, steps: [{ x: 1 }], last: 2, self: plan }))
  })

  test('a codec makes a new object only if the old one has changed, and other instances are warned of', () => {
    const warnings = collectWarnings()
    const codec = { save: (seen) => [...seen], load: (data) => new Set(data) }
    const { behavior, spawn, checkpoints } = ring({
      seen: key.object(codec),
      sprite: key.object('transient'),
      map: key.object(),
    })
    const [kept, changed, sprite] = [new Set([1]), new Set([2]), new Map()]
    const [a, b] = [spawn(idle, { seen: kept, sprite }), spawn(idle, { seen: changed, map: new Map() })]
    checkpoints.save(0)
    changed.add(3)
    behavior.set(a, 'sprite', undefined)
    checkpoints.rewind(0)
    expect([behavior.get(a, 'seen') === kept, behavior.get(b, 'seen'), behavior.get(a, 'sprite') === sprite]).toEqual([
      true,
      new Set([2]),
      true,
    ])
    expect(warnings).toEqual([expect.stringContaining('key "map" holds a Map')])
  })
})

test('an async action goes on if it ran then and runs now, starts again if it has ended, and is aborted if it began since', async () => {
  const warnings = collectWarnings()
  const { behavior, spawn, checkpoints } = ring()
  const calls = []
  const job = p.asyncAction(
    'Job',
    (bb, signal) => new Promise((finish) => calls.push({ entity: bb.entity, signal, finish })),
  )
  const [lasting, ending] = [spawn(job()), spawn(p.sequence(job(), p.wait({ seconds: 9 })))]
  behavior.tick(1)
  checkpoints.save(0)
  calls[1].finish()
  await Promise.resolve()
  spawn(job())
  behavior.tick(1)
  calls[0].finish()
  await Promise.resolve()
  checkpoints.rewind(0)
  behavior.tick(1)
  expect(calls.map(({ signal }) => signal.aborted)).toEqual([false, false, true, false])
  expect([calls[3].entity, behavior.statusOf(lasting)]).toEqual([ending, Status.Success])
  expect(warnings).toEqual([expect.stringContaining('async action')])
})

describe('the hash', () => {
  function world() {
    const column = new Float64Array(4)
    const game = ring({ level: key.u8(), speed: key.f32(), friend: key.entity() }, { columns: [column] })
    const walls = createWalls({ columns: 40, rows: 40, cellSize: 1 })
    const map = createNavGrid(walls)
    const position = { x: new Float32Array(9).fill(3), y: new Float32Array(9).fill(3) }
    const navigation = createNavigation(game.behavior, { map, position, speed: 1 })
    const agents = [game.spawn(idle), game.spawn(idle)]
    const hash = () => {
      game.checkpoints.save(0)
      return game.checkpoints.hash(0)
    }
    return { ...game, column, walls, map, navigation, agents, hash }
  }

  test('differs after any change', () => {
    const changes = [
      () => {},
      ({ behavior }) => behavior.tick(0),
      ({ behavior }) => behavior.pause(1),
      ({ behavior }) => behavior.attach(1, p.defineTree('idle', p.wait({ seconds: 2 }))),
      ...[1, 2].flatMap((agent) => [
        ({ behavior }) => behavior.set(agent, 'level', 1),
        ({ behavior }) => behavior.set(agent, 'speed', 1),
        ({ behavior }) => behavior.set(agent, 'friend', 2),
        ({ navigation }) => navigation.moveTo(agent, { x: 9, y: 9 }),
        ({ column }) => column.fill(1, agent, agent + 1),
        ({ column }) => column.fill(-1, agent, agent + 2),
        ({ column }) => column.fill(1, agent, agent + 2),
        ({ walls }) => walls.setBlocked(16 * agent, 0, true),
        ({ map }) => map.setCost(16 * agent, 0, 2),
      ]),
    ]
    const hashes = changes.map((change) => {
      const game = world()
      change(game)
      return game.hash()
    })
    expect(new Set(hashes).size).toBe(changes.length)
    expect(hashes.filter((hash) => hash !== (hash & 0x7fffffff))).toEqual([])
  })

  test("is the same whatever a NaN's bits, an array's spare room, or an entity's generation", () => {
    const [a, b] = [world(), world()]
    for (const [i, { column }] of [a, b].entries()) new Uint32Array(column.buffer).set([i, i ? 0xfff80000 : 0x7ff80000])
    b.checkpoints.save(0)
    for (let i = 0; i < 600; i++) b.behavior.setInterval(b.spawn(idle), 1)
    b.checkpoints.rewind(0)
    for (const game of [a, b]) {
      const friend = 3
      if (game === a) addEntity(a.world)
      else b.behavior.defer(() => {}, friend)
      removeEntity(game.world, friend)
      game.behavior.set(1, 'friend', addEntity(game.world))
    }
    expect(b.hash()).toBe(a.hash())
  })
})

test('doors, costs and a jump in mid-air come back on a 3D navmesh', () => {
  const floor = (x) => [x, 0, 0, x, 0, 8, x + 8, 0, 8, x + 8, 0, 0]
  const map = buildNavMesh(
    { positions: [...floor(0), ...floor(10)], indices: [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7] },
    { radius: 0.4, height: 1.8, links: [{ name: 'gap', from: { x: 7, y: 0, z: 4 }, to: { x: 11, y: 0, z: 4 } }] },
  )
  const position = { x: Float32Array.of(0, 3), y: new Float32Array(2), z: Float32Array.of(0, 4) }
  const { behavior, spawn, checkpoints } = ring({}, { frames: 60, columns: position })
  const navigation = createNavigation(behavior, { map, position, up: 'y', speed: 4 })
  navigation.moveTo(spawn(idle), { x: 15, y: 0, z: 4 })
  const play = (from) =>
    Array.from({ length: 50 - from }, (_, i) => {
      checkpoints.save(from + i)
      if (from + i === 3) map.setCost('gap', 2)
      if (from + i === 40) map.setBlocked('gap', true)
      navigation.tick(0.1)
      return [checkpoints.hash(from + i), position.y[1], p.hashState(behavior)]
    })
  const first = play(0)
  expect(first.some(([, height]) => height > 0.3)).toBe(true)
  for (let frame = 49; frame >= 0; frame--) {
    checkpoints.rewind(frame)
    expect(play(frame)).toEqual(first.slice(frame))
  }
})
