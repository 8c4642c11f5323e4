import * as navcat from 'navcat'
import { generateSoloNavMesh } from 'navcat/blocks'
import { describe, expect, test } from 'vitest'
import { Blockout } from '../../../bench/storeys/blockout.js'
import { createNavGrid } from '../../../src/navigation/index.js'
import { buildNavMesh, wrapNavMesh } from '../../../src/navigation/navmesh/index.js'
import { createWalls } from '../../../src/spatial/index.js'
import { at, columns, DOORS, DT, gap, house, houseMap, PERSON, site, warnings } from './house.js'

const map = houseMap({ sizes: [{ radius: 0.8, height: 2.4 }] })
const rampHeight = (x) => Math.min(3, Math.max(0, ((x - 4) * 3) / 8))

describe.each([true, false])('with avoidance %s', (avoidance) => {
  test('a goal straight overhead is reached by the ramp, with the feet on it', () => {
    const { navigation, spawn, walk } = site(map, { avoidance })
    const walker = spawn(at(15, 0, 8))
    const trail = walk(walker, at(15, 3, 8), { acceptance: 2 })
    const onRamp = trail.filter(({ y }) => y > 0.5 && y < 2.5)
    expect(navigation.statusOf(walker)).toBe('arrived')
    expect(trail.at(-1).y).toBeCloseTo(3)
    expect(onRamp.length).toBeGreaterThan(30)
    expect(Math.max(...onRamp.map(({ x, y }) => Math.abs(y - rampHeight(x))))).toBeLessThan(0.1)
  })

  test('a walker turns round the tip of a thin wedge', () => {
    // Two polygons that share the edge from the tip, at x = 2, to x = 0. The wedge opens toward x = 10.
    const vertices = [2, 0, 5, 0, 0, 5, 0, 0, 0, 10, 0, 0, 10, 0, 4.8, 10, 0, 5.2, 10, 0, 10, 0, 0, 10]
    const bounds = [0, 0, 0, 10, 1, 10]
    const outlines = [
      [2, 1, 0, 4, 3],
      [1, 7, 6, 5, 0],
    ].map((corners) => ({ vertices: corners, flags: 1, area: 0 }))
    const { polys } = navcat.polygonsToNavMeshTilePolys(outlines, vertices, 0, bounds)
    const mesh = Object.assign(navcat.createNavMesh(), { tileWidth: 10, tileHeight: 10 })
    const sizes = { cellSize: 0.2, cellHeight: 0.2, walkableHeight: 2, walkableRadius: 0.4, walkableClimb: 0.4 }
    const place = { tileX: 0, tileY: 0, tileLayer: 0, bounds }
    navcat.addTile(
      mesh,
      navcat.buildTile({ vertices, polys, ...navcat.polysToTileDetailMesh(polys), ...sizes, ...place }),
    )
    const { navigation, spawn, walk } = site(wrapNavMesh(mesh, { clearance: 0.4 }), { avoidance })
    const walker = spawn(at(6, 0, 4.5))
    walk(walker, at(3, 0, 9))
    expect(navigation.statusOf(walker)).toBe('arrived')
  })

  test('a pursuer whose target changes floor over its head does not arrive underneath', () => {
    const { navigation, spawn, walk, put, play, placeOf } = site(map, { avoidance })
    const [guard, player] = [spawn(at(13, 0, 8)), spawn(at(16, 0, 8))]
    navigation.moveTo(guard, player)
    play(0.5)
    put(player, at(16, 3, 8))
    walk(guard)
    expect(gap(placeOf(guard), placeOf(player))).toBeLessThan(0.5)
  })

  test('a walker that is put on another floor finds its way from there', () => {
    const { navigation, spawn, walk, put, play, placeOf } = site(map, { avoidance })
    const walker = spawn(at(13, 3, 8))
    navigation.moveTo(walker, at(23, 3, 8))
    play(0.5)
    put(walker, { ...placeOf(walker), y: 0 })
    const trail = walk(walker)
    expect(trail[15].x).toBeLessThan(14)
    expect(gap(placeOf(walker), at(23, 3, 8))).toBeLessThan(0.5)
  })
})

