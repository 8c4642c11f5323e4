import { cos, createRandom, sin } from 'picket-ai'
import type { Walls } from 'picket-ai/spatial'
import type { Game } from '../harness/case.js'
import { createRooms } from '../harness/rooms.js'
import { createPoints, type Points, spawn } from '../harness/spawn.js'

const THREAT_DISTANCE = 150

export interface Yard extends Game {
  readonly walls: Walls
  readonly position: Points
  /** Each guard's own enemy, who walks round it. */
  readonly threat: Points
  /** The last answer. */
  readonly spot: Points
}

export function createYard(count: number): Yard {
  const { world, agents, length } = spawn(count)
  const random = createRandom(1)
  const { walls, position } = createRooms(count, random)
  const bearing = createPoints(length, () => {
    const angle = 2 * Math.PI * random()
    return { x: THREAT_DISTANCE * cos(angle), y: THREAT_DISTANCE * sin(angle) }
  })
  const threat = createPoints(length, () => ({ x: 0, y: 0 }))
  const spot = createPoints(length, () => ({ x: 0, y: 0 }))
  const state = new Uint8Array(length)
  return {
    world,
    agents,
    walls,
    position,
    threat,
    spot,
    state,
    written: [spot.x, spot.y, state],
    advance(time) {
      const [along, across] = [cos(time), sin(time)]
      for (let entity = 0; entity < length; entity++) {
        threat.x[entity] = position.x[entity]! + bearing.x[entity]! * along - bearing.y[entity]! * across
        threat.y[entity] = position.y[entity]! + bearing.x[entity]! * across + bearing.y[entity]! * along
      }
    },
  }
}
