import type { Vec2 } from '../../src/core/math.js'
import type { Level } from './navmesh-plans.js'

/** Changes single cells, blocks or the whole map, often on a tile's border, and sometimes queries in between. */
export function edit({ walls, map, random }: Level): void {
  const below = (limit: number) => Math.floor(random() * limit)
  const along = (length: number) => Math.min(length - 1, [0, 15, 16, 17, 31, 32, length][below(12)] ?? below(length))
  for (let edits = 1 + below(5); edits > 0; edits--) {
    const kind = below(25)
    const [left, top] = kind === 0 ? [0, 0] : [along(walls.columns), along(walls.rows)]
    const [width, height] = [0, 1].map(() => (kind === 0 ? Infinity : kind < 8 ? 1 + below(20) : 1))
    const blocked = !walls.isBlocked(left, top)
    for (let row = top; row < Math.min(walls.rows, top + height); row++) {
      for (let column = left; column < Math.min(walls.columns, left + width); column++) {
        walls.setBlocked(column, row, blocked)
      }
    }
    if (random() < 0.5) map.snap({ x: 0, y: 0 })
  }
}

/** On the map or just off it, and often in a cell's middle or corner, where distances tie. */
export function anyPoint({ walls, random }: Level): Vec2 {
  const along = (length: number) =>
    Math.floor(random() * (length + 2)) - 1 + ([0, 0.5][Math.floor(random() * 3)] ?? random())
  const { origin, cellSize } = walls
  return { x: origin.x + along(walls.columns) * cellSize, y: origin.y + along(walls.rows) * cellSize }
}
