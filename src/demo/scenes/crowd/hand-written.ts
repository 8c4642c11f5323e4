import type { Vec2 } from 'picket-ai'
import type { GuardColumns } from './columns.js'
import { ATTACK_RANGE, CHASE_RANGE, GUARD } from './guard.js'

const { PATROL, CHASE, ATTACK, CHASE_SPEED, PATROL_SPEED, ARRIVAL } = GUARD

/** In some runs V8 leaves one long loop in its on-stack-replacement code, at half the speed. Short loops escape that. */
const BATCH = 500

interface Guards extends GuardColumns {
  readonly agents: ArrayLike<number>
  readonly homeward: Uint8Array
  readonly player: Readonly<Vec2>
}

/**
 * The guard as a plain system, to compare trees with: no call per guard, one distance for both ranges, and a square root
 * only to move. Returns its tick.
 */
export function handWrittenGuards(guards: Guards, dt: number): () => void {
  const {
    agents,
    position: { x, y },
    home,
    post,
    state,
    homeward,
    player,
  } = guards
  const { x: homeX, y: homeY } = home
  const { x: postX, y: postY } = post
  const attackSquared = ATTACK_RANGE ** 2
  const chaseSquared = CHASE_RANGE ** 2
  const chaseStep = CHASE_SPEED * dt
  const patrolStep = PATROL_SPEED * dt

  function update(from: number, to: number): void {
    const { x: playerX, y: playerY } = player
    for (let i = from; i < to; i++) {
      const entity = agents[i]!
      const atX = x[entity]!
      const atY = y[entity]!
      let dx = playerX - atX
      let dy = playerY - atY
      const squared = dx * dx + dy * dy
      let stride: number
      if (squared > chaseSquared) {
        state[entity] = PATROL
        const back = homeward[entity] === 1
        dx = (back ? homeX[entity]! : postX[entity]!) - atX
        dy = (back ? homeY[entity]! : postY[entity]!) - atY
        const length = Math.sqrt(dx * dx + dy * dy)
        if (length <= ARRIVAL) {
          homeward[entity] = back ? 0 : 1
          continue
        }
        stride = patrolStep / length
      } else if (squared > attackSquared) {
        state[entity] = CHASE
        stride = chaseStep / Math.sqrt(squared)
      } else {
        state[entity] = ATTACK
        continue
      }
      x[entity] = atX + dx * stride
      y[entity] = atY + dy * stride
    }
  }

  return () => {
    for (let from = 0; from < agents.length; from += BATCH) update(from, Math.min(from + BATCH, agents.length))
  }
}
