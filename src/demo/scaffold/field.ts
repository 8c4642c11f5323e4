import { createWorld, type World } from 'bitecs'
import type { Vec2 } from 'picket-ai'

/** A pair of columns, which serves as a bitecs component and as a blackboard key. */
export type Points = { readonly x: Float32Array; readonly y: Float32Array }

export interface Size {
  readonly width: number
  readonly height: number
}

/** A scene's world, and the columns that every scene has. Entity ids index them. */
export interface Field extends Size {
  readonly world: World
  readonly position: Points
  /** Each agent's index in the scene's `states`. */
  readonly state: Uint8Array
}

/** An empty field with room for this many entities. `extra` makes the scene's additional columns. */
export function createField<T>({ width, height }: Size, entities: number, extra: (length: number) => T): Field & T {
  // bitecs counts entities from 1.
  const length = entities + 1
  const [position, state] = [createPoints(length), new Uint8Array(length)]
  return { world: createWorld(), width, height, position, state, ...extra(length) }
}

export function createPoints(length: number): Points {
  return { x: new Float32Array(length), y: new Float32Array(length) }
}

export function pointAt({ x, y }: Points, index: number): Vec2 {
  return { x: x[index]!, y: y[index]! }
}

export function putAt(points: Points, index: number, { x, y }: Vec2): void {
  points.x[index] = x
  points.y[index] = y
}

/** Maps each state's name to its index, which is what the `state` column holds. */
export function indexByName<Name extends string>(states: readonly Name[]): Readonly<Record<Name, number>> {
  return Object.fromEntries(states.map((name, index) => [name, index])) as Record<Name, number>
}
