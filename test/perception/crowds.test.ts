import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { createRandom, hashState, restoreSnapshot, takeSnapshot } from '../../src/index.js'
import { dense } from '../support/snapshots.js'
import { collectWarnings } from '../support/walls.js'
import { GUARD, stage } from './stage.js'

const ALL_ROUND = { guard: { sight: { radius: 10 }, hearing: { range: 20 } } }
const crowded = (options) => stage({ profiles: ALL_ROUND, crowdLimit: 64, ...options })

/** Perceivers who are targets too, in a square of side 4. */
function heapOf(s, count, teamOf = () => 1) {
  const random = createRandom(1)
  return Array.from({ length: count }, (_, i) => {
    const one = s.thief(1 + 4 * random(), 1 + 4 * random(), teamOf(i))
    s.perception.addPerceiver(one, 'guard')
    return one
  })
}

const shout = (s, source, loudness = 1) =>
  s.perception.noise({ position: { x: s.position.x[source], y: s.position.y[source] }, source, loudness })

describe('the work for each perceiver does not grow with the heap', () => {
  test.each([
    ['friends', () => 1, true],
    ['two armies', (i) => 1 + (i % 2), true],
    ['200 teams', (i) => 1 + (i % 200), false],
  ])('among %s', (_, teamOf, isNoisy) => {
    const [small, large] = [500, 2000].map((count) => {
      let calls = 0
      const s = crowded({
        attitude: (ours, theirs) => (++calls && ours === theirs ? 'friend' : 'enemy'),
        lineOfSight: () => !++calls,
        muffle: () => ++calls && 1,
      })
      for (const one of heapOf(s, count, teamOf)) if (isNoisy) shout(s, one)
      s.tick()
      return calls / count
    })
    expect(large).toBeLessThan(1.25 * small)
    expect(large).toBeLessThan(100)
  })
})

test('one enemy in an army is seen and heard by all at once', () => {
  const s = crowded()
  const army = heapOf(s, 1500)
  const spy = s.thief(3, 3)
  for (const one of army) shout(s, one, 2)
  shout(s, spy, 0.5)
  s.tick()
  const known = army.map((one) => s.perception.memoriesOf(one).map(({ source, sense }) => `${source} ${sense}`))
  expect(new Set(known.map(String))).toEqual(new Set([`${spy} hearing,${spy} sight`]))
})

test.each([0, 317, 639])('target %i of 640, alone in the cone, is seen within ten looks', (place) => {
  const s = crowded({ profiles: { guard: GUARD } })
  const guard = s.guard(5, 5)
  const crowd = Array.from({ length: 640 }, (_, i) => s.thief(i === place ? 9 : 1, 5))
  s.tick(10)
  expect(s.keysOf(guard).target).toBe(crowd[place])
})

test('whichever of a hidden crowd stands in the open is found', () => {
  let exposed = -1
  const s = crowded({ lineOfSight: (_from, _to, _viewer, target) => target === exposed })
  const guard = s.guard(0.5, 0.5)
  const crowd = Array.from({ length: 256 }, (_, i) => s.thief(1 + i / 100, 1))
  const waits = crowd.map((one) => {
    exposed = one
    let looks = 0
    for (; !s.perception.canSee(guard, one) && looks < 1000; looks++) s.perception.tick(0.1)
    return looks
  })
  expect(Math.max(...waits)).toBeLessThan(1000)
  // Four rays a look, among 256.
  expect(waits.reduce((sum, wait) => sum + wait) / waits.length).toBeLessThan(80)
})

test('a short-sighted profile misses nothing beside a far-sighted one', () => {
  const s = crowded({ profiles: { guard: { sight: { radius: 1 } }, sniper: { sight: { radius: 1000 } } } })
  const pairs = Array.from({ length: 500 }, (_, i) => [(i % 25) * 5, Math.floor(i / 25) * 5]).map(([x, y]) => [
    s.guard(x, y),
    s.thief(x + 0.5, y),
  ])
  s.tick()
  expect(pairs.filter(([guard, thief]) => !s.perception.canSee(guard, thief))).toEqual([])
})

