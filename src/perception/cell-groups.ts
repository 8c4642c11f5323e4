import type { CellIndex } from '../spatial/cell-index.js'
import type { Point } from '../spatial/point.js'

/** A cell with no more members than this is left as one mixed group. */
export const FEW_MEMBERS = 16
/** So many groups of like members are split off a cell, and the rest stay mixed. It bounds the work where all differ. */
const MAX_SPLITS = 8

/**
 * Splits the crowded cells of an index into groups of like members, such as one team's, so that a search can pass over
 * a group with one test. A cell is split when a search first reaches it. A group is known by its first place in `slots`.
 */
export class CellGroups {
  readonly index: CellIndex
  /** The index's slots, group after group. A user may reorder those of a group. */
  slots: Int32Array = new Int32Array(0)
  /** By group: just past its last place in `slots`. A user may lower it, to leave members out until the next `reset`. */
  ends: Int32Array = new Int32Array(0)
  /** By group: 1 if all its members are alike. */
  isUniform: Uint8Array = new Uint8Array(0)
  /** The groups that the last `near` found. */
  found: Int32Array = new Int32Array(0)
  /** By group: the one that follows it, or 0 if its cell has not been split. */
  private next = new Int32Array(0)
  private readonly areAlike: (slot: number, other: number) => boolean

  constructor(index: CellIndex, areAlike: (slot: number, other: number) => boolean) {
    this.index = index
    this.areAlike = areAlike
  }

  /** Call it after each rebuild of the index. */
  reset(): void {
    const { length } = this.index.found
    this.next.fill(0)
    if (this.slots.length >= length) return
    this.slots = new Int32Array(length)
    this.ends = new Int32Array(length)
    this.isUniform = new Uint8Array(length)
    this.found = new Int32Array(length)
    this.next = new Int32Array(length)
  }

  /** Puts the groups of the cells within the index's `radius` of the centre in `found`, and returns how many. */
  near(centre: Point): number {
    const { index, next, found } = this
    const { runs } = index
    let count = 0
    for (let i = 0, end = 2 * index.cover(centre); i < end; i += 2) {
      for (let group = runs[i]!; group < runs[i + 1]!; group = next[group]!) {
        if (next[group] === 0) this.split(group)
        found[count++] = group
      }
    }
    return count
  }

  private split(first: number): void {
    const { index, slots } = this
    const end = index.starts[index.buckets[index.ranks[first]!]! + 1]!
    for (let slot = first; slot < end; slot++) slots[slot] = slot
    let group = first
    for (let splits = end - first > FEW_MEMBERS ? MAX_SPLITS : 0; splits > 0 && group < end; splits--) {
      let last = group + 1
      for (let at = last; at < end; at++) {
        const slot = slots[at]!
        if (!this.areAlike(slots[group]!, slot)) continue
        slots[at] = slots[last]!
        slots[last++] = slot
      }
      this.close(group, last, 1)
      group = last
    }
    if (group < end) this.close(group, end, 0)
  }

  private close(group: number, end: number, isUniform: number): void {
    this.next[group] = end
    this.ends[group] = end
    this.isUniform[group] = isUniform
  }
}
