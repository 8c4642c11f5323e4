import { Point } from '../../../spatial/point.js'
import type { FloorMap } from './floor-map.js'

/** Pulls a string through a row of portals, a corner at a time. */
export class Funnel {
  /** Start it at the path's first point. `advance` moves it on to each corner. */
  readonly apex: Point = new Point()
  /** The portals that are left are those of the route from `next` up to `end`. */
  next = 0
  end = 0
  private readonly left = new Point()
  private readonly right = new Point()
  private readonly newLeft = new Point()
  private readonly newRight = new Point()
  private area = Number.NaN

  /** False once the goal is in sight. */
  advance(map: FloorMap, route: readonly number[], goal: Point): boolean {
    const { left, right, newLeft, newRight, end } = this
    while (this.next < end && this.liesOn(map, route[this.next]!)) this.next++
    if (this.next === end) return false
    let leftAt = this.next
    let rightAt = this.next
    for (let at = this.next + 1; at <= end; at++) {
      if (at < end) {
        map.graph.readEnd(route[at]!, 0, newLeft)
        map.graph.readEnd(route[at]!, 1, newRight)
      } else newLeft.copy(newRight.copy(goal))
      if (this.turn(right, newRight) <= 0) {
        if (this.turn(left, newRight) < 0) return this.moveApex(map, route, left, leftAt)
        if (at === end) return false
        right.copy(newRight)
        rightAt = at
      }
      if (this.turn(left, newLeft) >= 0) {
        if (this.turn(right, newLeft) > 0) return this.moveApex(map, route, right, rightAt)
        left.copy(newLeft)
        leftAt = at
      }
    }
    return false
  }

  /** The sign of the turn from one point to another, as seen from the apex. It is positive from left to right. */
  private turn(from: Point, to: Point): number {
    const { apex } = this
    this.area = (to.x - apex.x) * (from.y - apex.y) - (from.x - apex.x) * (to.y - apex.y)
    return this.area > 0 ? 1 : this.area < 0 ? -1 : 0
  }

  /** A portal through the apex is passed already. This leaves its ends in `left` and `right`. */
  private liesOn(map: FloorMap, portal: number): boolean {
    const { apex } = this
    const left = map.graph.readEnd(portal, 0, this.left)
    const right = map.graph.readEnd(portal, 1, this.right)
    const margin = 2 * map.surface.tolerance * left.distanceTo(right)
    const dx = right.x - left.x
    const dy = right.y - left.y
    this.turn(left, right)
    return (
      Math.abs(this.area) <= margin &&
      (apex.x - left.x) * dx + (apex.y - left.y) * dy >= -margin &&
      (right.x - apex.x) * dx + (right.y - apex.y) * dy >= -margin
    )
  }

  private moveApex(map: FloorMap, route: readonly number[], corner: Point, at: number): true {
    map.surface.place(map.graph.targets[route[at]!]!, this.apex.copy(corner))
    this.next = at + 1
    return true
  }
}
