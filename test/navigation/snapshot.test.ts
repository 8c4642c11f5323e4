import { readFileSync } from 'node:fs'
import { addEntity } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { defineTree, fromKey, hashState, restoreSnapshot, sequence, takeSnapshot } from '../../src/index.js'
import { findRandomPoint, moveTo } from '../../src/navigation/index.js'
import { seeded } from '../support/property.js'
import { centre, gap, MAPS, open, plans, pointsIn, ROOMS, yard } from './yard.js'

const roam = defineTree(
  'roam',
  sequence(findRandomPoint({ into: 'spot', radius: 150 }), moveTo({ target: fromKey('spot') })),
)
const hunt = defineTree('hunt', moveTo({ target: fromKey('foe'), acceptance: 8 }))

test.each(MAPS)(
  'on the %s, a restore under other ids goes on alike, in mid-search and with doors moving',
  (_, build) => {
    fc.assert(
      fc.property(plans, fc.nat(60), fc.constantFrom(9, 60), (floor, savedAt, budget) => {
        const point = pointsIn(floor)
        const first = yard(floor.plan, { budget, makeMap: build })
        const agents = [first.spawn(roam, { position: point() })]
        while (agents.length < 14)
          agents.push(first.spawn(agents.length < 4 ? roam : hunt, { position: point(), foe: agents[0] }))
        const play = ({ tick, walls }, from, to) => {
          for (let i = from; i < to; i++) {
            tick(0.05)
            if (i % 19 === 0) walls.setBlocked(2, 2, !walls.isBlocked(2, 2))
          }
        }
        play(first, 0, savedAt)

        const second = yard(floor.plan, { budget, makeMap: build })
        const others = agents.map(() => addEntity(second.world)).reverse()
        agents.forEach((agent, i) => {
          second.put(others[i], first.at(agent))
          for (const axis of ['x', 'y']) second.facing[axis][others[i]] = first.facing[axis][agent]
        })
        const idMap = new Map(agents.map((agent, i) => [agent, others[i]]))
        restoreSnapshot(second.behavior, JSON.stringify(takeSnapshot(first.behavior)), { trees: [roam, hunt], idMap })
        expect(hashState(second.behavior)).toBe(hashState(first.behavior))

        for (const game of [first, second]) play(game, savedAt, savedAt + 60)
        expect(others.map(second.at)).toEqual(agents.map(first.at))
        expect(hashState(second.behavior)).toBe(hashState(first.behavior))
      }),
      seeded(8, 15),
    )
  },
)

test('a snapshot of another grid is refused, and nothing changes', () => {
  const { behavior } = yard(ROOMS)
  const before = hashState(behavior)
  expect(() => restoreSnapshot(behavior, takeSnapshot(yard(open(3, 3)).behavior))).toThrow(
    'its grid is 3 × 3, but this one is 12 × 7',
  )
  expect(hashState(behavior)).toBe(before)
})

test('a grid refuses the snapshot of a navmesh, and a navmesh that of a grid', () => {
  const [grid, mesh] = MAPS.map(([, makeMap]) => yard(ROOMS, { makeMap }).behavior)
  expect(() => restoreSnapshot(grid, takeSnapshot(mesh))).toThrow('it was not made on a grid')
  expect(() => restoreSnapshot(mesh, takeSnapshot(grid))).toThrow('it was not made on a navmesh')
})

test('every order in a snapshot of the first release goes on: those under way, waiting for a search, or after an entity', () => {
  const { snapshot, places } = JSON.parse(readFileSync('test/fixtures/snapshots/orders-version-1.json', 'utf8'))
  const { behavior, navigation, place, at, until } = yard(ROOMS, { budget: 9 })
  const [prey, ...walkers] = places.map(place)
  restoreSnapshot(behavior, snapshot)
  const moving = new Set(walkers.filter((walker) => navigation.statusOf(walker) === 'moving'))
  expect([snapshot.version, moving.size]).toEqual([1, 12])
  until(() => {
    for (const walker of [...moving].filter((one) => navigation.statusOf(one) === 'arrived')) {
      const index = walkers.indexOf(walker)
      expect(gap(at(walker), index < 10 ? centre(6 + (index % 2), index >> 1) : at(prey))).toBeLessThanOrEqual(2.5)
      moving.delete(walker)
    }
    return moving.size === 0
  })
})
