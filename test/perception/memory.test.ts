import { removeEntity } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { action, defineTree, isSet, Status, selector, sequence, wait, when } from '../../src/index.js'
import { forgetTarget } from '../../src/perception/index.js'
import { seeded } from '../support/property.js'
import { EMPTY, GUARD, idle, stage } from './stage.js'

test('hearing agrees with brute force, for few noises and for many', () => {
  const coordinate = fc.integer({ min: -60, max: 60 })
  const place = { x: coordinate, y: coordinate }
  const listeners = fc.array(fc.record({ ...place, range: fc.constantFrom(5, 25) }), { maxLength: 40, size: 'max' })
  const noises = fc.array(fc.record({ ...place, loudness: fc.constantFrom(0.5, 1, 4), side: fc.nat(2) }), {
    maxLength: 6,
  })
  const property = fc.property(listeners, noises, (listeners, noises) => {
    const s = stage({ profiles: { 5: { hearing: { range: 5 } }, 25: { hearing: { range: 25 } } } })
    const ears = listeners.map(({ x, y }) => s.body(x, y, 1))
    for (const [i, ear] of ears.entries()) s.perception.addPerceiver(ear, String(listeners[i].range))
    for (const [i, { x, y, loudness, side }] of noises.entries()) {
      s.perception.noise({ position: { x, y }, loudness, source: s.body(0, 0, side), tag: `n${i}` })
    }
    s.tick()
    const heardBy = ({ x, y, range }) =>
      noises.flatMap((n, i) =>
        n.side === 2 && (n.x - x) ** 2 + (n.y - y) ** 2 <= (range * n.loudness) ** 2 ? `n${i}` : [],
      )
    expect(ears.map((ear) => s.perception.memoriesOf(ear).map(({ tag }) => tag))).toEqual(listeners.map(heardBy))
  })
  fc.assert(property, seeded(5, 50))
})

test('a noise without a source is no target, and survives a long tick', () => {
  const s = stage()
  const [guard, grenade] = [s.guard(), s.body(0, 0, 1)]
  s.perception.noise({ position: { x: 1, y: 2 }, source: grenade })
  removeEntity(s.world, grenade)
  s.tick(1, 100)
  expect(s.keysOf(guard)).toEqual({ ...EMPTY, noise: { x: 1, y: 2 }, heard: true })
  s.tick(4)
  expect(s.keysOf(guard)).toEqual(EMPTY)
})

test('the noise key takes the latest, and of one tick the loudest', () => {
  const s = stage()
  const guard = s.guard()
  const hear = (...loudnesses) => {
    for (const loudness of loudnesses) s.perception.noise({ position: { x: loudness, y: 0 }, loudness })
    s.tick()
    return s.keysOf(guard).noise.x
  }
  expect([hear(1, 3, 2), hear(0.5)]).toEqual([3, 0.5])
})

test("damage and a game's own sense reach one perceiver alone", () => {
  const s = stage()
  const [victim, other, archer] = [s.guard(), s.guard(), s.body(-50, 7, 2)]
  s.perception.damage(victim, { source: archer, amount: 30 })
  s.perception.damage(archer, { source: victim })
  s.tick()
  expect(s.keysOf(victim)).toEqual({ ...EMPTY, target: archer, location: { x: -50, y: 7 }, sense: 'damage' })
  expect(s.keysOf(other)).toEqual(EMPTY)
  s.perception.report('smell', other, { source: archer, position: { x: 1, y: 1 }, strength: 0.25, tag: 'smoke' })
  s.tick(2)
  expect(s.keysOf(other).sense).toBe('smell')
  const memory = { sense: 'smell', source: archer, position: { x: 1, y: 1 }, age: 0.125, visible: false }
  expect(s.perception.memoriesOf(other)).toEqual([{ ...memory, strength: 0.25, tag: 'smoke' }])
})

