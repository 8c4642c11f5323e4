import type { Vec2 } from '../core/math.js'
import type { EntitySets } from '../spatial/entity-sets.js'
import type { Columns } from '../spatial/plane.js'
import type { Shape, ShapeFilter } from '../spatial/shapes.js'
import type { System } from '../system/index.js'
import type { NavMap } from './nav-map.js'

/** The settings of `createNavigation`. */
export interface NavigationOptions {
  readonly map: NavMap
  /** It moves walkers by writing these, and reads their targets' places from them. */
  readonly position: Columns
  /** If given, it turns these direction vectors the way that walkers go. */
  readonly facing?: Columns
  /** World units a second, for orders that give none. */
  readonly speed: number
  /** Walkers keep twice this apart. 0 lets them overlap. Default the map's clearance. */
  readonly radius?: number
  /** Radians a second. Default 10. */
  readonly turnRate?: number
  /** Cells searched in a tick, where a polygon counts as 16. Default 2,000, and 2 more for each walker. */
  readonly budget?: number
  /** For `findNearest`. */
  readonly sets?: EntitySets
}

/** How to walk, for one order. */
export interface MoveOptions {
  /** How near counts as arriving. Default the walkers' radius. */
  readonly acceptance?: number
  /** Default the system's. */
  readonly speed?: number
}

/** How an order stands. `idle` is for an entity that has had none, or was stopped. */
export type MoveStatus = 'idle' | 'moving' | 'arrived' | 'failed'

/** Walks entities round walls and round each other. */
export interface Navigation extends System {
  readonly map: NavMap
  /** Searches for paths, steers walkers apart, and moves them. */
  tick(dt: number): void

  /** Makes an entity a walker, so that others keep clear of it. An order does this too. */
  add(entity: number): void
  /** Despawning does this too. */
  remove(entity: number): void
  /** Sends an entity to a point or after another entity, in place of any earlier order. */
  moveTo(entity: number, target: Readonly<Vec2> | number, options?: MoveOptions): void
  stop(entity: number): void
  /** How the entity's last order stands. */
  statusOf(entity: number): MoveStatus

  /** Answers at once, with no search. */
  pathExists(from: Readonly<Vec2>, to: Readonly<Vec2>): boolean
  /** A whole path with both its ends, or undefined. It is searched for at once, outside the budget. */
  findPath(from: Readonly<Vec2>, to: Readonly<Vec2>): Vec2[] | undefined

  /** The map, the flow field last used, and walkers' paths. */
  shapes(filter?: ShapeFilter): Shape[]
}
