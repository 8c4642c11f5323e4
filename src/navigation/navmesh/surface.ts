import type { NavMesh } from 'navcat'
import { Point } from '../../spatial/point.js'
import type { Buckets } from './buckets.js'
import { ConvexPolygons } from './convex-polygons.js'
import { Islands } from './islands.js'
import type { Polygon } from './polygons.js'
import { Visits } from './visits.js'

/** The polygons of a mesh with one storey, whose tiles can be replaced. */
export class Surface extends ConvexPolygons {
  /** By id. An id that is out of use keeps its last polygon, but is in no bucket. */
  readonly polygons: Polygon[] = []
  /** The polygons of each tile. */
  readonly tiles: (readonly Polygon[])[] = []
  readonly islands: Islands
  readonly buckets: Buckets
  /** Where the last `trace` that failed left the mesh. */
  readonly exit: Point = new Point()
  /** By tile: the largest size of a coordinate. */
  private readonly extents: number[] = []
  private readonly visits = new Visits()
  private readonly reach: number = Number.NaN
  private readonly probe = new Point()

  constructor(mesh: NavMesh, buckets: Buckets, clearance: number, reach: number) {
    super(clearance)
    this.islands = new Islands(mesh)
    this.buckets = buckets
    this.reach = reach
  }

  /** Replaces a tile's polygons. Before the next query, call `finish` and fill the buckets under it. */
  setTile(tile: number, polygons: readonly Polygon[]): void {
    let extent = 0
    for (const polygon of polygons) {
      const { id, points, bounds } = polygon
      this.polygons[id] = polygon
      this.setOutline(id, points)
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
    this.fitTolerance(extent)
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
    this.clipLine(polygon, from, to)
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
        this.clipLine(next, from, to)
        last = next
      }
      if (this.progress === reached) return false
    }
    return true
  }
}
