import { readFileSync } from 'node:fs'
import { addEntity, createWorld } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { Blockout } from '../../../bench/storeys/blockout.js'
import { createNavigation } from '../../../src/navigation/index.js'
import { buildNavMesh, decodeNavMesh, encodeNavMesh } from '../../../src/navigation/navmesh/index.js'
import { at, columns, DOORS, DROP, house, houseMap, PERSON, site, warnings } from './house.js'

const QUAD = { positions: [0, 0, 0, 0, 0, 9, 9, 0, 9, 9, 0, 0], indices: [0, 1, 2, 0, 2, 3] }
const heightAt = (map, point) => (map.snap(point) ? point.y : undefined)

describe('buildNavMesh', () => {
  const map = houseMap()

  test('lies on the floors and the ramp, and not a voxel over them', () => {
    expect([0, 1.2, 2.6, 4].map((y) => heightAt(map, at(15, y, 8))?.toFixed(3))).toEqual([
      '0.000',
      '0.000',
      '3.000',
      '3.000',
    ])
    for (const x of [5, 7, 9, 11])
      expect(heightAt(map, at(x, ((x - 4) * 3) / 8, 1.5))).toBeCloseTo(((x - 4) * 3) / 8, 1)
    expect(heightAt(map, at(15, 5, 8))).toBeUndefined()
  })

  test('takes a point at the edge of an upper floor for that floor, and not the one under it', () => {
    const point = at(12.1, 3, 8)
    expect(map.snap(point)).toBe(true)
    expect(point.y).toBeCloseTo(3)
  })

  test('sees no clear line to a place overhead, and slides along the floor that it is on', () => {
    expect([at(15, 0, 9), at(15, 3, 9)].map((to) => map.isClear(at(14, 0, 9), to))).toEqual([true, false])
    const [upstairs, downstairs] = [at(21, 0, 8), at(21, 3, 8)]
    expect([map.slide(at(15, 3, 8), upstairs), map.slide(at(15, 0, 8), downstairs)]).toEqual([false, true])
    expect(upstairs.y).toBeCloseTo(3)
    expect(downstairs.x).toBeLessThan(17.6)
  })

  test.each([
    ['centimetres', 100, 0],
    ['kilometres', 0.001, 0],
    ['metres, far from the origin', 1, 5000],
  ])('works in %s', (_, scale, offset) => {
    const place = (x, y, z) => at(x * scale + offset, y * scale - offset, z * scale - offset)
    const scaled = buildNavMesh(house(place), { radius: 0.4 * scale, height: 1.8 * scale })
    const { navigation, spawn, walk, placeOf } = site(scaled, { speed: 4 * scale })
    const walker = spawn(place(21, 0, 8))
    walk(walker, place(21, 3, 8))
    expect(navigation.statusOf(walker)).toBe('arrived')
    expect((placeOf(walker).y + offset) / scale).toBeCloseTo(3, 1)
  })

  test('takes z as up, and is refused by a system with another', () => {
    const turned = buildNavMesh(
      house((x, y, z) => at(x, -z, y)),
      { ...PERSON, up: 'z', links: [{ ...DROP, from: at(12.7, -13, 3), to: at(11.3, -13, 0) }] },
    )
    const { navigation, spawn, walk, placeOf } = site(turned, { up: 'z' })
    const walker = spawn(at(21, -8, 0))
    walk(walker, at(21, -8, 3))
    expect(placeOf(walker).z).toBeCloseTo(3)
    expect(navigation.findPath(at(14, -13, 3), at(9, -13, 0)).map(({ z }) => Math.round(z))).toEqual([3, 3, 0, 0])
    expect(() => site(turned)).toThrow('built with the option up: "z", but this system has "y"')
    const { x, z } = columns()
    expect(() => createNavigation(createWorld(), { map, position: { x, z }, speed: 1 })).toThrow(
      'needs the option up: "y"',
    )
  })

  test('goes by step and slope', () => {
    const level = new Blockout().box([0, -1, 0], [20, 0, 6]).box([8, 0, 0], [12, 0.4, 6])
    const steep = new Blockout().box([0, -1, 0], [6, 0, 6]).box([6, -1, 0], [9, 0, 6], 3).box([9, -1, 0], [20, 3, 6])
    const crosses = (geometry, goal, options) =>
      site(buildNavMesh(geometry, { ...PERSON, ...options })).navigation.pathExists(at(2, 0, 3), goal)
    expect([{}, { step: 0.25 }].map((options) => crosses(level, at(18, 0, 3), options))).toEqual([true, false])
    expect([{}, { slope: 0.6 }].map((options) => crosses(steep, at(18, 3, 3), options))).toEqual([true, false])
  })

  test('drops small islands, unless a seed or a link keeps them', () => {
    const given = warnings()
    const level = new Blockout().box([0, -1, 0], [30, 0, 30]).box([4, 0, 4], [8, 4, 8])
    const [top, inside] = [at(6, 4, 6), at(6, 0, 6)]
    const kept = (options) => {
      const built = buildNavMesh(level, { ...PERSON, ...options })
      return [top, inside, at(20, 0, 20)].map((point) => built.isClear(point, point))
    }
    expect(kept({})).toEqual([false, false, true])
    expect(kept({ seeds: [top] })).toEqual([true, false, false])
    expect(kept({ links: [{ from: at(6, 0, 9), to: top, kind: 'ladder' }] })).toEqual([true, false, true])

    const { navigation, spawn, placeOf } = site(
      buildNavMesh(new Blockout().box([0, -1, 0], [30, 0, 30]).box([4, 3.8, 4], [8, 4, 8]), PERSON),
    )
    const stranded = spawn(top)
    navigation.moveTo(stranded, at(20, 0, 20))
    expect([navigation.statusOf(stranded), placeOf(stranded)]).toEqual(['failed', top])
    kept({ areas: { ice: { min: at(5, 4, 5), max: at(7, 4, 7) } } })
    expect(given).toEqual([
      expect.stringMatching(/off the navmesh.*"seeds"/),
      expect.stringMatching(/"ice" is on a small island/),
    ])
  })

  test('keeps stairs that wind over themselves', () => {
    const level = new Blockout().box([-6, -1, -6], [6, 0, 6])
    const tread = (step, radius, height) =>
      at(radius * Math.cos((step * Math.PI) / 12), height, radius * Math.sin((step * Math.PI) / 12))
    for (let step = 0; step < 72; step++) {
      const top = (step + 1) / 6
      const part = new Blockout((radius, y, share) => tread(step + share, radius, y)).box(
        [1.5, top - 0.2, 0],
        [4, top, 1],
      )
      level.indices.push(...part.indices.map((index) => index + level.positions.length / 3))
      level.positions.push(...part.positions)
    }
    const { navigation, spawn, walk } = site(buildNavMesh(level, PERSON))
    const walker = spawn(at(5, 0, -2))
    expect(walk(walker, tread(69.5, 2.7, 70 / 6)).at(-1).y).toBeGreaterThan(11)
    expect(navigation.statusOf(walker)).toBe('arrived')
  })

  test('tells a goal in a closed room that it has dropped from one on the face of a thick wall', () => {
    const level = new Blockout().box([0, -1, 0], [30, 0, 30]).box([20, 0, 10], [24, 3, 14])
    level
      .box([10, 0, 10], [14, 3, 10.1])
      .box([10, 0, 14], [14, 3, 14.1])
      .box([10, 0, 10], [10.1, 3, 14])
      .box([14, 0, 10], [14.1, 3, 14])
    const { navigation, spawn, walk } = site(buildNavMesh(level, PERSON))
    const outcomeOf = (goal, acceptance) => {
      const walker = spawn(at(2, 0, 12))
      walk(walker, goal, { acceptance })
      return navigation.statusOf(walker)
    }
    expect([outcomeOf(at(10.5, 0, 12), 0.4), outcomeOf(at(12, 0, 12), 3)]).toEqual(['failed', 'failed'])
    for (const goal of [at(20, 0, 12), at(24, 0, 12), at(22, 0, 10), at(22, 0, 14)])
      expect(outcomeOf(goal, 0.4)).toBe('arrived')
  })

  test('reports progress over every size, up to 1', () => {
    const shares = []
    houseMap({ sizes: [{ radius: 0.8 }], onProgress: (share) => shares.push(share) })
    expect(shares.length).toBeGreaterThan(4)
    expect(shares).toEqual(shares.map((_, i) => (i + 1) / shares.length))
  })

  test('takes triangles without indices', () => {
    const positions = QUAD.indices.flatMap((index) => QUAD.positions.slice(3 * index, 3 * index + 3))
    expect(encodeNavMesh(buildNavMesh({ positions }, PERSON))).toBe(encodeNavMesh(buildNavMesh(QUAD, PERSON)))
  })

  test.each([
    [{ positions: [], indices: [] }, {}, /no triangles; check that the level has loaded/],
    [
      { ...QUAD, positions: QUAD.positions.with(4, Number.NaN) },
      {},
      /positions\[4\], the y of vertex 1, is NaN; check/,
    ],
    [
      { ...QUAD, indices: [1, 2, 3, 1, 3, 4] },
      {},
      /indices\[5\] is 4, but the vertices are 0 to 3; check that indices count from 0/,
    ],
    [{ ...QUAD, indices: [0, 1, 2, 3] }, {}, /indices has 4 numbers; check that each triangle has three/],
    [{ ...QUAD, positions: QUAD.positions.slice(1) }, {}, /positions has 11 numbers/],
    [{ ...QUAD, indices: QUAD.indices.toReversed() }, {}, /nothing in the mesh is walkable.*counter-clockwise/],
    [QUAD, { up: 'z' }, /nothing in the mesh is walkable. Check that z is its up axis/],
    [QUAD, { radius: 40, height: 180 }, /a radius of 40 and a height of 180 suit a level that is 9 by 9/],
    [QUAD, { radius: 0.0004 }, /too large for a radius of 0.0004; check that both are in the same unit/],
    [new Blockout().box([0, -9000, 0], [9, 0, 9]), {}, /9000 high in one place/],
    [undefined, {}, /needs \{ positions, indices \}/],
    [QUAD, { slope: 45 }, /slope, in radians, must be/],
    [QUAD, { height: undefined }, /height must be/],
    [QUAD, { raduis: 1 }, /raduis/],
    [QUAD, { sizes: [{ radius: 0.2 }] }, /sizes\[0\].radius must be .* above 0.4/],
    [QUAD, { doors: { gate: { min: at(1, 5, 1), max: at(2, 7, 2) } } }, /the door "gate" covers no walkable floor/],
    [
      QUAD,
      { doors: { gate: { min: { x: 1, y: 1 }, max: at(2, 2, 2) } } },
      /doors.gate.min must be a point \{ x, y, z \}/,
    ],
    [QUAD, { areas: { mud: { min: at(1, 0, 1), max: at(3, 1, 3), cost: Infinity } } }, /areas.mud.cost .* use a door/],
    [QUAD, { links: [{ from: at(2, 0, 2), to: at(2, 7, 2) }] }, /links\[0\].to, at 2, 7, 2, is not on walkable floor/],
    [QUAD, { links: [{ from: at(2, 0, 2), to: at(5, 0, 5), kind: 'fly' }] }, /links\[0\].kind/],
    [QUAD, { doors: DOORS, areas: DOORS }, /two doors, areas or links are named "narrow"/],
    [QUAD, { seeds: [at(30, 0, 2)] }, /seeds\[0\], at 30, 0, 2, is not on walkable floor/],
  ])('refuses bad input %#, and says what to check', (geometry, options, message) => {
    expect(() => buildNavMesh(geometry, { ...PERSON, ...options })).toThrow(message)
  })
})

