import { removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { Blockout } from '../../../bench/storeys/blockout.js'
import { buildNavMesh } from '../../../src/navigation/navmesh/index.js'
import { at, columns, DROP, DT, gap, houseMap, PERSON, site } from './house.js'

/** Ground, and a solid block 3 high from x = 10 on, with no ramp. */
const CLIFF = new Blockout().box([0, -1, 0], [10, 0, 12]).box([10, -1, 0], [20, 3, 12])
const [FOOT, TOP] = [at(9.3, 0, 6), at(10.7, 3, 6)]
const [BELOW, ABOVE] = [at(3, 0, 6), at(17, 3, 6)]
const cliff = (link = {}, options = {}) =>
  buildNavMesh(CLIFF, { ...PERSON, ...options, links: [{ from: FOOT, to: TOP, kind: 'ladder', name: 'way', ...link }] })
const ladder = cliff()

/** A walker half way up the ladder. */
function climbing(options = {}) {
  const game = site(ladder, options)
  const walker = game.spawn(BELOW)
  game.navigation.moveTo(walker, ABOVE)
  game.until(walker, () => game.placeOf(walker).y > 1 || game.navigation.linkOf(walker)?.isTakenOver)
  return { ...game, walker }
}

describe.each([true, false])('with avoidance %s', (avoidance) => {
  test.each(['jump', 'ladder', 'drop'])('a %s is crossed both ways, smoothly and clear of the ledge', (kind) => {
    const { navigation, spawn, walk } = site(cliff({ kind, oneWay: false }), { avoidance })
    const walker = spawn(BELOW)
    for (const goal of [ABOVE, BELOW]) {
      const trail = walk(walker, goal)
      expect(navigation.statusOf(walker)).toBe('arrived')
      expect(gap(trail.at(-1), goal)).toBeLessThan(0.5)
      expect(Math.max(...trail.slice(1).map((point, i) => gap(point, trail[i])))).toBeLessThan(0.35)
      expect(trail.filter(({ x, y }) => x > 10 && y < 2.95)).toEqual([])
    }
  })
})

test('a drop is one way, and is taken only where it is shorter', () => {
  const { navigation } = site(cliff({ from: TOP, to: FOOT, kind: 'drop' }))
  expect([navigation.pathExists(ABOVE, BELOW), navigation.pathExists(BELOW, ABOVE)]).toEqual([true, false])
  const map = houseMap({ links: [DROP] })
  const dropsFrom = (z) =>
    site(map)
      .navigation.findPath(at(14, 3, z), at(2, 0, z))
      .some((point) => gap(point, DROP.to) < 0.1)
  expect([dropsFrom(12), dropsFrom(2)]).toEqual([true, false])
  map.setCost('ledge', 20)
  expect(dropsFrom(12)).toBe(false)
})

test('a link that shuts ahead of a walker fails its order, and one too small is not used', () => {
  const map = cliff({ maxRadius: 0.5 }, { sizes: [{ radius: 0.6 }] })
  const { navigation, spawn, play } = site(map)
  expect([0.4, 0.6].map((radius) => navigation.pathExists(BELOW, ABOVE, { radius }))).toEqual([true, false])
  const walker = spawn(BELOW)
  navigation.moveTo(walker, ABOVE)
  play(0.5)
  map.setBlocked('way', true)
  play(DT)
  expect(navigation.statusOf(walker)).toBe('failed')
})

test('a door shuts a link that passes through it, but not one that passes over it', () => {
  const jumps = (top) => {
    const doors = { gate: { min: at(5, 0, 0), max: at(5.1, top, 12), blocked: true } }
    const map = buildNavMesh(CLIFF, { ...PERSON, doors, links: [{ from: at(3, 0, 6), to: at(7, 0, 6) }] })
    return site(map).navigation.pathExists(at(2, 0, 6), at(8, 0, 6))
  }
  expect([jumps(2), jumps(0.6)]).toEqual([false, true])
})

test('linkOf describes the crossing while it lasts', () => {
  const { navigation, walker, walk } = climbing()
  const { from, to, progress, ...rest } = navigation.linkOf(walker)
  expect(rest).toEqual({ kind: 'ladder', name: 'way', isTakenOver: false })
  expect(Math.max(gap(from, FOOT), gap(to, TOP))).toBeLessThan(0.01)
  expect(progress).toBeCloseTo(0.28, 1)
  walk(walker)
  expect(navigation.linkOf(walker)).toBeUndefined()
})

test('crowds pass each other at one ladder, even with an immovable walker at its foot', () => {
  const { navigation, spawn, play, placeOf } = site(ladder)
  navigation.add(spawn(FOOT), { pushable: false })
  const goals = new Map()
  for (let i = 0; i < 10; i++) {
    const ends = [at(2 + (i % 2) * 2, 0, 1 + i), at(16 + (i % 2) * 2, 3, 1 + i)]
    goals.set(spawn(ends[0]), ends[1]).set(spawn(ends[1]), ends[0])
  }
  for (const [walker, goal] of goals) navigation.moveTo(walker, goal)
  play(20)
  expect(
    [...goals].filter(([walker, goal]) => navigation.statusOf(walker) !== 'arrived' || gap(placeOf(walker), goal) > 2),
  ).toEqual([])
})

describe('in mid-link', () => {
  test('a walker that is stopped finishes the crossing', () => {
    const { navigation, walker, play, placeOf } = climbing()
    navigation.stop(walker)
    play(2)
    expect([navigation.statusOf(walker), navigation.linkOf(walker)]).toEqual(['idle', undefined])
    expect(gap(placeOf(walker), TOP)).toBeLessThan(0.01)
  })

  test('a new order goes on from the far end', () => {
    const { walker, walk } = climbing()
    const trail = walk(walker, FOOT)
    expect(Math.max(...trail.map(({ y }) => y))).toBeCloseTo(3)
    expect(gap(trail.at(-1), FOOT)).toBeLessThan(0.5)
  })

  test.each([
    ['remove', (navigation, walker) => navigation.remove(walker)],
    ['dispose', (navigation) => navigation.dispose()],
    ['setMap', (navigation) => navigation.setMap(cliff())],
  ])('%s puts it at the far end', (_, end) => {
    const { navigation, walker, placeOf } = climbing()
    end(navigation, walker)
    expect(gap(placeOf(walker), TOP)).toBeLessThan(0.01)
    expect(navigation.linkOf(walker)).toBeUndefined()
  })

  test('a walker that the game has moved stays there, and a despawned one is forgotten', () => {
    const { navigation, world, walker, put, play, placeOf, until } = climbing()
    put(walker, at(2, 0, 2))
    play(DT)
    expect([navigation.linkOf(walker), placeOf(walker)]).toEqual([undefined, at(2, 0, 2)])
    until(walker, () => navigation.linkOf(walker))
    removeEntity(world, walker)
    play(1)
    expect(navigation.linkOf(walker)).toBeUndefined()
  })

  test('a nudge from the game does not leave it hanging', () => {
    const { navigation, walker, put, walk, placeOf } = climbing()
    put(walker, { ...placeOf(walker), z: 6.1 })
    walk(walker)
    expect(navigation.statusOf(walker)).toBe('arrived')
  })

  test('its pursuer does not arrive until it has come down', () => {
    const { navigation, walker, spawn, play, walk, placeOf } = climbing({ speed: 0.5 })
    const pursuer = spawn(at(12, 3, 6))
    navigation.moveTo(pursuer, walker, { speed: 4 })
    play(3)
    expect(navigation.statusOf(pursuer)).toBe('moving')
    walk(pursuer)
    expect(navigation.statusOf(pursuer)).toBe('arrived')
    expect(gap(placeOf(pursuer), placeOf(walker))).toBeLessThan(0.8)
  })
})

describe('a crossing that the game takes over', () => {
  const onLink = () => true

  test("is the game's until finishLink, and then the order goes on", () => {
    const offers = []
    const { navigation, walker, play, put, placeOf, walk } = climbing({ onLink: (...offer) => offers.push(offer) > 0 })
    const start = placeOf(walker)
    play(5)
    expect([placeOf(walker), navigation.statusOf(walker)]).toEqual([start, 'moving'])
    expect(offers).toMatchObject([[walker, { kind: 'ladder', progress: 0 }]])
    put(walker, TOP)
    navigation.finishLink(walker)
    expect(navigation.linkOf(walker)).toBeUndefined()
    expect(gap(walk(walker).at(-1), ABOVE)).toBeLessThan(0.5)
  })

  test('glides the rest of the way if it is finished early', () => {
    const { navigation, walker, put, walk } = climbing({ onLink })
    put(walker, at(9.3, 3, 6))
    navigation.finishLink(walker)
    const trail = walk(walker)
    expect(trail[0].x).toBeCloseTo(9.3 + 4 * DT)
    expect(navigation.statusOf(walker)).toBe('arrived')
  })

  test('is taken back after an abort, once the game has stopped moving it', () => {
    const { navigation, walker, put, play, placeOf } = climbing({ onLink })
    navigation.stop(walker)
    for (let i = 0; i < 60; i++) {
      put(walker, at(9.3, i / 30, 6))
      play(DT)
    }
    expect(navigation.linkOf(walker).isTakenOver).toBe(true)
    play(2)
    expect(gap(placeOf(walker), TOP)).toBeLessThan(0.01)
  })

  test('ends at the far end if it is removed, and where it is if the game has put it on a floor elsewhere', () => {
    const [removed, respawned] = [climbing({ onLink }), climbing({ onLink })]
    removed.navigation.remove(removed.put(removed.walker, at(9.3, 2, 6)))
    expect(gap(removed.placeOf(removed.walker), TOP)).toBeLessThan(0.01)
    respawned.navigation.stop(respawned.put(respawned.walker, BELOW))
    respawned.play(3)
    expect([respawned.placeOf(respawned.walker), respawned.navigation.linkOf(respawned.walker)]).toEqual([
      BELOW,
      undefined,
    ])
  })

  test('may be finished, or its walker removed, from the callback', () => {
    const game = site(ladder, {
      onLink(entity, { to }) {
        if (entity === removed) game.navigation.remove(entity)
        else game.navigation.finishLink(game.put(entity, to))
        return true
      },
    })
    const [teleported, removed] = [game.spawn(BELOW), game.spawn(at(3, 0, 9))]
    game.navigation.moveTo(removed, ABOVE)
    expect(gap(game.walk(teleported, ABOVE).at(-1), ABOVE)).toBeLessThan(0.5)
    expect(gap(game.placeOf(removed), TOP)).toBeLessThan(0.01)
  })
})

describe('with velocity', () => {
  function body(ceiling) {
    const velocity = columns()
    const afterTick = (dt) => {
      for (const axis of 'xyz') game.position[axis][walker] += velocity[axis][walker] * dt
      game.position.y[walker] = Math.min(ceiling, game.position.y[walker])
    }
    const game = site(ladder, { velocity, afterTick })
    const walker = game.spawn({ ...BELOW, y: 0.9 })
    game.walk(walker, ABOVE)
    return { status: game.navigation.statusOf(walker), height: game.placeOf(walker).y, climb: velocity.y[walker] }
  }

  test('a body is led up the ladder, with its position as far above its feet as before', () => {
    expect(body(Infinity)).toEqual({ status: 'arrived', height: expect.closeTo(3.9, 2), climb: 0 })
  })

  test('the order of one that is stuck there fails', () => {
    expect(body(2)).toEqual({ status: 'failed', height: 2, climb: 0 })
  })
})
