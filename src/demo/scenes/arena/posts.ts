import type { Vec2 } from 'picket-ai'
import { pointAt, putAt } from '../../scaffold/field.js'
import { type Bodies, clampToArena } from './bodies.js'
import { STATE } from './enemy.js'
import { openArc, roomAlong, spreadOver } from './open-arc.js'
import { along, angleFrom, directionTo, rotated } from './vectors.js'

export const VIEW_HALF_ANGLE: number = Math.PI / 3
export const WAITING_DISTANCE = 210
/** Before the arena's edge, posts come this near to the player rather than leave the view. */
const MIN_WAITING_DISTANCE = 160
/** The share of the view that the posts take up, so that a small turn leaves them in it. */
const SPREAD = 0.9
const ROW = { posts: 14, depth: 26 }
/** The most room that the rows ask for. It is under half the smallest arena. */
const MAX_ROOM = 400
/** A post is at most this many radians from its enemy, so that the enemy circles the player instead of crossing. */
const MAX_ARC = 0.6

/**
 * Gives each waiting enemy a post: a point on an arc across the player's view, or as near to the view as the arena's
 * edges allow. Keeps their order, so none cross.
 */
export function assignPosts(bodies: Bodies, enemies: readonly number[], eye: Vec2, forward: Vec2): void {
  const waiting = enemies.filter((enemy) => bodies.state[enemy] === STATE.Wait)
  const rows = Math.ceil(waiting.length / ROW.posts)
  const depth = (rows - 1) * ROW.depth
  // Room for two rows at least, so that the arc does not jump as enemies leave to attack.
  const arc = openArc(bodies, eye, forward, Math.min(MAX_ROOM, MIN_WAITING_DISTANCE + Math.max(ROW.depth, depth)))
  const slots = spreadOver(arc, forward, 2 * VIEW_HALF_ANGLE * SPREAD, waiting.length)

  waiting
    .map((enemy) => ({ enemy, angle: angleFrom(arc.middle, directionTo(eye, pointAt(bodies.position, enemy))) }))
    .sort((a, b) => a.angle - b.angle)
    .forEach(({ enemy, angle }, index) => {
      const dir = rotated(arc.middle, limit(angle + limit(slots[index]! - angle, MAX_ARC), arc.halfAngle))
      const front = Math.max(MIN_WAITING_DISTANCE, Math.min(WAITING_DISTANCE, roomAlong(bodies, eye, dir) - depth))
      putAt(bodies.post, enemy, clampToArena(bodies, along(eye, dir, front + (index % rows) * ROW.depth)))
    })
}

function limit(angle: number, max: number): number {
  return Math.max(-max, Math.min(max, angle))
}
