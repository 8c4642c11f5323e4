import { cos, createRandom, sin, type Vec2 } from 'picket-ai'
import type { Game } from '../harness/case.js'
import { type Allocate, columnIn, createPoints, type Points, pointsIn, spawn } from '../harness/spawn.js'

const SIZE = 600

export interface Colony extends Game {
  readonly position: Points
  readonly home: Points
  /** Where each settler works. */
  readonly site: Points
  /** These five go from 0 to 1. */
  readonly health: Float32Array
  readonly hunger: Float32Array
  readonly stamina: Float32Array
  readonly load: Float32Array
  readonly tool: Float32Array
  readonly coins: Float32Array
  readonly arrows: Uint8Array
  readonly job: Uint8Array
  readonly fire: Readonly<Vec2>
  readonly raider: Readonly<Vec2>
}

/** Settlers in all conditions, a raider who roams among them and a fire that drifts. */
export function createColony(
  count: number,
  allocate: Allocate = (type, length) => new type(new ArrayBuffer(length * type.BYTES_PER_ELEMENT)),
): Colony {
  const { world, agents, length } = spawn(count)
  let streams = 0
  const fractions = (): Float32Array => columnIn(allocate, Float32Array.from({ length }, createRandom(2, streams++)))
  const counts = (below: number): Uint8Array =>
    columnIn(
      allocate,
      Uint8Array.from(fractions(), (share) => share * below),
    )
  const around = (middles: Points | undefined, reach: number): Points => {
    const random = createRandom(2, streams++)
    const points = createPoints(length, (entity) => ({
      x: (middles?.x[entity] ?? SIZE / 2) + (2 * random() - 1) * reach,
      y: (middles?.y[entity] ?? SIZE / 2) + (2 * random() - 1) * reach,
    }))
    return pointsIn(allocate, points)
  }

  const home = around(undefined, SIZE / 2)
  const position = around(home, 60)
  const numbers = {
    state: allocate(Uint8Array, length),
    health: fractions(),
    hunger: fractions(),
    stamina: fractions(),
    load: fractions(),
    tool: fractions(),
    coins: fractions(),
    arrows: counts(4),
    job: counts(3),
  }
  const fire = { x: 0.5, y: 0.5 }
  const raider = { x: 0.5, y: 0.5 }
  return {
    world,
    agents,
    position,
    home,
    site: around(home, 80),
    ...numbers,
    fire,
    raider,
    written: [position.x, position.y, ...Object.values(numbers)],
    advance(time) {
      fire.x = SIZE * (0.5 + 0.4 * sin(time * 0.9))
      fire.y = SIZE * (0.5 + 0.4 * sin(time * 1.3 + 2))
      raider.x = SIZE * (0.5 + 0.4 * cos(time * 1.1))
      raider.y = SIZE * (0.5 + 0.4 * sin(time * 0.7))
    },
  }
}
