import { createNavGrid, createNavigation } from 'picket-ai/navigation'
import type * as Recast from 'recast-navigation'
import type * as Generators from 'recast-navigation/generators'
import { RADIUS, type Rooms, SPEED } from './scenarios.js'

/** A crowd on some rooms. Agents are named by their index. */
export interface Engine {
  /** Puts the agent at the start of its trip, and sends it to the end. */
  send(index: number): void
  tick(dt: number): void
  /** Brings the position columns and `hasArrived` up to date. Not timed. */
  readBack?(): void
  hasArrived(index: number): boolean
}

export function picketEngine({ world, agents, walls, position, trips }: Rooms, avoidance = true): Engine {
  const map = createNavGrid(walls, { clearance: RADIUS })
  const navigation = createNavigation(world, { map, position, speed: SPEED, ...(avoidance ? {} : { avoidance }) })
  return {
    send(index) {
      const entity = agents[index]!
      navigation.stop(entity)
      position.x[entity] = trips[index]!.from.x
      position.y[entity] = trips[index]!.from.y
      navigation.moveTo(entity, trips[index]!.to)
    },
    tick: (dt) => navigation.tick(dt),
    hasArrived: (index) => navigation.statusOf(agents[index]!) === 'arrived',
  }
}

let recast: typeof Recast
let generators: typeof Generators

/** Only the peer's own process loads its WebAssembly. */
export async function loadDetour(): Promise<void> {
  recast = await import('recast-navigation')
  generators = await import('recast-navigation/generators')
  await recast.init()
}

const VOXEL = 0.2
/** Anticipate turns, avoid obstacles, and shorten paths by sight and by topology: the defaults of Recast's own demo. */
const UPDATE_FLAGS = 1 | 2 | 8 | 16
/** How many velocities it tries: that demo's default, and a preset of it that takes a third of the samples. */
export const SAMPLING = {
  high: { velBias: 0.5, adaptiveDivs: 7, adaptiveRings: 3, adaptiveDepth: 3 },
  medium: { velBias: 0.5, adaptiveDivs: 5, adaptiveRings: 2, adaptiveDepth: 2 },
} as const

/** DetourCrowd, with Picket's acceleration and neighbour range. It stops an agent within a radius of its goal, too. */
export function detourEngine(rooms: Rooms, sampling: object = SAMPLING.high): Engine {
  const { agents, position, trips } = rooms
  const crowd = new recast.Crowd(buildMesh(rooms), { maxAgents: agents.length, maxAgentRadius: RADIUS })
  crowd.raw.setObstacleAvoidanceParams(0, Object.assign(crowd.raw.getObstacleAvoidanceParams(0), sampling))
  const members = trips.map(({ from }) =>
    crowd.addAgent(
      { x: from.x, y: 0, z: from.y },
      {
        radius: RADIUS,
        maxSpeed: SPEED,
        maxAcceleration: 20,
        collisionQueryRange: 7.5 * RADIUS,
        pathOptimizationRange: 30 * RADIUS,
        updateFlags: UPDATE_FLAGS,
      },
    ),
  )
  const arrived = new Uint8Array(agents.length)
  return {
    send(index) {
      const { from, to } = trips[index]!
      arrived[index] = 0
      members[index]!.teleport({ x: from.x, y: 0, z: from.y })
      members[index]!.requestMoveTarget({ x: to.x, y: 0, z: to.y })
    },
    tick: (dt) => crowd.update(dt),
    readBack() {
      members.forEach((member, index) => {
        const { x, z } = member.position()
        position.x[agents[index]!] = x
        position.y[agents[index]!] = z
        if (arrived[index] || Math.hypot(x - trips[index]!.to.x, z - trips[index]!.to.y) > RADIUS) return
        arrived[index] = 1
        member.resetMoveTarget()
      })
    },
    hasArrived: (index) => arrived[index] === 1,
  }
}

function buildMesh({ walls }: Rooms): Recast.NavMesh {
  const positions: number[] = []
  const indices: number[] = []
  for (let z = 0; z < walls.rows; z++) {
    for (let x = 0; x < walls.columns; x++) {
      if (walls.isBlocked(x, z)) continue
      indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + corner))
      positions.push(x, 0, z, x, 0, z + 1, x + 1, 0, z + 1, x + 1, 0, z)
    }
  }
  // Recast also drops one voxel beside each edge, as a ledge.
  const config = { cs: VOXEL, ch: VOXEL, walkableRadius: RADIUS / VOXEL - 1, maxEdgeLen: 0 }
  const result = generators.generateSoloNavMesh(positions, indices, config)
  if (!result.success) throw new Error(`Recast built no mesh: ${result.error}`)
  return result.navMesh
}
