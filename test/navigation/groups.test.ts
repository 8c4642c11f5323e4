import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createRandom } from '../../src/index.js'
import { seeded } from '../support/property.js'
import { centre, DT, gap, MAPS, open, plans, pointsIn, touchesWall, yard } from './yard.js'

const RADIUS = 4

function squad(count, plan = open(60, 40), options = {}) {
  const game = yard(plan, { grid: { clearance: RADIUS }, speed: 30, ...options })
  const across = Math.ceil(Math.sqrt(count))
  const members = Array.from({ length: count }, (_, i) =>
    game.place(centre(1 + (i % across), 1 + Math.floor(i / across))),
  )
  const statuses = (group = members) => [...new Set(group.map((member) => game.navigation.statusOf(member)))]
  /** Seconds until nobody has moved for a second, less that second. */
  const untilRest = (group = members) => {
    let [last, still] = ['', 0]
    const ticks = game.until(() => {
      const now = JSON.stringify(group.map(game.at))
      still = now === last && !statuses(group).includes('moving') ? still + 1 : 0
      last = now
      return still === 60
    })
    return (ticks - 60) * DT
  }
  const furthestFrom = (slots, group = members) => Math.max(...group.map((member, i) => gap(game.at(member), slots[i])))
  return { ...game, members, statuses, untilRest, furthestFrom }
}

const closestPair = (points) => Math.min(...points.flatMap((a, i) => points.slice(i + 1).map((b) => gap(a, b))))
const distinct = (points, axis) => new Set(points.map((point) => Math.round(point[axis]))).size

describe('settle', () => {
  test.each([
    ['in the open', centre(20, 16), 85],
    ['in a corner', centre(0, 39), 150],
  ])('brings 200 to rest round one point %s, soon after the walk', (_, goal, spread) => {
    const { navigation, members, at, statuses, until, untilRest } = squad(200)
    const walk = Math.max(...members.map((member) => gap(at(member), goal))) / 30
    for (const member of members) navigation.moveTo(member, goal, { settle: true })
    expect(until(() => !statuses().includes('moving')) * DT).toBeLessThan(walk + 3)
    expect(untilRest()).toBeLessThan(5)
    expect(statuses()).toEqual(['arrived'])
    expect(Math.max(...members.map((member) => gap(at(member), goal)))).toBeLessThan(spread)
    expect(closestPair(members.map(at))).toBeGreaterThan(0.9 * 2 * RADIUS)
  })

  test('does not stop at those who have arrived somewhere else', () => {
    const { navigation, members, place, at, untilRest } = squad(4, open(40, 3))
    for (const member of members) navigation.moveTo(member, centre(20, 1), { settle: true })
    untilRest()
    const late = place(centre(1, 1))
    navigation.moveTo(late, centre(24, 1), { settle: true })
    untilRest([late])
    expect(gap(at(late), centre(24, 1))).toBeLessThanOrEqual(RADIUS)
  })
})

