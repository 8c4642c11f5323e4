import type { Vec2 } from '../core/math.js'
import type { KeyRef } from '../core/params.js'
import type { EntitySets } from '../spatial/entity-sets.js'
import type { Columns } from '../spatial/plane.js'
import type { Shape, ShapeFilter } from '../spatial/shapes.js'
import type { System } from '../system/index.js'
import type { CustomNavMap, NavMap } from './nav-map.js'

/** The settings of `createNavigation`. */
export interface NavigationOptions {
  readonly map: NavMap | CustomNavMap
  /** It moves walkers by writing these, and reads their targets' places from them. */
  readonly position: Columns
  /** If given, it turns these direction vectors the way that walkers go. */
  readonly facing?: Columns
  /** World units a second, for orders and walkers that have none. */
  readonly speed: number
  /**
   * With a number, walkers keep twice this apart, and the map's clearance from walls. 0 lets them overlap. Default the
   * map's clearance. With `fromKey`, each agent has the radius that its key holds, as if from `add`.
   */
  readonly radius?: number | KeyRef
  /** Radians a second. Default 10. */
  readonly turnRate?: number
  /** Cells and portals searched in a tick, where a polygon counts as 16. Default 2,000, and 2 more for each walker. */
  readonly budget?: number
  /** For `findNearest`. */
  readonly sets?: EntitySets
}

/** What sets one walker apart. Whatever is left out stays as it was. */
export interface WalkerOptions {
  /** It keeps this far from walls, or the map's clearance if that is more. With 0 it passes through other walkers. */
  readonly radius?: number
  /** For orders that give none. */
  readonly speed?: number
}

/** How to walk, for one order. */
export interface MoveOptions {
  /** How near counts as arriving. Default the walker's radius. */
  readonly acceptance?: number
  /** Default the walker's. */
  readonly speed?: number
  /** If the goal is out of reach, it goes as near as it can, and the order ends as `partial`. */
  readonly partial?: boolean
}

/** How an order stands. `idle` is for an entity that has had none, or was stopped. `partial` needs that option. */
export type MoveStatus = 'idle' | 'moving' | 'arrived' | 'failed' | 'partial'

/** Walks entities round walls and round each other. */
export interface Navigation extends System {
  readonly map: NavMap
  /** Searches for paths, steers walkers apart, and moves them. */
  tick(dt: number): void
  /** Changes to another level. Walkers stay, and their orders go on from wherever they stand at the next tick. */
  setMap(map: NavMap | CustomNavMap): void

  /** Makes an entity a walker, so that others keep clear of it. An order does this too. Call it again to change one. */
  add(entity: number, options?: WalkerOptions): void
  /** Despawning does this too. */
  remove(entity: number): void
  /** Sends an entity to a point or after another entity, in place of any earlier order. Repeating an order is harmless. */
  moveTo(entity: number, target: Readonly<Vec2> | number, options?: MoveOptions): void
  stop(entity: number): void
  /** How the entity's last order stands. */
  statusOf(entity: number): MoveStatus

  /** Answers at once, with no search. */
  pathExists(from: Readonly<Vec2>, to: Readonly<Vec2>, options?: { readonly radius?: number }): boolean
  /** A whole path with both its ends, or undefined. It is searched for at once, outside the budget. */
  findPath(from: Readonly<Vec2>, to: Readonly<Vec2>, options?: { readonly radius?: number }): Vec2[] | undefined

  /** The map, the flow field last used, and walkers' paths. */
  shapes(filter?: ShapeFilter): Shape[]
}
