import { Point } from '../../spatial/point.js'
import { Buckets } from './buckets.js'
import { Lists } from './lists.js'
import { boundsOf, type Polygon, sidesOf } from './polygons.js'

/** Eight times the error of storing a coordinate as a Float32. */
const ROUNDING = 2 ** -21

/**
 * A mesh's polygons in flat arrays, for queries that allocate nothing. Each polygon counts as `tolerance` larger all
 * round. So neighbours overlap, and a line along an edge or through a corner is no special case.
 */
export class Surface {
  /** By polygon. */
  readonly islands: Int32Array
  /** Where the last `trace` that failed left the mesh. */
  readonly exit: Point = new Point()
  private readonly outlines: Lists
  private readonly sides: Lists
  private readonly buckets: Buckets
  private readonly tolerance: number = Number.NaN
  private readonly reach: number = Number.NaN
  // Intermediate floats are fields, because V8 would box them as arguments or results.
  private excess = Number.NaN
  private minSquared = Number.NaN
  private progress = Number.NaN
  private readonly probe = new Point()
  private readonly nearest = new Point()

  constructor(polygons: readonly Polygon[], clearance: number, reach: number) {
    const whole = boundsOf(polygons.flatMap(({ bounds }) => [bounds.left, bounds.top, bounds.right, bounds.bottom]))
    const furthest = Math.max(-whole.left, -whole.top, whole.right, whole.bottom)
    this.tolerance = Math.min(furthest * ROUNDING, clearance / 4)
    this.reach = reach
    this.islands = Int32Array.from(polygons, ({ island }) => island)
    this.outlines = new Lists(polygons.map(({ points }) => points))
    this.sides = new Lists(polygons.map(sidesOf))
    const boxes = polygons.map(({ bounds }) => bounds)
    this.buckets = new Buckets(boxes, whole, 2 * this.tolerance)
  }

  /** The polygon under a point, or -1. */
  locate(point: Point): number {
    const { starts, boxes } = this.buckets
    const bucket = this.buckets.at(point)
    let best = -1
    let minExcess = this.tolerance
    for (let i = starts[bucket]!; i < starts[bucket + 1]! && minExcess > 0; i++) {
      this.measure(boxes[i]!, point)
      if (!(this.excess <= minExcess)) continue
      best = boxes[i]!
      minExcess = this.excess
    }
    return best
  }

  /** Whether a point is on a polygon, and will be after rounding. */
  holds(polygon: number, point: Point): boolean {
    this.measure(polygon, point)
    return this.excess <= this.tolerance / 2
  }

  /** Brings a point on to the mesh, and returns its polygon, or -1 if none is in reach. */
  snap(point: Point): number {
    const polygon = this.locate(point)
    return polygon >= 0 && this.holds(polygon, point) ? polygon : this.moveToEdge(point, polygon >= 0)
  }

  /** Moves a point to the nearest edge. `isAtEdge` narrows the search, for a point within the tolerance of one. */
  moveToEdge(point: Point, isAtEdge: boolean): number {
    const { buckets, probe } = this
    const { starts, boxes, columns } = buckets
    const reach = isAtEdge ? 2 * this.tolerance : this.reach
    probe.x = point.x - reach
    probe.y = point.y - reach
    const first = buckets.at(probe)
    probe.x = point.x + reach
    probe.y = point.y + reach
    const last = buckets.at(probe)
    const across = (last - first) % columns
    let best = -1
    this.minSquared = reach * reach
    for (let row = first; row <= last; row += columns) {
      for (let i = starts[row]!; i < starts[row + across + 1]!; i++) {
        if (this.hasNearerEdge(boxes[i]!, point)) best = boxes[i]!
      }
    }
    if (best >= 0) point.copy(this.nearest)
    return best
  }

  /** Slides a point toward a goal along the edges of the polygons under it. Returns the polygon, or -1 if stuck. */
  approach(point: Point, goal: Point): number {
    const { starts, boxes } = this.buckets
    const bucket = this.buckets.at(point)
    let best = -1
    this.minSquared = (goal.x - point.x) * (goal.x - point.x) + (goal.y - point.y) * (goal.y - point.y)
    for (let i = starts[bucket]!; i < starts[bucket + 1]!; i++) {
      if (this.holds(boxes[i]!, point) && this.hasNearerEdge(boxes[i]!, goal)) best = boxes[i]!
    }
    if (best >= 0) point.copy(this.nearest)
    return best
  }

  /** Whether polygons of one island cover a line all the way. `polygon` is the one under `from`. */
  trace(polygon: number, from: Point, to: Point): boolean {
    const { buckets, islands, exit } = this
    const { starts, boxes } = buckets
    this.progress = -1
    this.follow(polygon, from, to)
    while (this.progress < 1) {
      const reached = this.progress
      exit.x = from.x + reached * (to.x - from.x)
      exit.y = from.y + reached * (to.y - from.y)
      const bucket = buckets.at(exit)
      for (let i = starts[bucket]!; i < starts[bucket + 1]!; i++) {
        const next = boxes[i]!
        this.measure(next, exit)
        if (this.excess <= this.tolerance && islands[next] === islands[polygon]) this.follow(next, from, to)
      }
      if (this.progress === reached) return false
    }
    return true
  }

  /** Raises `progress` to the share of the line at which it leaves a polygon. */
  private follow(polygon: number, from: Point, to: Point): void {
    const { starts, values } = this.sides
    let leaves = 1
    for (let i = starts[polygon]!; i < starts[polygon + 1]!; i += 3) {
      const rate = values[i]! * (to.x - from.x) + values[i + 1]! * (to.y - from.y)
      const room = values[i + 2]! + this.tolerance - values[i]! * from.x - values[i + 1]! * from.y
      if (rate > 0 && room < leaves * rate) leaves = Math.max(0, room / rate)
    }
    this.progress = Math.max(this.progress, leaves)
  }

  /** Sets `excess` to how far a point is outside a polygon's sides. */
  private measure(polygon: number, point: Point): void {
    const { starts, values } = this.sides
    let excess = -Infinity
    for (let i = starts[polygon]!; i < starts[polygon + 1]!; i += 3) {
      excess = Math.max(excess, values[i]! * point.x + values[i + 1]! * point.y - values[i + 2]!)
    }
    this.excess = excess
  }

  /** If one of a polygon's edges is nearer than `minSquared`, updates that and `nearest`, and returns true. */
  private hasNearerEdge(polygon: number, point: Point): boolean {
    const { starts, values } = this.outlines
    const end = starts[polygon + 1]!
    const before = this.minSquared
    for (let i = starts[polygon]!, previous = end - 2; i < end; previous = i, i += 2) {
      const dx = values[previous]! - values[i]!
      const dy = values[previous + 1]! - values[i + 1]!
      const along = ((point.x - values[i]!) * dx + (point.y - values[i + 1]!) * dy) / (dx * dx + dy * dy)
      const x = values[i]! + dx * Math.max(0, Math.min(1, along))
      const y = values[i + 1]! + dy * Math.max(0, Math.min(1, along))
      const squared = (x - point.x) * (x - point.x) + (y - point.y) * (y - point.y)
      if (!(squared < this.minSquared)) continue
      this.minSquared = squared
      this.nearest.x = x
      this.nearest.y = y
    }
    return this.minSquared < before
  }
}
