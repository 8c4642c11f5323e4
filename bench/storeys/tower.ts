import { createRandom, type Vec3 } from 'picket-ai'
import type { Game } from '../harness/case.js'
import { spawn } from '../harness/spawn.js'
import { type Building, createBuilding } from './building.js'

export const RADIUS = 0.4
export const HEIGHT = 1.8
export const SPEED = 3
/** What `buildNavMesh` chooses for that size, so that the peers get the same mesh. */
export const CELL: number = RADIUS / 3
export const STEP_HEIGHT: number = HEIGHT / 4

const STOREYS = 3
const WALKERS_PER_ROOM = 5
const STOPS = 6
/** On the ground, from a walker's first stop to the others, which may be on any storey. */
const RANGE = 20

export interface Tower extends Game {
  readonly building: Building
  readonly position: Readonly<Record<'x' | 'y' | 'z', Float32Array>>
  /** By agent's index: the places that it goes round. It starts at the first. */
  readonly stops: readonly (readonly Vec3[])[]
}

/** A building with as many rooms as keep the walkers at one density. */
export function createTower(count: number): Tower {
  const { world, agents, length } = spawn(count)
  const rooms = Math.max(2, Math.round(Math.sqrt(count / WALKERS_PER_ROOM / STOREYS)))
  const building = createBuilding({ seed: 3, rooms, storeys: STOREYS, closed: 0, waysUp: 0.4 })
  const random = createRandom(1)
  const position = { x: new Float32Array(length), y: new Float32Array(length), z: new Float32Array(length) }
  const stops = agents.map((entity) => {
    const home = building.place(random)
    const own = [home]
    while (own.length < STOPS) {
      const stop = building.place(random)
      if (Math.hypot(stop.x - home.x, stop.z - home.z) < RANGE) own.push(stop)
    }
    position.x[entity] = home.x
    position.y[entity] = home.y
    position.z[entity] = home.z
    return own
  })
  const written = [position.x, position.y, position.z]
  return { world, agents, building, position, stops, state: new Uint8Array(length), written, advance() {} }
}