describe('a stored navmesh', () => {
  const built = houseMap({ doors: DOORS, links: [DROP], sizes: [{ radius: 0.8, height: 2.4 }] })
  const text = encodeNavMesh(built)
  const trails = (map) => {
    map.setBlocked('wide', false)
    const { navigation, spawn, walk } = site(map)
    const [small, large] = [spawn(at(21, 3, 8)), spawn(at(21, 3, 4))]
    navigation.add(large, { radius: 0.8 })
    return [small, large].map((walker, i) => walk(walker, at(22, 0, 3 + 3 * i)))
  }

  test('walks exactly as the built one, from text or bytes, and keeps the doors as they were built', () => {
    const expected = trails(built)
    for (const content of [
      text,
      Buffer.from(text),
      new TextEncoder().encode(text).buffer,
      JSON.stringify(JSON.parse(text), null, 2),
    ]) {
      expect(trails(decodeNavMesh(content))).toEqual(expected)
    }
    built.setBlocked('wide', true)
    expect(encodeNavMesh(built)).toBe(text)
  })

  test('of version 1 opens, with its doors, link and sizes', () => {
    const map = decodeNavMesh(readFileSync('test/fixtures/navmeshes/version-1.json'))
    const { navigation } = site(map)
    const ways = () => [0.4, 0.8].map((radius) => navigation.pathExists(at(14, 0, 8), at(22, 0, 8), { radius }))
    expect(ways()).toEqual([true, true])
    map.setBlocked('wide', true)
    expect(ways()).toEqual([true, false])
    expect(navigation.findPath(at(14, 3, 13), at(9, 0, 13))).toHaveLength(4)
  })

  test.each([
    ['cut short', text.slice(0, 900), /cut short/],
    ['edited', text.replace('"cost":1', '"cost":2'), /damaged, or has been edited/],
    ['newer', text.replace('"version":1', '"version":2'), /version/],
    ['something else', '{"format":"picket-snapshot"}', /not written by encodeNavMesh/],
    ['empty', '', /empty/],
    ['parsed already', JSON.parse(text), /needs text or bytes/],
  ])('that is %s is refused', (_, content, message) => {
    expect(() => decodeNavMesh(content)).toThrow(message)
  })

  test('warns of a walker larger than its sizes, for whom a built one makes a mesh', () => {
    const given = warnings()
    const fits = (map) => {
      const world = createWorld()
      const navigation = createNavigation(world, { map, position: columns(), up: 'y', speed: 1 })
      map.setBlocked('wide', false)
      navigation.add(addEntity(world), { radius: 1.6 })
      return navigation.pathExists(at(14, 0, 8), at(21, 0, 8), { radius: 1.6 })
    }
    expect([fits(built), fits(decodeNavMesh(text))]).toEqual([false, true])
    expect(given).toEqual([expect.stringContaining('"sizes"'), expect.stringContaining('gaps too narrow')])
  })
})
