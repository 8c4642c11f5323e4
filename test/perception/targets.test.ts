import { removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { EMPTY, GUARD, stage } from './stage.js'

const FOR_EVER = { sight: { radius: 10 }, hearing: { range: 20 }, damage: {} }
const withPolicy = (targetPolicy, profile = {}, options = {}) =>
  stage({ profiles: { guard: { ...FOR_EVER, targetPolicy, ...profile } }, ...options })

describe.each(['keep', 'nearest', 'threat', () => 1])('with the policy %s', (policy) => {
  const SENSED = {
    seen: (s) => s.thief(5, 0),
    'seen and lost': (s) => {
      const thief = s.thief(5, 0)
      s.tick()
      s.move(thief, 50, 0)
      return thief
    },
    heard: (s) => {
      const source = s.body(15, 0, 2)
      s.perception.noise({ position: { x: 15, y: 0 }, source })
      return source
    },
    felt: (s, guard) => {
      const source = s.body(50, 0, 2)
      s.perception.damage(guard, { source })
      return source
    },
  }
  const CHANGES = {
    'it joins the guard': (s, _, other) => (s.team[other] = 1),
    'the guard joins it': (s, guard) => (s.team[guard] = 2),
    'it turns neutral': (s, _, other) => (s.team[other] = 0),
  }
  const cases = Object.keys(SENSED).flatMap((how) => Object.keys(CHANGES).map((change) => [how, change]))

  test.each(cases)('a target that was %s is dropped when %s', (how, change) => {
    const s = withPolicy(policy)
    const guard = s.guard()
    const other = SENSED[how](s, guard)
    s.tick()
    expect(s.keysOf(guard).target).toBe(other)
    CHANGES[change](s, guard, other)
    s.tick()
    expect([s.keysOf(guard), s.perception.memoriesOf(guard)]).toEqual([EMPTY, []])
    expect(s.events.at(-1).slice(0, 3)).toEqual(['forgotten', guard, other])
  })

  test.each([0, 1])('a blow just before a truce, after %i others, keeps no target', (earlier) => {
    const s = withPolicy(policy)
    const [guard, source] = [s.guard(), s.body(50, 0, 2)]
    if (earlier) s.perception.damage(guard, { source })
    s.tick()
    s.perception.damage(guard, { source })
    s.team[source] = 1
    s.tick()
    expect(s.keysOf(guard)).toEqual(EMPTY)
  })

  test('friendly fire still makes a target, and so does a friend who then turns hostile', () => {
    const s = withPolicy(policy)
    const [guard, friend] = [s.guard(), s.body(50, 0, 1)]
    s.perception.damage(guard, { source: friend })
    s.tick(3)
    expect(s.keysOf(guard).target).toBe(friend)
    s.team[friend] = 2
    s.tick(3)
    expect(s.keysOf(guard).target).toBe(friend)
  })
})

test("a truce in the game's attitude drops the target between looks", () => {
  let attitude = 'enemy'
  const s = stage({ attitude: () => attitude, sightInterval: 100 })
  const [guard, thief] = [s.guard(), s.thief(5, 0)]
  s.tick()
  expect(s.keysOf(guard).target).toBe(thief)
  attitude = 'friend'
  s.tick()
  expect(s.events.map(([what]) => what)).toEqual(['gained', 'lost', 'forgotten'])
})

test('one who watches everyone keeps in sight a target that changes sides', () => {
  const s = stage({ profiles: { guard: { sight: { radius: 10, detects: ['enemy', 'friend'] } } } })
  const [guard, thief] = [s.guard(), s.thief(5, 0)]
  s.tick()
  s.team[thief] = 1
  s.tick(2)
  expect(s.events).toEqual([['gained', guard, thief, 'sight']])
})

test.each([
  [undefined, 'first'],
  ['nearest', 'shooter'],
  ['threat', 'shooter'],
])('with the policy %s, a guard whose target has vanished and who is shot from afar is after the %s', (policy, who) => {
  const s = withPolicy(policy)
  const guard = s.guard()
  const people = { first: s.thief(2, 0), shooter: s.body(-80, 0, 2) }
  s.tick()
  s.move(people.first, 500, 0)
  s.tick(2)
  s.perception.damage(guard, { source: people.shooter })
  s.tick(8)
  expect(s.keysOf(guard).target).toBe(people[who])
  s.tick(800)
  expect(s.keysOf(guard).target).toBe(people[who])
})

describe('nearest', () => {
  test.each([
    [undefined, 6.5, 6.3],
    [0, 8, 7.9],
    [1, 4.1, 3.9],
  ])('with a margin of %s, keeps a target at 8 against one at %d, but not at %d', (targetMargin, kept, taken) => {
    const s = withPolicy('nearest', { targetMargin })
    const [guard, first, second] = [s.guard(), s.thief(8, 0), s.thief(0, 9)]
    const targetWith = (distance) => {
      s.move(second, 0, distance)
      s.tick()
      return s.keysOf(guard).target
    }
    expect([9, kept, taken, kept].map(targetWith)).toEqual([first, first, second, second])
  })

  test('prefers one in sight to a nearer noise', () => {
    const s = withPolicy('nearest')
    const [guard, thief] = [s.guard(), s.thief(9, 0)]
    s.perception.noise({ position: { x: 1, y: 0 }, source: s.body(1, 0, 2) })
    s.tick()
    expect(s.keysOf(guard).target).toBe(thief)
  })

  test.each([1, 2, 6])('finds a newcomer though a memory of %i is full of targets in sight', (memory) => {
    const s = withPolicy('nearest', {}, { memory })
    const guard = s.guard()
    for (let i = 0; i < 10; i++) s.thief(8 + i / 10, 0)
    s.tick(3)
    const near = s.thief(2, 0)
    s.tick()
    expect(s.keysOf(guard).target).toBe(near)
    s.events.length = 0
    s.tick(20)
    expect(s.events).toEqual([])
  })
})

describe('threat', () => {
  const duel = (profile) => {
    const s = withPolicy('threat', profile)
    return { s, guard: s.guard(), near: s.thief(3, 0), far: s.thief(9, 0) }
  }

  test('turns from the nearest to an attacker, and back once the attack is long over', () => {
    const { s, guard, near, far } = duel()
    s.tick()
    expect(s.keysOf(guard).target).toBe(near)
    s.perception.damage(guard, { source: far, amount: 0.01 })
    s.tick(24)
    expect(s.keysOf(guard).target).toBe(far)
    s.tick(17)
    expect(s.keysOf(guard).target).toBe(near)
  })

  test('counts many small hits as more than one larger', () => {
    const { s, guard, near, far } = duel()
    s.perception.damage(guard, { source: near, amount: 10 })
    for (let i = 0; i < 8; i++) {
      s.perception.damage(guard, { source: far, amount: 3 })
      s.tick()
    }
    expect(s.keysOf(guard).target).toBe(far)
  })

  test.each([
    [undefined, 1],
    [0, 2],
  ])('with a margin of %s, equal attackers who take turns make %i targets', (targetMargin, count) => {
    const { s, guard, near, far } = duel({ targetMargin })
    s.move(far, 0, 3)
    const targets = Array.from({ length: 20 }, (_, turn) => {
      s.perception.damage(guard, { source: turn % 2 ? near : far, amount: 10 })
      s.tick(4)
      return s.keysOf(guard).target
    })
    expect(new Set(targets.slice(6)).size).toBe(count)
  })

  test.each([0, 5])('keeps the worst attacker through scratches and noises, with %i in sight', (inSight) => {
    const s = withPolicy('threat', {}, { crowdLimit: 64 })
    const [guard, archer] = [s.guard(), s.body(-80, 0, 2)]
    for (let i = 0; i < inSight; i++) s.thief(2, i)
    s.tick()
    s.perception.damage(guard, { source: archer, amount: 100 })
    for (let tick = 0; tick < 3; tick++) {
      for (let i = 0; i < 8; i++) {
        s.perception.damage(guard, { source: s.body(1, 0, 2) })
        s.perception.noise({ position: { x: 1, y: 0 }, source: s.body(1, 0, 2) })
      }
      s.tick()
      expect(s.keysOf(guard).target).toBe(archer)
    }
  })

  test('forgets the damage with the attacker', () => {
    const { s, guard, near, far } = duel()
    s.perception.damage(guard, { source: far })
    s.tick()
    s.perception.forget(guard, far)
    s.tick()
    expect(s.keysOf(guard).target).toBe(near)
  })

  test("does not blame whoever gets an attacker's id", () => {
    const { s, guard, near, far } = duel()
    s.perception.damage(guard, { source: far })
    s.tick()
    removeEntity(s.world, far)
    expect(s.thief(9, 0)).toBe(far)
    s.tick()
    expect(s.keysOf(guard).target).toBe(near)
  })
})

describe("a game's score", () => {
  test('is asked once for each source, with all that is known of it', () => {
    const asked = []
    const s = withPolicy((candidate) => asked.push({ ...candidate }))
    const [guard, seen, shooter] = [s.guard(), s.thief(3, 4), s.body(0, 30, 2)]
    s.perception.damage(guard, { source: shooter, amount: 10 })
    s.perception.noise({ position: { x: 0, y: 1 }, source: seen })
    s.perception.noise({ position: { x: 0, y: 1 } })
    s.tick(8)
    asked.length = 0
    s.tick()
    expect(asked).toEqual([
      { perceiver: guard, source: shooter, visible: false, distance: 30, age: 1, damage: 8 },
      { perceiver: guard, source: seen, visible: true, distance: 5, age: 0, damage: 0 },
    ])
  })

  test('picks the highest, and none at 0', () => {
    const worth = new Map()
    const s = withPolicy(({ source }) => worth.get(source) ?? 0)
    const [guard, one, other] = [s.guard(), s.thief(3, 0), s.thief(9, 0)]
    const targetWith = ([first, second]) => {
      worth.set(one, first).set(other, second)
      s.tick()
      return s.keysOf(guard).target
    }
    const scores = [
      [0, -1],
      [1, 2],
      [2.4, 2],
      [2.6, 2],
      [0, 0],
    ]
    expect(scores.map(targetWith)).toEqual([null, other, other, one, null])
  })

  test.each([Number.NaN, undefined, '1'])('of %s is an error', (score) => {
    const s = withPolicy(() => score)
    s.guard()
    s.thief(3, 0)
    expect(() => s.perception.tick(0.1)).toThrow('profiles.guard.targetPolicy must return a number')
  })

  test('cannot change perception, even when forget asks it', () => {
    let meddles = false
    const s = withPolicy(({ perceiver }) => (meddles ? s.perception.remove(perceiver) : 1))
    const [guard, thief] = [s.guard(), s.thief(3, 0), s.thief(4, 0)]
    s.tick()
    meddles = true
    expect(() => s.perception.forget(guard, thief)).toThrow('remove cannot be called from')
    meddles = false
    s.tick()
    expect(s.perception.canSee(guard, thief)).toBe(true)
  })
})

test.each([
  [{ targetPolicy: 'closest' }, 'targetPolicy must be "keep", "nearest", "threat" or a function'],
  [{ targetMargin: 1 }, 'targetMargin needs a targetPolicy'],
  [{ targetPolicy: 'threat', targetMargin: -1 }, 'profiles.guard.targetMargin must be'],
])('a profile with %o is refused', (settings, message) => {
  expect(() => stage({ profiles: { guard: { ...GUARD, ...settings } } })).toThrow(message)
})