test('a target in the air is waited for, and is out of reach if it stays there', () => {
  const { navigation, spawn, put, play, placeOf } = site(map)
  const [guard, player] = [spawn(at(2, 0, 8)), spawn(at(4, 2.5, 8))]
  navigation.moveTo(guard, player)
  play(1.2)
  expect([navigation.statusOf(guard), Math.round(placeOf(guard).x)]).toEqual(['moving', 4])
  put(player, at(4, 0.9, 8))
  play(0.2)
  expect(navigation.statusOf(guard)).toBe('arrived')
  put(player, at(4, 2.5, 8))
  navigation.moveTo(guard, player)
  play(2)
  expect(navigation.statusOf(guard)).toBe('failed')
})

test('a target that hangs under a floor is not taken to be on it', () => {
  const { navigation, spawn, walk } = site(map)
  for (const target of [at(15, 2.2, 8), spawn(at(15, 1.9, 8))]) {
    const guard = spawn(at(14, 3, 8))
    walk(guard, target)
    expect(navigation.statusOf(guard)).toBe('failed')
  }
})

test('an order to a floor that cannot be reached fails, or with partial ends below it', () => {
  const sealed = buildNavMesh(new Blockout().box([0, -1, 0], [20, 0, 10]).box([10, 2.8, 0], [20, 3, 10]), PERSON)
  const { navigation, spawn, walk, placeOf } = site(sealed)
  const walker = spawn(at(2, 0, 5))
  walk(walker, at(15, 3, 5), { acceptance: 5 })
  expect(navigation.statusOf(walker)).toBe('failed')
  walk(walker, at(15, 3, 5), { partial: true })
  expect(navigation.statusOf(walker)).toBe('partial')
  expect(gap(placeOf(walker), at(15, 0, 5))).toBeLessThan(0.1)
})

describe('a crowd', () => {
  test('on one floor steps aside, and on two pays no heed', () => {
    const swerve = (height) => {
      const { navigation, spawn, walk } = site(map)
      const [one, other] = [spawn(at(15, 0, 2)), spawn(at(15, height, 14))]
      navigation.moveTo(other, at(15, height, 2))
      return Math.max(...walk(one, at(15, 0, 14)).map(({ x }) => Math.abs(x - 15)))
    }
    expect(swerve(0)).toBeGreaterThan(0.3)
    expect(swerve(3)).toBe(0)
  })

  test('does not arrive at an immovable walker who stands under the goal', () => {
    const { navigation, spawn, walk, placeOf } = site(map)
    const [walker, post] = [spawn(at(15.9, 0, 8)), spawn(at(15, 0, 8))]
    navigation.add(post, { pushable: false })
    walk(walker, at(15, 3, 8), { settle: true })
    expect(placeOf(walker).y).toBeCloseTo(3)
  })

  test('of two sizes keeps apart, and the large go by the wide doorway', () => {
    const { navigation, spawn, until, placeOf, walk } = site(map)
    const [small, large] = [spawn(at(14, 0, 4.75)), spawn(at(14, 0, 7))]
    navigation.add(large, { radius: 0.8 })
    const doorwayOf = (walker, goal) => walk(walker, goal).find(({ x }) => x > 18).z
    expect(doorwayOf(small, at(22, 0, 2))).toBeLessThan(5.5)
    expect(doorwayOf(large, at(22, 0, 11))).toBeGreaterThan(12.6)
    navigation.moveTo(small, placeOf(large))
    navigation.moveTo(large, placeOf(small))
    const gaps = []
    until(small, () => gaps.push(gap(placeOf(small), placeOf(large))) && navigation.statusOf(small) === 'arrived')
    expect(Math.min(...gaps)).toBeGreaterThan(1.15)
  })

  test('a large walker does not arrive through a wall at a goal that it cannot reach', () => {
    const level = new Blockout()
      .box([0, -1, 0], [12, 0, 12])
      .box([10.3, 0, 0], [10.4, 3, 10])
      .box([12, 0, 0], [12.2, 3, 12])
    const { navigation, spawn, walk } = site(buildNavMesh(level, { ...PERSON, sizes: [{ radius: 1 }] }))
    const walker = spawn(at(3, 0, 3))
    navigation.add(walker, { radius: 1 })
    walk(walker, at(11, 0, 3))
    expect(navigation.statusOf(walker)).toBe('failed')
  })

  test('forms groups over one another, and on the ramp', () => {
    const { navigation, spawn, play, placeOf } = site(map)
    const squad = (z) => [1, 2, 3, 4].map((x) => spawn(at(x, 0, z)))
    const orders = [
      [squad(6), at(15, 0, 8)],
      [squad(8), at(15, 3, 8)],
      [squad(10), at(8, 1.5, 1.5)],
    ]
    const slots = orders.map(([members, goal]) =>
      navigation.moveGroup(members, goal, { formation: 'line', facing: at(0, 0, 1) }),
    )
    const onGround = (list) => list.map(({ x, z }) => [x.toFixed(3), z.toFixed(3)]).sort()
    expect(onGround(slots[1])).toEqual(onGround(slots[0]))
    for (const { x, y } of slots[2]) expect(y).toBeCloseTo(rampHeight(x), 1)
    play(25)
    for (const [i, [members]] of orders.entries()) {
      expect(Math.max(...members.map((member, n) => gap(placeOf(member), slots[i][n])))).toBeLessThan(0.3)
    }
  })
})

