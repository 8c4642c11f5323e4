import { Point } from '../../spatial/point.js'
import { Lists } from './lists.js'
import { sidesOf } from './polygons.js'

/** Eight times the error of storing a coordinate as a Float32. */
const ROUNDING = 2 ** -21

/**
 * A mesh's polygons on the ground, in flat arrays, for queries that allocate nothing. Each polygon counts as `tolerance`
 * larger all round. So neighbours overlap, and a line along an edge or through a corner is no special case.
 */
export class ConvexPolygons {
  readonly maxTolerance: number = Number.NaN
  tolerance: number = Number.NaN
  // Intermediate floats are fields, because V8 would box them as arguments or results.
  excess: number = Number.NaN
  minSquared: number = Number.NaN
  progress: number = Number.NaN
  readonly nearest: Point = new Point()
  protected readonly outlines: Lists<Float64Array> = new Lists(Float64Array, 0)
  protected readonly sides: Lists<Float64Array> = new Lists(Float64Array, 0)

  constructor(clearance: number) {
    this.maxTolerance = clearance / 4
  }

  protected setOutline(polygon: number, points: readonly number[]): void {
    this.outlines.set(polygon, points)
    this.sides.set(polygon, sidesOf(points))
  }

  /** `extent` is the largest size of a coordinate. */
  protected fitTolerance(extent: number): void {
    this.tolerance = Math.min(extent * ROUNDING, this.maxTolerance)
  }

  /** Whether a point is on a polygon, and will be after rounding. */
  holds(polygon: number, point: Point): boolean {
    this.measure(polygon, point)
    return this.excess <= this.tolerance / 2
  }

  /** Moves a point to the nearest one of a polygon. */
  moveOnto(polygon: number, point: Point): void {
    this.measure(polygon, point)
    if (this.excess <= 0) return
    const { ranges, values } = this.outlines
    // Any corner will do for a point so far away that its squared distances overflow.
    this.nearest.x = values[ranges[2 * polygon]!]!
    this.nearest.y = values[ranges[2 * polygon]! + 1]!
    this.minSquared = Infinity
    this.hasNearerEdge(polygon, point)
    point.x = this.nearest.x
    point.y = this.nearest.y
  }

  /** Raises `progress` to the share of the line at which it leaves a polygon. */
  clipLine(polygon: number, from: Point, to: Point): void {
    const { ranges, values } = this.sides
    let leaves = 1
    for (let i = ranges[2 * polygon]!; i < ranges[2 * polygon + 1]!; i += 3) {
      const rate = values[i]! * (to.x - from.x) + values[i + 1]! * (to.y - from.y)
      const room = values[i + 2]! + this.tolerance - values[i]! * from.x - values[i + 1]! * from.y
      if (rate > 0 && room < leaves * rate) leaves = Math.max(0, room / rate)
    }
    this.progress = Math.max(this.progress, leaves)
  }

  /** Sets `excess` to how far a point is outside a polygon's sides, or 0. Beyond the tolerance it is not exact. */
  measure(polygon: number, point: Point): void {
    const { ranges, values } = this.sides
    const { x, y } = point
    const { tolerance } = this
    let excess = 0
    for (let i = ranges[2 * polygon]!, end = ranges[2 * polygon + 1]!; i < end; i += 3) {
      const outside = values[i]! * x + values[i + 1]! * y - values[i + 2]!
      if (outside <= excess) continue
      excess = outside
      if (!(excess <= tolerance)) break
    }
    this.excess = excess
  }

  /** If one of a polygon's edges is nearer than `minSquared`, updates that and `nearest`, and returns true. */
  hasNearerEdge(polygon: number, point: Point): boolean {
    const { ranges, values } = this.outlines
    const end = ranges[2 * polygon + 1]!
    const before = this.minSquared
    for (let i = ranges[2 * polygon]!, previous = end - 2; i < end; previous = i, i += 2) {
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
