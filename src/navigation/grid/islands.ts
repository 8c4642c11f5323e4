import { resized } from '../../core/arrays.js'
import { rootOf } from '../disjoint-sets.js'
import { BLOCK_BITS, CLUSTER_BITS, type CostTables, rowStart } from './cost-tables.js'
import type { Portals } from './portals.js'

const CLUSTERS_ACROSS = 1 << (BLOCK_BITS - CLUSTER_BITS)
/** More than the ends that one block can hold. */
const MAX_ENDS = 1024
const UNLABELLED = MAX_ENDS

/**
 * Which portals are connected. Each block labels its own components, and a union-find joins those into islands. So a
 * door costs one block, and a pass over the portals between blocks.
 */
export class Islands {
  private readonly portals: Portals
  private readonly clusters: CostTables
  private readonly blocks: CostTables
  /** By end: its component within its block. */
  private components = new Uint16Array(0)
  /** By block. */
  private readonly counts: Int32Array
  private readonly firsts: Int32Array
  /** By component, with those of a block starting at its entry in `firsts`. */
  private islands = new Int32Array(0)
  private readonly ends = new Int32Array(MAX_ENDS)
  private readonly stack = new Int32Array(MAX_ENDS)

  constructor(portals: Portals, clusters: CostTables, blocks: CostTables) {
    this.portals = portals
    this.clusters = clusters
    this.blocks = blocks
    this.counts = new Int32Array(blocks.count)
    this.firsts = new Int32Array(blocks.count)
  }

  of(end: number): number {
    return this.islands[this.componentOf(end)]!
  }

  labelBlock(block: number): void {
    const { endLimit } = this.portals
    if (this.components.length < endLimit) this.components = resized(this.components, endLimit)
    const { components, ends } = this
    const count = this.collectEnds(block)
    for (let i = 0; i < count; i++) components[ends[i]!] = UNLABELLED
    this.counts[block] = 0
    for (let i = 0; i < count; i++) if (components[ends[i]!] === UNLABELLED) this.fill(block, ends[i]!)
  }

  /** Call it after labelling blocks. A parent always has a lower number, so one last pass flattens every tree. */
  join(): void {
    const { counts, firsts } = this
    const { data, starts, lengths } = this.blocks.members
    let total = 0
    for (let block = 0; block < counts.length; block++) {
      firsts[block] = total
      total += counts[block]!
    }
    if (this.islands.length < total) this.islands = new Int32Array(2 * total)
    const { islands, components } = this
    for (let i = 0; i < total; i++) islands[i] = i
    for (let block = 0; block < counts.length; block++) {
      for (let at = starts[block]!; at < starts[block]! + lengths[block]!; at++) {
        const end = data[at]!
        if ((end & 1) === 1) continue
        const own = rootOf(islands, firsts[block]! + components[end]!)
        const other = rootOf(islands, this.componentOf(end + 1))
        islands[Math.max(own, other)] = Math.min(own, other)
      }
    }
    for (let i = 0; i < total; i++) islands[i] = islands[islands[i]!]!
  }

  private componentOf(end: number): number {
    return this.firsts[this.blocks.squareOf(end)]! + this.components[end]!
  }

  private collectEnds(block: number): number {
    const { across, count: clusterCount, members } = this.clusters
    const left = (block % this.blocks.across) * CLUSTERS_ACROSS
    const top = ((block / this.blocks.across) | 0) * CLUSTERS_ACROSS
    let count = 0
    for (let y = top; y < top + CLUSTERS_ACROSS && y * across < clusterCount; y++) {
      for (let x = left; x < Math.min(across, left + CLUSTERS_ACROSS); x++) {
        const first = members.starts[y * across + x]!
        for (let i = 0; i < members.lengths[y * across + x]!; i++) this.ends[count++] = members.data[first + i]!
      }
    }
    return count
  }

  private fill(block: number, first: number): void {
    const { components, stack, clusters } = this
    const { members, costs, slots } = clusters
    const component = this.counts[block]!++
    stack[0] = first
    for (let size = 1; size > 0; ) {
      const end = stack[--size]!
      if (components[end] !== UNLABELLED) continue
      const cluster = clusters.squareOf(end)
      const count = members.lengths[cluster]!
      for (let slot = 0; slot < count; slot++) {
        const entry = rowStart(Math.max(slot, slots[end]!)) + Math.min(slot, slots[end]!)
        if (costs.data[costs.starts[cluster]! + entry] === Infinity) continue
        const member = members.data[members.starts[cluster]! + slot]!
        components[member] = component
        if (this.blocks.squareOf(member ^ 1) === block) stack[size++] = member ^ 1
      }
    }
  }
}
