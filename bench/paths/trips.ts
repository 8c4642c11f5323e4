import type { Vec2 } from 'picket-ai'
import type { Walls } from 'picket-ai/spatial'
import type { Game } from '../harness/case.js'
import { createPoints, type Points, spawn } from '../harness/spawn.js'
import { createPlaces } from './levels.js'

export const SIDE = 512
/** In cells a second. */
export const SPEED = 4.5

export interface Trip {
  readonly from: Vec2
  readonly to: Vec2
}

/** A level whose cells are 1 wide, and trips between random places on it. */
export interface Trips extends Game {
  readonly walls: Walls
  readonly position: Points
  readonly trips: readonly Trip[]
}

export function createTrips(walls: Walls, agentCount: number, tripCount: number): Trips {
  const { world, agents, length } = spawn(agentCount)
  const place = createPlaces(walls)
  const trips = Array.from({ length: tripCount }, () => ({ from: place(), to: place() }))
  const position = createPoints(length, place)
  const state = new Uint8Array(length)
  return { world, agents, walls, position, trips, state, written: [position.x, position.y], advance() {} }
}

export function put(position: Points, entity: number, { x, y }: Vec2): void {
  position.x[entity] = x
  position.y[entity] = y
}
