import { Point } from '../../spatial/point.js'
import type { NearestLimits } from '../path-map.js'
import type { Surface } from './surface.js'
import { Visits } from './visits.js'

type Accepts = NearestLimits['accepts']

/** Finds the point of an island that is nearest to a goal, by reading rings of buckets outward. */
export class NearestSearch {
  private readonly surface: Surface
  // None of this is shared with the surface, since `accepts` may query the map.
  private readonly visits = new Visits()
  private readonly from = new Point()
  private readonly goal = new Point()
  private readonly low = new Point()
  private readonly high = new Point()
  private readonly candidate = new Point()
  private readonly best = new Point()
  private island = -1
  private examined = 0
  /** The least distance to the goal among the points accepted. After a tie, that of `best` can be a little more. */
  private least = Number.NaN

  constructor(surface: Surface) {
    this.surface = surface
  }

  /** Returns how many polygons it examined. */
  run(from: Point, goal: Point, into: Point, { maxDistance, accepts }: NearestLimits): number {
    const { surface, best } = this
    this.goal.copy(goal)
    const polygon = surface.snap(this.from.copy(from))
    best.x = best.y = Number.NaN
    this.least = maxDistance
    this.examined = 0
    if (polygon >= 0) {
      this.island = surface.islands.of(polygon)
      this.visits.start(surface.polygons.length)
      this.readRings(accepts)
    }
    into.copy(best)
    return this.examined
  }

  private readRings(accepts: Accepts): void {
    const { surface, goal, low, high, candidate } = this
    const { buckets } = surface
    const { columns } = buckets
    // The rings keep within the island's box, and start from the point of it that is nearest to the goal.
    surface.islands.measure(this.island, low, high)
    candidate.x = Math.max(low.x, Math.min(high.x, goal.x))
    candidate.y = Math.max(low.y, Math.min(high.y, goal.y))
    const toBoxSquared =
      (candidate.x - goal.x) * (candidate.x - goal.x) + (candidate.y - goal.y) * (candidate.y - goal.y)
    const centre = buckets.at(candidate)
    const first = buckets.at(low)
    const last = buckets.at(high)
    const column = centre % columns
    const row = (centre - column) / columns
    const left = first % columns
    const top = (first - left) / columns
    const right = last % columns
    const bottom = (last - right) / columns
    const rings = Math.max(column - left, right - column, row - top, bottom - row)
    for (let ring = 0; ring <= rings; ring++) {
      const toRing = Math.max(0, ring - 1) * buckets.size
      if (Math.sqrt(toBoxSquared + toRing * toRing) > this.least + surface.tolerance) return
      for (let y = Math.max(top, row - ring); y <= Math.min(bottom, row + ring); y++) {
        if (y === row - ring || y === row + ring) {
          const end = Math.min(right, column + ring)
          for (let x = Math.max(left, column - ring); x <= end; x++) this.readBucket(y * columns + x, accepts)
          continue
        }
        if (column - ring >= left) this.readBucket(y * columns + column - ring, accepts)
        if (column + ring <= right) this.readBucket(y * columns + column + ring, accepts)
      }
    }
  }

  private readBucket(bucket: number, accepts: Accepts): void {
    const { surface, visits } = this
    const { ranges, values } = surface.buckets.lists
    for (let i = ranges[2 * bucket]!; i < ranges[2 * bucket + 1]!; i++) {
      if (!visits.add(values[i]!)) continue
      this.examined++
      if (surface.islands.of(values[i]!) === this.island) this.consider(values[i]!, accepts)
    }
  }

  /** Distances that differ by no more than rounding are a tie. */
  private consider(polygon: number, accepts: Accepts): void {
    const { surface, from, goal, candidate, best } = this
    const { tolerance } = surface
    surface.moveOnto(polygon, candidate.copy(goal))
    const { x, y } = candidate
    const distance = Math.sqrt((x - goal.x) * (x - goal.x) + (y - goal.y) * (y - goal.y))
    if (distance > this.least + tolerance) return
    const bestDistance = Math.sqrt((best.x - goal.x) * (best.x - goal.x) + (best.y - goal.y) * (best.y - goal.y))
    const fromSquared = (x - from.x) * (x - from.x) + (y - from.y) * (y - from.y)
    const bestFromSquared = (best.x - from.x) * (best.x - from.x) + (best.y - from.y) * (best.y - from.y)
    if (distance >= bestDistance - tolerance && fromSquared >= bestFromSquared) return
    if (accepts && !accepts(candidate)) return
    best.x = x
    best.y = y
    this.least = Math.min(this.least, distance)
  }
}
