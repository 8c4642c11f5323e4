import { removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { coverQuery, flankQuery, runQuery } from '../../src/eqs/index.js'
import {
  createRandom,
  defineTree,
  encodeSnapshot,
  forceSuccess,
  hashState,
  parallel,
  restoreSnapshot,
  takeSnapshot,
  timeLimit,
} from '../../src/index.js'
import { createNavGrid } from '../../src/navigation/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { game, NINE, query } from './support.js'

const QUERIES = {
  cover: coverQuery({ from: { key: 'threat' }, radius: 30, points: 4 }),
  flank: flankQuery({ target: { key: 'threat' }, radius: 20, allies: 'allies', points: 8 }),
  foe: query(
    { type: 'entities', set: 'foes' },
    { type: 'random', score: {} },
    { type: 'distance', from: { set: 'foes' }, combine: 'mean', score: {} },
  ),
}
const ask = (name, into, mode?) => forceSuccess(runQuery({ query: name, into, mode }))
const tree = defineTree(
  'busy',
  parallel(ask('cover', 'spot', 'random75'), timeLimit({ seconds: 1 }, ask('flank', 'other')), ask('foe', 'found')),
)
const [GUARDS, CAST, TICKS] = [3, 12, 50]

/** The same cast in any world. `flipped` gives it other ids, and turns the sets round. */
function play(flipped, queries = QUERIES) {
  const walls = createWalls({ cellSize: 10, plan: ['......', '.#..#.', '......', '..##..', '......', '......'] })
  const made = game(queries, { budget: 7, map: createNavGrid(walls), lineOfSight: walls.lineOfSight })
  if (flipped) made.put(0, 0)
  const cast = Array.from({ length: CAST }, () => made.put(0, 0))
  if (flipped) cast.reverse()
  const inOrder = (list) => (flipped ? list.reverse() : list)
  made.allies.push(...inOrder(cast.slice(0, GUARDS)))
  made.foes.push(...inOrder(cast.slice(GUARDS)))
  const despawn = (tick) => tick % 9 === 8 && removeEntity(made.world, cast[CAST - (tick + 1) / 9])
  const advance = (tick) => {
    const random = createRandom(tick)
    for (const entity of cast) [made.position.x[entity], made.position.y[entity]] = [60 * random(), 60 * random()]
    despawn(tick)
    made.step()
    return hashState(made.behavior)
  }
  return { ...made, cast, despawn, advance }
}

function begin() {
  const first = play(false)
  for (const guard of first.cast.slice(0, GUARDS)) first.behavior.attach(guard, tree, { threat: first.cast[GUARDS] })
  return first
}

test('a snapshot from any tick continues bit for bit, in its own world or under other ids', () => {
  const first = begin()
  const snapshots = []
  const hashes = Array.from({ length: TICKS }, (_, tick) => {
    snapshots.push(takeSnapshot(first.behavior))
    return first.advance(tick)
  })
  expect(snapshots.filter(({ state }) => state.parts.queries.state.running).length).toBeGreaterThan(TICKS / 2)
  expect(first.errors).toEqual([])

  for (let from = 0; from < TICKS; from++) {
    const second = play(true)
    for (let tick = 0; tick < from; tick++) second.despawn(tick)
    const idMap = new Map(first.cast.map((entity, i) => [entity, second.cast[i]]))
    restoreSnapshot(second.behavior, encodeSnapshot(snapshots[from]), { trees: [tree], idMap })
    for (let tick = from; tick < Math.min(TICKS, from + 15); tick++) expect(second.advance(tick)).toBe(hashes[tick])
  }
  restoreSnapshot(first.behavior, snapshots[46])
  expect([46, 47, 48, 49].map(first.advance)).toEqual(hashes.slice(46))
})

test('a snapshot in the middle of another version of a query is refused', () => {
  const first = begin()
  first.advance(0)
  const second = play(false, { ...QUERIES, cover: query(NINE) })
  const before = hashState(second.behavior)
  expect(() => restoreSnapshot(second.behavior, takeSnapshot(first.behavior), { trees: [tree] })).toThrow(
    'unknown query "cover, version',
  )
  expect(hashState(second.behavior)).toBe(before)
})
