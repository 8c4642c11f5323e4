// The package's own types import files without extensions, which Node's resolution does not find.
declare module 'recast-navigation' {
  type Vector3 = Record<'x' | 'y' | 'z', number>
  export type NavMesh = object
  export function init(): Promise<void>
  export interface CrowdAgent {
    position(): Vector3
    teleport(position: Vector3): void
    requestMoveTarget(position: Vector3): boolean
    resetMoveTarget(): void
  }
  export class Crowd {
    constructor(mesh: NavMesh, options: { maxAgents: number; maxAgentRadius: number })
    readonly raw: {
      getObstacleAvoidanceParams(index: number): object
      setObstacleAvoidanceParams(index: number, params: object): void
    }
    addAgent(position: Vector3, params: Record<string, number>): CrowdAgent
    update(dt: number): void
  }
}

declare module 'recast-navigation/generators' {
  export function generateSoloNavMesh(
    positions: number[],
    indices: number[],
    config: Record<string, number>,
  ): { success: true; navMesh: object } | { success: false; error: string }
}
