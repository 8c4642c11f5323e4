import { addEntity, createWorld } from 'bitecs'
import type { Game } from '../harness/case.js'
import { emptyPoints, type Points } from '../harness/spawn.js'

const SPACING = 20
const GOLDEN_ANGLE = 2.399963229728653
const ORBIT = 300

export interface Mob extends Game {
  readonly players: readonly number[]
  readonly position: Points
  readonly facing: Points
}

/** A disc of enemies, `spacing` apart. One player runs round its middle, and any others round places all over the field. */
export function createMob(count: number, playerCount = 1, spacing: number = SPACING): Mob {
  const world = createWorld()
  const room = count + playerCount + 1
  const [position, facing] = [emptyPoints(room), emptyPoints(room)]
  const state = new Uint8Array(room)
  const players = Array.from({ length: playerCount }, () => addEntity(world))
  const agents = Array.from({ length: count }, (_, i) => {
    const enemy = addEntity(world)
    // Scattered, since a crowd listed from the centre outward would flatter the search for the nearest.
    const ring = (i * 1_000_003) % count
    position.x[enemy] = spacing * Math.sqrt(ring) * Math.cos(ring * GOLDEN_ANGLE)
    position.y[enemy] = spacing * Math.sqrt(ring) * Math.sin(ring * GOLDEN_ANGLE)
    return enemy
  })
  const advance = (time: number): void => {
    for (let i = 0; i < playerCount; i++) {
      const player = players[i]!
      const away = SPACING * Math.sqrt((i * count) / playerCount)
      const angle = time / 4 + i
      position.x[player] = away * Math.cos(i * GOLDEN_ANGLE) + ORBIT * Math.cos(angle)
      position.y[player] = away * Math.sin(i * GOLDEN_ANGLE) + ORBIT * Math.sin(angle)
      facing.x[player] = -Math.sin(angle)
      facing.y[player] = Math.cos(angle)
    }
  }
  return { world, agents, players, position, facing, state, written: [state], advance }
}
