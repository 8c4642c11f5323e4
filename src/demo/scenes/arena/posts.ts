import type { Vec2 } from 'picket-ai'
import { pointAt, putAt } from '../../scaffold/field.js'
import { type Bodies, clampToArena } from './bodies.js'
import { STATE } from './enemy.js'
import { along, directionTo, pseudoAngle, rotated, turnToward } from './vectors.js'

export const VIEW_HALF_ANGLE: number = Math.PI / 3
export const WAITING_DISTANCE = 210
/** The share of the view that the posts take up, so that a small turn leaves them in it. */
const SPREAD = 0.9
const ROW = { posts: 14, depth: 26 }
/** A post is at most this many radians from its enemy, so that the enemy circles the player instead of crossing. */
const MAX_ARC = 0.6

/** Gives each waiting enemy a post: a point on an arc across the player's view. Keeps their order, so none cross. */
export function assignPosts(bodies: Bodies, enemies: readonly number[], eye: Vec2, forward: Vec2): void {
  const waiting: { enemy: number; dir: Vec2; order: number }[] = []
  for (let i = 0; i < enemies.length; i++) {
    const enemy = enemies[i]!
    if (bodies.state[enemy] !== STATE.Wait) continue
    const dir = directionTo(eye, pointAt(bodies.position, enemy))
    waiting.push({ enemy, dir, order: pseudoAngle(forward, dir) })
  }
  waiting.sort((a, b) => a.order - b.order)

  const rows = Math.ceil(waiting.length / ROW.posts)
  waiting.forEach(({ enemy, dir }, index) => {
    const slot = rotated(forward, ((2 * index + 1) / waiting.length - 1) * VIEW_HALF_ANGLE * SPREAD)
    const post = along(eye, turnToward(dir, slot, MAX_ARC), WAITING_DISTANCE + (index % rows) * ROW.depth)
    putAt(bodies.post, enemy, clampToArena(bodies, post))
  })
}
