import { cos, createRandom, sin, type Vec2 } from 'picket-ai'
import type { Game } from '../harness/case.js'
import { copyPoints, createPoints, type Points, spawn } from '../harness/spawn.js'

const WIDTH = 900
const HEIGHT = 700

export const GuardTag: object = {}

export interface Field extends Game {
  readonly position: Points
  /** The two ends of each guard's route. */
  readonly home: Points
  readonly post: Points
  readonly player: Readonly<Vec2>
}

/** The lab's field, whatever the count, so that the mix of states does not depend on it. */
export function createField(count: number): Field {
  const { world, agents, length } = spawn(count, GuardTag)
  const scatter = (stream: number): Points => {
    const random = createRandom(1, stream)
    return createPoints(length, () => ({ x: random() * WIDTH, y: random() * HEIGHT }))
  }
  const home = scatter(0)
  const position = copyPoints(home)
  const state = new Uint8Array(length)
  const player = { x: 0.5, y: 0.5 }
  return {
    world,
    agents,
    position,
    home,
    post: scatter(1),
    state,
    player,
    written: [position.x, position.y, state],
    advance(time) {
      // The player circles the field faster than guards chase, or they would all end in one heap.
      player.x = WIDTH * (0.5 + 0.48 * cos(time * 2))
      player.y = HEIGHT * (0.5 + 0.48 * sin(time * 2))
    },
  }
}
