import type { Copier } from '../core/copier.js'
import type { Json } from '../core/data.js'
import type { Point } from '../spatial/point.js'
import type { Bounds, Shape } from '../spatial/shapes.js'
import type { SharedGoals } from './shared-goals.js'

// Fractions are passed in objects throughout, because V8 boxes one that is an argument or a result.

/** A level as navigation and queries use it: a `PathMap` for each size of walker, and what those share. */
export interface MapSet {
  /** For walkers who fit within the map's own clearance. */
  readonly base: PathMap
  readonly maxRadius: number
  /** Throws above `maxRadius`. Use the map before asking for another, which may be the same object. */
  forRadius(body: { readonly radius: number }): PathMap
  /** Whether no wall lies between, other than one that the goal is in. */
  canSee(from: Point, goal: Point): boolean
  /** Returns a function that adds to `changes` whatever has changed since its last call, or without them skips it. */
  watch(): (changes?: MapChanges) => void
  /** With `goals`, searches for one goal may share work. */
  createPlanner(goals?: SharedGoals): Planner
  /** Only for maps that can serve many paths from one point more cheaply than by a search each. */
  createFlood?(): Planner
  /** What a game can change at run time, or null. */
  save(): Json
  /** Checks the data and changes nothing. What it returns applies it. */
  load(data: Json): () => void
  /** The same for checkpoints, if there is any. */
  copier?(): Copier
}

/** Where walkers of one size can go. The points that it is handed are finite, and are reused. */
export interface PathMap {
  readonly clearance: number
  /** How far `snap` may move a point that is against a wall, and not in one. */
  readonly leeway: number
  /** Undefined while all of the floor costs 1. */
  readonly costs: LineCosts | undefined
  /** Only on a 3D navmesh. Other maps pay no heed to heights. */
  readonly floors?: Floors
  /** Builds now whatever the first search would otherwise have to. */
  prepare(): void
  snap(point: Point): boolean
  /** Whether any path joins two snapped points. It answers at once, with no search. */
  connects(from: Point, to: Point): boolean
  /** Whether an agent can walk straight from one snapped point to another. */
  isClear(from: Point, to: Point): boolean
  slide(from: Point, to: Point): boolean
  /** Finds the place nearest the goal that `from` connects to, or NaN. Returns the work done. */
  nearest(from: Point, goal: Point, into: Point, limits: NearestLimits): number
  shapes(within?: Bounds): Shape[]
}

export const NO_WALKER = -1

/** What a map with floors over one another adds. Its `snap` and `slide` set the height of the point that they move. */
export interface Floors {
  /** The height of its walkers. Two floors are at least this far apart. */
  readonly headroom: number
  /** The polygon under the walker at hand, or else `NO_WALKER`. Queries try it first, and `slide` updates it. */
  polygon: number
  /** As `snap`, for a point at any height above its floor. */
  drop(point: Point): boolean
  isLinkOpen(link: number): boolean
  addLinkCost(link: number, total: { cost: number }): void
  /** Gives `to` the height of the floor that `from` stands on, following slopes and passing through walls. */
  project(from: Point, to: Point): void
}

export interface NearestLimits {
  readonly maxDistance: number
  readonly accepts: ((place: Point) => boolean) | undefined
}

export interface LineCosts {
  /** The cost of the cheapest floor on the map. */
  readonly min: number
  /** Adds the length of a line to `total.cost`, with each part weighted by the cost of its floor. */
  addLine(from: Point, to: Point, total: { cost: number }): void
}

/** A box round some changes, which is empty while `left` exceeds `right`. */
export interface MapChanges {
  left: number
  top: number
  right: number
  bottom: number
  /** 1 if a cell has opened, or become cheaper. */
  isEased: number
}

export interface PathRequest {
  readonly map: PathMap
  /** Snapped and connected. */
  readonly from: Point
  readonly to: Point
  /** With a limit, the planner may give only the first stretch of the path. */
  readonly maxCorners: number
  /** A path this cheap is likely to exist, so a planner that finds a costlier one should look harder. */
  readonly expectedCost: number
  /** False for a later stretch of an order, or for a second look at one. */
  readonly isNewOrder: boolean
}

export const WHOLE_PATH: number = 2 ** 29

/** Runs one search at a time. Its answer depends only on the request, the map and the shared goals. */
export interface Planner {
  /** Drops any search under way. */
  start(request: PathRequest): void
  /** Searches, and returns the work done, in units about as costly as a grid cell. It may pause after `budget`. */
  advance(budget: number): number
  readonly isDone: boolean
  /** Once done: x, y, x, y and so on, after `from`. The last corner of a whole path is exactly `to`. */
  readonly corners: ArrayLike<number>
  /** With floors, by corner: its height, and the off-mesh link that leads from it to the next, or 0. */
  readonly heights?: ArrayLike<number>
  readonly links?: ArrayLike<number>
  /** 0 if there is no path after all. */
  readonly cornerCount: number
  /** The cost of the rest of the way, after the last corner. */
  readonly costBeyond: number
  /** Forgets what it keeps between searches, so that the work of the next does not depend on the last. */
  reset?(): void
  shapes?(within?: Bounds): Shape[]
}

/** The `leeway` of a flat map. Out of a corner, `snap` moves a point by √2 clearances. */
export function flatLeeway(clearance: number): number {
  return 1.5 * clearance + 1e-6
}

/** `snap` for the place of a body, which may be in the air. */
export function snapBody(map: PathMap, point: Point): boolean {
  return map.snap(point) || map.floors?.drop(point) === true
}

/** For two places near each other. */
export function isSameFloor({ floors }: PathMap, a: Point, b: Point): boolean {
  return floors === undefined || Math.abs(a.height - b.height) < floors.headroom
}

/** Whether a planner's first `count` corners go all the way to `end`. */
export function endsAt({ corners, heights, cornerCount }: Planner, count: number, end: Point): boolean {
  return heights ? count === cornerCount : corners[2 * count - 2] === end.x && corners[2 * count - 1] === end.y
}

export function readPlanned({ corners, heights }: Planner, index: number, into: Point): Point {
  into.x = corners[2 * index]!
  into.y = corners[2 * index + 1]!
  if (heights) into.height = heights[index]!
  return into
}

/** For maps that know no walls: a goal is taken to be in one if nobody can stand at it. */
export function isOffMap(map: PathMap, goal: Point, probe: Point): boolean {
  return !map.snap(probe.copy(goal)) || probe.distanceTo(goal) > map.leeway
}
