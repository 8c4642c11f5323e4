import { distance, type Vec2 } from 'picket-ai'

/** How near a path comes to a point. Infinite for an empty one. */
export function distanceToPath(point: Vec2, path: readonly Vec2[]): number {
  let least = Infinity
  for (let i = 1; i < path.length; i++) {
    const from = path[i - 1]!
    const [dx, dy] = [path[i]!.x - from.x, path[i]!.y - from.y]
    const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1)
    const share = Math.max(0, Math.min(1, along))
    least = Math.min(least, distance(point, { x: from.x + dx * share, y: from.y + dy * share }))
  }
  return least
}
