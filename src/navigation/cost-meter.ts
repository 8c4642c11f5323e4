import { Point } from '../spatial/point.js'
import { type PathMap, type Planner, readPlanned } from './path-map.js'
import { readCorner, WALKER } from './walker.js'

const Walker = WALKER

/** Covers rounding, where two ways cost the same. */
const TOLERANCE = 1 + 1e-6

/** Adds up what lines cost on a map: their length, weighted by the cost of the floor. */
export class CostMeter {
  cost: number = Number.NaN
  private readonly from = new Point()
  private readonly to = new Point()

  add(map: PathMap, from: Point, to: Point): void {
    const { costs } = map
    if (costs) costs.addLine(from, to, this)
    else if (map.floors) this.cost += from.distanceInSpace(to)
    else this.cost += from.distanceTo(to)
  }

  /** Adds the legs from a point through `count` corners on a flat map, which lie in a list as x, y. */
  addLegs(map: PathMap, start: Point, corners: ArrayLike<number>, count: number): void {
    const { from, to } = this
    from.copy(start)
    for (let at = 0; at < 2 * count; at += 2, from.copy(to)) {
      to.x = corners[at]!
      to.y = corners[at + 1]!
      this.add(map, from, to)
    }
  }

  /** Adds the legs from a point through a planner's first `count` corners. */
  addPlanned(map: PathMap, start: Point, planner: Planner, count: number): void {
    const { from, to } = this
    const { links } = planner
    from.copy(start)
    for (let i = 0; i < count; i++, from.copy(to)) {
      readPlanned(planner, i, to)
      if (links && i > 0 && links[i - 1] !== 0) map.floors!.addLinkCost(links[i - 1]!, this)
      else this.add(map, from, to)
    }
  }

  /** Adds the legs from a point through the corners of the walker at `at`. */
  addCorners(map: PathMap, start: Point, data: Float64Array, at: number): void {
    const { from, to } = this
    from.copy(start)
    for (let i = 0; i < data[at + Walker.cornerCount]!; i++, from.copy(to))
      this.add(map, from, readCorner(data, at, i, to))
  }

  /** Whether the straight line is clear, and no other way can be cheaper. */
  isDirect(map: PathMap, from: Point, to: Point): boolean {
    if (!map.isClear(from, to)) return false
    const { costs } = map
    if (!costs) return true
    this.cost = 0
    costs.addLine(from, to, this)
    const length = map.floors ? from.distanceInSpace(to) : from.distanceTo(to)
    return this.cost <= length * costs.min * TOLERANCE
  }

  /** Whether the straight line is clear, and no costlier than the way by the corner. */
  canSkip(map: PathMap, from: Point, corner: Point, to: Point): boolean {
    if (!map.isClear(from, to)) return false
    const { costs } = map
    if (!costs) return true
    this.cost = 0
    costs.addLine(from, corner, this)
    costs.addLine(corner, to, this)
    this.cost *= -TOLERANCE
    costs.addLine(from, to, this)
    return this.cost <= 0
  }
}
