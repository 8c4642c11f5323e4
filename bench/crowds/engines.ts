import { createNavGrid, createNavigation } from 'picket-ai/navigation'
import type * as Recast from 'recast-navigation'
import { AGENT, createDetourCrowd, loadedGenerators, SAMPLING } from './detour.js'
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

const VOXEL = 0.2

/** DetourCrowd. It stops an agent within a radius of its goal, too. */
export function detourEngine(rooms: Rooms, sampling: object = SAMPLING.high): Engine {
  const { agents, position, trips } = rooms
  const crowd = createDetourCrowd(buildMesh(rooms), agents.length, sampling)
  const members = trips.map(({ from }) => crowd.addAgent({ x: from.x, y: 0, z: from.y }, AGENT))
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
  const result = loadedGenerators().generateSoloNavMesh(positions, indices, config)
  if (!result.success) throw new Error(`Recast built no mesh: ${result.error}`)
  return result.navMesh
}
