import * as ecs from 'bitecs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { action, Behavior, createBehaviorSystem, defineTree, key, Status, wait } from '../../src/index.js'
import { backend, probes, setup } from '../support/harness.js'

const { addComponent, addEntity, observe, onRemove, query, removeComponent, removeEntity } = ecs
const idle = defineTree('idle', wait({ seconds: 9 }))
const [Body, Mark] = [{}, {}]

const HOOKS = {
  'adds a component': ({ world }, self) => addComponent(world, self, Mark),
  'removes a component': ({ world }, self) => removeComponent(world, self, Body),
  'removes Behavior': ({ world }, self) => removeComponent(world, self, Behavior),
  'removes its entity again': ({ world }, self) => removeEntity(world, self),
  'detaches itself': ({ behavior }, self) => behavior.detach(self),
  'attaches itself': ({ behavior }, self) => behavior.attach(self, idle),
  'runs a query': ({ world }) => query(world, [Behavior]),
  'spawns and removes another agent': ({ world, spawn }) => removeEntity(world, spawn(idle)),
  'stores itself in a key': ({ behavior }, self) => behavior.set(1, 'target', self),
}

test.each(Object.keys(HOOKS))('an exit hook that %s during a despawn leaves nothing behind', (name) => {
  const game = setup({ target: key.entity() }, { onError() {} })
  const { world, behavior, spawn, run } = game
  const { wrap, take } = probes()
  const members = () => [[Behavior], [Body], [Mark], [Behavior, Body]].map((terms) => [...query(world, terms)])
  const witness = spawn(idle)
  const before = members()
  const exit = vi.fn((bb) => HOOKS[name](game, bb.entity))
  const entity = spawn(wrap('W', action('A', { tick: () => Status.Running, exit })()))
  addComponent(world, entity, Body)
  run(entity)
  removeEntity(world, entity)
  expect(exit).toHaveReturnedTimes(1)
  expect([take(), members(), behavior.size]).toEqual(['+W -W:aborted', before, 1])
  expect(addEntity(world)).toBe(entity)
  expect([addEntity(world) === entity, behavior.get(witness, 'target')]).toEqual([false, null])
})

test('an exit hook sees its entity whole, even if the game made its queries first', () => {
  const world = ecs.createWorld()
  query(world, [Body])
  const behavior = createBehaviorSystem(world, { blackboard: { coins: key.u8(3) }, backend })
  let seen: unknown
  const exit = (bb) => {
    seen = [[...query(world, [Body])], bb.coins]
  }
  const entity = addEntity(world, Body)
  behavior.attach(entity, defineTree('t', action('A', { tick: () => Status.Running, exit })()))
  behavior.tick(1)
  removeEntity(world, entity)
  expect(seen).toEqual([[entity], 3])
})

test("a game's observer that swaps trees when a component goes does not revive a despawned agent", () => {
  const { world, behavior, spawn } = setup()
  observe(world, onRemove(Mark), (entity) => behavior.attach(entity, idle))
  const [recovers, dies] = [spawn(probes().act('A', 'R')), spawn(probes().act('A', 'R'))]
  for (const entity of [recovers, dies]) addComponent(world, entity, Mark)
  removeComponent(world, recovers, Mark)
  removeEntity(world, dies)
  expect([behavior.treeOf(recovers), behavior.treeOf(dies), behavior.size]).toEqual([idle, undefined, 1])
  expect([spawn(idle), behavior.size]).toEqual([dies, 2])
})

test.each(['an agent', 'a target'])("a game's observer cannot keep %s that is being removed in a key", (what) => {
  const { world, behavior, spawn } = setup({ target: key.entity() })
  const witness = spawn(idle)
  observe(world, onRemove(Mark), (entity) => behavior.set(witness, 'target', entity))
  const dies = addEntity(world, Mark)
  if (what === 'an agent') behavior.attach(dies, idle)
  else behavior.set(witness, 'target', dies)
  removeEntity(world, dies)
  expect([addEntity(world), behavior.get(witness, 'target')]).toEqual([dies, null])
})

test('an agent removed along with its parent exits once', () => {
  const { world, spawn, run } = setup()
  const { act, take } = probes()
  const [parent, child] = [spawn(act('P', 'R')), spawn(act('C', 'R'))]
  addComponent(world, child, ecs.createRelation(ecs.withAutoRemoveSubject)(parent))
  run(parent)
  removeEntity(world, parent)
  expect(take()).toBe('+P P +C C -C:aborted -P:aborted')
})

test('an error handler that throws does not leave an entity half removed', () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => log.mockRestore())
  const { world, spawn, run } = setup()
  const entity = spawn(action('A', { tick: () => Status.Running, exit: (bb) => bb.missing })())
  run(entity)
  removeEntity(world, entity)
  expect([ecs.entityExists(world, entity), log.mock.calls.length]).toEqual([false, 1])
})