describe('moveGroup', () => {
  const [goal, east] = [centre(40, 20), { x: 1, y: 0 }]

  test('lays out a box, a line and a ring round the point, in the order of the entities', () => {
    const { navigation, members } = squad(16)
    const slotsOf = (options) => navigation.moveGroup(members, goal, { facing: east, ...options })
    const [box, line, ring] = [undefined, 'line', 'ring'].map((formation) => slotsOf({ formation }))
    expect([box, line].map((slots) => [distinct(slots, 'x'), distinct(slots, 'y')])).toEqual([
      [4, 4],
      [1, 16],
    ])
    for (const slot of ring) expect(gap(slot, goal)).toBeCloseTo(gap(ring[0], goal))
    for (const slots of [box, line, ring]) expect(closestPair(slots)).toBeCloseTo(3 * RADIUS)
    expect(closestPair(slotsOf({ spacing: 10 }))).toBeCloseTo(2 * RADIUS + 10)
    expect(distinct(slotsOf({ formation: 'line', facing: { x: 0, y: -3 } }), 'y')).toBe(1)
  })

  test.each(['box', 'line', 'ring'])('ends with 50 in the slots of a %s, facing its front', (formation) => {
    const { navigation, members, facing, statuses, untilRest, furthestFrom } = squad(50)
    const slots = navigation.moveGroup(members, goal, { formation, facing: { x: 0, y: 1 } })
    expect(untilRest()).toBeLessThan(26)
    expect(statuses()).toEqual(['arrived'])
    expect(furthestFrom(slots)).toBeLessThanOrEqual(0.3 * RADIUS)
    expect([...new Set(members.map((member) => facing.y[member]))]).toEqual([1])
  })

  test('brings back whoever is pushed off or moved, until it is stopped', () => {
    const { navigation, members, place, put, at, untilRest, furthestFrom } = squad(25)
    const slots = navigation.moveGroup(members, goal)
    untilRest()
    const ogre = place(centre(30, 20))
    navigation.add(ogre, { radius: 12 })
    navigation.moveTo(ogre, centre(55, 20))
    navigation.stop(members[1])
    put(members[0], centre(2, 2))
    put(members[1], centre(2, 30))
    untilRest([...members, ogre])
    expect(at(members[1])).toEqual(centre(2, 30))
    expect(furthestFrom(slots.toSpliced(1, 1), members.toSpliced(1, 1))).toBeLessThanOrEqual(0.3 * RADIUS)
  })

  test('changes nothing when it is repeated, and keeps its front for a point close by', () => {
    const { navigation, members, tick, statuses, untilRest } = squad(12)
    const order = (point = goal) => navigation.moveGroup(members, point, { formation: 'line' })
    const slots = order()
    for (let i = 0; i < 1200; i++) {
      tick()
      if (i % 10 === 0) expect(order()).toEqual(slots)
    }
    expect(statuses()).toEqual(['arrived'])
    const shifted = order({ x: goal.x, y: goal.y + 2 })
    expect(Math.max(...shifted.map((slot, i) => gap(slot, slots[i])))).toBeCloseTo(2)
    untilRest()
    navigation.stop(members[0])
    expect(order()).toHaveLength(12)
    expect(statuses()).toEqual(['moving'])
  })

  test('forgets the slots that it has reached at the next level', () => {
    const { navigation, map, members, put, at, untilRest } = squad(4)
    navigation.moveGroup(members, centre(10, 10))
    untilRest()
    put(members[0], centre(30, 30))
    navigation.setMap(map)
    untilRest()
    expect(at(members[0])).toEqual(centre(30, 30))
  })

  test('assigns slots so that paths seldom cross', () => {
    const { navigation, place } = squad(0)
    const random = createRandom(1)
    const starts = Array.from({ length: 100 }, () => ({ x: 20 + 150 * random(), y: 100 + 200 * random() }))
    const slots = navigation.moveGroup(starts.map(place), goal)
    // Walkers meet, and do not only cross each other's track, if their order along some line has to change.
    const isSwapped = (i, j) =>
      (starts[i].x - starts[j].x) * (slots[i].x - slots[j].x) +
        (starts[i].y - starts[j].y) * (slots[i].y - slots[j].y) <
      0
    expect(starts.flatMap((_, i) => starts.filter((_, j) => j > i && isSwapped(i, j))).length).toBeLessThan(25)
  })

  test('puts large walkers at the back, with room for each', () => {
    const { navigation, members, place, untilRest, furthestFrom } = squad(12)
    const ogres = [10, 14].map((row) => place(centre(3, row)))
    for (const ogre of ogres) navigation.add(ogre, { radius: 12 })
    const all = [...members, ...ogres]
    const slots = navigation.moveGroup(all, goal, { facing: east })
    expect(Math.min(...slots.slice(0, 12).map(({ x }) => x)) - slots[12].x).toBeGreaterThanOrEqual(12 + RADIUS)
    untilRest(all)
    expect(furthestFrom(slots, all)).toBeLessThanOrEqual(12 / 3)
  })

  test('leaves the slots of another group, and an immovable walker, alone', () => {
    const { navigation, members, place, untilRest, furthestFrom } = squad(18)
    navigation.add(place(goal), { pushable: false })
    const slots = [members.slice(0, 9), members.slice(9)].flatMap((group) => navigation.moveGroup(group, goal))
    expect(closestPair([...slots, goal])).toBeGreaterThan(2 * RADIUS)
    untilRest()
    expect(furthestFrom(slots)).toBeLessThanOrEqual(0.3 * RADIUS)
  })

  test.each([1, 20])('comes to rest when one has to pass another along a wall, in a room %i wide', (width) => {
    const { navigation, place, untilRest, furthestFrom } = squad(0, open(width, 20))
    const pair = [place({ x: 4, y: 50 }), place({ x: 4, y: 100 })]
    const slots = [
      ...navigation.moveGroup([pair[0]], { x: 4, y: 113 }),
      ...navigation.moveGroup([pair[1]], { x: 4, y: 100 }),
    ]
    expect(untilRest(pair)).toBeLessThan(width === 1 ? 15 : 8)
    expect(furthestFrom(slots, pair)).toBeLessThanOrEqual(0.3 * RADIUS)
  })

  test('fails out of reach, or with partial forms up as near as it can', () => {
    const { navigation, members, statuses, untilRest, furthestFrom } = squad(9, Array(12).fill('............#....'))
    navigation.moveGroup(members, centre(15, 5))
    expect(statuses()).toEqual(['failed'])
    const slots = navigation.moveGroup(members, centre(15, 5), { partial: true })
    untilRest()
    expect(statuses()).toEqual(['partial'])
    expect(Math.min(...slots.map(({ x }) => x))).toBeGreaterThan(60)
    expect(furthestFrom(slots)).toBeLessThanOrEqual(0.3 * RADIUS)
  })

  test.each(MAPS)('on the %s, fits its slots to any walls, and comes to rest in them', (_, build) => {
    fc.assert(
      fc.property(plans, fc.constantFrom('box', 'line', 'ring'), (floor, formation) => {
        const game = squad(0, floor.plan, { makeMap: (walls) => build(walls, { clearance: 3 }) })
        const { navigation, walls, place, statuses, untilRest, furthestFrom } = game
        const point = pointsIn(floor)
        const target = point()
        const starts = Array.from({ length: 16 }, point).filter((start) => navigation.pathExists(start, target))
        const room = floor.cells.filter(([column, row]) => navigation.pathExists(centre(column, row), target)).length
        const members = starts.slice(0, room >> 2).map(place)
        const slots = navigation.moveGroup(members, target, { formation })
        expect(slots.filter((slot) => touchesWall(walls, slot, slot, 2.5))).toEqual([])
        expect(closestPair(slots)).toBeGreaterThan(6)
        untilRest(members)
        expect(statuses(members).filter((status) => status !== 'arrived')).toEqual([])
        expect(furthestFrom(slots, members)).toBeLessThanOrEqual(1)
      }),
      seeded(3, 25),
    )
  })

  test('takes an empty group, a repeat and one who is nowhere, and refuses bad input before any order', () => {
    const { navigation, members, place, statuses } = squad(2)
    expect(() => navigation.moveGroup([...members, 99], goal)).toThrow('entity 99 does not exist')
    expect(() => navigation.moveGroup(members, goal, { formation: 'wedge' })).toThrow('formation')
    expect(() => navigation.moveGroup(members, goal, { facing: { x: 0, y: 0 } })).toThrow('facing must be a direction')
    expect(() => navigation.moveGroup(members, goal, { spacing: -1 })).toThrow('spacing must be')
    expect(() => navigation.moveGroup(members[0], goal)).toThrow('a list of entities')
    expect(statuses()).toEqual(['idle'])
    expect(navigation.moveGroup([], goal)).toEqual([])
    const lost = place({ x: Number.NaN, y: 0 })
    expect(navigation.moveGroup(Uint32Array.of(members[0], lost, members[0]), goal)).toEqual([goal, goal, goal])
    expect(statuses([members[0], lost])).toEqual(['moving', 'failed'])
  })
})