describe('doors and areas', () => {
  const doorsMap = () => houseMap({ doors: DOORS, areas: { mud: { min: at(13, 0, 0), max: at(17.9, 0, 7) } } })

  test('a walker turns to another door, fails when none is left, and is not stopped by one on the floor below', () => {
    const doors = doorsMap()
    const { navigation, spawn, walk, play } = site(doors)
    const [walker, upstairs] = [spawn(at(10, 0, 5)), spawn(at(13, 3, 5))]
    navigation.moveTo(walker, at(22, 0, 5))
    navigation.moveTo(upstairs, at(23, 3, 5))
    play(0.5)
    doors.setBlocked('narrow', true)
    expect(walk(walker).find(({ x }) => x > 18).z).toBeGreaterThan(12)
    expect(navigation.statusOf(upstairs)).toBe('arrived')
    navigation.moveTo(walker, at(10, 0, 5))
    doors.setBlocked('wide', true)
    play(DT)
    expect(navigation.statusOf(walker)).toBe('failed')
  })

  test('a walker on a detour takes a door that opens', () => {
    const doors = doorsMap()
    const { navigation, spawn, walk, play } = site(doors)
    const walker = spawn(at(4, 0, 5))
    doors.setBlocked('narrow', true)
    navigation.moveTo(walker, at(22, 0, 3))
    play(0.5)
    doors.setBlocked('narrow', false)
    expect(walk(walker).find(({ x }) => x > 18).z).toBeLessThan(5.5)
  })

  test.each([17.8, 18.2])('one that a door shuts on at x = %s steps out to that side', (x) => {
    const doors = doorsMap()
    const { navigation, spawn, play, placeOf } = site(doors)
    const idler = spawn(at(x, 0, 13.5))
    navigation.add(idler)
    play(1)
    doors.setBlocked('wide', true)
    play(0.2)
    expect((placeOf(idler).x - 18) * Math.sign(x - 18)).toBeGreaterThan(0.35)
  })

  test.each([0.2, 1, 3])('a door that opens and shuts every %s s does not keep a walker for ever', (seconds) => {
    const doors = doorsMap()
    let time = 0
    const afterTick = (dt) => {
      time += dt
      doors.setBlocked('narrow', Math.floor(time / seconds) % 2 === 1)
    }
    const { navigation, spawn, walk } = site(doors, { afterTick, speed: 1.5 })
    const walker = spawn(at(10, 0, 6))
    walk(walker, at(20, 0, 2))
    expect(navigation.statusOf(walker)).toBe('arrived')
  })

  test('a walker goes round an area once it is dear, but not on the floor above it', () => {
    const doors = doorsMap()
    const { navigation, spawn, walk, play } = site(doors)
    const walker = spawn(at(6, 0, 5))
    navigation.moveTo(walker, at(22, 0, 5))
    play(0.5)
    doors.setCost('mud', 20)
    expect(walk(walker).filter(({ x, z }) => x > 13.2 && x < 17.9 && z < 6.8)).toEqual([])
    expect(navigation.findPath(at(12.6, 3, 4), at(22, 3, 4))).toHaveLength(2)
  })

  test('a door that shuts far ahead is found out before the walker gets there', () => {
    // A zigzag of ten baffles, and then a wall with a door at each end.
    const level = new Blockout().box([0, -1, 0], [44, 0, 12]).box([38, 0, 2], [38.2, 3, 10])
    for (let i = 1; i <= 10; i++) level.box([3 * i, 0, i % 2 ? 2 : 0], [3 * i + 0.2, 3, i % 2 ? 12 : 10])
    const far = buildNavMesh(level, { ...PERSON, doors: { north: { min: at(38, 0, 10), max: at(38.2, 3, 12) } } })
    const { navigation, spawn, walk, play } = site(far)
    const walker = spawn(at(1, 0, 11))
    navigation.moveTo(walker, at(42, 0, 11))
    play(0.5)
    far.setBlocked('north', true)
    expect(walk(walker).filter(({ x, z }) => x > 34 && x < 38 && z > 9)).toEqual([])
    expect(navigation.statusOf(walker)).toBe('arrived')
  })

  test('bad calls are refused', () => {
    const doors = doorsMap()
    expect(() => doors.setBlocked('narow', true)).toThrow(/"narow".*"narrow"/)
    expect(() => doors.setBlocked('mud', true)).toThrow('is an area, which cannot shut')
    expect(() => doors.setBlocked('wide', 'yes')).toThrow('true or false')
    expect(() => doors.setCost('mud', 0)).toThrow('from 0.01 to 1000000')
    expect([doors.isBlocked('wide'), doors.costOf('mud')]).toEqual([false, 1])
  })
})

