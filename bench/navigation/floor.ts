import { createRandom } from 'picket-ai'
import type { Walls } from 'picket-ai/spatial'
import type { Game } from '../harness/case.js'
import { createRooms } from '../harness/rooms.js'
import { type Points, spawn } from '../harness/spawn.js'

export const RADIUS = 6
export const SPEED = 90

export interface Floor extends Game {
  readonly walls: Walls
  readonly position: Points
}

export function createFloor(count: number): Floor {
  const { world, agents, length } = spawn(count)
  const { walls, position } = createRooms(count, createRandom(1))
  const state = new Uint8Array(length)
  return { world, agents, walls, position, state, written: [position.x, position.y, state], advance() {} }
}
