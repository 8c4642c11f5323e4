import { addEntity, createWorld, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createPerception } from '../../src/perception/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { seeded } from '../support/property.js'
import { EMPTY, GUARD, stage } from './stage.js'

test('sight agrees with brute force as everyone moves and turns', () => {
  const coordinate = fc.integer({ min: -40, max: 200 }).map((n) => n / 8)
  const direction = fc.integer({ min: -3, max: 3 })
  const pose = fc.tuple(coordinate, coordinate, direction, direction)
  const person = fc.record({ side: fc.nat(3), poses: fc.array(pose, { minLength: 3, maxLength: 3 }) })
  const people = fc.array(person, { maxLength: 30, size: 'max' })
  const detects = fc.subarray(['enemy', 'neutral', 'friend'], { minLength: 1 })
  const property = fc.property(people, detects, fc.constantFrom(0.3, 1, 2, Math.PI), (people, detects, halfAngle) => {
    const { lineOfSight } = createWalls({ cellSize: 5, plan: ['....', '.#..', '...#', '....'] })
    const profiles = { guard: { sight: { radius: 9, loseRadius: 15, halfAngle, detects } } }
    const s = stage({ profiles, lineOfSight, memory: 32 })
    const ids = people.map(({ side }) => s.thief(0, 0, side))
    for (const id of ids) s.perception.addPerceiver(id, 'guard')
    let seen = []
    for (let step = 0; step < 3; step++) {
      people.forEach(({ poses }, i) => {
        s.move(ids[i], poses[step][0], poses[step][1])
        ;[, , s.facing.x[ids[i]], s.facing.y[ids[i]]] = poses[step]
      })
      // With no time passing, looks repeat until a hidden crowd has been worked through.
      s.tick(12, 0)
      seen = people.map((one, i) =>
        people.map((other, j) => {
          const [[x, y, fx, fy], [tx, ty]] = [one.poses[step], other.poses[step]]
          const [dx, dy] = [tx - x, ty - y]
          const angle = dx || dy ? Math.abs(Math.atan2(dx * fy - dy * fx, dx * fx + dy * fy)) : 0
          const attitude = one.side * other.side === 0 ? 'neutral' : one.side === other.side ? 'friend' : 'enemy'
          const inCone = halfAngle === Math.PI || ((fx !== 0 || fy !== 0) && angle <= halfAngle)
          const inRange = dx * dx + dy * dy <= (seen[i]?.[j] ? 15 : 9) ** 2
          return i !== j && inCone && inRange && detects.includes(attitude) && lineOfSight({ x, y }, { x: tx, y: ty })
        }),
      )
      expect(ids.map((one) => ids.map((other) => s.perception.canSee(one, other)))).toEqual(seen)
    }
  })
  fc.assert(property, seeded(5, 40))
})

test('a target is gained, kept to the lose radius, remembered, and forgotten', () => {
  const s = stage()
  const [guard, thief] = [s.guard(), s.thief(12, 0)]
  const at = (x, y) => {
    s.move(thief, x, y)
    s.tick()
    return s.keysOf(guard)
  }
  const sighting = { ...EMPTY, target: thief, sense: 'sight', visible: true }
  expect(at(12, 0)).toEqual(EMPTY)
  expect(at(5, 5)).toEqual({ ...sighting, location: { x: 5, y: 5 } })
  expect(at(14, 0)).toEqual({ ...sighting, location: { x: 14, y: 0 } })
  for (let i = 0; i < 7; i++) expect(at(15, 0)).toEqual({ ...sighting, location: { x: 14, y: 0 }, visible: false })
  expect(at(15, 0)).toEqual(EMPTY)
  expect(s.events).toEqual(['gained', 'lost', 'forgotten'].map((what) => [what, guard, thief, 'sight']))
})

test('a despawned target is lost and forgotten, and its id is then a stranger', () => {
  const s = stage()
  const [guard, thief] = [s.guard(), s.thief(5, 0)]
  s.tick()
  removeEntity(s.world, thief)
  expect(s.thief(12, 0)).toBe(thief)
  expect([s.perception.canSee(guard, thief), s.perception.memoriesOf(guard)]).toEqual([false, []])
  s.tick()
  expect(s.keysOf(guard)).toEqual(EMPTY)
  expect(s.events.slice(1)).toEqual(['lost', 'forgotten'].map((what) => [what, guard, null, 'sight']))
})

