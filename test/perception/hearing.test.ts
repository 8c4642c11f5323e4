import { addEntity, createWorld } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createPerception } from '../../src/perception/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { seeded } from '../support/property.js'
import { stage } from './stage.js'

test('hearing agrees with brute force, with teams, ranges and muffling, in crowded cells too', () => {
  const coordinate = fc.integer({ min: -15, max: 15 })
  const people = fc.array(fc.tuple(coordinate, coordinate, fc.nat(11), fc.boolean()), { maxLength: 150, size: 'max' })
  const noises = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0.125, 0.5, 1, 3)), { maxLength: 30, size: 'max' })
  const profiles = { guard: { hearing: { range: 20 } }, medic: { hearing: { range: 8, detects: ['friend'] } } }
  const muffle = (from, to) => (from.x < 0 === to.x < 0 ? 1 : 0.5)
  const property = fc.property(people, noises, (people, noises) => {
    fc.pre(people.length > 0)
    const s = stage({ profiles, muffle, memory: 32 })
    const ids = people.map(([x, y, side]) => s.body(x, y, side))
    people.forEach(([, , , isMedic], i) => void s.perception.addPerceiver(ids[i], isMedic ? 'medic' : 'guard'))
    const made = noises.map(([nth, loudness]) => [nth % people.length, loudness])
    for (const [i, loudness] of made) {
      s.perception.noise({ position: { x: people[i][0], y: people[i][1] }, source: ids[i], loudness })
    }
    s.tick()
    people.forEach(([x, y, side, isMedic], listener) => {
      const expected = {}
      for (const [i, loudness] of made) {
        const [nx, ny, other] = people[i]
        const strength = loudness * muffle({ x: nx }, { x })
        const isDetected = i !== listener && side * other !== 0 && (side === other) === isMedic
        const isInRange = (nx - x) ** 2 + (ny - y) ** 2 <= ((isMedic ? 8 : 20) * strength) ** 2
        if (isDetected && isInRange) expected[ids[i]] = Math.max(strength, expected[ids[i]] ?? 0)
      }
      const heard = s.perception.memoriesOf(ids[listener]).map(({ source, strength }) => [source, strength])
      expect(Object.fromEntries(heard)).toEqual(expected)
    })
  })
  fc.assert(property, seeded(3, 20))
})

test('a full memory keeps the loudest noises of a tick, whatever their order', () => {
  const s = stage({ memory: 2 })
  const guard = s.guard()
  for (const loudness of [5, 1, 4, 2, 3])
    s.perception.noise({ position: { x: 1, y: 0 }, source: s.body(1, 0, 2), loudness })
  s.tick()
  expect(s.perception.memoriesOf(guard).map(({ strength }) => strength)).toEqual([5, 4])
})

describe('muffle', () => {
  test('shortens the range through a wall, and is asked only of those who could hear', () => {
    const walls = createWalls({ cellSize: 1, plan: ['..#'] })
    const asked = []
    const s = stage({
      muffle(from, to, listener, source) {
        asked.push([listener, source])
        return walls.lineOfSight(from, to) ? 1 : 0.5
      },
    })
    const guards = [-20, 10, 11, 21].map((x) => s.guard(x, 0.5))
    const source = s.body(0, 0.5, 2)
    s.perception.noise({ position: { x: 0, y: 0.5 }, source })
    s.perception.noise({ position: { x: 0, y: 0.5 }, source: s.body(0, 0, 1) })
    s.tick()
    expect(guards.map((guard) => s.perception.memoriesOf(guard)[0]?.strength)).toEqual([1, 0.5, undefined, undefined])
    expect(asked).toEqual(guards.slice(0, 3).map((guard) => [guard, source]))
  })

  test('of 0 silences a noise even at no distance', () => {
    const s = stage({ muffle: () => 0 })
    const guard = s.guard()
    s.perception.noise({ position: { x: 0, y: 0 } })
    s.tick()
    expect(s.keysOf(guard).heard).toBe(false)
  })

  test('gets whole points in 3D, and null for no source', () => {
    const world = createWorld()
    const asked = []
    const perception = createPerception(world, {
      ...{ position: { x: [0, 1], y: [0, 2], z: [0, 3] }, up: 'y', profiles: { guard: { hearing: { range: 20 } } } },
      muffle: (from, to, ...entities) => asked.push({ ...from }, { ...to }, ...entities) && 1,
    })
    perception.addPerceiver(addEntity(world), 'guard')
    perception.noise({ position: { x: 4, y: 5, z: 6 } })
    perception.tick(0.1)
    expect(asked).toEqual([{ x: 4, y: 5, z: 6 }, { x: 1, y: 2, z: 3 }, 1, null])
  })

  test('leaves room for a clear noise after louder ones that it has muffled', () => {
    const s = stage({ muffle: (from) => (from.x < 0 ? 0.2 : 1) })
    const guard = s.guard()
    for (let i = 0; i < 20; i++) s.perception.noise({ position: { x: -1, y: 0 }, source: s.body(-1, 0, 2) })
    s.perception.noise({ position: { x: 1, y: 0 }, loudness: 0.8 })
    s.tick()
    expect(s.keysOf(guard).noise).toEqual({ x: 1, y: 0 })
  })

  test.each([true, Number.NaN, -0.1, 2, undefined])(
    'that returns %s is an error once, and later noises are not lost',
    (bad) => {
      const s = stage({ muffle: (from) => (from.x === 1 ? bad : 1) })
      const guard = s.guard()
      for (const x of [1, 2]) s.perception.noise({ position: { x, y: 0 } })
      expect(() => s.perception.tick(0.1)).toThrow('muffle must return a number from 0 to 1')
      s.tick()
      expect(s.keysOf(guard).noise).toEqual({ x: 2, y: 0 })
    },
  )
})
