import { createRequire } from 'node:module'
import { inspect } from 'node:util'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import * as ecs from 'bitecs'
import { afterEach, describe, expect, test, vi } from 'vitest'
import * as p from '../../src/index.js'
import { findRuntime } from '../../src/runtime/runtime.js'
import { warnOnce } from '../../src/system/index.js'
import { backend, setup } from '../support/harness.js'

const { addEntity, query, removeEntity } = ecs
const { Behavior, defineTree, key, Status } = p
const idle = defineTree('idle', p.wait({ seconds: 9 }))
const onExit = (exit) => defineTree('mortal', p.action('Live', { tick: () => Status.Running, exit })())

function warnings() {
  const heard: string[] = []
  p.setWarningHandler((message) => heard.push(message))
  return heard
}
afterEach(() => p.setWarningHandler())

test('two agents that remove each other both drop their loot', () => {
  const { world, behavior, spawn } = setup({ rival: key.entity() })
  const Loot = {}
  const seen: unknown[] = []
  const tree = onExit((bb) => {
    seen.push(bb.rival)
    if (bb.rival !== null) removeEntity(world, bb.rival)
    addEntity(world, Loot)
  })
  const one = spawn(tree)
  const other = spawn(tree, { rival: one })
  behavior.set(one, 'rival', other)
  behavior.tick(1)
  removeEntity(world, one)
  expect([seen, query(world, [Loot]).length, behavior.size]).toEqual([[other, null], 2, 0])
})

describe('an exit hook that spawns, with a child that is removed with its parent', () => {
  function lootAfter(drop) {
    const { world, behavior, spawn } = setup()
    const [Loot, ChildOf] = [{}, ecs.createRelation(ecs.withAutoRemoveSubject)]
    const parent = spawn(onExit(() => drop(behavior, () => addEntity(world, Loot))))
    addEntity(world, ChildOf(parent))
    behavior.tick(1)
    removeEntity(world, parent)
    behavior.tick(1)
    return query(world, [Loot]).length
  }

  test('keeps its loot with defer', () => {
    const heard = warnings()
    expect([lootAfter((behavior, spawn) => behavior.defer(spawn)), heard]).toEqual([1, []])
  })

  test('is warned without', () => {
    const heard = warnings()
    expect([lootAfter((_, spawn) => spawn()), heard]).toEqual([0, [expect.stringContaining('use behavior.defer')]])
  })
})

test("a child's exit hook that spawns is warned too", () => {
  const heard = warnings()
  const { world, behavior, spawn } = setup()
  const [parent, ChildOf] = [addEntity(world), ecs.createRelation(ecs.withAutoRemoveSubject)]
  const tree = onExit(() => behavior.size === 1 && addEntity(world))
  for (const child of [spawn(tree), spawn(tree)]) ecs.addComponent(world, child, ChildOf(parent))
  behavior.tick(1)
  removeEntity(world, parent)
  expect(heard).toEqual([expect.stringContaining('use behavior.defer')])
})

describe('1,000 agents that each remove the next', () => {
  function chain(remove) {
    const errors: unknown[] = []
    const game = setup({ next: key.entity() }, { onError: (error) => errors.push(error) })
    const tree = onExit(({ next }) => next !== null && remove(game.behavior, () => removeEntity(game.world, next)))
    let first = null
    for (let i = 0; i < 1000; i++) first = game.spawn(tree, { next: first })
    game.behavior.tick(1)
    removeEntity(game.world, first)
    return { ...game, errors }
  }

  test('all go, with a warning', () => {
    const heard = warnings()
    const { world, behavior, errors } = chain((_, work) => work())
    expect([behavior.size, ecs.getAllEntities(world).length, errors]).toEqual([0, 0, []])
    expect(heard).toEqual([expect.stringContaining('use behavior.defer')])
  })

  test('all go by the next tick with defer', () => {
    const heard = warnings()
    const { world, behavior, errors } = chain((behavior, work) => behavior.defer(work))
    expect(behavior.size).toBe(999)
    behavior.tick(1)
    expect([behavior.size, ecs.getAllEntities(world).length, errors, heard]).toEqual([0, 0, [], []])
  })
})

describe('defer', () => {
  test('runs in order, after the last agent of the tick', () => {
    const { behavior, spawn } = setup()
    const log: string[] = []
    const tree = defineTree(
      't',
      p.effect('Note', ({ entity }) => {
        log.push(`tick ${entity}`)
        behavior.defer(() => log.push(`later ${entity}`))
      })(),
    )
    for (const _ of [1, 2]) spawn(tree)
    behavior.tick(1)
    expect(log).toEqual(['tick 1', 'tick 2', 'later 1', 'later 2'])
  })

  test('skips work for an entity that has gone, even if its id is in use again', () => {
    const { world, behavior } = setup()
    const [gone, kept] = [addEntity(world), addEntity(world)]
    for (const entity of [gone, kept]) behavior.defer(() => removeEntity(world, entity), entity)
    removeEntity(world, gone)
    const heir = addEntity(world)
    behavior.tick(1)
    expect([heir, ecs.getAllEntities(world)]).toEqual([gone, [heir]])
  })

  test('reports a throw and goes on, and a function that defers itself does not hang the tick', () => {
    const errors: string[] = []
    const { behavior } = setup({}, { onError: (error) => errors.push(error.cause) })
    let runs = 0
    const again = () => ++runs < 1000 && behavior.defer(again)
    behavior.defer(() => {
      throw 'broken'
    })
    behavior.defer(again)
    behavior.tick(1)
    expect([errors, runs]).toEqual([['broken'], 2])
  })

  test('loses nothing to dispose, warns at a snapshot, and refuses what is no function', () => {
    const heard = warnings()
    const { behavior } = setup()
    const work = vi.fn()
    expect(() => behavior.defer(undefined)).toThrow('must be a function')
    behavior.defer(work)
    p.takeSnapshot(behavior)
    behavior.dispose()
    expect([work.mock.calls.length, heard]).toEqual([1, [expect.stringContaining('a snapshot leaves out')]])
  })
})

