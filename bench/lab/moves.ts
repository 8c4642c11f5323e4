import { GUARD } from '#demo/scenes/crowd/guard'
import { DT } from '../harness/case.js'
import type { Field } from './field.js'

const { PATROL, CHASE, ATTACK, CHASE_SPEED, PATROL_SPEED, ARRIVAL } = GUARD

/** The guard's leaves, straight on the columns, for subjects that have no blackboard view of their own. */
export interface Moves {
  isInRange(entity: number, range: number): boolean
  attack(entity: number): void
  chase(entity: number): void
  /** True on arrival. */
  patrol(entity: number): boolean
}

export function createMoves({ position: { x, y }, home, post, state, player, startsHomeward }: Field): Moves {
  const homeward = startsHomeward.slice()
  return {
    isInRange(entity, range) {
      const dx = player.x - x[entity]!
      const dy = player.y - y[entity]!
      return dx * dx + dy * dy <= range * range
    },
    attack(entity) {
      state[entity] = ATTACK
    },
    chase(entity) {
      state[entity] = CHASE
      const dx = player.x - x[entity]!
      const dy = player.y - y[entity]!
      // Any nearer and it would be attacking, so the length is never 0.
      const stride = (CHASE_SPEED * DT) / Math.sqrt(dx * dx + dy * dy)
      x[entity]! += dx * stride
      y[entity]! += dy * stride
    },
    patrol(entity) {
      state[entity] = PATROL
      const back = homeward[entity] === 1
      const dx = (back ? home.x[entity]! : post.x[entity]!) - x[entity]!
      const dy = (back ? home.y[entity]! : post.y[entity]!) - y[entity]!
      const length = Math.sqrt(dx * dx + dy * dy)
      if (length <= ARRIVAL) {
        homeward[entity] = back ? 0 : 1
        return true
      }
      const stride = (PATROL_SPEED * DT) / length
      x[entity]! += dx * stride
      y[entity]! += dy * stride
      return false
    },
  }
}
