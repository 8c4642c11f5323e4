import type { NavMesh } from 'navcat'
import { Point } from '../../spatial/point.js'
import type { Buckets } from './buckets.js'
import { Islands } from './islands.js'
import { Lists } from './lists.js'
import { type Polygon, sidesOf } from './polygons.js'
import { Visits } from './visits.js'

/** Eight times the error of storing a coordinate as a Float32. */
const ROUNDING = 2 ** -21

/**
 * A mesh's polygons in flat arrays, for queries that allocate nothing. Each polygon counts as `tolerance` larger all
 * round. So neighbours overlap, and a line along an edge or through a corner is no special case.
 */
export class Surface {
  /** By id. An id that is out of use keeps its last polygon, but is in no bucket. */
  readonly polygons: Polygon[] = []
  /** The polygons of each tile. */
  readonly tiles: (readonly Polygon[])[] = []
  readonly islands: Islands
  readonly buckets: Buckets
  /** Where the last `trace` that failed left the mesh. */
  readonly exit: Point = new Point()
  readonly maxTolerance: number = Number.NaN
  tolerance: number = Number.NaN
  private readonly outlines = new Lists(Float64Array, 0)
  private readonly sides = new Lists(Float64Array, 0)
  /** By tile: the largest size of a coordinate. */
  private readonly extents: number[] = []
  private readonly visits = new Visits()
  private readonly reach: number = Number.NaN
  // Intermediate floats are fields, because V8 would box them as arguments or results.
  private excess = Number.NaN
  private minSquared = Number.NaN
  private progress = Number.NaN
  private readonly probe = new Point()
  private readonly nearest = new Point()

  constructor(mesh: NavMesh, buckets: Buckets, clearance: number, reach: number) {
    this.islands = new Islands(mesh)
    this.buckets = buckets
    this.maxTolerance = clearance / 4
    this.reach = reach
  }

  /** Replaces a tile's polygons. Before the next query, call `finish` and fill the buckets under it. */
  setTile(tile: number, polygons: readonly Polygon[]): void {
    let extent = 0
    for (const polygon of polygons) {
      const { id, points, bounds } = polygon
      this.polygons[id] = polygon
      this.outlines.set(id, points)
      this.sides.set(id, sidesOf(polygon))
      extent = Math.max(extent, -bounds.left, -bounds.top, bounds.right, bounds.bottom)
    }
    this.tiles[tile] = polygons
    this.extents[tile] = extent
    this.islands.group(tile, polygons)
  }

  /** Works out what depends on all of the tiles. */
  finish(): void {
    let extent = 0
    for (const each of this.extents) extent = Math.max(extent, each)
    this.tolerance = Math.min(extent * ROUNDING, this.maxTolerance)
    this.islands.label()
  }

  /** The polygon under a point, or -1. */
  locate(point: Point): number {
    const { ranges, values: ids } = this.buckets.lists
    const bucket = this.buckets.at(point)
    let best = -1
    let minExcess = this.tolerance
    for (let i = ranges[2 * bucket]!; i < ranges[2 * bucket + 1]! && minExcess > 0; i++) {
      this.measure(ids[i]!, point)
      if (!(this.excess <= minExcess)) continue
      best = ids[i]!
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
    const { buckets, probe, visits } = this
    const { columns } = buckets
    const { ranges, values: ids } = buckets.lists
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
    visits.start(this.polygons.length)
    for (let row = first; row <= last; row += columns) {
      for (let bucket = row; bucket <= row + across; bucket++) {
        for (let i = ranges[2 * bucket]!; i < ranges[2 * bucket + 1]!; i++) {
          if (visits.add(ids[i]!) && this.hasNearerEdge(ids[i]!, point)) best = ids[i]!
        }
      }
    }
    if (best >= 0) point.copy(this.nearest)
    return best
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
    point.copy(this.nearest)
  }

  /** Slides a point toward a goal along the edges of the polygons under it. Returns the polygon, or -1 if stuck. */
  approach(point: Point, goal: Point): number {
    const { ranges, values: ids } = this.buckets.lists
    const bucket = this.buckets.at(point)
    let best = -1
    this.minSquared = (goal.x - point.x) * (goal.x - point.x) + (goal.y - point.y) * (goal.y - point.y)
    for (let i = ranges[2 * bucket]!; i < ranges[2 * bucket + 1]!; i++) {
      if (this.holds(ids[i]!, point) && this.hasNearerEdge(ids[i]!, goal)) best = ids[i]!
    }
    if (best >= 0) point.copy(this.nearest)
    return best
  }

  /** Whether polygons of one island cover a line all the way. `polygon` is the one under `from`. */
  trace(polygon: number, from: Point, to: Point): boolean {
    const { buckets, islands, exit } = this
    const { ranges, values: ids } = buckets.lists
    this.progress = -1
    this.follow(polygon, from, to)
    let last = polygon
    while (this.progress < 1) {
      const reached = this.progress
      exit.x = from.x + reached * (to.x - from.x)
      exit.y = from.y + reached * (to.y - from.y)
      const bucket = buckets.at(exit)
      for (let i = ranges[2 * bucket]!; i < ranges[2 * bucket + 1]!; i++) {
        const next = ids[i]!
        if (next === last) continue
        this.measure(next, exit)
        if (!(this.excess <= this.tolerance && islands.of(next) === islands.of(polygon))) continue
        this.follow(next, from, to)
        last = next
      }
      if (this.progress === reached) return false
    }
    return true
  }

  /** Raises `progress` to the share of the line at which it leaves a polygon. */
  private follow(polygon: number, from: Point, to: Point): void {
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
  private measure(polygon: number, point: Point): void {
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
  private hasNearerEdge(polygon: number, point: Point): boolean {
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
