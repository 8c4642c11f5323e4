import type { Vec2, Vec3 } from '../core/math.js'
import type { KeyRef } from '../core/params.js'
import type { Up, WorldPoint } from '../spatial/axes.js'
import type { EntitySets } from '../spatial/entity-sets.js'
import type { Columns } from '../spatial/plane.js'
import type { Shape, ShapeFilter } from '../spatial/shapes.js'
import type { System } from '../system/index.js'
import type { CustomNavMap, NavMap } from './nav-map.js'

/** The settings of `createNavigation`. */
export interface NavigationOptions {
  readonly map: NavMap | CustomNavMap
  /** It moves walkers by writing these, unless it has `velocity`, and reads their targets' places from them. */
  readonly position: Columns
  /** For a 3D game, whose columns and points have three axes. */
  readonly up?: Up
  /** For a physics engine. If given, it writes the velocity that it wants for each walker, and never the position. */
  readonly velocity?: Columns
  /** With false, walkers pass through each other, and start and stop at once. That is the cheapest tick. Default true. */
  readonly avoidance?: boolean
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
  /** Cells and portals searched in a tick, where a polygon counts as 16, or in 3D as 4. Default 2,000, and 2 more for each walker. */
  readonly budget?: number
  /** For `findNearest`. */
  readonly sets?: EntitySets
  /** Called at the end of a tick in which a walker set out on a link. Return true to move it yourself, until `finishLink`. */
  readonly onLink?: (entity: number, crossing: LinkCrossing) => unknown
}

export const LINK_KINDS = ['jump', 'drop', 'ladder'] as const
export type LinkKind = (typeof LINK_KINDS)[number]

/** A walker's way across an off-mesh link. */
export interface LinkCrossing {
  readonly kind: LinkKind
  readonly name: string | undefined
  /** The link's ends on the floor, in the order that the walker takes them. */
  readonly from: Vec3
  readonly to: Vec3
  /** From 0 to 1. It stays at 0 while the game moves the walker. */
  readonly progress: number
  readonly isTakenOver: boolean
}

/** What sets one walker apart. Whatever is left out stays as it was. */
export interface WalkerOptions {
  /** It keeps this far from walls, or the map's clearance if that is more. With 0 it passes through other walkers. */
  readonly radius?: number
  /** For orders that give none. */
  readonly speed?: number
  /** With false, others go round it and cannot move it: a player or a turret. Walkers start as true. */
  readonly pushable?: boolean
}

/** How to walk, for one order. */
export interface MoveOptions {
  /** How near counts as arriving. Default the walker's radius. */
  readonly acceptance?: number
  /** Default the walker's. */
  readonly speed?: number
  /** If the goal is out of reach, it goes as near as it can, and the order ends as `partial`. */
  readonly partial?: boolean
  /** It also arrives at the edge of those who have arrived at the same goal. */
  readonly settle?: boolean
  /** It heads for where a moving entity will be when they meet, up to this many seconds ahead. Default 0. */
  readonly lead?: number
}

/** How a group is to stand, and to walk there. */
export interface GroupOptions {
  /** Default `box`. A `line` stands abreast. Larger walkers stand at the back, or inside a ring. */
  readonly formation?: 'box' | 'line' | 'ring'
  /** The direction of the formation's front. Default the way that the group arrives. */
  readonly facing?: WorldPoint
  /** The room between two neighbours' edges. Default their radius. */
  readonly spacing?: number
  /** Default each walker's own. */
  readonly speed?: number
  /** If the point is out of reach, the group forms up as near as it can, and the orders end as `partial`. */
  readonly partial?: boolean
}

/** How an order stands. `idle` is for an entity that has had none, or was stopped. `partial` needs that option. */
export type MoveStatus = 'idle' | 'moving' | 'arrived' | 'failed' | 'partial'

/** Walks entities round walls and round each other. `P` is the type of its points: `Vec3` with `up`. */
export interface Navigation<P extends Vec2 = Vec2> extends System {
  readonly map: NavMap
  /** Searches for paths, steers walkers round each other, and moves them. */
  tick(dt: number): void
  /** Changes the option `avoidance`. Snapshots hold the change. */
  setAvoidance(isOn: boolean): void
  /** Changes to another level. Walkers stay, and their orders go on from wherever they stand at the next tick. */
  setMap(map: NavMap | CustomNavMap): void

  /** Makes room for this many walkers now, so that no tick pays for growing. A restore undoes it. */
  reserve(count: number): void
  /** Makes an entity a walker, so that others keep clear of it. An order does this too. Call it again to change one. */
  add(entity: number, options?: WalkerOptions): void
  /** Despawning does this too. */
  remove(entity: number): void
  /** Sends an entity to a point or after another entity, in place of any earlier order. Repeating an order is harmless. */
  moveTo(entity: number, target: Readonly<P> | Readonly<Vec3> | number, options?: MoveOptions): void
  /** Sends each entity to a slot round the point, and returns those in the same order. One that is pushed off goes back. */
  moveGroup(entities: ArrayLike<number>, point: Readonly<P> | Readonly<Vec3>, options?: GroupOptions): P[]
  stop(entity: number): void
  /** How the entity's last order stands. */
  statusOf(entity: number): MoveStatus
  /** The off-mesh link that the entity is crossing, if any. */
  linkOf(entity: number): LinkCrossing | undefined
  /** Ends a crossing that `onLink` took over. A walker that is not at the far end yet glides the rest of the way. */
  finishLink(entity: number): void

  /** Answers at once, with no search. */
  pathExists(
    from: Readonly<P> | Readonly<Vec3>,
    to: Readonly<P> | Readonly<Vec3>,
    options?: { readonly radius?: number },
  ): boolean
  /** A whole path with both its ends, or undefined. It is searched for at once, outside the budget. */
  findPath(
    from: Readonly<P> | Readonly<Vec3>,
    to: Readonly<P> | Readonly<Vec3>,
    options?: { readonly radius?: number },
  ): P[] | undefined

  /** The map, the flow field last used, and walkers' paths. */
  shapes(filter?: ShapeFilter): Shape[]
}
