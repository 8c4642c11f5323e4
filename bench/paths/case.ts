import createPlanner from 'l1-path-finder'
import ndarray from 'ndarray'
import { distance, type Vec2 } from 'picket-ai'
import { createNavGrid, createNavigation, type Navigation } from 'picket-ai/navigation'
import { type Brain, type Case, type FindRow, type Subject, type Target, timeRatio } from '../harness/case.js'
import { quantile } from '../harness/meters.js'
import { FlatAStar } from './flat-a-star.js'
import { createLevel, LEVEL_KINDS, type LevelKind } from './levels.js'
import { createTrips, put, SIDE, SPEED, type Trip, type Trips } from './trips.js'

/** What four turns take, so that a slow subject is timed on the same trips as the rest. */
const TRIPS = 124

/** Finds the way for a trip. False if there is none. */
type Search = (trip: Trip, entity: number) => boolean

/** On each tick, every agent takes the next trip. One whose way is found is put at its end. */
function searching({ agents, trips, position }: Trips, search: Search): Brain {
  let next = 0
  return {
    attach() {},
    tick() {
      for (let i = 0; i < agents.length; i++) {
        const trip = trips[next++ % trips.length]!
        if (search(trip, agents[i]!)) put(position, agents[i]!, trip.to)
      }
    },
  }
}

function navigationOn({ world, walls, position }: Trips): Navigation {
  const map = createNavGrid(walls, { flowFields: 0 })
  return createNavigation(world, { map, position, speed: SPEED, radius: 0, budget: Infinity })
}

function lengthOf(path: readonly Vec2[]): number {
  return path.reduce((sum, corner, i) => sum + distance(corner, path[Math.max(0, i - 1)]!), 0)
}

export const SEARCHES: Readonly<Record<string, (game: Trips) => Brain>> = {
  picket(game) {
    const navigation = navigationOn(game)
    return {
      ...searching(game, ({ from, to }) => navigation.findPath(from, to) !== undefined),
      figures() {
        const exact = new FlatAStar(game.walls, 169, 239)
        const ratios = game.trips.map(
          ({ from, to }) => lengthOf(navigation.findPath(from, to)!) / exact.search(from, to),
        )
        return { medianLength: quantile(ratios, 0.5), worstLength: quantile(ratios, 1) }
      },
    }
  },
  /** All that comes between an order and the first step. */
  'picket-first-stretch'(game) {
    const navigation = navigationOn(game)
    return searching(game, ({ from, to }, entity) => {
      put(game.position, entity, from)
      navigation.moveTo(entity, to)
      navigation.tick(1)
      const hasMoved = game.position.x[entity] !== from.x || game.position.y[entity] !== from.y
      navigation.stop(entity)
      return hasMoved
    })
  },
  'flat-a-star'(game) {
    const [search, map] = [new FlatAStar(game.walls), createNavGrid(game.walls)]
    return searching(
      game,
      ({ from, to }) => search.search(from, to) >= 0 && search.pullString(map, from, to).length > 1,
    )
  },
  'l1-path-finder'(game) {
    const { walls } = game
    const { columns, rows } = walls
    // It would otherwise find ways round the outside of the map.
    const cells = new Uint8Array((columns + 2) * (rows + 2)).fill(1)
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) cells[(y + 1) * (columns + 2) + x + 1] = Number(walls.isBlocked(x, y))
    }
    const planner = createPlanner(ndarray(cells, [columns + 2, rows + 2], [1, columns + 2]))
    const cell = (along: number): number => (along | 0) + 1
    return searching(
      game,
      ({ from, to }) => planner.search(cell(from.x), cell(from.y), cell(to.x), cell(to.y), []) < Infinity,
    )
  },
}

const gameOn = (kind: LevelKind) => (agents: number) => createTrips(createLevel(kind, SIDE), agents, TRIPS)

function subjectsOn(kind: LevelKind): Subject<Trips>[] {
  return Object.entries(SEARCHES).map(([name, start]) => ({
    name,
    variant: kind,
    maxAgents: 10,
    slow: !name.startsWith('picket'),
    createGame: gameOn(kind),
    start,
  }))
}

function targetsOn(find: FindRow, variant: LevelKind): Target[] {
  const [whole, first, flat, l1] = Object.keys(SEARCHES).map((name) => find(name, { variant, agents: 1 }))
  const { medianLength = Number.NaN, worstLength = Number.NaN } = whole?.figures ?? {}
  const targets: Target[] = [
    { what: 'times faster than flat A*, for a whole path', value: timeRatio(flat, whole), is: 'at least', bound: 3 },
    { what: 'the same, for the first stretch', value: timeRatio(flat, first), is: 'at least', bound: 10 },
    { what: "the first stretch's speed over l1-path-finder's", value: timeRatio(l1, first), is: 'at least', bound: 1 },
    { what: 'median length over the best in eight directions', value: medianLength, is: 'at most', bound: 1 },
    { what: 'the worst', value: worstLength, is: 'at most', bound: 1.06 },
    { what: 'bytes a cell', value: (first?.bytesPerAgent ?? Number.NaN) / SIDE ** 2, is: 'at most', bound: 15 },
  ]
  return targets.map((target) => ({ ...target, what: `${variant}: ${target.what}` }))
}

export const paths: Case<Trips> = {
  name: 'paths',
  summary: 'one path a tick between random places, on rooms, a maze and scattered obstacles of 512 × 512 cells',
  states: ['Search'],
  sizes: [1],
  settlingTicks: 0,
  subjects: LEVEL_KINDS.flatMap(subjectsOn),
  createGame: gameOn('rooms'),
  targets: (find) => LEVEL_KINDS.flatMap((kind) => targetsOn(find, kind)),
}
