import { addEntity, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { hashState, restoreSnapshot, takeSnapshot } from '../../src/index.js'
import { seeded } from '../support/property.js'
import { GUARD, idle, stage } from './stage.js'

const PEOPLE = 14
const coordinate = fc.integer({ min: -9, max: 9 })
const step = fc.record({
  does: fc.constantFrom('tick', 'tick', 'tick', 'move', 'noise', 'damage', 'smell', 'forget', 'remove', 'despawn'),
  who: fc.nat(PEOPLE - 1),
  whom: fc.nat(PEOPLE - 1),
  x: coordinate,
  y: coordinate,
})
const options = { memory: 3, sightInterval: 0.3, budget: 3, lineOfSight: (_, to) => to.y % 3 === 0 }

function play(s, ids, { does, who, whom, x, y }) {
  const [one, other, position] = [ids[who], ids[whom], { x, y }]
  if (does === 'tick') s.tick(2)
  else if (one === undefined) return
  if (does === 'move') s.move(one, x, y)
  if (does === 'noise') s.perception.noise({ position, source: other, tag: `tag ${x}` })
  if (does === 'damage') s.perception.damage(one, { source: other, amount: y })
  if (does === 'smell') s.perception.report('smell', one, { source: other, position, tag: 'smoke' })
  if (does === 'forget') s.perception.forget(one, x > 0 ? other : undefined)
  if (does === 'remove') s.perception.remove(one)
  if (does !== 'despawn') return
  removeEntity(s.world, one)
  ids[who] = undefined
}

/** All that a game can observe, with people in place of ids. */
function observed(s, ids) {
  return {
    hash: hashState(s.behavior),
    events: s.events.splice(0).map(([what, one, other, sense]) => [what, ids.indexOf(one), ids.indexOf(other), sense]),
    memories: ids.map((id) => s.perception.memoriesOf(id).map((m) => ({ ...m, source: ids.indexOf(m.source) }))),
  }
}

test('a snapshot from any moment continues alike in a world with other ids', () => {
  const steps = fc.array(step, { maxLength: 25, size: 'max' })
  const property = fc.property(steps, steps, (before, after) => {
    const [a, b] = [stage(options), stage(options)]
    const ids = Array.from({ length: PEOPLE }, (_, i) => (i < 4 ? a.guard(-i, 0) : a.thief(i / 2, (i % 5) - 2)))
    for (const one of before) play(a, ids, one)
    a.events.length = 0

    for (let i = 0; i < 5; i++) addEntity(b.world)
    const twins = ids
      .toReversed()
      .map((id) => id && b.body(a.position.x[id], a.position.y[id], a.team[id]))
      .toReversed()
    const idMap = new Map(ids.flatMap((id, i) => (id ? [[id, twins[i]]] : [])))
    restoreSnapshot(b.behavior, JSON.stringify(takeSnapshot(a.behavior)), { trees: [idle], idMap })
    for (const one of after) {
      expect(observed(b, twins)).toEqual(observed(a, ids))
      play(a, ids, one)
      play(b, twins, one)
    }
  })
  fc.assert(property, seeded(5, 30))
})

test('what was forgotten leaves no mark on the hash', () => {
  const hashes = [['stone', 'bell'], ['shout']].map((tags) => {
    const s = stage()
    s.guard()
    for (const tag of tags) s.perception.noise({ position: { x: tag.length, y: 0 }, tag })
    s.tick(9)
    return hashState(s.behavior)
  })
  expect(hashes[0]).toBe(hashes[1])
})

test.each([
  [{ memory: 2 }, 'saved with memory 6'],
  [{ profiles: { sentry: GUARD } }, 'saved with profiles ["guard"]'],
])('a system with %o refuses the snapshot', (other, message) => {
  expect(() => restoreSnapshot(stage(other).behavior, takeSnapshot(stage().behavior))).toThrow(message)
})
