import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PicketError } from '../../src/core/errors.js'
import { EntityRefs } from '../../src/runtime/entity-refs.js'
import { Table } from '../../src/runtime/table.js'

const [VALUE, TARGET, WIDTH] = [0, 1, 2]
const same = (entity: number) => entity

function setUp(onRemove?: (row: number) => void) {
  const gone = new Set<number>()
  const refs = new EntityRefs((entity) => !gone.has(entity))
  const table = new Table(refs, { width: WIDTH, handles: [TARGET], onRemove })
  const rows = () =>
    Array.from({ length: table.count }, (_, row) => ({
      entity: table.entities[row],
      value: table.data[row * WIDTH + VALUE],
      target: refs.entityOf(table.data[row * WIDTH + TARGET]),
    }))
  const despawn = (entity: number) => {
    gone.add(entity)
    refs.forget(entity)
  }
  return { refs, table, rows, despawn }
}

const entity = fc.nat(120).map((n) => n * n)
const step = fc.tuple(
  fc.constantFrom('add', 'add', 'add', 'write', 'write', 'remove', 'recycle'),
  entity,
  entity,
  fc.double(),
)

test('it behaves as a plain list does, and a copy under other ids holds and saves the same', () => {
  const property = fc.property(fc.array(step, { maxLength: 300, size: 'max' }), (steps) => {
    const { refs, table, rows } = setUp()
    const model: ReturnType<typeof rows> = []
    for (const [action, entity, target, value] of steps) {
      const known = model.findIndex((row) => row.entity === entity)
      expect(table.rowOf(entity)).toBe(known)
      if (action === 'add' || action === 'write') {
        const row = known < 0 ? model.push({ entity, value: 0, target: null }) - 1 : known
        expect(table.add(entity)).toBe(row)
        if (action === 'add') continue
        table.data.set([value, refs.handleOf(target)], row * WIDTH)
        model[row] = { entity, value, target }
        continue
      }
      if (known >= 0) model.copyWithin(known, -1).pop()
      if (action === 'remove') table.remove(entity)
      else {
        refs.forget(entity)
        for (const row of model) if (row.target === entity) row.target = null
      }
    }
    expect(rows()).toEqual(model)

    const mirrored = (entity: number) => 20_000 - entity
    const copy = setUp()
    copy.table.add(1)
    copy.table.load(JSON.parse(JSON.stringify(table.save(same))), mirrored)()
    expect(copy.rows()).toEqual(
      model.map(({ entity, value, target }) => ({
        entity: mirrored(entity),
        value,
        target: target === null ? null : mirrored(target),
      })),
    )
    expect(model.map(({ entity }) => copy.table.rowOf(mirrored(entity)))).toEqual([...model.keys()])
    expect(copy.table.rowOf(1)).toBe(-1)
    expect(copy.table.save(mirrored)).toEqual(table.save(same))
  })
  fc.assert(property, { seed: 5, numRuns: 60 })
})

test('onRemove sees the row once before it goes, and a restore does not call it', () => {
  const seen: number[] = []
  const { table, despawn } = setUp((row) => seen.push(table.entities[row]))
  const empty = table.save(same)
  for (const entity of [4, 5, 6]) table.add(entity)
  table.remove(4)
  despawn(4)
  despawn(6)
  table.load(empty, same)()
  expect([seen, table.count]).toEqual([[4, 6], 0])
})

test('a member or a target that goes between the check and the restore is left out', () => {
  const { refs, table, rows, despawn } = setUp()
  for (const entity of [1, 2]) table.add(entity)
  table.data.set([10, 0, 20, refs.handleOf(1)])
  const apply = table.load(table.save(same), same)
  despawn(1)
  apply()
  expect(rows()).toEqual([{ entity: 2, value: 20, target: null }])
  // A lost target must still differ from none.
  expect(table.data[TARGET]).not.toBe(0)
})

test('what is no entity is no member, and cannot be added', () => {
  const { table, despawn } = setUp()
  table.add(0)
  despawn(3)
  for (const entity of [3, -1, 0.5, Number.NaN, 2 ** 24, null, undefined] as number[]) {
    expect(table.rowOf(entity)).toBe(-1)
    expect(() => table.add(entity)).toThrow('does not exist')
    table.remove(entity)
  }
  expect(table.count).toBe(1)
})

test('damaged data is refused, and nothing changes', () => {
  const { table } = setUp()
  for (const entity of [1, 2]) table.add(entity)
  const saved = table.save(same) as object
  const changes = [{ count: 3 }, { count: -1 }, { count: '2' }, { rows: 'AAAA' }, { entities: null }]
  for (const data of [null, [], ...changes.map((change) => ({ ...saved, ...change }))]) {
    expect(() => table.load(data as never, same)).toThrow(PicketError)
  }
  expect(() => table.load(saved as never, () => 7)).toThrow('twice')
  expect(table.save(same)).toEqual(saved)
})
