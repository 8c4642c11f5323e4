import { Point } from '../../../spatial/point.js'
import type { Bounds } from '../../../spatial/shapes.js'
import { Buckets, bucketSizeFor } from '../buckets.js'
import { ConvexPolygons } from '../convex-polygons.js'
import { Lists } from '../lists.js'
import { boundsOf } from '../polygons.js'
import { Visits } from '../visits.js'
import type { MeshData, PolygonData } from './level-data.js'

/** A triangle is a corner, the matrix from there to barycentric coordinates, and the rise to its other corners. */
const TRIANGLE = 9
/** A floor above a point counts as this many times as far off as one below, since bodies stand on floors. */
const OVERHEAD = 3
/** Against distance on the ground, in a choice between edges. A body's position may be well above its feet. */
const HEIGHT_WEIGHT = 0.3
/** In radii. A point on the face of a thick wall must go to the floor outside, and not to the island within. */
const DROPPED_BIAS = 1.5

/** A polygon's vertices in world units. */
export function verticesOf({ origin, unit }: MeshData, { vertices }: PolygonData): number[] {
  return vertices.map((value, i) => origin[i % 3]! + unit * value)
}

/** Polygons that may lie over one another. It finds the one that a point stands on, and its height there. */
export class FloorSurface extends ConvexPolygons {
  readonly count: number
  /** The polygons from this one on are dropped islands. */
  readonly keptCount: number
  readonly bounds: readonly Bounds[]
  /** By polygon: 1 while a door shuts it, and for a dropped island. */
  readonly isShut: Uint8Array
  /** How far a point may be below its floor. */
  readonly rise: number = Number.NaN
  /** For `locate` and `findEdge`: how far below and above a floor a point may be. */
  maxBelow: number = Number.NaN
  maxAbove: number = Number.NaN
  /** For `findEdge` and `collect`. */
  reach: number = Number.NaN
  /** Set by `measureHeight` and `locate`. */
  height: number = Number.NaN
  /** The polygon that `locate` tries first, or -1. */
  hint = -1
  private readonly droppedBias: number = Number.NaN
  private readonly buckets: Buckets
  private readonly triangles = new Lists(Float64Array, 0)
  /** By polygon: its least height and its greatest. */
  private readonly spans: Float64Array
  private readonly visits = new Visits()
  private readonly nearby: number[] = []
  private readonly probe = new Point()
  private readonly best = new Point()

  constructor(mesh: MeshData) {
    super(mesh.radius)
    this.count = mesh.polygons.length
    this.keptCount = this.count - mesh.dropped
    this.isShut = new Uint8Array(this.count).fill(1, this.keptCount)
    this.droppedBias = DROPPED_BIAS * mesh.radius
    this.spans = new Float64Array(2 * this.count)
    this.rise = mesh.headroom / 2
    this.bounds = mesh.polygons.map((polygon, id) => this.addPolygon(id, polygon, verticesOf(mesh, polygon)))
    const whole = boundsOf(this.bounds.flatMap(({ left, top, right, bottom }) => [left, top, right, bottom]))
    this.fitTolerance(Math.max(-whole.left, -whole.top, whole.right, whole.bottom))
    this.buckets = new Buckets(whole, bucketSizeFor(this.count, whole))
    this.buckets.fill(
      whole,
      this.bounds.map((bounds, id) => ({ id, bounds })),
      2 * this.tolerance,
    )
  }

  /** The polygon that a point is on or over, or -1. On a door's edge, that is the open one. */
  locate(point: Point): number {
    if (this.hint >= 0 && this.standsOn(this.hint, point)) return this.hint
    const { spans, rise, tolerance } = this
    const { ranges, values: ids } = this.buckets.lists
    const bucket = this.buckets.at(point)
    let best = -1
    let bestHeight = Number.NaN
    let least = Infinity
    for (let i = ranges[2 * bucket]!; i < ranges[2 * bucket + 1]!; i++) {
      const id = ids[i]!
      if (point.height < spans[2 * id]! - this.maxBelow || point.height >= spans[2 * id + 1]! + this.maxAbove) continue
      this.measure(id, point)
      if (!(this.excess <= tolerance)) continue
      this.measureHeight(id, point)
      const above = point.height - this.height
      if (!(above >= -this.maxBelow && above < this.maxAbove)) continue
      const penalty = this.isShut[id]! * (rise / 2) + (this.excess > tolerance / 2 ? rise / 8 : 0)
      const score = (above < 0 ? -OVERHEAD * above : above) + penalty
      if (score >= least) continue
      best = id
      bestHeight = this.height
      least = score
    }
    this.height = bestHeight
    return best
  }

