import { describe, expect, test } from 'vitest'
import { loadTree } from '../../src/formats/index.js'
import {
  action,
  effect,
  fromKey,
  hashState,
  restoreSnapshot,
  Status,
  selector,
  sequence,
  takeSnapshot,
} from '../../src/index.js'
import * as nodes from '../../src/navigation/index.js'
import { centre, DT, gap, MAPS, open, ROOMS, touchesWall, yard } from './yard.js'

const { flee, flock, follow, keepDistance, wander } = nodes
const target = fromKey('foe')
const rest = action('Rest', () => Status.Running)

describe.each(MAPS)('on the %s', (_, build) => {
  /** `run` gives an agent a node. `results` has how each one's node ended. */
  function field(plan = open(40, 30), options = {}) {
    const game = yard(plan, { makeMap: (walls) => build(walls, { clearance: 3 }), speed: 30, ...options })
    const results = new Map()
    const note = (result) => effect(result, (bb) => void results.set(bb.entity, result))()
    const run = (node, position, foe = null) =>
      game.spawn(selector(sequence(node, note('success'), rest()), sequence(note('failure'), rest())), {
        position,
        foe,
      })
    /** Where the entity is after each tick. It must never touch a wall. */
    const track = (entity, seconds, each = () => {}) =>
      Array.from({ length: seconds * 60 }, (_, tick) => {
        each(tick * DT)
        game.tick()
        const place = game.at(entity)
        if (touchesWall(game.walls, place, place, 2.5)) throw new Error(`in a wall at ${place.x}, ${place.y}`)
        return place
      })
    return { ...game, results, run, track }
  }
  const lengthOf = (places) => places.slice(1).reduce((sum, place, i) => sum + gap(place, places[i]), 0)

  test('flee runs straight away, and succeeds at its distance', () => {
    const { run, place, track, results } = field()
    const foe = place(centre(18, 15))
    const agent = run(flee({ target, distance: 100 }), centre(20, 15), foe)
    const end = track(agent, 4).at(-1)
    expect(results.get(agent)).toBe('success')
    expect(end.x - centre(18, 15).x).toBeGreaterThanOrEqual(100)
    expect([end.x < 295, end.y]).toEqual([true, 155])
  })

  test('flee leaves a room by its door, and fails when it is cornered or the threat is gone', () => {
    const { run, place, track, results, at, walls } = field(ROOMS)
    const foe = place(centre(1, 1))
    const [agent, alone] = [
      run(flee({ target, distance: 75 }), centre(3, 1), foe),
      run(flee({ target, distance: 1 }), centre(0, 6)),
    ]
    track(agent, 6)
    expect([results.get(agent), results.get(alone), at(agent).x > 60]).toEqual(['success', 'failure', true])
    walls.setBlocked(5, 5, true)
    const trapped = run(flee({ target, distance: 75 }), centre(3, 2), foe)
    track(trapped, 6)
    expect(results.get(trapped)).toBe('failure')
    expect(gap(at(trapped), centre(4, 6))).toBeLessThan(8)
  })

  test('flee fails when an immovable walker corners it', () => {
    const { navigation, run, place, track, results } = field(open(30, 1))
    navigation.add(place(centre(8, 0)), { pushable: false, radius: 5 })
    const agent = run(flee({ target, distance: 200 }), centre(5, 0), place(centre(3, 0)))
    track(agent, 7)
    expect(results.get(agent)).toBe('failure')
  })

  test.each([0, -4])('follow at an offset of %i does not push its leader', (x) => {
    const { navigation, run, place, track, at } = field()
    const leader = place(centre(20, 15))
    navigation.add(leader)
    const agent = run(follow({ target, offset: { x, y: 0 } }), centre(15, 15), leader)
    track(agent, 5)
    expect(gap(at(leader), centre(20, 15))).toBeLessThan(0.5)
    expect(gap(at(leader), at(agent))).toBeLessThan(9)
  })

  test('wander keeps moving, at its speed, and gets about', () => {
    const { run, track, results } = field(ROOMS)
    const places = track(run(wander({ speed: 20 }), centre(2, 2)), 60)
    expect(lengthOf(places) / 60).toBeGreaterThan(17)
    expect(lengthOf(places) / 60).toBeLessThanOrEqual(20.01)
    expect(new Set(places.map(({ x, y }) => `${Math.floor(x / 10)} ${Math.floor(y / 10)}`)).size).toBeGreaterThan(20)
    expect(results.size).toBe(0)
  })

  test('wander keeps near its start, or goes round walls to its area', () => {
    const near = field()
    const strayed = near
      .track(near.run(wander({ radius: 40 }), centre(20, 15)), 60)
      .map((place) => gap(place, centre(20, 15)))
    expect(Math.max(...strayed)).toBeLessThan(45)
    expect(Math.max(...strayed)).toBeGreaterThan(20)
    const { run, track } = field(ROOMS)
    const places = track(run(wander({ around: centre(7, 1), radius: 15 }), centre(0, 0)), 20)
    expect(Math.max(...places.slice(400).map((place) => gap(place, centre(7, 1))))).toBeLessThan(20)
  })

  test('follow holds its offset at an even pace, and turns with the leader', () => {
    const { navigation, run, place, track, at } = field()
    const leader = place(centre(5, 5))
    const agent = run(follow({ target, offset: { x: -10, y: 12 } }), centre(1, 5), leader)
    navigation.moveTo(leader, centre(30, 5), { speed: 20 })
    const places = track(agent, 10).slice(400)
    expect(gap(at(agent), { x: at(leader).x - 10, y: at(leader).y + 12 })).toBeLessThan(1)
    for (const [i, now] of places.slice(1).entries()) expect(gap(now, places[i]) / DT).toBeCloseTo(20, 0)
    navigation.moveTo(leader, { x: at(leader).x, y: 200 }, { speed: 20 })
    track(agent, 10)
    expect(gap(at(agent), { x: at(leader).x - 12, y: at(leader).y - 10 })).toBeLessThan(1)
  })

  test('followers fall in behind at a door, and let their leader turn back through them', () => {
    const { navigation, run, place, track, at, results } = field(ROOMS)
    const leader = place(centre(2, 2))
    const agents = [-12, 0, 12].map((y, i) => run(follow({ target, offset: { x: -10, y } }), centre(0, i), leader))
    for (const goal of [centre(10, 5), centre(1, 1)]) {
      navigation.moveTo(leader, goal, { speed: 20 })
      track(agents[0], 12)
      expect(navigation.statusOf(leader)).toBe('arrived')
      expect(Math.max(...agents.map((agent) => gap(at(agent), at(leader))))).toBeLessThan(22)
    }
    expect(results.size).toBe(0)
  })

  test('keepDistance closes in, backs off and stands, facing its target', () => {
    const { run, place, put, track, at, facing } = field()
    const foe = place(centre(30, 15))
    const agent = run(keepDistance({ target, min: 40, max: 60 }), centre(2, 15), foe)
    expect(lengthOf(track(agent, 10).slice(-60))).toBe(0)
    expect(gap(at(agent), at(foe))).toBeCloseTo(50, 0)
    const gaps = []
    track(agent, 8, () => gaps.push(gap(at(agent), at(put(foe, { x: at(foe).x - 15 * DT, y: 155 })))))
    expect(Math.min(...gaps)).toBeGreaterThan(34)
    expect(Math.max(...gaps)).toBeLessThan(60)
    expect(facing.x[agent]).toBeCloseTo(1)
  })

  test.each([
    ['circles its target in the open', centre(20, 15), 4],
    ['turns back at a wall', centre(20, 0), 2],
  ])('keepDistance with strafe %s', (_, spot, quadrants) => {
    const { run, place, track } = field()
    const agent = run(
      keepDistance({ target, min: 40, max: 60, strafe: true }),
      { x: spot.x, y: spot.y + 50 },
      place(spot),
    )
    const places = track(agent, 20)
    expect(places.filter((place) => Math.abs(gap(place, spot) - 50) > 10)).toEqual([])
    expect(lengthOf(places) / 20).toBeGreaterThan(26)
    expect(new Set(places.map(({ x, y }) => `${x > spot.x} ${y > spot.y}`)).size).toBe(quadrants)
  })

  test.each([{}, { radius: 0 }])('a flock lines up, holds together and keeps apart, with %o', (options) => {
    const { run, track, at, tick } = field(open(150, 150), options)
    const birds = Array.from({ length: 30 }, (_, i) =>
      run(flock({ radius: 40 }), centre(70 + 2 * (i % 6), 70 + 2 * Math.floor(i / 6))),
    )
    track(birds[0], 15)
    const before = birds.map(at)
    tick()
    const steps = birds.map((bird, i) => ({ x: at(bird).x - before[i].x, y: at(bird).y - before[i].y }))
    const nearest = before.map((a) => before.indexOf(before.toSorted((b, c) => gap(a, b) - gap(a, c))[1]))
    const gaps = nearest.map((other, i) => gap(before[i], before[other]))
    const agreement = nearest.map(
      (other, i) => (steps[i].x * steps[other].x + steps[i].y * steps[other].y) / (30 * DT) ** 2,
    )
    expect(agreement.reduce((sum, one) => sum + one) / 30).toBeGreaterThan(0.8)
    expect(Math.max(...gaps)).toBeLessThan(20)
    expect(gaps.toSorted((a, b) => a - b)[15]).toBeGreaterThan(6)
  })

  test('a flock reaches its target behind a wall, and ignores another group', () => {
    const plan = open(40, 30).map((line, row) => (row < 22 ? `${line.slice(0, 20)}#${line.slice(21)}` : line))
    const { run, track, at } = field(plan)
    const birds = Array.from({ length: 12 }, (_, i) =>
      run(flock({ radius: 30, target: centre(32, 6) }), centre(2 + (i % 4), 2 + (i >> 2))),
    )
    track(birds[0], 30)
    expect(Math.max(...birds.map((bird) => gap(at(bird), centre(32, 6))))).toBeLessThan(70)

    const flights = [0, 1].map((group) => {
      const game = field(undefined, { radius: 0 })
      const bird = game.run(flock({ radius: 200, group: 1 }), centre(20, 15))
      game.run(flock({ radius: 200, group }), centre(23, 15))
      return game.track(bird, 2)
    })
    expect(gap(flights[0][0], flights[0].at(-1))).toBeCloseTo(lengthOf(flights[0]), 1)
    expect(gap(flights[1].at(-1), flights[0].at(-1))).toBeGreaterThan(5)
  })

  const everyNode = () => [
    flee({ target, distance: 900 }),
    wander({ radius: 50 }),
    follow({ target, offset: { x: -20, y: 0 } }),
    keepDistance({ target, min: 30, max: 50, strafe: true }),
    flock({ radius: 80, target }),
    flock({ radius: 80 }),
  ]

  test("each fails when the game's own order displaces it, and leaves that order alone", () => {
    const { navigation, run, place, track, results, at } = field()
    const foe = place(centre(20, 15))
    const agents = everyNode().map((node, i) => run(node, centre(10 + 2 * i, 10), foe))
    track(foe, 1)
    for (const [i, agent] of agents.entries()) navigation.moveTo(agent, centre(3 * i, 1))
    track(foe, 12)
    expect(agents.map((agent, i) => [results.get(agent), gap(at(agent), centre(3 * i, 1)) < 8])).toEqual(
      agents.map(() => ['failure', true]),
    )
  })

  test('a snapshot taken on any tick has the same future', () => {
    const { navigation, behavior, run, place, tick, position, facing } = field(open(20, 12))
    const foe = place(centre(10, 6))
    const crowd = Array.from({ length: 30 }, (_, i) => place(centre(i % 6, Math.floor(i / 6))))
    navigation.add(foe, { pushable: false, radius: 14 })
    navigation.moveTo(foe, centre(2, 9), { speed: 10 })
    navigation.moveGroup(crowd.slice(10), centre(15, 6))
    for (const walker of crowd.slice(0, 10)) navigation.moveTo(walker, foe, { lead: 1, settle: true })
    for (const [i, node] of everyNode().entries()) run(node, centre(12 + i, 2), foe)
    const columns = [position.x, position.y, facing.x, facing.y]
    const play = (ticks) => {
      for (let i = 0; i < ticks; i++) tick()
      return [hashState(behavior), ...columns.map((column) => column.slice(0, 40))]
    }
    for (let round = 0; round < 14; round++) {
      if (round % 4 === 1) navigation.remove(crowd[round])
      if (round === 11 || round === 12) navigation.setAvoidance(round === 12)
      const [snapshot, saved] = [takeSnapshot(behavior), columns.map((column) => column.slice())]
      const future = play(43)
      for (const [i, column] of columns.entries()) column.set(saved[i])
      restoreSnapshot(behavior, snapshot)
      expect(play(43)).toEqual(future)
    }
  })
})

test('the nodes load from a file, and bad settings are refused', () => {
  const { spawn, behavior, place, tick, at } = yard(open(20, 20))
  const params = { target: { key: 'foe' }, offset: { x: -15, y: 0 } }
  const file = { version: 1, name: 'escort', root: { type: 'follow', params } }
  const agent = place(centre(1, 1))
  behavior.attach(agent, loadTree(JSON.stringify(file), { file: 'escort.json', nodes }), { foe: place(centre(10, 1)) })
  for (let i = 0; i < 200; i++) tick()
  expect(at(agent).x).toBeCloseTo(90, 0)
  expect(() => spawn(keepDistance({ target, min: 5, max: 2 }))).toThrow('"min" must be at most "max"')
  expect(() => spawn(wander({ around: target }))).toThrow('"around" needs a "radius"')
})
