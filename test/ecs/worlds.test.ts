import * as ecs from 'bitecs'
import { expect, test } from 'vitest'
import { createBehaviorSystem, defineTree, key, wait } from '../../src/index.js'
import { backend, probes, setup } from '../support/harness.js'

const idle = defineTree('idle', wait({ seconds: 9 }))
const systemOf = (world) => createBehaviorSystem(world, { blackboard: { target: key.entity() }, backend })

test('a versioned world, or something that is no world, is refused', () => {
  expect(() => systemOf(ecs.createWorld(ecs.createEntityIndex(ecs.withVersioning(8))))).toThrow('withVersioning')
  expect(() => systemOf({})).toThrow('needs a bitecs world')
})

test('a world has one system at a time, and the next one works in full', () => {
  const world = ecs.createWorld()
  const [entity, target] = [ecs.addEntity(world), ecs.addEntity(world)]
  const first = systemOf(world)
  first.attach(entity, idle, { target })
  expect(() => systemOf(world)).toThrow('has a behavior system already')
  first.dispose()
  const second = systemOf(world)
  first.dispose()
  expect(() => systemOf(world)).toThrow('has a behavior system already')
  second.attach(entity, idle, { target })
  ecs.removeEntity(world, target)
  expect(second.get(entity, 'target')).toBeNull()
})

test.each(Object.entries({ reset: ecs.resetWorld, deleted: ecs.deleteWorld }))(
  'once its world is %s, the system refuses to tick, and disposal still exits',
  (_, end) => {
    const { world, behavior, spawn, run } = setup()
    const { act, take } = probes()
    run(spawn(act('A', 'R')))
    end(world)
    expect(() => behavior.tick(1)).toThrow('the world was reset or deleted')
    behavior.dispose()
    expect(take()).toBe('+A A -A:aborted')
  },
)

test("disposing of a reset world's old system leaves its new one alone", () => {
  const { world, behavior, spawn } = setup()
  const entity = spawn(idle)
  const next = systemOf(ecs.resetWorld(world))
  next.attach(ecs.addEntity(world), idle)
  behavior.dispose()
  expect(next.treeOf(entity)).toBe(idle)
})

test("where worlds share an entity index, another world's entity does not exist", () => {
  const index = ecs.createEntityIndex()
  const behavior = systemOf(ecs.createWorld(index))
  const stranger = ecs.addEntity(ecs.createWorld(index))
  expect(() => behavior.attach(stranger, idle)).toThrow(`entity ${stranger} does not exist`)
  expect(behavior.size).toBe(0)
})
