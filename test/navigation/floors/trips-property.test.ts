import fc from 'fast-check'
import * as navcat from 'navcat'
import { expect, test } from 'vitest'
import { createBuilding, STOREY } from '../../../bench/storeys/building.js'
import { navcatMeshOf } from '../../../bench/storeys/engines.js'
import { createRandom } from '../../../src/index.js'
import { buildNavMesh, wrapNavMesh } from '../../../src/navigation/navmesh/index.js'
import { runsOf } from '../../support/property.js'
import { DT, gap, PERSON, site } from './house.js'

const TRIPS = 40
const RUNS = { numRuns: runsOf(4), endOnFailure: true }
const plans = fc.record({
  seed: fc.nat(1e6),
  rooms: fc.integer({ min: 2, max: 3 }),
  storeys: fc.integer({ min: 2, max: 4 }),
  angle: fc.constantFrom(0, 0.3, Math.PI / 4, 2),
  closed: fc.constantFrom(0.2, 0.5),
  waysUp: fc.constant(0.35),
  hasLinks: fc.boolean(),
})
const vec = ({ x, y, z }) => [x, y, z]

/** navcat's own mesh of a building, and its own answer to whether there is a way. */
function oracleOf(building) {
  const mesh = navcatMeshOf(building)
  for (const { from, to, kind } of building.links) {
    const direction = navcat.OffMeshConnectionDirection[kind === 'drop' ? 'START_TO_END' : 'BIDIRECTIONAL']
    navcat.addOffMeshConnection(mesh, { start: vec(from), end: vec(to), radius: 0.5, direction, flags: 1, area: 0 })
  }
  const routes = (from, to) => {
    const { flags } = navcat.findPath(mesh, vec(from), vec(to), [0.5, 0.5, 0.5], navcat.DEFAULT_QUERY_FILTER)
    return (flags & navcat.FindPathResultFlags.COMPLETE_PATH) !== 0
  }
  return { mesh, routes }
}

/** Walks all trips at once. Each walker leaves when its order ends, and no step on the floor may pass a wall. */
function outcomesOf(map, trips, options, dt, onTick = () => {}) {
  const { navigation, spawn, placeOf, tick } = site(map, options)
  const walkers = trips.map(({ from }) => spawn(from))
  const outcomes = trips.map(() => 'moving')
  for (const [i, walker] of walkers.entries()) navigation.moveTo(walker, trips[i].to)
  for (let time = 0; time < 200 && outcomes.includes('moving'); time += dt) {
    onTick(time)
    const before = walkers.map((walker) => (navigation.linkOf(walker) ? undefined : placeOf(walker)))
    tick(dt)
    for (const [i, walker] of walkers.entries()) {
      if (outcomes[i] !== 'moving') continue
      const [status, place] = [navigation.statusOf(walker), placeOf(walker)]
      // Others may push it on in the tick in which it arrives.
      const isThere = [before[i] ?? place, place].some((point) => gap(point, trips[i].to) < 0.5)
      if (dt === DT && before[i] && gap(before[i], place) > 0.7) outcomes[i] = 'leapt'
      else if (status !== 'moving') outcomes[i] = status === 'arrived' && !isThere ? 'arrived elsewhere' : status
      if (outcomes[i] !== 'moving') navigation.remove(walker)
    }
  }
  return outcomes
}

function tripsIn(building, seed) {
  const random = createRandom(seed)
  return Array.from({ length: TRIPS }, () => ({ from: building.place(random), to: building.place(random) }))
}

test('every trip that navcat can route arrives on the right floor, and no other does', () => {
  const seen = { upOrDown: 0, unroutable: 0 }
  fc.assert(
    fc.property(plans, (plan) => {
      const building = createBuilding(plan)
      const { mesh, routes } = oracleOf(building)
      const trips = tripsIn(building, plan.seed)
      const expected = trips.map(({ from, to }) => (routes(from, to) ? 'arrived' : 'failed'))
      const built = buildNavMesh(building.geometry, { ...PERSON, links: building.links, seeds: building.seeds })
      expect(outcomesOf(built, trips, {}, DT)).toEqual(expected)
      expect(outcomesOf(built, trips, { avoidance: false }, 0.7)).toEqual(expected)
      expect(outcomesOf(wrapNavMesh(mesh, { clearance: 0.7 }), trips, { radius: 0.4 }, DT)).toEqual(expected)
      seen.upOrDown += trips.filter(
        ({ from, to }, i) => expected[i] === 'arrived' && Math.abs(from.y - to.y) >= STOREY,
      ).length
      seen.unroutable += expected.filter((outcome) => outcome === 'failed').length
    }),
    { ...RUNS, seed: 3 },
  )
  expect(Math.min(seen.upOrDown, seen.unroutable)).toBeGreaterThan(10)
}, 3_600_000)

test('while doors open and shut, every order ends, and those with a way that stays open arrive', () => {
  let arrivals = 0
  fc.assert(
    fc.property(plans, (plan) => {
      const building = createBuilding({ ...plan, closed: 0 })
      const { doors, links, seeds } = building
      const map = buildNavMesh(building.geometry, { ...PERSON, doors, links, seeds })
      const trips = tripsIn(building, plan.seed)
      const random = createRandom(plan.seed)
      const busy = Object.keys(doors).filter(() => random() < 0.3)
      for (const name of busy) map.setBlocked(name, true)
      // A walker who has slipped through a busy door may be shut in, so the goal must be in reach from everywhere.
      const { navigation } = site(map)
      const isSure = trips.map(({ to }) => seeds.every((seed) => navigation.pathExists(seed, to)))
      const outcomes = outcomesOf(map, trips, {}, DT, () => {
        for (const name of busy) if (random() < DT / 2) map.setBlocked(name, !map.isBlocked(name))
      })
      expect(
        outcomes.filter(
          (outcome, i) =>
            outcome !== 'arrived' && (isSure[i] || outcome === 'moving' || outcome === 'arrived elsewhere'),
        ),
      ).toEqual([])
      arrivals += isSure.filter(Boolean).length
    }),
    { ...RUNS, seed: 5 },
  )
  expect(arrivals).toBeGreaterThan(20)
}, 3_600_000)
