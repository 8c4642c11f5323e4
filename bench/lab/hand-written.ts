import { ATTACK_RANGE, CHASE_RANGE } from '#demo/scenes/crowd/guard'
import { DT, type Subject } from '../harness/case.js'
import type { Field } from './field.js'
import { ARRIVAL, ATTACK, CHASE, CHASE_SPEED, PATROL, PATROL_SPEED } from './moves.js'

/** In some runs V8 leaves one long loop in its on-stack-replacement code, at half the speed. Short loops escape that. */
const BATCH = 500

/** A plain system: no call per guard, one distance for both ranges, and a square root only to move. */
export const handWritten: Subject<Field> = {
  name: 'hand-written',
  start({ agents, position: { x, y }, home, post, state, player, startsHomeward }) {
    const { x: homeX, y: homeY } = home
    const { x: postX, y: postY } = post
    const homeward = new Uint8Array(state.length)
    const attackSquared = ATTACK_RANGE ** 2
    const chaseSquared = CHASE_RANGE ** 2
    const chaseStep = CHASE_SPEED * DT
    const patrolStep = PATROL_SPEED * DT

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

    return {
      attach(entity) {
        homeward[entity] = startsHomeward[entity]!
      },
      tick() {
        for (let from = 0; from < agents.length; from += BATCH) update(from, Math.min(from + BATCH, agents.length))
      },
    }
  },
}
