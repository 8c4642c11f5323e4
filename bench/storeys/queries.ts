import * as navcat from 'navcat'
import { cos, sin } from 'picket-ai'
import { createNavigation } from 'picket-ai/navigation'
import { buildNavMesh } from 'picket-ai/navmesh'
import { type Brain, type Case, type Subject, timeRatio } from '../harness/case.js'
import { navcatMeshOf } from './engines.js'
import { createTower, HEIGHT, RADIUS, SPEED, type Tower } from './tower.js'

const AGENTS = 1000
const QUERIES = ['snap', 'step', 'path'] as const
const STRIDE = SPEED / 30
/** Of the agents, one in so many asks for a path in each tick. */
const PATH_SHARE = 20
const FILTER = navcat.DEFAULT_QUERY_FILTER

/** One query for the agent at an index. It writes some of its answer to the position columns. */
type Ask = (index: number, entity: number) => void
type Askers = Record<(typeof QUERIES)[number], Ask>

/** Each agent steps in a direction of its own, and so soon slides along a wall. */
function stridesOf({ agents }: Tower): { x: Float64Array; z: Float64Array } {
  return { x: Float64Array.from(agents, (i) => STRIDE * cos(i)), z: Float64Array.from(agents, (i) => STRIDE * sin(i)) }
}

function picketAskers(tower: Tower): Askers {
  const { world, building, position, stops } = tower
  const map = buildNavMesh(building.geometry, { radius: RADIUS, height: HEIGHT })
  const navigation = createNavigation(world, { map, position, up: 'y', speed: SPEED })
  const strides = stridesOf(tower)
  const places = stops.map(([home]) => ({ ...home! }))
  const to = { ...places[0]! }
  return {
    snap(index, entity) {
      const { x, y, z } = stops[index]![0]!
      to.x = x
      to.y = y
      to.z = z
      map.snap(to)
      position.y[entity] = to.y
    },
    step(index, entity) {
      const from = places[index]!
      to.x = from.x + strides.x[index]!
      to.y = from.y
      to.z = from.z + strides.z[index]!
      map.slide(from, to)
      position.y[entity] = from.y = to.y
      from.x = to.x
      from.z = to.z
    },
    path(index, entity) {
      position.y[entity] = navigation.findPath(stops[index]![0]!, stops[index]![1]!)?.length ?? 0
    },
  }
}

function navcatAskers(tower: Tower): Askers {
  const { building, position, stops } = tower
  const mesh = navcatMeshOf(building)
  const strides = stridesOf(tower)
  const extents: navcat.Vec3 = [1, 1, 1]
  const ends = stops.map((own) => own.slice(0, 2).map(({ x, y, z }): navcat.Vec3 => [x, y, z]))
  const places = ends.map(([home]) =>
    navcat.findNearestPoly(navcat.createFindNearestPolyResult(), mesh, home!, extents, FILTER),
  )
  const nearest = navcat.createFindNearestPolyResult()
  const to: navcat.Vec3 = [0, 0, 0]
  return {
    snap(index, entity) {
      position.y[entity] = navcat.findNearestPoly(nearest, mesh, ends[index]![0]!, extents, FILTER).position[1]
    },
    step(index, entity) {
      const place = places[index]!
      to[0] = place.position[0] + strides.x[index]!
      to[1] = place.position[1]
      to[2] = place.position[2] + strides.z[index]!
      const moved = navcat.moveAlongSurface(mesh, place.nodeRef, place.position, to, FILTER)
      place.nodeRef = moved.nodeRef
      place.position = moved.position
      position.y[entity] = moved.position[1]
    },
    path(index, entity) {
      position.y[entity] = navcat.findPath(mesh, ends[index]![0]!, ends[index]![1]!, extents, FILTER).path.length
    },
  }
}

function asking({ agents, position }: Tower, ask: Ask, share: number): Brain {
  let ticks = 0
  return {
    attach() {},
    tick() {
      for (let index = ticks % share; index < agents.length; index += share) ask(index, agents[index]!)
      // The harness expects every tick to leave a mark.
      position.x[0] = ++ticks
    },
  }
}

const byNavcat = (query: string): string => `${query}, its own way`

export const meshQueries: Case<Tower> = {
  name: 'mesh-queries',
  summary: `single queries on the navmesh of storeys: a snap or a step for every agent, or a whole path for one in ${PATH_SHARE}`,
  states: ['Ask'],
  sizes: [AGENTS],
  settlingTicks: 60,
  subjects: QUERIES.flatMap((query): Subject<Tower>[] => {
    const share = query === 'path' ? PATH_SHARE : 1
    return [
      {
        name: 'picket',
        variant: query,
        maxAgents: 5000,
        start: (tower) => asking(tower, picketAskers(tower)[query], share),
      },
      {
        name: 'navcat',
        variant: byNavcat(query),
        maxAgents: 5000,
        start: (tower) => asking(tower, navcatAskers(tower)[query], share),
      },
    ]
  }),
  createGame: createTower,
  targets: (find) =>
    QUERIES.map((query) => ({
      what: `${query}: times faster than navcat's own`,
      value: timeRatio(
        find('navcat', { variant: byNavcat(query), agents: AGENTS }),
        find('picket', { variant: query, agents: AGENTS }),
      ),
    })),
}
