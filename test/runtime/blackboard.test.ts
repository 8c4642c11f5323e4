import { addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import {
  action,
  createBehaviorEngine,
  defineTree,
  effect,
  fromKey,
  isSet,
  key,
  param,
  Status,
  sequence,
  shared,
  wait,
  when,
} from '../../src/index.js'
import { backend, setup } from '../support/harness.js'

const idle = defineTree('idle', wait({ seconds: 99 }))
const doing = (work) => defineTree('doing', effect('Do', work)())

test.each([
  ['f64', key.f64(1), 1, 0.1, 0.1],
  ['f32', key.f32(), 0, 0.1, Math.fround(0.1)],
  ['i32', key.i32(-1), -1, 2 ** 31, -(2 ** 31)],
  ['u32', key.u32(), 0, -1, 2 ** 32 - 1],
  ['u16', key.u16(), 0, 65537, 1],
  ['u8', key.u8(), 0, 257, 1],
  ['boolean', key.boolean(true), true, false, false],
  ['enum', key.enum(['a', 'b', 'c'], 'b'), 'b', 'c', 'c'],
  ['vec2', key.vec2({ x: 1, y: 2 }), { x: 1, y: 2 }, { x: 3, y: 4, z: 5 }, { x: 3, y: 4 }],
  ['vec3', key.vec3(), { x: 0, y: 0, z: 0 }, { x: 3, y: 4, z: 5 }, { x: 3, y: 4, z: 5 }],
  ['entity', key.entity(), null, 2, 2],
  ['object', key.object(), undefined, new Map([[1, 2]]), new Map([[1, 2]])],
])('a key of type %s is per agent, and a reused id starts fresh', (_, type, initial, written, read) => {
  const { spawn, run, behavior, world } = setup({ k: type })
  const [writer, other] = [spawn(doing((bb) => Object.assign(bb, { k: written }))), spawn(idle)]
  run(writer)
  expect([behavior.get(writer, 'k'), behavior.get(other, 'k')]).toEqual([read, initial])
  removeEntity(world, writer)
  expect(spawn(idle)).toBe(writer)
  expect(behavior.get(writer, 'k')).toEqual(initial)
})

test('a reused id is neither paused nor paced', () => {
  const { spawn, run, behavior, world } = setup()
  const first = spawn(idle)
  behavior.setInterval(first, 99)
  behavior.pause(first)
  removeEntity(world, first)
  expect(run(spawn(idle))).toBe('R')
})

test("a game's columns are used in place, typed or plain, and attaching leaves them alone", () => {
  const keys = { health: Float32Array.of(0, 5), name: ['', 'Ann'], at: { x: [0, 1], y: Int8Array.of(0, 2) } }
  const { spawn, run } = setup(keys)
  run(spawn(doing((bb) => Object.assign(bb, { health: bb.health + 1, name: `${bb.name}!`, at: { x: bb.at.y, y: 7 } }))))
  expect([keys.health[1], keys.name[1], keys.at.x[1], keys.at.y[1]]).toEqual([6, 'Ann!', 2, 7])
})

test('a shared key is one value, which a new agent does not reset', () => {
  const { spawn, behavior } = setup({ count: shared(key.u32(10)), goal: shared(key.vec2()), own: key.u8() })
  const counter = doing((bb) => Object.assign(bb, { count: bb.count + bb.goal.x }))
  behavior.shared.goal.x = 2
  for (let i = 0; i < 2; i++) {
    spawn(counter)
    behavior.tick(1)
  }
  expect(behavior.shared.count).toBe(16)
  expect(() => behavior.shared.own).toThrow('unknown shared key "own"')
})

test('get gives a copy of a vector, and a live vector can be handed to another agent', () => {
  const { spawn, run, behavior } = setup({ at: key.vec2() })
  const other = spawn(idle)
  const before = behavior.get(other, 'at')
  run(
    spawn(
      doing((bb) => behavior.set(other, 'at', bb.at)),
      { at: { x: 1, y: 2 } },
    ),
  )
  expect([before.x, behavior.get(other, 'at')]).toEqual([0, { x: 1, y: 2 }])
})

test('a leaf keeps its keys, vector, parameters and memory across spawns that make storage grow', () => {
  const { spawn, run, behavior } = setup({ at: key.vec2(), coins: key.u8(1) })
  const breed = action('Breed', {
    params: { coins: param.number() },
    memory: { brood: key.u16() },
    tick(bb, params, memory) {
      if (memory.brood > 0) return Status.Success
      const { at } = bb
      for (; memory.brood < 500; memory.brood++) spawn(tree)
      at.x = memory.brood
      params.coins += bb.coins
      return Status.Running
    },
  })
  const tree = defineTree('breeder', sequence(wait({ seconds: 1 }), breed({ coins: fromKey('coins') })))
  const entity = spawn(tree)
  expect(run(entity, 3, 1)).toBe('RRS')
  expect([behavior.size, behavior.get(entity, 'at').x, behavior.get(entity, 'coins')]).toEqual([501, 500, 2])
})

test('rebinding, even in mid-leaf, moves reads, writes and watches, and keeps agent state', () => {
  const old = { x: Float32Array.of(0, 1), y: new Float32Array(2) }
  const larger = { y: new Float64Array(9), x: Float64Array.of(0, 1, 0) }
  const { spawn, run, behavior } = setup({ at: old })
  const grow = effect('Grow', ({ at }) => {
    behavior.rebind({ at: larger })
    at.x += 1
  })
  const entity = spawn(when({ aborts: 'self' }, isSet({ key: 'at' }), sequence(grow(), wait({ seconds: 99 }))))
  expect(run(entity, 2)).toBe('RR')
  behavior.rebind({ at: larger })
  expect(run(entity)).toBe('R')
  expect([old.x[entity], larger.x[entity], spawn(idle)]).toEqual([1, 2, 2])
  larger.x[entity] = 0
  expect(run(entity)).toBe('F')
})

test('an entity key empties when its target is removed, however often the id is reused', () => {
  const { spawn, behavior, world } = setup({ target: key.entity(), boss: shared(key.entity()) })
  const entity = spawn(idle)
  const held = () => [behavior.get(entity, 'target'), behavior.shared.boss]
  let target = addEntity(world)
  for (let i = 0; i < 600; i++) {
    behavior.attach(entity, idle, { target, boss: target })
    expect(held()).toEqual([2, 2])
    removeEntity(world, target)
    target = addEntity(world)
    expect(held()).toEqual([null, null])
  }
})

test('a target that only loses its tree stays, and one that does not exist is not stored', () => {
  const { spawn, behavior } = setup({ target: key.entity() })
  const target = spawn(idle)
  const entity = spawn(idle, { target })
  behavior.detach(target)
  expect(behavior.get(entity, 'target')).toBe(target)
  behavior.set(entity, 'target', 77)
  expect(behavior.get(entity, 'target')).toBeNull()
})

test('without bitecs, 0 is an id like any other, and remove frees it', () => {
  const engine = createBehaviorEngine({ blackboard: { target: key.entity() }, backend })
  engine.attach(0, idle)
  engine.attach(5000, defineTree('hunter', isSet({ key: 'target' })), { target: 0 })
  engine.pause(0)
  engine.tick(1)
  expect([engine.statusOf(0), engine.statusOf(5000)]).toEqual([undefined, Status.Success])
  engine.remove(0)
  expect([engine.size, engine.get(5000, 'target')]).toEqual([1, null])
})