describe('with velocity', () => {
  test('a body that follows it exactly climbs the ramp, and its position is not written', () => {
    const velocity = columns()
    const afterTick = (dt) => {
      for (const axis of 'xyz') position[axis][body] += velocity[axis][body] * dt
    }
    const { navigation, position, spawn, walk, placeOf } = site(map, { velocity, afterTick })
    const body = spawn(at(15, 0.9, 8))
    walk(body, at(15, 3, 8))
    expect(navigation.statusOf(body)).toBe('arrived')
    expect(placeOf(body).y).toBeCloseTo(3.9, 1)
  })

  test('a body that stands on something above the mesh fails', () => {
    const { navigation, spawn, walk } = site(map, { velocity: columns() })
    const body = spawn(at(4, 2.5, 8))
    expect(walk(body, at(4, 0, 8)).length * DT).toBeCloseTo(3, 0)
    expect(navigation.statusOf(body)).toBe('failed')
  })
})

describe('axes', () => {
  const grid = () => createNavGrid(createWalls({ cellSize: 1, columns: 24, rows: 24 }))
  const flat = (made, position) => site(made, { up: undefined, position })

  test('on { x, z } columns, a point with three axes is read on those two', () => {
    const { x, z } = columns()
    const { navigation, spawn, walk } = flat(grid(), { x: x.fill(1), z: z.fill(1) })
    const walker = spawn(at(0, 0, 0))
    walk(walker, at(2, 0, 18), { acceptance: 0 })
    expect([x[walker], z[walker]]).toEqual([2, 18])
    expect(navigation.findPath(at(1, 9, 2), { x: 3, y: 4 })).toEqual([
      { x: 1, y: 2 },
      { x: 3, y: 4 },
    ])
  })

  test('three columns without up are x and y, with one warning', () => {
    const given = warnings()
    for (const _ of [1, 2]) {
      const { spawn, walk } = site(grid(), { up: undefined })
      expect(walk(spawn(at(1, 1, 7)), at(5, 6, 99), { acceptance: 0 }).at(-1)).toEqual(at(5, 6, 7))
    }
    expect(given).toEqual([expect.stringContaining('"up"')])
  })

  test('a flat map with up leaves heights to the game', () => {
    const { navigation, spawn, walk } = site(grid())
    expect(walk(spawn(at(1, 7, 1)), at(5, 99, 6), { acceptance: 0 }).at(-1)).toEqual(at(5, 7, 6))
    expect(navigation.findPath(at(1, 7, 1), at(5, 0, 6))).toEqual([at(1, 7, 1), at(5, 7, 6)])
  })

  test('with up, two columns or a point of two axes are refused', () => {
    const { x, z } = columns()
    expect(() => site(map, { position: { x, z } })).toThrow('position must be three columns')
    expect(() => site(map, { up: 'x' })).toThrow('up must be "y" or "z"')
    const { navigation, spawn } = site(map)
    expect(() => navigation.moveTo(spawn(at(1, 0, 5)), { x: 1, y: 1 })).toThrow('must be a point { x, y, z }')
  })

  test("a game's own mesh has floors with up, and gets one warning without", () => {
    const given = warnings()
    const meshOf = (geometry) =>
      generateSoloNavMesh(geometry, {
        ...{
          cellSize: 0.2,
          cellHeight: 0.1,
          walkableRadiusVoxels: 2,
          walkableRadiusWorld: 0.4,
          walkableClimbVoxels: 4,
        },
        ...{
          walkableClimbWorld: 0.4,
          walkableHeightVoxels: 18,
          walkableHeightWorld: 1.8,
          walkableSlopeAngleDegrees: 45,
        },
        ...{ borderSize: 0, minRegionArea: 8, mergeRegionArea: 20, maxSimplificationError: 1.3, maxEdgeLength: 60 },
        ...{ maxVerticesPerPoly: 6, detailSampleDistance: 1.2, detailSampleMaxError: 0.1 },
      }).navMesh
    const { x, z } = columns()
    const wrapped = wrapNavMesh(meshOf(house()), { clearance: 0.8 })
    const { spawn, walk } = site(wrapped)
    expect(gap(walk(spawn(at(21, 0, 8)), at(21, 3, 8), { acceptance: 0 }).at(-1), at(21, 3, 8))).toBeLessThan(0.25)
    flat(
      wrapNavMesh(meshOf(new Blockout().box([0, -1, 0], [9, 0, 9]).box([9, -1, 0], [19, 0, 9], 4)), { clearance: 0.8 }),
      { x, z },
    )
    expect(given).toEqual([])
    flat(wrapped, { x, z })
    flat(
      wrapNavMesh(meshOf(new Blockout().box([0, -1, 0], [9, 0, 9]).box([0, 3, 0], [9, 3.2, 9])), { clearance: 0.8 }),
      { x, z },
    )
    expect(given).toEqual([expect.stringContaining('"up"')])
  })
})

test('shapes have heights', () => {
  const { navigation, spawn, play } = site(map)
  const walker = spawn(at(2, 0, 1.5))
  navigation.moveTo(walker, at(20, 3, 1.5))
  play(DT)
  const shapes = navigation.shapes()
  const heights = shapes.filter(({ kind }) => kind === 'polygon').flatMap((shape) => shape.heights)
  expect([Math.min(...heights), Math.max(...heights)].map(Math.round)).toEqual([0, 3])
  expect(shapes.find(({ kind }) => kind === 'line').heights.map(Math.round)).toEqual([0, 3])
  expect(shapes.at(-1)).toMatchObject({ kind: 'point', x: 20, y: 1.5, height: 3 })
})
