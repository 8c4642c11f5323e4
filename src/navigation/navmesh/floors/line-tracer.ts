import { Point } from '../../../spatial/point.js'
import type { FloorSurface } from './floor-surface.js'
import { PORTAL, type PortalGraph } from './portal-graph.js'

/** How many polygons one step may slide across. */
const MAX_SLIDES = 16
/** In tolerances. A portal this near a point leads to a polygon round it, though that may not hold it. */
const AROUND = 4
/** In tolerances. A line that gets no further than this in a polygon only grazes it. */
const GRAZE = 16

/** Follows lines from polygon to polygon. It goes only through portals, and so never changes floor. */
export class LineTracer {
  /** The last polygon of a trace, and where one that failed left it. */
  reached = -1
  readonly exit: Point = new Point()
  /** After a trace with costs: the mean cost of the floor under the line. */
  meanCost: number = Number.NaN
  private readonly surface: FloorSurface
  private readonly graph: PortalGraph
  /** A mesh keeps its clearance from both sides of a wall, so a step this short cannot pass through one. */
  private readonly shortStep: number = Number.NaN
  private readonly around: number[] = []
  private readonly stop = new Point()
  private readonly aim = new Point()

  constructor(surface: FloorSurface, graph: PortalGraph, clearance: number) {
    this.shortStep = clearance
    this.surface = surface
    this.graph = graph
  }

  /** Whether open polygons cover a line all the way. `polygon` is the one under `from`. */
  trace(polygon: number, from: Point, to: Point, costs?: Float64Array): boolean {
    const { surface, exit } = this
    this.reached = polygon
    this.meanCost = surface.progress = 0
    if (!costs) surface.clipLine(polygon, from, to)
    while (surface.progress < 1) {
      const before = surface.progress
      exit.x = from.x + before * (to.x - from.x)
      exit.y = from.y + before * (to.y - from.y)
      const isStuck = !this.enterNext(from, to, costs)
      if (costs) this.meanCost += ((isStuck ? 1 : surface.progress) - before) * costs[this.reached]!
      if (isStuck) return false
    }
    return true
  }

  /**
   * `slide` for most steps: a short one that ends on the walker's own polygon, or at one of its walls. Returns whether it
   * met the wall, or undefined for any other step.
   */
  slideWithin(polygon: number, from: Point, to: Point): boolean | undefined {
    const { surface, stop, exit, graph } = this
    const isShort = Math.abs(to.x - from.x) + Math.abs(to.y - from.y) <= this.shortStep
    if (!(isShort && polygon >= 0 && polygon < surface.count && surface.isShut[polygon] === 0)) return undefined
    const metWall = !surface.holds(polygon, stop.copy(to))
    if (metWall) {
      surface.moveOnto(polygon, stop)
      if (Math.abs(stop.x - from.x) + Math.abs(stop.y - from.y) > this.shortStep) return undefined
      // A step may leave by a portal and turn a sharp corner, and still be nearest to this polygon's wall.
      surface.progress = 0
      surface.clipLine(polygon, from, to)
      exit.x = from.x + surface.progress * (to.x - from.x)
      exit.y = from.y + surface.progress * (to.y - from.y)
      for (let portal = graph.starts[polygon]!; portal < graph.linkStarts[polygon]!; portal++) {
        if (this.isAt(portal, stop) || this.isAt(portal, exit)) return undefined
      }
    }
    surface.measureHeight(polygon, stop)
    if (!(Math.abs(surface.height - from.height) <= surface.rise)) return undefined
    to.copy(stop).height = surface.height
    return metWall
  }

  /** Moves `to` to where a step ends, sliding along walls, and sets `reached`. True if it met a wall. */
  slide(polygon: number, from: Point, to: Point): boolean {
    const { surface, stop, aim } = this
    const metWall = !this.trace(polygon, from, to)
    let last = this.reached
    if (metWall) {
      surface.moveOnto(last, stop.copy(this.exit))
      for (let slides = 0; slides < MAX_SLIDES; slides++) {
        const next = this.approach(last, aim.copy(stop), to)
        // A step stays a straight line, so a long one does not slide round a corner.
        if (next < 0 || (next !== polygon && !this.trace(polygon, from, aim))) break
        last = next
        stop.copy(aim)
      }
      to.copy(stop)
    }
    surface.place(last, to)
    this.reached = last
    return metWall
  }

  /** Takes the line on from `exit`, in the polygon that carries it furthest. Along an area's edge, the cheaper side wins. */
  private enterNext(from: Point, to: Point, costs: Float64Array | undefined): boolean {
    const { surface, around, exit } = this
    const before = surface.progress
    const enough = costs ? Math.min(1, before + (GRAZE * surface.tolerance) / from.distanceTo(to)) : 0
    let furthest = before
    let least = Infinity
    // The line has left the polygon that it came from, unless it has only just started.
    for (let i = costs && before === 0 ? 0 : 1, count = this.gather(this.reached, exit); i < count; i++) {
      surface.measure(around[i]!, exit)
      if (!(surface.excess <= surface.tolerance)) continue
      surface.progress = before
      surface.clipLine(around[i]!, from, to)
      const cost = costs && surface.progress >= enough ? costs[around[i]!]! : Infinity
      if (!(cost < least || (cost === least && surface.progress > furthest))) continue
      this.reached = around[i]!
      furthest = surface.progress
      least = cost
    }
    surface.progress = furthest
    return furthest > before
  }

  /** Moves a point toward a goal along the edges of the polygons under it. Returns the polygon, or -1 if it is stuck. */
  private approach(polygon: number, point: Point, goal: Point): number {
    const { surface, around } = this
    let best = -1
    const count = this.gather(polygon, point)
    surface.minSquared = (goal.x - point.x) * (goal.x - point.x) + (goal.y - point.y) * (goal.y - point.y)
    for (let i = 0; i < count; i++) {
      if (surface.holds(around[i]!, point) && surface.hasNearerEdge(around[i]!, goal)) best = around[i]!
    }
    if (best >= 0) point.copy(surface.nearest)
    return best
  }

  /** Lists a polygon and the open ones that join it round a point, and returns how many. */
  private gather(polygon: number, point: Point): number {
    const { surface, around } = this
    const { starts, linkStarts, targets } = this.graph
    let count = 1
    around[0] = polygon
    for (let i = 0; i < count; i++) {
      for (let portal = starts[around[i]!]!; portal < linkStarts[around[i]!]!; portal++) {
        const next = targets[portal]!
        if (!this.isAt(portal, point) || surface.isShut[next] === 1) continue
        let seen = 0
        while (seen < count && around[seen] !== next) seen++
        if (seen === count) around[count++] = next
      }
    }
    return count
  }

  private isAt(portal: number, point: Point): boolean {
    const { ends } = this.graph
    const at = PORTAL * portal
    const dx = ends[at + 3]! - ends[at]!
    const dy = ends[at + 4]! - ends[at + 1]!
    const x = point.x - ends[at]!
    const y = point.y - ends[at + 1]!
    const margin = AROUND * this.surface.tolerance * (Math.abs(dx) + Math.abs(dy))
    if (Math.abs(x * dy - y * dx) > margin) return false
    const along = x * dx + y * dy
    return along >= -margin && along <= dx * dx + dy * dy + margin
  }
}
