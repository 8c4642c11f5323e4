import * as ecs from 'bitecs'
import { expect, test } from 'vitest'
import { Behavior, defineTree, key, wait } from '../../src/index.js'
import { setup } from '../support/harness.js'

const { addComponent, addEntity, getComponent, hasComponent, IsA, removeComponent, removeEntity, set } = ecs
const [calm, angry] = ['calm', 'angry'].map((name) => defineTree(name, wait({ seconds: 9 })))
const agentsOf = (world) => [...ecs.query(world, [Behavior])].sort()

test('a query finds exactly the agents, however they come and go', () => {
  const { world, behavior, spawn } = setup()
  const [a, b, c, d] = [calm, calm, angry, angry].map((tree) => spawn(tree))
  expect(agentsOf(world)).toEqual([a, b, c, d])
  behavior.detach(a)
  removeComponent(world, b, Behavior)
  removeEntity(world, c)
  expect([agentsOf(world), behavior.size, behavior.treeOf(b)]).toEqual([[d], 1, undefined])
  behavior.attach(b, calm)
  expect(agentsOf(world)).toEqual([b, d])
  behavior.dispose()
  expect(agentsOf(world)).toEqual([])
})

test('setting the component attaches or swaps, and getting it gives the tree of that world', () => {
  const { world, behavior, run } = setup({ coins: key.u8() })
  const elsewhere = setup()
  elsewhere.spawn(calm)
  const entity = addEntity(world, set(Behavior, { tree: calm, values: { coins: 3 } }))
  expect(run(entity)).toBe('R')
  ecs.setComponent(world, entity, Behavior, { tree: angry })
  expect(behavior.get(entity, 'coins')).toBe(3)
  expect([world, elsewhere.world].map((one) => getComponent(one, entity, Behavior).tree)).toEqual([angry, calm])
})

test('bad data leaves no component on a newcomer, and an agent as it was', () => {
  const { world, behavior, spawn } = setup()
  const [agent, newcomer] = [spawn(calm), addEntity(world)]
  for (const entity of [agent, newcomer]) {
    expect(() => addComponent(world, entity, set(Behavior, { tree: 'angry' }))).toThrow('expected a tree')
  }
  expect([agentsOf(world), behavior.treeOf(agent)]).toEqual([[agent], calm])
})

test('a prefab never ticks, and its instances get its tree and values', () => {
  const { world, behavior, run } = setup({ coins: key.u8() })
  const prefab = ecs.addPrefab(world)
  addComponent(world, prefab, set(Behavior, { tree: calm, values: { coins: 3 } }))
  const heir = ecs.addPrefab(world)
  addComponent(world, heir, IsA(prefab))
  const instances = [prefab, heir].map((base) => addEntity(world, IsA(base)))
  expect([agentsOf(world), behavior.size]).toEqual([instances, 2])
  expect(instances.map((entity) => run(entity) + behavior.get(entity, 'coins'))).toEqual(['R3', 'R3'])
})

test('replace and detach reach prefabs, and so the instances still to come', () => {
  const { world, behavior } = setup({ coins: key.u8() })
  const prefab = ecs.addPrefab(world)
  behavior.attach(prefab, calm, { coins: 3 })
  behavior.replace(calm, angry)
  const instance = addEntity(world, IsA(prefab))
  expect([behavior.treeOf(instance).name, behavior.get(instance, 'coins')]).toEqual(['angry', 3])
  behavior.detach(prefab)
  expect(hasComponent(world, addEntity(world, IsA(prefab)), Behavior)).toBe(false)
})

test('a key that holds a prefab empties when that is removed', () => {
  const { world, behavior, spawn } = setup({ kind: key.entity() })
  const kind = ecs.addPrefab(world)
  const entity = spawn(calm, { kind })
  expect(behavior.get(entity, 'kind')).toBe(kind)
  removeEntity(world, kind)
  expect(behavior.get(entity, 'kind')).toBeNull()
})
