import type { Numbers } from './plane.js'
import type { Point } from './point.js'

/** Cell coordinates are clamped to this, so that they stay exact. */
const FURTHEST_CELL = 2 ** 29
/** Points in one call. A single long loop would start each tick in unoptimised code, which allocates. */
const BATCH = 128

/**
 * Points sorted by square cell, with a counting sort. The cells wrap round one table, row after row, so the world needs
 * no bounds, a stray point costs nothing, and neighbours in a row lie together. With heights, a cell is a column of
 * any height, and distances are in space.
 */
export class CellIndex {
  /** Points held. Each has a slot, and slots are in order of bucket. */
  count = 0
  xs: Float64Array = new Float64Array(0)
  ys: Float64Array = new Float64Array(0)
  /** Filled only by a `rebuild` that is given them. */
  heights: Float64Array = new Float64Array(0)
  hasHeights = false
  entities: Int32Array = new Int32Array(0)
  /** By slot: the entity's index in the list given, which is called its rank. */
  ranks: Int32Array = new Int32Array(0)
  /** By rank, the bucket of each entity. */
  buckets: Int32Array = new Int32Array(0)
  /** Bucket `b` has the slots from `starts[b]` up to `starts[b + 1]`. */
  starts: Int32Array = new Int32Array(3)
  /** Buckets from a cell to the one below it. Odd, so that a column of points spreads over the whole table. */
  stride = 1
  mask = 0
  /** The slots that the last `collect` found. */
  found: Int32Array = new Int32Array(0)
  /** From the last `cover`: a first slot and an end for each run. */
  runs: Int32Array = new Int32Array(0)
  /** The radius for `collect` and `cover`, which would be boxed as an argument. */
  radius: number = Number.NaN
  /** A new value takes effect at the next `rebuild`. */
  cellSize: number = Number.NaN
  private scale = Number.NaN
  /** For `cell`. As an argument it would be boxed whenever V8 ran out of room to inline the call. */
  private coordinate = Number.NaN

  constructor(cellSize: number) {
    this.cellSize = cellSize
    this.scale = 1 / cellSize
    this.reserve(0)
  }

  /** Takes the first `length` entities of the list, less any at NaN. */
  rebuild(list: ArrayLike<number>, length: number, x: Numbers, y: Numbers, heights?: Numbers): void {
    this.scale = 1 / this.cellSize
    this.reserve(length)
    const { starts, buckets, ranks, mask } = this
    starts.fill(0, 0, mask + 3)
    for (let first = 0; first < length; first += BATCH) this.tally(list, first, Math.min(length, first + BATCH), x, y)
    for (let bucket = 2, sum = 0; bucket < mask + 3; bucket++) {
      sum = (sum + starts[bucket]!) | 0
      starts[bucket] = sum
    }
    for (let rank = 0; rank < length; rank++) if (buckets[rank]! >= 0) ranks[starts[buckets[rank]! + 1]!++] = rank
    this.count = starts[mask + 1]!
    for (let first = 0; first < this.count; first += BATCH)
      this.gather(list, first, Math.min(this.count, first + BATCH), x, y)
    this.hasHeights = heights !== undefined
    if (heights) this.gatherHeights(heights)
  }

  /** Puts the slots within `this.radius` of the centre, inclusive, in `found`, and returns how many. */
  collect(centre: Point): number {
    const { runs } = this
    let count = 0
    for (let i = 0, end = 2 * this.cover(centre); i < end; i += 2)
      count = this.sift(centre, runs[i]!, runs[i + 1]!, count)
    return this.hasHeights ? this.siftByHeight(centre, count) : count
  }

  /** Puts the slots of the cells within `this.radius` of the centre in `runs`, and returns how many runs that takes. */
  cover(centre: Point): number {
    const { radius, starts, mask, stride, runs } = this
    if (!(radius >= 0 && Number.isFinite(centre.x + centre.y))) return 0
    // The slack covers rounding in the sums below.
    const reach = radius * (1 + 1e-9) + 1e-9
    this.coordinate = centre.x - reach
    const left = this.cell()
    this.coordinate = centre.y - reach
    const top = this.cell()
    this.coordinate = centre.x + reach
    const width = this.cell() - left + 1
    this.coordinate = centre.y + reach
    const height = this.cell() - top + 1
    // Rows this long, or this many, would wrap round the table and be visited twice.
    if (width > stride || height > (mask + 1) / stride) {
      runs[0] = 0
      runs[1] = this.count
      return 1
    }
    let at = 0
    for (let row = top; row < top + height; row++) {
      const first = (left + Math.imul(row, stride)) & mask
      const end = first + width
      runs[at++] = starts[first]!
      runs[at++] = starts[Math.min(end, mask + 1)]!
      if (end <= mask + 1) continue
      runs[at++] = 0
      runs[at++] = starts[end - mask - 1]!
    }
    return at >> 1
  }

  /** The nearest slot within `this.radius` whose entity is accepted, or -1. Ties go by `compare`. */
  nearest(centre: Point, accepts?: (entity: number) => boolean): number {
    const limit = this.radius
    if (!(limit >= 0 && Number.isFinite(centre.x + centre.y))) return -1
    for (let radius = this.cellSize; ; radius *= 2) {
      this.radius = 2 * radius > this.stride * this.cellSize ? limit : Math.min(radius, limit)
      const wasLast = this.radius === limit
      const best = this.nearestFound(centre, this.collect(centre), accepts)
      this.radius = limit
      if (best >= 0 || wasLast) return best
    }
  }