test("a prefab's entity value is null once that entity is gone, even for the instance that takes its id", () => {
  const { world, behavior } = setup({ target: key.entity() })
  const [player, prefab] = [addEntity(world), ecs.addPrefab(world)]
  behavior.attach(prefab, idle, { target: player })
  expect(behavior.get(addEntity(world, ecs.IsA(prefab)), 'target')).toBe(player)
  removeEntity(world, player)
  const instance = addEntity(world, ecs.IsA(prefab))
  expect([instance, behavior.get(instance, 'target')]).toEqual([player, null])
})

test('a tree that was set before the system existed is an error, unless it is attached afterwards', () => {
  const world = ecs.createWorld()
  const [lost, mended] = [1, 2].map(() => addEntity(world, ecs.set(Behavior, { tree: idle })))
  const errors: p.LeafError[] = []
  const behavior = p.createBehaviorSystem(world, { blackboard: {}, backend, onError: (error) => errors.push(error) })
  behavior.attach(mended, idle)
  behavior.tick(1)
  expect(errors.map(({ entity, message }) => [entity, message])).toEqual([
    [lost, expect.stringContaining('before createBehaviorSystem')],
  ])
})

test('despawns are heard after removeQuery', () => {
  const { world, behavior, spawn } = setup({ target: key.entity() })
  const agent = spawn(idle)
  const watcher = spawn(idle, { target: agent })
  ecs.removeQuery(world, [Behavior])
  removeEntity(world, agent)
  expect([behavior.size, behavior.get(watcher, 'target')]).toEqual([1, null])
})

test('a world from a bitecs that was loaded by require works, and its prefabs do not tick', () => {
  const required = createRequire(import.meta.url)('bitecs')
  expect(required.Prefab).not.toBe(ecs.Prefab)
  const world = required.createWorld()
  const behavior = p.createBehaviorSystem(world, { blackboard: {}, backend })
  const prefab = required.addPrefab(world)
  required.addComponent(world, prefab, required.set(Behavior, { tree: idle }))
  const instance = required.addEntity(world, required.IsA(prefab))
  expect([behavior.size, behavior.treeOf(instance)]).toEqual([1, idle])
  required.removeEntity(world, instance)
  expect(behavior.size).toBe(0)
})

test('rebinding on every frame touches only the views of that frame', () => {
  const buffers = [0, 1].map(() => ({ x: new Float32Array(4), y: new Float32Array(4) }))
  const { behavior, spawn } = setup({ position: buffers[0] })
  spawn(p.effect('Step', (bb) => void bb.position.x++)())
  const defined = vi.spyOn(Object, 'defineProperty')
  const costs = Array.from({ length: 200 }, (_, frame) => {
    defined.mockClear()
    behavior.rebind({ position: buffers[frame % 2] })
    behavior.tick(1)
    return defined.mock.calls.length
  })
  defined.mockRestore()
  expect([costs[199], buffers[0].x[1], buffers[1].x[1]]).toEqual([costs[2], 100, 100])
})

test('trees without agents can be collected', async () => {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc')
  const { world, behavior, spawn } = setup()
  const trees = Array.from({ length: 600 }, (_, i) => {
    const tree = defineTree(`tree ${i}`, p.wait({ seconds: 1 }))
    const agent = spawn(tree)
    behavior.tick(1)
    removeEntity(world, agent)
    return new WeakRef(tree)
  })
  await vi.waitFor(() => {
    collect()
    expect(findRuntime(behavior).knownTrees.size).toBeLessThan(10)
  }, 10_000)
  expect(trees.filter((tree) => tree.deref()).length).toBeLessThan(10)
})

test('a view can be printed, and given to a spy', () => {
  const { spawn, run } = setup({ health: key.u8(7) })
  const spy = vi.fn()
  const printed: string[] = []
  run(
    spawn(
      p.effect('Show', (bb) => {
        spy(bb)
        printed.push(inspect(bb), JSON.stringify(bb))
      })(),
    ),
  )
  expect(printed).toEqual(['{ health: 7 }', '{"health":7}'])
  expect(() => expect(spy).toHaveBeenCalledWith(1)).toThrow('expected "vi.fn()" to be called with arguments')
})

test('a warning is given once, to the console unless a game redirects it', () => {
  const logged = vi.spyOn(console, 'warn').mockImplementation(() => {})
  for (const _ of [1, 2]) warnOnce('careful')
  const heard = warnings()
  for (const message of ['careful', 'careful', 'other']) warnOnce(message)
  expect([logged.mock.calls, heard]).toEqual([[['Picket: careful']], ['careful', 'other']])
  logged.mockRestore()
})
