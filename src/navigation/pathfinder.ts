import type { Vec2 } from '../core/math.js'
import { isFinitePoint, Point } from '../spatial/point.js'
import { leewayOf, type PathMap, type Planner } from './path-map.js'

const RANDOM_TRIES = 48

/** Synchronous map queries, which change no system's state. */
export class Pathfinder {
  readonly map: PathMap
  /** The ends of the last path asked about, snapped. */
  readonly start: Point = new Point()
  readonly end: Point = new Point()
  /** Set by `measure`. As a result it would be boxed. */
  length: number = Number.NaN
  /** The radius for `pickPoint`. */
  radius: number = Number.NaN
  private readonly leeway: number
  private planner: Planner | undefined
  private cornerCount = 0

  constructor(map: PathMap) {
    this.map = map
    this.leeway = leewayOf(map)
  }

  /** A start in a wall is moved out of it. A goal may lie against a wall, but not in one. */
  pathExists(from: Point, to: Point): boolean {
    const { map, start, end } = this
    return (
      isFinitePoint(start.copy(from)) &&
      isFinitePoint(end.copy(to)) &&
      map.snap(start) &&
      map.snap(end) &&
      end.distanceTo(to) <= this.leeway &&
      map.connects(start, end)
    )
  }

  /** Sets `length`, and is false where there is no path. */
  measure(from: Point, to: Point): boolean {
    if (!this.pathExists(from, to)) return false
    const { map, start, end } = this
    this.cornerCount = 0
    this.length = start.distanceTo(end)
    if (map.isClear(start, end)) return true

    this.planner ??= map.createPlanner(false)
    const { planner } = this
    planner.start(start, end)
    while (!planner.isDone) planner.advance(2 ** 29)
    const { corners } = planner
    this.cornerCount = planner.cornerCount
    let length = 0
    for (let i = 0; i < 2 * this.cornerCount; i += 2) {
      const dx = corners[i]! - (i === 0 ? start.x : corners[i - 2]!)
      const dy = corners[i + 1]! - (i === 0 ? start.y : corners[i - 1]!)
      length += Math.sqrt(dx * dx + dy * dy)
    }
    this.length = length
    return this.cornerCount > 0
  }

  findPath(from: Point, to: Point): Vec2[] | undefined {
    if (!this.measure(from, to)) return undefined
    const turns = Array.from({ length: Math.max(0, this.cornerCount - 1) }, (_, i) => ({
      x: this.planner!.corners[2 * i]!,
      y: this.planner!.corners[2 * i + 1]!,
    }))
    return [{ ...this.start }, ...turns, { ...this.end }]
  }

  /** Samples points within `this.radius` of `centre` until one can be reached from `from`, and leaves it in `end`. */
  pickPoint(from: Point, centre: Point, random: () => number): boolean {
    const { map, start, end, radius } = this
    if (!isFinitePoint(start.copy(from)) || !isFinitePoint(centre) || !map.snap(start)) return false
    for (let tries = 0; tries < RANDOM_TRIES; tries++) {
      // Late tries keep nearer the centre, in case the radius is far larger than the room.
      const reach = tries < RANDOM_TRIES / 2 ? radius : radius / (1 << ((tries - RANDOM_TRIES / 2) >> 1))
      const dx = 2 * random() - 1
      const dy = 2 * random() - 1
      if (dx * dx + dy * dy > 1) continue
      end.x = centre.x + dx * reach
      end.y = centre.y + dy * reach
      if (isFinitePoint(end) && map.snap(end) && end.distanceTo(centre) <= radius && map.connects(start, end))
        return true
    }
    return false
  }
}
