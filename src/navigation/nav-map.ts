import { type Copier, NOTHING_TO_COPY } from '../core/copier.js'
import type { Vec2 } from '../core/math.js'
import { checkedNumber } from '../core/settings.js'
import { Axes } from '../spatial/axes.js'
import { Point } from '../spatial/point.js'
import type { Bounds, Shape } from '../spatial/shapes.js'
import type { MapSet, PathMap } from './path-map.js'

/**
 * Where agents can walk: a grid or a navmesh. Its methods let a game move things of its own, such as the player. Each
 * takes the `radius` of what is moved, which matters only if it is above the clearance.
 */
export interface NavMap<P extends Vec2 = Vec2> {
  /** How far it keeps agents from walls. */
  readonly clearance: number
  /** Moves a point to the nearest place where an agent can stand. False if there is none close by. */
  snap(point: P, radius?: number): boolean
  /** Whether an agent can walk straight from one place where it can stand to another. */
  isClear(from: Readonly<P>, to: Readonly<P>, radius?: number): boolean
  /** Moves `to` to where a step toward it ends, sliding along walls and never through one. True if a wall was met. */
  slide(from: Readonly<P>, to: P, radius?: number): boolean
}

/** A map of a game's own, such as a waypoint graph. The points that it is handed are reused, so do not keep them. */
export interface CustomNavMap extends NavMap {
  /** The points to walk through, in straight lines, between two snapped places. It may list those two as well. */
  findPath(from: Readonly<Vec2>, to: Readonly<Vec2>, radius: number): readonly Readonly<Vec2>[] | undefined
  /** Whether a path exists. Without it `findPath` is asked, outside the budget, so give it if that is slow. */
  connects?(from: Readonly<Vec2>, to: Readonly<Vec2>, radius: number): boolean
  /** The place nearest a goal that can be reached from a snapped one. `partial` needs it. */
  nearest?(from: Readonly<Vec2>, goal: Readonly<Vec2>, radius: number): Readonly<Vec2> | undefined
  /** Change it with the map, and walkers check their ways. */
  readonly version?: number
  /** For the inspector's overlay. */
  shapes?(within?: Bounds): Shape[]
}

/** Checks and copies a game's points, so that the inner maps meet only ours. */
export class GuardedMap implements NavMap {
  readonly clearance: number
  protected readonly inner: MapSet
  protected readonly axes: Axes
  private readonly from = new Point()
  private readonly to = new Point()

  constructor(inner: MapSet, axes: Axes = new Axes(undefined)) {
    this.clearance = inner.base.clearance
    this.inner = inner
    this.axes = axes
  }

  /** The level as it serves a system with these axes. */
  mapsFor(_: Axes): MapSet {
    return this.inner
  }

  checkpointCopier(): Copier {
    return this.inner.copier?.() ?? NOTHING_TO_COPY
  }

  snap(point: Vec2, radius?: number): boolean {
    const { axes, to } = this
    axes.take('point', point, to)
    const map = mapForRadius(this.mapsFor(axes), radius)
    if (!(to.isFinite() && map.snap(to))) return false
    axes.export(to, point)
    return true
  }

  isClear(from: Readonly<Vec2>, to: Readonly<Vec2>, radius?: number): boolean {
    const map = mapForRadius(this.mapsFor(this.axes), radius)
    return this.takeEnds(from, to) && map.connects(this.from, this.to) && map.isClear(this.from, this.to)
  }

  slide(from: Readonly<Vec2>, to: Vec2, radius?: number): boolean {
    const map = mapForRadius(this.mapsFor(this.axes), radius)
    const isStep = this.takeEnds(from, to)
    const metWall = !isStep || map.slide(this.from, this.to)
    this.axes.export(isStep ? this.to : this.from, to)
    return metWall
  }

  /** False if either is nowhere. */
  private takeEnds(from: Readonly<Vec2>, to: Readonly<Vec2>): boolean {
    this.axes.take('from', from, this.from)
    this.axes.take('to', to, this.to)
    return this.from.isFinite() && this.to.isFinite()
  }
}

/** For a radius that a game has given, or left out. */
export function mapForRadius(maps: MapSet, radius: number | undefined): PathMap {
  if (radius === undefined) return maps.base
  return maps.forRadius({ radius: checkedNumber('radius', radius, { min: 0, max: maps.maxRadius }) })
}
