import { Point } from '../spatial/point.js'
import type { PathMap } from './path-map.js'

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
    else this.cost += from.distanceTo(to)
  }

  /** Adds the legs from a point through `count` corners, which lie in a list as x, y from `first` on. */
  addLegs(map: PathMap, start: Point, corners: ArrayLike<number>, first: number, count: number): void {
    const { from, to } = this
    from.copy(start)
    for (let at = first; at < first + 2 * count; at += 2) {
      to.x = corners[at]!
      to.y = corners[at + 1]!
      this.add(map, from, to)
      from.copy(to)
    }
  }

  /** Whether the straight line is clear, and no other way can be cheaper. */
  isDirect(map: PathMap, from: Point, to: Point): boolean {
    if (!map.isClear(from, to)) return false
    const { costs } = map
    if (!costs) return true
    this.cost = 0
    costs.addLine(from, to, this)
    return this.cost <= from.distanceTo(to) * costs.min * TOLERANCE
  }

  /** Whether the straight line is clear, and no dearer than the way by the corner. */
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
