import type { Up, WorldPoint } from '../spatial/axes.js'
import type { Columns } from '../spatial/plane.js'
import type { Shape, ShapeFilter } from '../spatial/shapes.js'
import type { System } from '../system/index.js'

/** A band of distance, and how often the agents in it have a turn. */
export interface DetailLevel {
  /** The distance from the nearest viewer up to which it applies. The last level has none. */
  readonly within?: number
  /** Seconds between turns. 0 is every tick. */
  readonly interval: number
}

/** The settings of `createLod`. */
export interface LodOptions {
  readonly position: Columns
  /** For a 3D game. Distances are then in space. */
  readonly up?: Up
  /** From the nearest outward. */
  readonly levels: readonly DetailLevel[]
  /** An agent keeps its level until it is this share beyond that level's edge. Default 0.1. */
  readonly hysteresis?: number
  /** Ticks that it takes to look at every agent once. Default 16. */
  readonly sweepTicks?: number
}

/** Sets each agent's tick interval from its distance to the viewers. */
export interface Lod extends System {
  /** Looks at the next share of the agents. Call it before the trees' tick. */
  tick(dt: number): void
  /** Gives it a level at once. It may become an agent later. */
  add(entity: number): void
  /** The agent ticks every time again. Despawning removes it too. */
  remove(entity: number): void
  /** Where the cameras or players are. With none, every agent is at the last level. */
  setViewers(viewers: readonly WorldPoint[]): void
  /** Switched off, it puts every agent at the first level. */
  setEnabled(enabled: boolean): void
  /** The index of the agent's level, or undefined if it was not added. */
  levelOf(entity: number): number | undefined
  /** A ring round each viewer for each level. Rings belong to no entity, so only `within` narrows them. */
  shapes(filter?: ShapeFilter): Shape[]
}
