import type { Vec2 } from 'picket-ai'
import { CELL, centreOf, type Room } from './layout.js'

/** Each guard's distance from its room's walls, in cells. The routes avoid the pillars, and share no corner. */
const INSETS = [
  { x: 1, y: 1 },
  { x: 0.6, y: 3.5 },
  { x: 3.5, y: 0.6 },
] as const

/** A patrol route round a room. For some guards it also leads to the middle of a neighbouring room. */
export function routeFrom(room: Room, rank: number, safe: Room, random: () => number): Vec2[] {
  const { x, y } = centreOf(room)
  const inset = INSETS[rank % INSETS.length]!
  const [dx, dy] = [(room.columns / 2 - inset.x) * CELL, (room.rows / 2 - inset.y) * CELL]
  const corners = [
    { x: x - dx, y: y - dy },
    { x: x + dx, y: y - dy },
    { x: x + dx, y: y + dy },
    { x: x - dx, y: y + dy },
  ]
  if (random() < 0.5) corners.reverse()
  corners.push(...corners.splice(0, Math.floor(random() * 4)))
  const next = room.neighbours[Math.floor(random() * room.neighbours.length)]!
  return random() < 0.5 && next !== safe ? [...corners.slice(0, 3), centreOf(next)] : corners
}
