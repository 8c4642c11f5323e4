import { describe, PicketError } from '../core/errors.js'
import type { Vec2 } from '../core/math.js'
import { checkPoint, isFinitePoint, Point } from '../spatial/point.js'
import type { PathMap } from './path-map.js'

/** Where agents can walk: a grid or a navmesh. Its methods let a game move things of its own, such as the player. */
export interface NavMap {
  /** How far it keeps agents from walls. */
  readonly clearance: number
  /** Moves a point to the nearest place where an agent can stand. False if there is none close by. */
  snap(point: Vec2): boolean
  /** Whether an agent can walk straight from one place where it can stand to another. */
  isClear(from: Readonly<Vec2>, to: Readonly<Vec2>): boolean
  /** Moves `to` to where a step toward it ends, sliding along walls and never through one. True if a wall was met. */
  slide(from: Readonly<Vec2>, to: Vec2): boolean
}

/** Checks and copies a game's points, so that the inner map meets only ours. */
export class GuardedMap implements NavMap {
  readonly clearance: number
  readonly inner: PathMap
  private readonly from = new Point()
  private readonly to = new Point()

  constructor(inner: PathMap) {
    this.clearance = inner.clearance
    this.inner = inner
  }

  snap(point: Vec2): boolean {
    checkPoint('point', point)
    if (!(isFinitePoint(this.to.adopt(point)) && this.inner.snap(this.to))) return false
    point.x = this.to.x
    point.y = this.to.y
    return true
  }

  isClear(from: Readonly<Vec2>, to: Readonly<Vec2>): boolean {
    return this.takeEnds(from, to) && this.inner.connects(this.from, this.to) && this.inner.isClear(this.from, this.to)
  }

  slide(from: Readonly<Vec2>, to: Vec2): boolean {
    const isStep = this.takeEnds(from, to)
    const metWall = !isStep || this.inner.slide(this.from, this.to)
    const end = isStep ? this.to : this.from
    to.x = end.x
    to.y = end.y
    return metWall
  }

  /** False if either is nowhere. */
  private takeEnds(from: Readonly<Vec2>, to: Readonly<Vec2>): boolean {
    checkPoint('from', from)
    checkPoint('to', to)
    return isFinitePoint(this.from.adopt(from)) && isFinitePoint(this.to.adopt(to))
  }
}

export function pathMapOf(map: NavMap): PathMap {
  if (map instanceof GuardedMap) return map.inner
  throw new PicketError(`map must come from createNavGrid, createNavMesh or wrapNavMesh; got ${describe(map)}`)
}
