import { ATTACK_RANGE, CHASE_RANGE, GUARD } from '#demo/scenes/crowd/guard'
import { DT, type Subject } from '../harness/case.js'
import type { Field } from './field.js'

const { PATROL, CHASE, ATTACK, CHASE_SPEED, PATROL_SPEED, ARRIVAL } = GUARD

/** The variant of the subjects that round after every operation, and so end in other places than the rest. */
export const SINGLE = 'single precision'

/** Shorter than the other loop's, since V8 would otherwise leave this longer body in its on-stack-replacement code. */
const BATCH = 100

/** The greatest single-precision number whose rounded root is within the range. */
function squareOf(range: number): number {
  const square = Float32Array.of(range * range)
  const bits = new Int32Array(square.buffer)
  while (Math.fround(Math.sqrt(square[0]!)) <= range) bits[0]!++
  bits[0]!--
  return square[0]!
}

/** The hand-written loop, rounding as expressions do. */
export const handWrittenSingle: Subject<Field> = {
  name: 'hand-written-single',
  variant: SINGLE,
  start({ agents, position: { x, y }, home, post, state, player, startsHomeward }) {
    const { x: homeX, y: homeY } = home
    const { x: postX, y: postY } = post
    const homeward = new Uint8Array(state.length)
    const attackSquared = squareOf(ATTACK_RANGE)
    const chaseSquared = squareOf(CHASE_RANGE)
    const chaseStep = Math.fround(CHASE_SPEED * Math.fround(DT))
    const patrolStep = Math.fround(PATROL_SPEED * Math.fround(DT))

    function update(from: number, to: number): void {
      const playerX = Math.fround(player.x)
      const playerY = Math.fround(player.y)
      for (let i = from; i < to; i++) {
        const entity = agents[i]!
        const atX = x[entity]!
        const atY = y[entity]!
        let dx = Math.fround(playerX - atX)
        let dy = Math.fround(playerY - atY)
        const squared = Math.fround(Math.fround(dx * dx) + Math.fround(dy * dy))
        let stride: number
        if (squared > chaseSquared) {
          state[entity] = PATROL
          const back = homeward[entity] === 1
          dx = Math.fround((back ? homeX[entity]! : postX[entity]!) - atX)
          dy = Math.fround((back ? homeY[entity]! : postY[entity]!) - atY)
          const length = Math.fround(Math.sqrt(Math.fround(Math.fround(dx * dx) + Math.fround(dy * dy))))
          if (length <= ARRIVAL) {
            homeward[entity] = back ? 0 : 1
            continue
          }
          stride = Math.fround(patrolStep / length)
        } else if (squared > attackSquared) {
          state[entity] = CHASE
          stride = Math.fround(chaseStep / Math.fround(Math.sqrt(squared)))
        } else {
          state[entity] = ATTACK
          continue
        }
        x[entity] = atX + Math.fround(dx * stride)
        y[entity] = atY + Math.fround(dy * stride)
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