describe('in a din', () => {
  test('a louder noise is heard, wherever it comes in the tick', () => {
    const s = crowded()
    const guard = s.guard(3, 3)
    const mob = Array.from({ length: 600 }, () => s.body(4, 4, 2))
    for (const loud of [0, 300, 599]) {
      mob.forEach((one, i) => void shout(s, one, i === loud ? 1.2 : 1))
      s.tick()
      expect(s.perception.memoriesOf(guard).find(({ age, strength }) => age === 0 && strength > 1).source).toBe(
        mob[loud],
      )
    }
  })

  test('equal noises are heard in turns', () => {
    const s = crowded()
    s.guard(3, 3)
    const mob = Array.from({ length: 64 }, () => s.body(4, 4, 2))
    for (let tick = 0; tick < 80; tick++) {
      for (const one of mob) shout(s, one)
      for (let i = 0; i < 500; i++) s.perception.noise({ position: { x: 100, y: 0 } })
      s.tick()
    }
    expect(new Set(s.events.map(([, , source]) => source))).toEqual(new Set(mob))
  })

  test.each([
    ['friends', 1, 3, 3, 1],
    ['enemies just out of range', 1, 19, 19, 2],
    ['enemies whose cell shares a bucket', 40, 256 * 20, 3, 2],
  ])('300 noises of %s do not deafen %i listeners', (_, count, x, y, side) => {
    const s = crowded()
    const guards = Array.from({ length: count }, () => s.guard(1, 1))
    const [other, thief] = [s.body(x, y, side), s.body(2, 1, 2)]
    for (let i = 0; i < 300; i++) shout(s, other)
    shout(s, thief, 0.5)
    s.tick()
    expect(guards.map((guard) => s.keysOf(guard).target)).toEqual(guards.map(() => thief))
  })

  test("many noises from one source do not drown another's", () => {
    const s = crowded()
    const [guard, drummer, thief] = [s.guard(3, 3), s.body(4, 4, 2), s.body(4, 4, 2)]
    for (let i = 0; i < 100; i++) shout(s, drummer, 2)
    shout(s, thief)
    s.tick()
    expect(s.perception.memoriesOf(guard).map(({ source }) => source)).toEqual([drummer, thief])
  })
})

test.each([
  [undefined, 1, 8],
  [64, 0, 8],
  [Infinity, 0, 100],
])('a crowdLimit of %s gives %i warnings, and %i of 100 noises are heard', (crowdLimit, count, heard) => {
  const warnings = collectWarnings()
  const s = crowded({ crowdLimit })
  s.guard(3, 3)
  for (let i = 0; i < 100; i++) shout(s, s.body(4, 4, 2))
  s.tick()
  expect(warnings.filter((message) => message.includes('crowdLimit'))).toHaveLength(count)
  expect(s.events.filter(([what]) => what === 'gained')).toHaveLength(heard)
})

test.each([0, 1.5, '64', null])('a crowdLimit of %s is refused', (crowdLimit) => {
  expect(() => crowded({ crowdLimit })).toThrow('crowdLimit must be')
})

function battle() {
  const guard = { ...GUARD, sight: { ...GUARD.sight, awareness: { seconds: 1 } }, targetPolicy: 'threat' }
  const s = crowded({ profiles: { guard }, crowdLimit: 8, sightInterval: 0.3 })
  return { ...s, army: heapOf(s, 40) }
}

function play(s, tick) {
  const random = createRandom(tick)
  const anyone = () => s.army[Math.floor(random() * s.army.length)]
  s.army.forEach((one, i) => {
    s.team[one] = 1 + (((i + tick) >> 3) % 2)
    s.facing.y[one] = 6 * random() - 3
  })
  for (let i = 0; i < 20; i++) {
    shout(s, anyone())
    s.perception.damage(anyone(), { source: anyone(), amount: random() })
  }
  s.tick()
  return hashState(s.behavior)
}

test('a battle with awareness, threat, truces and turns goes on the same from a snapshot of any tick', () => {
  const [first, second] = [battle(), battle()]
  const snapshots = []
  const hashes = Array.from(
    { length: 24 },
    (_, tick) => snapshots.push(takeSnapshot(first.behavior)) && play(first, tick),
  )
  expect(Object.keys(snapshots.at(-1).state.parts.perception.state)).toEqual(
    expect.arrayContaining(['awareness', 'recentDamage']),
  )
  for (let tick = 20; tick >= 0; tick -= 2) {
    restoreSnapshot(second.behavior, snapshots[tick])
    expect([0, 1, 2].map((later) => play(second, tick + later))).toEqual(hashes.slice(tick, tick + 3))
  }
})

test('a stored battle opens whole', () => {
  const snapshot = JSON.parse(readFileSync('test/fixtures/snapshots/awareness-version-5.json', 'utf8'))
  const s = battle()
  restoreSnapshot(s.behavior, snapshot)
  expect(dense(takeSnapshot(s.behavior).state)).toEqual(snapshot.state)
  expect(s.army.some((one) => s.army.some((other) => s.perception.awarenessOf(one, other) % 1 > 0))).toBe(true)
})