  /** -1, 0 or 1 for the places of two slots: by x, then y, then height. */
  compare(a: number, b: number): number {
    const { xs, ys, heights } = this
    if (xs[a] !== xs[b]) return xs[a]! < xs[b]! ? -1 : 1
    if (ys[a] !== ys[b]) return ys[a]! < ys[b]! ? -1 : 1
    return !this.hasHeights || heights[a] === heights[b] ? 0 : heights[a]! < heights[b]! ? -1 : 1
  }

  read(slot: number, into: Point): Point {
    into.x = this.xs[slot]!
    into.y = this.ys[slot]!
    if (this.hasHeights) into.height = this.heights[slot]!
    return into
  }

  private tally(list: ArrayLike<number>, first: number, end: number, x: Numbers, y: Numbers): void {
    const { starts, buckets, mask, stride } = this
    for (let rank = first; rank < end; rank++) {
      const entity = list[rank]!
      if (!Number.isFinite(x[entity]! + y[entity]!)) {
        buckets[rank] = -1
        continue
      }
      this.coordinate = x[entity]!
      const column = this.cell()
      this.coordinate = y[entity]!
      const bucket = (column + Math.imul(this.cell(), stride)) & mask
      buckets[rank] = bucket
      starts[bucket + 2]!++
    }
  }

  /** Scattered reads cost less than scattered writes to three more arrays. */
  private gather(list: ArrayLike<number>, first: number, end: number, x: Numbers, y: Numbers): void {
    const { xs, ys, entities, ranks } = this
    for (let slot = first; slot < end; slot++) {
      const entity = list[ranks[slot]!]!
      xs[slot] = x[entity]!
      ys[slot] = y[entity]!
      entities[slot] = entity
    }
  }

  /** A point whose height is not finite has a slot, but is never found. */
  private gatherHeights(column: Numbers): void {
    if (this.heights.length < this.xs.length) this.heights = new Float64Array(this.xs.length)
    const { heights, entities, count } = this
    for (let slot = 0; slot < count; slot++) {
      const height = column[entities[slot]!]!
      heights[slot] = Number.isFinite(height) ? height : Number.NaN
    }
  }

  private nearestFound(centre: Point, count: number, accepts?: (entity: number) => boolean): number {
    const { xs, ys, found } = this
    let best = -1
    let least = Infinity
    for (let i = 0; i < count; i++) {
      const slot = found[i]!
      const dh = this.hasHeights ? this.heights[slot]! - centre.height : 0
      const squared =
        (xs[slot]! - centre.x) * (xs[slot]! - centre.x) + (ys[slot]! - centre.y) * (ys[slot]! - centre.y) + dh * dh
      const isBetter = best < 0 || squared < least || (squared === least && this.compare(slot, best) < 0)
      if (!isBetter || (accepts && !accepts(this.entities[slot]!))) continue
      best = slot
      least = squared
    }
    return best
  }

  private sift(centre: Point, first: number, end: number, count: number): number {
    const { xs, ys, found } = this
    const { x, y } = centre
    const squared = this.radius * this.radius
    for (let slot = first; slot < end; slot++) {
      const dx = xs[slot]! - x
      const dy = ys[slot]! - y
      if (dx * dx + dy * dy <= squared) found[count++] = slot
    }
    return count
  }

  private siftByHeight(centre: Point, count: number): number {
    const { xs, ys, heights, found } = this
    let kept = 0
    for (let i = 0; i < count; i++) {
      const slot = found[i]!
      const dx = xs[slot]! - centre.x
      const dy = ys[slot]! - centre.y
      const dh = heights[slot]! - centre.height
      if (dx * dx + dy * dy + dh * dh <= this.radius * this.radius) found[kept++] = slot
    }
    return kept
  }

  /** The column or row that `this.coordinate` lies in. */
  private cell(): number {
    const cell = this.coordinate * this.scale
    // Comparisons cost far less here than Math.min and Math.max.
    return cell > FURTHEST_CELL ? FURTHEST_CELL : cell < -FURTHEST_CELL ? -FURTHEST_CELL : Math.floor(cell) | 0
  }

  /** The table's size follows from the count alone, so that the order of slots does not depend on earlier rebuilds. */
  private reserve(length: number): void {
    const bits = Math.max(8, 33 - Math.clz32(length))
    this.mask = (1 << bits) - 1
    this.stride = (1 << (bits >> 1)) + 1
    if (this.starts.length < this.mask + 3) this.starts = new Int32Array(this.mask + 3)
    if (this.runs.length < 4 * this.stride + 4) this.runs = new Int32Array(4 * this.stride + 4)
    if (length <= this.xs.length) return
    const capacity = Math.ceil(length * 1.25)
    this.xs = new Float64Array(capacity)
    this.ys = new Float64Array(capacity)
    this.entities = new Int32Array(capacity)
    this.ranks = new Int32Array(capacity)
    this.buckets = new Int32Array(capacity)
    this.found = new Int32Array(capacity)
  }
}
