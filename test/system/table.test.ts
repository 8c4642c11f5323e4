import { addEntity, createWorld, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { checksumOf } from '../../src/snapshot/format.js'
import { defineSystem } from '../../src/system/index.js'
import { backend } from '../support/harness.js'
import { seeded } from '../support/property.js'

const [VALUE, TARGET, WIDTH] = [0, 1, 2]

const members = defineSystem('members', (context, onRemove) => ({
  table: context.table('rows', { value: 'number', target: 'entity' }, onRemove),
  entities: context.entities,
}))

function setUp(onRemove?: (row: number) => void) {
  const behavior = p.createBehaviorEngine({ blackboard: {}, backend })
  const { table, entities } = members.create(behavior, onRemove)
  const rows = () =>
    Array.from({ length: table.count }, (_, row) => ({
      entity: table.entities[row],
      value: table.data[row * WIDTH + VALUE],
      target: entities.entityOf(table.data[row * WIDTH + TARGET]),
    }))
  return { behavior, entities, table, rows }
}

const entity = fc.nat(120).map((n) => n * n)
const step = fc.tuple(
  fc.constantFrom('add', 'add', 'add', 'write', 'write', 'remove', 'recycle'),
  entity,
  entity,
  fc.double(),
)

test('it behaves as a plain list does, and a copy under other ids holds and hashes the same', () => {
  const property = fc.property(fc.array(step, { maxLength: 300, size: 'max' }), (steps) => {
    const { behavior, entities, table, rows } = setUp()
    const model: ReturnType<typeof rows> = []
    for (const [action, entity, target, value] of steps) {
      const known = model.findIndex((row) => row.entity === entity)
      expect(table.rowOf(entity)).toBe(known)
      if (action === 'add' || action === 'write') {
        const row = known < 0 ? model.push({ entity, value: 0, target: null }) - 1 : known
        expect(table.add(entity)).toBe(row)
        if (action === 'add') continue
        table.data.set([value, entities.handleOf(target)], row * WIDTH)
        model[row] = { entity, value, target }
        continue
      }
      if (known >= 0) model.copyWithin(known, -1).pop()
      if (action === 'remove') table.remove(entity)
      else {
        behavior.remove(entity)
        for (const row of model) if (row.target === entity) row.target = null
      }
    }
    expect(rows()).toEqual(model)

    const mirrored = (entity: number) => 20_000 - entity
    const copy = setUp()
    copy.table.add(1)
    const snapshot = p.takeSnapshot(behavior)
    p.restoreSnapshot(copy.behavior, JSON.stringify(snapshot), {
      idMap: new Map(snapshot.entities.map((id) => [id, mirrored(id)])),
    })
    expect(copy.rows()).toEqual(
      model.map(({ entity, value, target }) => ({
        entity: mirrored(entity),
        value,
        target: target === null ? null : mirrored(target),
      })),
    )
    expect(model.map(({ entity }) => copy.table.rowOf(mirrored(entity)))).toEqual([...model.keys()])
    expect(copy.table.rowOf(1)).toBe(-1)
    expect(p.hashState(copy.behavior)).toEqual(p.hashState(behavior))
  })
  fc.assert(property, seeded(5, 30))
})

test('onRemove sees the row once before it goes, and a restore does not call it', () => {
  const seen: number[] = []
  const { behavior, table } = setUp((row) => seen.push(table.entities[row]))
  const empty = p.takeSnapshot(behavior)
  for (const entity of [4, 5, 6]) table.add(entity)
  table.remove(4)
  behavior.remove(4)
  behavior.remove(6)
  p.restoreSnapshot(behavior, empty)
  expect([seen, table.count]).toEqual([[4, 6], 0])
})

test('onRemove may remove others or its own entity, and a throw in it is reported after the row has gone', () => {
  const errors: string[] = []
  const behavior = p.createBehaviorEngine({ blackboard: {}, backend, onError: ({ message }) => errors.push(message) })
  const { table } = members.create(behavior, (row) => {
    if (table.entities[row] !== 3) return
    for (const entity of [1, 3]) table.remove(entity)
    throw new Error('broken')
  })
  for (const entity of [1, 2, 3]) table.add(entity)
  behavior.remove(3)
  expect([table.count, table.entities[0], table.rowOf(2), errors]).toEqual([
    1,
    2,
    0,
    ['members > onRemove, entity 3: broken'],
  ])
})

function inWorld() {
  const world = createWorld()
  const behavior = p.createBehaviorSystem(world, { blackboard: {}, backend })
  return { world, behavior, ...members.create(behavior) }
}

test('a member or a target that an exit hook removes during a restore is left out', () => {
  const { world, behavior, table, entities } = inWorld()
  const [one, two, agent] = [addEntity(world), addEntity(world), addEntity(world)]
  for (const entity of [one, two]) table.add(entity)
  table.data.set([10, 0, 20, entities.handleOf(one)])
  const snapshot = p.takeSnapshot(behavior)
  const remover = p.action('Remover', { tick: () => p.Status.Running, exit: () => removeEntity(world, one) })
  behavior.attach(agent, p.defineTree('remover', remover()))
  behavior.tick(1)
  p.restoreSnapshot(behavior, snapshot)
  expect([table.count, table.entities[0], table.data[VALUE], entities.entityOf(table.data[TARGET])]).toEqual([
    1,
    two,
    20,
    null,
  ])
  // A lost target must still differ from none.
  expect(table.data[TARGET]).not.toBe(0)
})

test('what is no entity is no member, and cannot be added', () => {
  const { world, table } = inWorld()
  const [kept, gone] = [addEntity(world), addEntity(world)]
  table.add(kept)
  removeEntity(world, gone)
  for (const entity of [gone, -1, 0.5, Number.NaN, 2 ** 24, null, undefined] as number[]) {
    expect(table.rowOf(entity)).toBe(-1)
    expect(() => table.add(entity)).toThrow('does not exist')
    table.remove(entity)
  }
  expect(table.count).toBe(1)
})

test('damaged data is refused, and nothing changes', () => {
  const { behavior, table } = setUp()
  for (const entity of [1, 2]) table.add(entity)
  const saved = p.takeSnapshot(behavior)
  const { rows } = saved.state.parts.members.state
  const restoring = (edited) => () => {
    const copy = structuredClone(saved)
    copy.state.parts.members.state.rows = edited
    p.restoreSnapshot(behavior, { ...copy, checksum: checksumOf(copy) })
  }
  const changes = [{ count: 3 }, { count: -1 }, { count: '2' }, { rows: 'AAAA' }, { entities: null }, { fields: 7 }]
  for (const data of [null, [], ...changes.map((change) => ({ ...rows, ...change }))])
    expect(restoring(data)).toThrow(p.SnapshotError)
  expect(restoring({ ...rows, entities: 'AAAAAAAAAAA=' })).toThrow('twice')
  expect(p.takeSnapshot(behavior)).toEqual(saved)
})

test('a table with room reserved keeps its rows, and then its array', () => {
  const { table } = setUp()
  const first = table.add(7)
  table.data[first * WIDTH + VALUE] = 5
  table.reserve(1000)
  const { data } = table
  table.reserve(0)
  for (let entity = 0; entity < 1000; entity++) table.add(entity)
  expect(table.data).toBe(data)
  expect(data[table.rowOf(7) * WIDTH + VALUE]).toBe(5)
  expect(() => table.reserve(-1)).toThrow('count must be')
})