test.each([
  [{ sightInterval: 0.1 }, 10],
  [{ sightInterval: 0.1, budget: 4 }, 4],
  [{ sightInterval: 0 }, 60],
])('with %o, looks are spread evenly and fairly', (options, each) => {
  const lookers = []
  const s = stage({ ...options, lineOfSight: (from) => lookers.push(from.y) > 0 })
  for (let i = 0; i < 60; i++) s.guard(0, i / 64)
  s.thief(5, 0)
  for (let tick = 1; tick <= 30; tick++) {
    s.tick(1, 1 / 60)
    expect(lookers.length).toBe(tick * each)
  }
  expect(lookers).toEqual(lookers.map((_, i) => (i % 60) / 64))
})

test('a pile costs few rays, and a hidden one does not mask a target beyond it', () => {
  let rays = 0
  let isHidden = true
  const s = stage({ crowdLimit: 64, lineOfSight: (_, to) => ++rays > 0 && (!isHidden || to.x > 8) })
  const guard = s.guard()
  for (let i = 0; i < 200; i++) s.thief(3 + i / 100, 0)
  const far = s.thief(9, 0)
  s.tick()
  expect(rays).toBeLessThanOrEqual(9)
  s.tick(50)
  expect(s.keysOf(guard).target).toBe(far)
  ;[isHidden, rays] = [false, 0]
  s.tick()
  expect(rays).toBe(5)
  s.perception.noise({ position: { x: 1, y: 1 } })
  s.tick()
  expect(s.keysOf(guard).heard).toBe(true)
})

test.each([Number.NaN, Infinity, 1e300])('a position of %d is harmless', (odd) => {
  const s = stage({ lineOfSight: createWalls({ cellSize: 1, columns: 4, rows: 4 }).lineOfSight })
  const [guard, lost, thief] = [s.guard(), s.guard(), s.thief(5, 0)]
  s.thief(0, odd)
  s.tick()
  s.move(lost, odd, 0)
  for (let i = 0; i < 3; i++) s.perception.noise({ position: { x: 0, y: -odd } })
  s.tick()
  expect(s.keysOf(guard)).toMatchObject({ target: thief, visible: true, heard: false })
  expect(s.keysOf(lost)).toMatchObject({ location: { x: 5, y: 0 }, visible: false, heard: false })
  expect(JSON.stringify(s.perception.shapes())).not.toContain('null')
})

test("a game's attitude decides who is an enemy", () => {
  const s = stage({ attitude: (ours, theirs) => (ours === 1 && theirs === 0 ? 'enemy' : 'friend') })
  const [guard, , beast] = [s.guard(), s.thief(2, 0), s.thief(5, 0, 0)]
  s.tick()
  expect(s.perception.memoriesOf(guard).map(({ source }) => source)).toEqual([beast])
})

test('it works on a bare world, in x and z, and a removed target goes out of sight', () => {
  const world = createWorld()
  const position = { x: [0, 0, 3], z: [0, 0, -4] }
  const perception = createPerception(world, { position, profiles: { eye: { sight: { radius: 5 } } } })
  const [eye, mouse] = [addEntity(world), addEntity(world)]
  perception.addPerceiver(eye, 'eye')
  perception.addTarget(mouse)
  perception.tick(0.01)
  expect(perception.memoriesOf(eye)).toMatchObject([{ source: mouse, position: { x: 3, y: -4 }, visible: true }])
  perception.remove(mouse)
  perception.tick(1000)
  expect(perception.memoriesOf(eye)).toMatchObject([{ visible: false, age: 1000 }])
})

test('shapes show cones, noises and memories, and obey a filter', () => {
  const s = stage()
  const [, far] = [s.guard(), s.guard(500, 0), s.thief(5, 0)]
  s.perception.noise({ position: { x: 0, y: 3 }, loudness: 0.5 })
  s.tick()
  const kinds = (filter) => s.perception.shapes(filter).map(({ kind }) => kind)
  expect(kinds({ entity: far })).toEqual(['polygon'])
  expect(kinds({ entity: 99 })).toEqual([])
  const within = { left: -9, top: -9, right: 9, bottom: 9 }
  expect(kinds({ within })).toEqual(['polygon', 'line', 'point', 'line', 'point', 'circle'])
  const shapes = s.perception.shapes()
  expect(shapes.at(-1)).toMatchObject({ x: 0, y: 3, radius: 10 })
  expect(shapes[0].points.at(-1)).toBeCloseTo(GUARD.sight.radius * Math.SQRT1_2)
})