test('the target is one in sight, then the present one, the nearest, the freshest', () => {
  const s = stage()
  const [guard, far, near, behind] = [s.guard(), s.thief(8, 0), s.thief(4, 0), s.thief(-3, 0)]
  const after = (change) => {
    change()
    s.tick()
    return s.keysOf(guard).target
  }
  expect(after(() => {})).toBe(near)
  expect(after(() => s.move(far, 1, 0))).toBe(near)
  expect(after(() => s.move(near, 50, 0))).toBe(far)
  expect(after(() => s.move(far, 50, 0))).toBe(far)
  expect(after(() => s.perception.damage(guard, { source: behind }))).toBe(far)
  expect(after(() => s.perception.forget(guard, far))).toBe(behind)
})

test.each([
  ['sight', 5, -2],
  ['hearing', -1, -2],
  ['damage', 5, -2],
])('with %s dominant, a noise moves the location to %d while in sight, and %d after', (dominant, during, after) => {
  const s = stage({ profiles: { guard: { ...GUARD, dominant } } })
  const [guard, thief] = [s.guard(), s.thief(5, 0)]
  const hear = (x) => {
    s.perception.noise({ position: { x, y: 0 }, source: thief })
    s.tick()
    return s.keysOf(guard).location.x
  }
  expect(hear(-1)).toBe(during)
  s.move(thief, 50, 0)
  expect(hear(-2)).toBe(after)
})

test("a full memory drops the oldest, but not the target's", () => {
  const s = stage({ memory: 3 })
  const guard = s.guard()
  const sources = Array.from({ length: 5 }, () => s.body(0, 0, 2))
  for (const source of sources) {
    s.perception.damage(guard, { source })
    s.tick()
  }
  expect(s.perception.memoriesOf(guard).map(({ source }) => source)).toEqual([0, 3, 4].map((i) => sources[i]))
})

test('observers wake a sleeper, and forgetTarget gives up the search', () => {
  const log = []
  const chase = action('chase', (bb) => (log.push(bb.location.x) && bb.visible ? Status.Running : Status.Success))
  const hunt = when({ aborts: 'both' }, isSet({ key: 'target' }), sequence(chase(), forgetTarget()))
  const s = stage()
  const [guard, thief] = [s.guard(0, 0, defineTree('guard', selector(hunt, wait({ seconds: 99 })))), s.thief(50, 0)]
  for (const x of [50, 50, 5, 6, 50, 50, 50]) {
    s.move(thief, x, 0)
    s.tick()
  }
  expect([log, s.keysOf(guard), s.behavior.isAsleep(guard)]).toEqual([[5, 6, 6], EMPTY, true])
})

test('an agent gets its keys whenever it is attached, and loses them and its target on removal', () => {
  const s = stage()
  const [guard, thief] = [s.body(0, 0, 1), s.thief(5, 0)]
  s.perception.addPerceiver(guard, 'guard')
  for (let i = 0; i < 2; i++) {
    s.behavior.detach(guard)
    s.tick()
    s.behavior.attach(guard, idle)
    s.tick()
    expect(s.keysOf(guard).target).toBe(thief)
  }
  s.perception.remove(guard)
  expect(s.keysOf(guard)).toEqual(EMPTY)
  s.tick()
  expect(s.events).toEqual(['gained', 'lost', 'forgotten'].map((what) => [what, guard, thief, 'sight']))
})

test('callbacks may despawn, report and throw', () => {
  const called = []
  const onGained = (perceiver, source, sense) => {
    called.push([perceiver, source, sense])
    if (called.length > 1) return
    removeEntity(s.world, second)
    removeEntity(s.world, thief)
    s.perception.damage(third, {})
    s.perception.tick(0)
  }
  const s = stage({ onGained })
  const [first, second, third, thief] = [s.guard(), s.guard(), s.guard(), s.thief(5, 0)]
  expect(() => s.tick()).toThrow('cannot tick from one of its own callbacks')
  s.tick()
  expect(called).toEqual([
    [first, thief, 'sight'],
    [third, null, 'sight'],
    [third, null, 'damage'],
  ])
  expect(s.keysOf(first)).toEqual(EMPTY)
})
