import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { checksumOf } from '../../src/snapshot/format.js'
import { probes, setup } from '../support/harness.js'
import { sentries } from './sentries.js'

const { defineTree, key, PicketError } = p
const unreadable = {
  save: () => 0,
  load() {
    throw new Error('unreadable')
  },
}

/** A game with two running agents. `changes` make it differ from the one that restores. */
function game({ name = 'guard', seconds = 9, keys = {}, hooks = true, parts = {}, agents = 2 } = {}) {
  const made = setup({ coins: key.u8(), ...keys })
  const { act, bare, take } = probes()
  const tree = defineTree(name, p.timeLimit({ seconds }, (hooks ? act : bare)('A', 'R')))
  for (const [partName, part] of Object.entries(parts)) p.addSnapshotPart(made.behavior, partName, part)
  for (let i = 0; i < agents; i++) made.spawn(tree, i === 0 && 'bag' in keys ? { bag: 1 } : {})
  made.behavior.tick(1)
  take()
  return { ...made, take }
}
const saved = (changes?) => p.takeSnapshot(game(changes).behavior)
const DEEP = '['.repeat(20_000) + ']'.repeat(20_000)
const mapOf = (...ids) => ({ idMap: new Map(ids.map((id, i) => [i + 1, id])) })

test.each([
  ['cut short', () => [p.encodeSnapshot(saved()).slice(0, -9)], 'damaged: it is not JSON'],
  ['edited', () => [JSON.stringify(saved()).replace('"time":1', '"time":2')], 'checksum does not match'],
  ['nested too deep', () => [JSON.stringify(saved()).replace('"time":1', `"time":${DEEP}`)], 'more than 500 levels'],
  ['parsed and too deep', () => [{ ...saved(), objects: JSON.parse(DEEP) }], 'more than 500 levels'],
  ['something else', () => ['{"version":1}'], 'not a Picket snapshot'],
  ['missing', () => [undefined], 'not a Picket snapshot'],
  ['newer', () => [{ ...saved(), version: 7 }], 'has version 7'],
  ['for an unknown tree', () => [saved({ name: 'thief' })], 'needs a tree named "thief"'],
  ['for a changed tree', () => [saved({ seconds: 8 })], 'another version of the tree "guard"'],
  ['for changed hooks', () => [saved({ hooks: false })], 'other hooks or memory in tree "guard"'],
  ['for other keys', () => [saved({ keys: { gems: key.u8() } })], 'it has "gems"'],
  ['for another type of key', () => [saved({ keys: { coins: key.f32() } })], 'key "coins" is number(Float32Array)'],
  ['for other parts', () => [saved({ parts: { director: unreadable } })], 'it has "director"'],
  ['for a missing entity', () => [saved({ agents: 3 })], 'needs entity 3'],
  ['badly mapped', () => [saved(), mapOf(1)], "no id for the snapshot's entity 2"],
  ['mapped twice', () => [saved(), mapOf(1, 1)], 'would become entity 1'],
  ['given a wrong option', () => [saved(), { idmap: new Map() }], 'did you mean "idMap"?'],
  ['given a tree for a list', () => [saved(), { trees: defineTree('t', p.wait({ seconds: 1 })) }], 'a list of trees'],
])('a snapshot that is %s is refused, and nothing changes', (_, args, message) => {
  expectRefusal(game(), args(), message)
})

test.each([
  [{ parts: { director: unreadable } }, 'part "director" was refused: unreadable'],
  [{ keys: { bag: key.object(unreadable) } }, 'key "bag" was refused: unreadable'],
])("so is one that a game's own loader rejects: %#", (changes, message) => {
  expectRefusal(game(changes), [saved(changes)], message)
})

test.each([
  ['damaged', () => JSON.stringify(saved()).slice(0, -9)],
  ['damaged', () => null],
  ['newer', () => ({ ...saved(), version: 7 })],
  ['mismatch', () => saved({ seconds: 8 })],
  ['mismatch', () => saved({ agents: 3 })],
])('a refusal gives the reason %s for a game to act on', (reason, snapshot) => {
  expect(() => p.restoreSnapshot(game().behavior, snapshot())).toThrow(
    expect.objectContaining({ name: 'SnapshotError', reason }),
  )
})

