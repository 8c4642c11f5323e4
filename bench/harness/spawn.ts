import { addEntity, createWorld, type World } from 'bitecs'
import type { Vec2 } from 'picket-ai'
import type { Simd } from 'picket-ai/simd'

export type Points = Readonly<Record<'x' | 'y', Float32Array>>

/** A world of `count` entities with one component, and the length that a column for them needs. */
export function spawn(count: number): { world: World; component: object; agents: number[]; length: number } {
  const world = createWorld()
  const component = {}
  // bitecs counts entities from 1.
  return {
    world,
    component,
    agents: Array.from({ length: count }, () => addEntity(world, component)),
    length: count + 1,
  }
}

export function emptyPoints(length: number): Points {
  return { x: new Float32Array(length), y: new Float32Array(length) }
}

/** Draws point by point, so that a larger game starts with the agents of a smaller one. */
export function createPoints(length: number, draw: (entity: number) => Vec2): Points {
  const points = emptyPoints(length)
  for (let entity = 0; entity < length; entity++) {
    const { x, y } = draw(entity)
    points.x[entity] = x
    points.y[entity] = y
  }
  return points
}

/** `sharedColumn`, or a SIMD back end's `column`. */
export type Allocate = Simd['column']

export function columnIn<T extends Float32Array | Uint8Array>(allocate: Allocate, column: T): T {
  const copy = allocate(column.constructor as Float32ArrayConstructor, column.length)
  copy.set(column)
  return copy as T
}

export function pointsIn(allocate: Allocate, { x, y }: Points): Points {
  return { x: columnIn(allocate, x), y: columnIn(allocate, y) }
}
