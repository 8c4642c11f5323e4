import { CHUNK, CHUNK_BITS } from '../../spatial/change-log.js'
import { Ranges } from './ranges.js'
import type { Terrain } from './terrain.js'

/** A border is cut into segments of this many cells, and each gets its own portals. */
const SEGMENT = 8
/** As many as a segment can have gaps in its walls. */
const MAX_PER_SEGMENT = SEGMENT / 2
/** Floor this many times costlier than a crossing cuts it off from a portal, as a wall would. */
const BARRIER = 3
/**
 * Gaps share a portal if they join within this many cells on both sides. Sharing one across a whole region made paths
 * through rubble 19% longer.
 */
const DEPTH = 3
/** In a bit mask of the cells beside a segment, a spare bit keeps one line from spilling into the next. */
const STRIDE = SEGMENT + 1
const CLOSED = -1

/**
 * The places where paths cross from one cluster to the next. A portal has two ends, in neighbouring cells: `2 × portal`
 * to the west or north, and `2 × portal + 1`. Its number depends on the order of past edits, so nothing may sort by it.
 */
export class Portals {
  /**
   * By border: the column and row of each end, so that those of an end are at `2 × end`. A cluster's east border is
   * `2 × cluster`, and its south border is the next.
   */
  readonly cells: Ranges<Int32Array>
  private readonly terrain: Terrain
  // By crossing of the segment at hand.
  private readonly pairs = new Int32Array(SEGMENT)
  private readonly costs = new Float32Array(SEGMENT)
  private readonly widths = new Int32Array(SEGMENT)
  /** The costs of the cells on each side of that segment, in the order of a mask's bits. A wall's is infinity. */
  private readonly nearCosts = new Float32Array(DEPTH * STRIDE).fill(Infinity)
  private readonly farCosts = new Float32Array(DEPTH * STRIDE).fill(Infinity)

  constructor(terrain: Terrain) {
    this.terrain = terrain
    this.cells = new Ranges(2 * terrain.walls.changes.versions.length, new Int32Array(0))
  }

  /** More than the number of any end. */
  get endLimit(): number {
    return 2 * (this.cells.data.length >> 2)
  }

  /** Places the portals of a border that has a cluster on both sides. True if they differ from the old ones. */
  place(border: number): boolean {
    const { across } = this.terrain.walls.changes
    const down = border & 1
    const right = 1 - down
    const left = (((border >> 1) % across) << CHUNK_BITS) + right * (CHUNK - 1)
    const top = ((((border >> 1) / across) | 0) << CHUNK_BITS) + down * (CHUNK - 1)
    let chosen = 0
    for (let first = 0; first < CHUNK; first += SEGMENT) {
      this.readSegment(left + down * first, top + right * first, down)
      chosen |= this.choose() << first
    }

    const { cells } = this
    let length = 0
    for (let rest = chosen; rest !== 0; rest &= rest - 1) length += 4
    let hasChanged = length !== cells.lengths[border]
    let at = cells.resize(border, length)
    for (let i = 0; i < CHUNK; i++) {
      if ((chosen & (1 << i)) === 0) continue
      const column = left + down * i
      const row = top + right * i
      hasChanged ||= cells.data[at] !== column || cells.data[at + 1] !== row
      cells.data[at++] = column
      cells.data[at++] = row
      cells.data[at++] = column + right
      cells.data[at++] = row + down
    }
    return hasChanged
  }

  /** Finds which two patches of floor each crossing joins, its cost, and how far it is from the sides of its gap. */
  private readSegment(left: number, top: number, down: number): void {
    const { pairs, costs, widths, nearCosts, farCosts } = this
    const nearSide = this.readSide(left, top, down, -1, nearCosts)
    const farSide = this.readSide(left + 1 - down, top + down, down, 1, farCosts)
    for (let i = 0; i < SEGMENT; i++) {
      const isOpen = (nearSide & farSide & (1 << i)) !== 0
      pairs[i] = isOpen ? (patchOf(nearSide, i) << SEGMENT) | patchOf(farSide, i) : CLOSED
      costs[i] = isOpen ? nearCosts[i]! + farCosts[i]! : 0
      widths[i] = i > 0 && costs[i - 1] === costs[i] ? widths[i - 1]! + 1 : 0
    }
    for (let i = SEGMENT - 1, after = 0; i >= 0; i--) {
      after = i < SEGMENT - 1 && costs[i + 1] === costs[i] ? after + 1 : 0
      widths[i] = Math.min(widths[i]!, after)
    }
  }

  /** Reads the lines along a segment, going away from the border. Returns a bit for each open cell. */
  private readSide(left: number, top: number, down: number, away: number, costs: Float32Array): number {
    const { terrain } = this
    const right = 1 - down
    let open = 0
    for (let line = 0; line < DEPTH; line++) {
      for (let i = 0; i < SEGMENT; i++) {
        const column = left + down * i + right * away * line
        const row = top + right * i + down * away * line
        const isOpen = terrain.isOpen(column, row)
        costs[line * STRIDE + i] = isOpen ? terrain.costs.at(row * terrain.walls.columns + column) : Infinity
        if (isOpen) open |= 1 << (line * STRIDE + i)
      }
    }
    return open
  }

  /** A bit for each crossing that gets a portal: first one for each pair of patches, and then those behind costly floor. */
  private choose(): number {
    const { pairs } = this
    const hasCosts = this.terrain.costs.count > 0
    let chosen = 0
    // Crossings whose patches a portal joins, and those of them that can reach it cheaply.
    let joined = 0
    let served = 0
    for (let count = 0; count < MAX_PER_SEGMENT; count++) {
      let best = this.cheapest(joined)
      if (best < 0) best = this.cheapest(served)
      if (best < 0) break
      chosen |= 1 << best
      for (let i = 0; i < SEGMENT; i++) {
        if (pairs[i] !== pairs[best]) continue
        joined |= 1 << i
        const near = hasCosts ? this.cheapPatch(this.nearCosts, i) : -1
        const far = hasCosts ? this.cheapPatch(this.farCosts, i) : -1
        if ((near & far & (1 << best)) !== 0) served |= 1 << i
      }
    }
    return chosen
  }

  /** The cells on the border that a crossing reaches, on one side, without passing a barrier. */
  private cheapPatch(side: Float32Array, crossing: number): number {
    const limit = (BARRIER * this.costs[crossing]!) / 2
    let open = 0
    for (let bit = 0; bit < side.length; bit++) if (side[bit]! <= limit) open |= 1 << bit
    return patchOf(open, crossing)
  }

  private cheapest(skipped: number): number {
    const { pairs, costs, widths } = this
    let best = -1
    for (let i = 0; i < SEGMENT; i++) {
      if (pairs[i] === CLOSED || (skipped & (1 << i)) !== 0) continue
      if (best < 0 || costs[i]! < costs[best]! || (costs[i] === costs[best] && widths[i]! > widths[best]!)) best = i
    }
    return best
  }
}

/** Flood-fills a mask from one of the cells on the border, and returns those of them that it reaches. */
function patchOf(open: number, cell: number): number {
  let patch = 1 << cell
  for (let before = 0; patch !== before; ) {
    before = patch
    patch = (patch | (patch << 1) | (patch >> 1) | (patch << STRIDE) | (patch >> STRIDE)) & open
  }
  return patch & ((1 << SEGMENT) - 1)
}
