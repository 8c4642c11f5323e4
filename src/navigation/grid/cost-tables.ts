import { resized } from '../../core/arrays.js'
import { CHUNK_BITS } from '../../spatial/change-log.js'
import type { Portals } from './portals.js'
import { Ranges } from './ranges.js'
import type { Terrain } from './terrain.js'

/** A cluster is a chunk of 16 × 16 cells, and a block is 4 × 4 clusters. */
export const CLUSTER_BITS: number = CHUNK_BITS
export const BLOCK_BITS: number = CHUNK_BITS + 2
/** The most ends that a block can have on its edge. */
const MAX_MEMBERS = 128

/** Where a member's row starts in its square's table. */
export function rowStart(slot: number): number {
  return (slot * (slot + 1)) >> 1
}

/** One level of the hierarchy. Each of its squares has a table of the costs between the portals on its edge. */
export class CostTables {
  readonly across: number
  readonly count: number
  /** By square: the ends on the inside of its edge. */
  readonly members: Ranges<Int32Array>
  /**
   * By square: the cost between each two members, or infinity, including half the step across the border at both ends.
   * Costs are the same both ways, so a member's row stops at itself.
   */
  readonly costs: Ranges<Float32Array>
  /** By end: its index among the members of its square. */
  slots: Uint8Array = new Uint8Array(0)
  private readonly bits: number
  private readonly terrain: Terrain
  private readonly portals: Portals
  private readonly found = new Int32Array(MAX_MEMBERS)

  constructor(terrain: Terrain, portals: Portals, bits: number) {
    const { columns, rows } = terrain.walls
    this.terrain = terrain
    this.portals = portals
    this.bits = bits
    this.across = Math.ceil(columns / (1 << bits))
    this.count = this.across * Math.ceil(rows / (1 << bits))
    this.members = new Ranges(this.count, new Int32Array(0))
    this.costs = new Ranges(this.count, new Float32Array(0))
  }

  squareAt(column: number, row: number): number {
    return (row >> this.bits) * this.across + (column >> this.bits)
  }

  squareOf(end: number): number {
    const { data } = this.portals.cells
    return this.squareAt(data[2 * end]!, data[2 * end + 1]!)
  }

  /** Lists a square's members anew, and makes room for its table. */
  collectMembers(square: number): void {
    const { across, down } = this.terrain.walls.changes
    const side = 1 << (this.bits - CLUSTER_BITS)
    const left = (square % this.across) * side
    const top = ((square / this.across) | 0) * side
    const right = Math.min(across, left + side) - 1
    const bottom = Math.min(down, top + side) - 1
    let count = 0
    for (let y = top; y <= bottom; y++) {
      if (left > 0) count = this.collectBorder(2 * (y * across + left - 1), 1, count)
      count = this.collectBorder(2 * (y * across + right), 0, count)
    }
    for (let x = left; x <= right; x++) {
      if (top > 0) count = this.collectBorder(2 * ((top - 1) * across + x) + 1, 1, count)
      count = this.collectBorder(2 * (bottom * across + x) + 1, 0, count)
    }
    if (this.slots.length < this.portals.endLimit) this.slots = resized(this.slots, this.portals.endLimit)
    const first = this.members.resize(square, count)
    for (let slot = 0; slot < count; slot++) {
      this.members.data[first + slot] = this.found[slot]!
      this.slots[this.found[slot]!] = slot
    }
    this.costs.resize(square, rowStart(count))
  }

  trim(): void {
    this.members.trim()
    this.costs.trim()
  }

  private collectBorder(border: number, side: number, count: number): number {
    const { starts, lengths } = this.portals.cells
    for (let at = starts[border]!; at < starts[border]! + lengths[border]!; at += 4)
      this.found[count++] = (at >> 1) + side
    return count
  }
}