test('one that would put an agent beyond a column is refused', () => {
  const target = game({ keys: { health: new Uint8Array(3) } })
  expectRefusal(target, [saved(), mapOf(1, addEntity(target.world))], 'entity 3 is beyond the column "health"')
})

function expectRefusal({ behavior, take }, args, message) {
  behavior.tick(1)
  take()
  const before = p.takeSnapshot(behavior)
  expect(() => p.restoreSnapshot(behavior, ...args)).toThrow(PicketError)
  expect(() => p.restoreSnapshot(behavior, ...args)).toThrow(message)
  expect([take(), p.takeSnapshot(behavior)]).toEqual(['', before])
}

test('with any field broken under a matching checksum, a restore is whole or is refused untouched', () => {
  const { populate, play, behavior } = sentries()
  populate()
  play(2)
  const good = p.takeSnapshot(behavior)
  const pathsIn = (data) =>
    Object.entries(typeof data === 'object' && data ? data : {}).flatMap(([name, inner]) => [
      [name],
      ...pathsIn(inner).map((rest) => [name, ...rest]),
    ])
  let refused = 0
  for (const path of pathsIn({ entities: good.entities, state: good.state, objects: good.objects })) {
    for (const junk of [null, -1, 'AAAA', [], {}]) {
      const broken = structuredClone(good)
      path.slice(0, -1).reduce((data, name) => data[name], broken)[path.at(-1)] = junk
      try {
        p.restoreSnapshot(behavior, { ...broken, checksum: checksumOf(broken) })
        p.restoreSnapshot(behavior, good)
        play(0)
      } catch (error) {
        refused++
        expect(error, path.join('.')).toBeInstanceOf(PicketError)
        expect([play(0), p.takeSnapshot(behavior).checksum], path.join('.')).toEqual([[], good.checksum])
      }
    }
  }
  expect(refused).toBeGreaterThan(300)
})

const loop = {}
loop.next = loop

test.each([
  [(numberOf) => numberOf(-1), 'snapshot part "bag": numberOf takes an entity id, got -1'],
  [(numberOf) => numberOf(null), 'numberOf takes an entity id, got null'],
  [() => ({ a: 1, rows: [1, Infinity] }), 'not plain data: data.rows[1] is Infinity'],
  [() => [new Map()], 'data[0] is an instance of Map; convert it with Array.from'],
  [() => ({ x: Float32Array.of(Number.NaN) }), 'data.x is an instance of Float32Array; convert it with Array.from'],
  [() => ({ at: new Date(0) }), 'data.at is an instance of Date; convert it to plain data'],
  [() => undefined, 'data is undefined'],
  [() => loop, 'data.next.next'],
])('a save that could never be loaded is not made: %s', (save, message) => {
  expect(() => saved({ parts: { bag: { ...unreadable, save } } })).toThrow(message)
})

test('only a snapshot is encoded', () => {
  expect(() => p.encodeSnapshot(game().behavior)).toThrow('takes the result of takeSnapshot, got an object')
})

test('a part whose load gives no function is named before anything changes', () => {
  const { behavior, take } = game({ parts: { bag: { save: () => 1, load() {} } } })
  const snapshot = p.takeSnapshot(behavior)
  behavior.tick(1)
  take()
  const hash = p.hashState(behavior)
  expect(() => p.restoreSnapshot(behavior, snapshot)).toThrow('snapshot part "bag": load must return a function')
  expect(p.hashState(behavior)).toBe(hash)
})

test("a file's ArrayBuffer is not taken for a damaged save", async () => {
  const { behavior } = game()
  const hash = p.hashState(behavior)
  const buffer = await new Blob([p.encodeSnapshot(p.takeSnapshot(behavior))]).arrayBuffer()
  behavior.tick(1)
  p.restoreSnapshot(behavior, buffer)
  expect(p.hashState(behavior)).toBe(hash)
})