  /** Moves a point to the nearest edge within `reach` on its floor, and returns the polygon, or -1. */
  findEdge(point: Point): number {
    const { nearest, nearby } = this
    let best = -1
    let least = Infinity
    for (let i = 0, count = this.collect(point, nearby); i < count; i++) {
      this.minSquared = Math.min(least, this.reach * this.reach)
      if (!this.hasNearerEdge(nearby[i]!, point)) continue
      this.measureHeight(nearby[i]!, nearest)
      const above = point.height - this.height
      const gap =
        HEIGHT_WEIGHT * Math.abs(above < 0 ? OVERHEAD * above : above) +
        (nearby[i]! < this.keptCount ? 0 : this.droppedBias)
      if (!(above >= -this.maxBelow && above < this.maxAbove && this.minSquared + gap * gap < least)) continue
      best = nearby[i]!
      least = this.minSquared + gap * gap
      this.best.copy(nearest).height = this.height
    }
    if (best >= 0) point.copy(this.best)
    return best
  }

  /** Lists the polygons that may be within `reach` of a point on the ground, and returns how many. */
  collect(point: Point, into: number[]): number {
    const { buckets, probe, visits } = this
    const { columns } = buckets
    const { ranges, values: ids } = buckets.lists
    probe.x = point.x - this.reach
    probe.y = point.y - this.reach
    const first = buckets.at(probe)
    probe.x = point.x + this.reach
    probe.y = point.y + this.reach
    const last = buckets.at(probe)
    const across = (last - first) % columns
    let count = 0
    visits.start(this.count)
    for (let row = first; row <= last; row += columns) {
      for (let bucket = row; bucket <= row + across; bucket++) {
        for (let i = ranges[2 * bucket]!; i < ranges[2 * bucket + 1]!; i++)
          if (visits.add(ids[i]!)) into[count++] = ids[i]!
      }
    }
    return count
  }

  /** Moves a point to the nearest one of a polygon, unless it is on that already, and to its height there. */
  place(polygon: number, point: Point): void {
    if (!this.holds(polygon, point)) this.moveOnto(polygon, point)
    this.measureHeight(polygon, point)
    point.height = this.height
  }

  measureHeight(polygon: number, point: Point): void {
    const low = this.spans[2 * polygon]!
    const high = this.spans[2 * polygon + 1]!
    this.height = low
    if (low === high) return
    const { ranges, values } = this.triangles
    // A point on an edge may be outside all of the triangles by rounding, and takes the one that it is least outside.
    let deepest = -Infinity
    for (let at = ranges[2 * polygon]!; at < ranges[2 * polygon + 1]! && deepest < 0; at += TRIANGLE) {
      const dx = point.x - values[at]!
      const dy = point.y - values[at + 1]!
      const u = values[at + 3]! * dx + values[at + 4]! * dy
      const v = values[at + 5]! * dx + values[at + 6]! * dy
      const depth = Math.min(u, v, 1 - u - v)
      if (!(depth > deepest)) continue
      deepest = depth
      this.height = Math.max(low, Math.min(high, values[at + 2]! + u * values[at + 7]! + v * values[at + 8]!))
    }
  }

  private standsOn(polygon: number, point: Point): boolean {
    if (!(polygon < this.count && this.isShut[polygon] === 0 && this.holds(polygon, point))) return false
    this.measureHeight(polygon, point)
    return Math.abs(point.height - this.height) <= this.rise
  }

  private addPolygon(id: number, { corners, triangles }: PolygonData, vertices: readonly number[]): Bounds {
    const outline = vertices.slice(0, 3 * corners).filter((_, i) => i % 3 < 2)
    const heights = vertices.filter((_, i) => i % 3 === 2)
    const numbers: number[] = []
    for (let i = 0; i < triangles.length; i += 3) {
      const first = 3 * triangles[i]!
      const edge = (k: number, axis: number): number =>
        vertices[3 * triangles[i + k]! + axis]! - vertices[first + axis]!
      const area = edge(1, 0) * edge(2, 1) - edge(1, 1) * edge(2, 0)
      if (area === 0) continue
      numbers.push(...vertices.slice(first, first + 3), edge(2, 1) / area, -edge(2, 0) / area)
      numbers.push(-edge(1, 1) / area, edge(1, 0) / area, edge(1, 2), edge(2, 2))
    }
    this.setOutline(id, outline)
    this.triangles.set(id, numbers)
    this.spans[2 * id] = Math.min(...heights)
    this.spans[2 * id + 1] = Math.max(...heights)
    return boundsOf(outline)
  }
}
