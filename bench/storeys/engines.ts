import { createFindNearestPolyResult, DEFAULT_QUERY_FILTER, findNearestPoly, type NavMesh } from 'navcat'
import { generateTiledNavMesh, crowd as navcatCrowd } from 'navcat/blocks'
import type { Vec3 } from 'picket-ai'
import { createNavigation } from 'picket-ai/navigation'
import { buildNavMesh } from 'picket-ai/navmesh'
import { AGENT, createDetourCrowd, loadedGenerators } from '../crowds/detour.js'
import type { Building } from './building.js'
import { CELL, HEIGHT, RADIUS, SPEED, STEP_HEIGHT, type Tower } from './tower.js'

/** A crowd in a tower. Agents are named by their index. */
export interface Engine {
  send(index: number, goal: Vec3): void
  tick(dt: number): void
  /** Brings the position columns up to date. Not timed. */
  readBack?(): void
}

export function picketEngine({ world, agents, building, position }: Tower): Engine {
  const map = buildNavMesh(building.geometry, { radius: RADIUS, height: HEIGHT })
  const navigation = createNavigation(world, { map, position, up: 'y', speed: SPEED })
  return { send: (index, goal) => navigation.moveTo(agents[index]!, goal), tick: (dt) => navigation.tick(dt) }
}

export function detourEngine({ agents, building, position, stops }: Tower, sampling: object): Engine {
  const { positions, indices } = building.geometry
  const voxels = { walkableRadius: 3, walkableHeight: 27, walkableClimb: 7, walkableSlopeAngle: 45 }
  const result = loadedGenerators().generateSoloNavMesh(positions, indices, {
    cs: CELL,
    ch: CELL / 2,
    maxEdgeLen: 96,
    ...voxels,
  })
  if (!result.success) throw new Error(`Recast built no mesh: ${result.error}`)
  const crowd = createDetourCrowd(result.navMesh, agents.length, sampling)
  const members = stops.map(([home]) => crowd.addAgent(home!, { ...AGENT, height: HEIGHT }))
  return {
    send: (index, goal) => void members[index]!.requestMoveTarget(goal),
    tick: (dt) => crowd.update(dt),
    readBack() {
      for (const [index, entity] of agents.entries()) {
        ;({ x: position.x[entity], y: position.y[entity], z: position.z[entity] } = members[index]!.position())
      }
    },
  }
}

export function navcatMeshOf({ geometry }: Building): NavMesh {
  return generateTiledNavMesh(geometry, {
    ...{ cellSize: CELL, cellHeight: CELL / 2, tileSizeVoxels: 96, tileSizeWorld: 96 * CELL, borderSize: 6 },
    ...{ walkableRadiusVoxels: 3, walkableRadiusWorld: RADIUS, walkableHeightVoxels: 27, walkableHeightWorld: HEIGHT },
    ...{ walkableClimbVoxels: 7, walkableClimbWorld: STEP_HEIGHT, walkableSlopeAngleDegrees: 45 },
    ...{
      minRegionArea: 8,
      mergeRegionArea: 400,
      maxSimplificationError: 1.1,
      maxEdgeLength: 96,
      maxVerticesPerPoly: 6,
    },
    ...{ detailSampleDistance: 4 * CELL, detailSampleMaxError: 0.6 * CELL },
  }).navMesh
}

/** navcat's own crowd, which keeps a path corridor for each agent. It tries as few velocities as Detour's medium preset. */
export function navcatEngine({ agents, building, position, stops }: Tower, sampling: object): Engine {
  const mesh = navcatMeshOf(building)
  const crowd = navcatCrowd.create(RADIUS)
  const obstacleAvoidance = { ...navcatCrowd.DEFAULT_OBSTACLE_AVOIDANCE_PARAMS, ...sampling }
  const params = { ...AGENT, height: HEIGHT, separationWeight: 0, queryFilter: DEFAULT_QUERY_FILTER, obstacleAvoidance }
  const ids = stops.map(([home]) => navcatCrowd.addAgent(crowd, mesh, [home!.x, home!.y, home!.z], params))
  const nearest = createFindNearestPolyResult()
  return {
    send(index, { x, y, z }) {
      findNearestPoly(nearest, mesh, [x, y, z], [1, 1, 1], DEFAULT_QUERY_FILTER)
      navcatCrowd.requestMoveTarget(crowd, ids[index]!, nearest.nodeRef, nearest.position)
    },
    tick: (dt) => navcatCrowd.update(crowd, mesh, dt),
    readBack() {
      for (const [index, entity] of agents.entries()) {
        ;[position.x[entity], position.y[entity], position.z[entity]] = crowd.agents[ids[index]!]!.position
      }
    },
  }
}
