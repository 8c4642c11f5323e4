import type * as Recast from 'recast-navigation'
import type * as Generators from 'recast-navigation/generators'
import { RADIUS, SPEED } from './scenarios.js'

let recast: typeof Recast
let generators: typeof Generators

/** Only the peer's own process loads its WebAssembly. */
export async function loadDetour(): Promise<void> {
  recast = await import('recast-navigation')
  generators = await import('recast-navigation/generators')
  await recast.init()
}

/** Anticipate turns, avoid obstacles, and shorten paths by sight and by topology: the defaults of Recast's own demo. */
const UPDATE_FLAGS = 1 | 2 | 8 | 16
/** How many velocities it tries: that demo's default, and a preset of it that takes a third of the samples. */
export const SAMPLING = {
  high: { velBias: 0.5, adaptiveDivs: 7, adaptiveRings: 3, adaptiveDepth: 3 },
  medium: { velBias: 0.5, adaptiveDivs: 5, adaptiveRings: 2, adaptiveDepth: 2 },
} as const

type AgentParam =
  'radius' | 'maxSpeed' | 'maxAcceleration' | 'collisionQueryRange' | 'pathOptimizationRange' | 'updateFlags'

/** An agent with Picket's acceleration and neighbour range. */
export const AGENT: Readonly<Record<AgentParam, number>> = {
  radius: RADIUS,
  maxSpeed: SPEED,
  maxAcceleration: 20,
  collisionQueryRange: 7.5 * RADIUS,
  pathOptimizationRange: 30 * RADIUS,
  updateFlags: UPDATE_FLAGS,
}

export function loadedGenerators(): typeof Generators {
  return generators
}

export function createDetourCrowd(mesh: Recast.NavMesh, maxAgents: number, sampling: object): Recast.Crowd {
  const crowd = new recast.Crowd(mesh, { maxAgents, maxAgentRadius: RADIUS })
  crowd.raw.setObstacleAvoidanceParams(0, Object.assign(crowd.raw.getObstacleAvoidanceParams(0), sampling))
  return crowd
}
