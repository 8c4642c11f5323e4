import type { Viewpoint } from 'picket-ai/pixi'
import type { Simulation } from './scene.js'

export function isOnScreen({ bounds }: Viewpoint, x: number, y: number, margin = 0): boolean {
  const [dx, dy] = [x - bounds.x, y - bounds.y]
  return dx >= -margin && dy >= -margin && dx <= bounds.width + margin && dy <= bounds.height + margin
}

export function agentsOnScreen({ agents, position }: Simulation, camera: Viewpoint, margin: number): number[] {
  return agents.filter((agent) => isOnScreen(camera, position.x[agent]!, position.y[agent]!, margin))
}

/** The opacity of fine detail: 1 when zoomed in, and 0 when so far out that it would only be clutter. */
export function detailAlpha({ zoom }: Viewpoint): number {
  return Math.min(1, Math.max(0, (zoom - 0.4) / 0.2))
}
