import { createPoints, type Field, type Points } from '../../scaffold/field.js'

export const SQUADS = 3

export interface UnitKind {
  readonly radius: number
  /** On grass. */
  readonly speed: number
}

/** A goblin fits a gap of one cell, and an ogre needs two. */
export const GOBLIN: UnitKind = { radius: 9, speed: 96 }
export const OGRE: UnitKind = { radius: 18, speed: 66 }

/** The columns that change as the scene plays, besides `position` and `state`. */
export type UnitColumns = {
  readonly facing: Points
  readonly isSelected: Uint8Array
  /** The cost of the ground under it. */
  readonly groundCost: Float32Array
  /** Its last order: the id, or 0 for none, and the rest of the `Order`. */
  readonly order: Float32Array
  readonly goal: Points
  readonly front: Points
  readonly formation: Uint8Array
  /** Its place in the formation, and what it faces there. */
  readonly slot: Points
  readonly lookAt: Points
  /** Whether it could reach the slot, and the goal, when the order was given. */
  readonly way: Uint8Array
}

export interface Units extends Field, UnitColumns {
  readonly agents: readonly number[]
  readonly squad: Uint8Array
  readonly isOgre: Uint8Array
}

export function createUnitColumns(length: number): UnitColumns {
  return {
    facing: createPoints(length),
    isSelected: new Uint8Array(length),
    groundCost: new Float32Array(length).fill(1),
    order: new Float32Array(length),
    goal: createPoints(length),
    front: createPoints(length),
    formation: new Uint8Array(length),
    slot: createPoints(length),
    lookAt: createPoints(length),
    way: new Uint8Array(length),
  }
}

export function kindOf({ isOgre }: Units, unit: number): UnitKind {
  return isOgre[unit] ? OGRE : GOBLIN
}
