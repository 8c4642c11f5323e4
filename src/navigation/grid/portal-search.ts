import { Heap } from '../heap.js'
import { type CostTables, rowStart } from './cost-tables.js'
import type { Portals } from './portals.js'
import { OCTILE_UNIT, octile } from './terrain.js'

export const NO_END = -1

/**
 * The steps of A* or Dijkstra over portals. A search starts at the goal, so that parents lead a walker toward it.
 * A portal is expanded only on its far side: the tables already hold every way that stays on the near side.
 */
export class PortalSearch {
  /** By portal, or infinity if it has not been reached. */
  costs: Float32Array = new Float32Array(0)
  /** The heuristic is this times the distance to the target. 0 makes it Dijkstra. */
  weight: number = Number.NaN
  targetColumn = 0
  targetRow = 0
  /** How many portals have been settled, and how many costs read, since `begin`. */
  settled = 0
  edges = 0
  readonly heap: Heap = new Heap(0)
  private readonly portals: Portals
  /** By portal: twice the end that it was reached from, plus the side on which it was reached. */
  private parents = new Int32Array(0)
  /** By portal: the heuristic. */
  private estimates = new Float32Array(0)
  /** The portals that have been reached, so that `begin` need not clear the rest. */
  private reached = new Int32Array(0)
  private reachedCount = 0

  constructor(portals: Portals) {
    this.portals = portals
  }

  begin(): void {
    const count = this.portals.endLimit >> 1
    for (let i = 0; i < this.reachedCount; i++) this.costs[this.reached[i]!] = Infinity
    if (this.costs.length < count) {
      this.costs = new Float32Array(count).fill(Infinity)
      this.estimates = new Float32Array(count)
      this.parents = new Int32Array(count)
      this.reached = new Int32Array(count)
      this.heap.positions = new Int32Array(count)
    }
    this.heap.size = this.reachedCount = this.settled = this.edges = 0
  }

  /** Starts from a portal, into the square of one of its ends. */
  seedEnd(end: number): void {
    this.heap.keys[0] = 0
    this.reach(end ^ 1, NO_END)
  }

  /** Starts from a cell, given its costs to the members of its cluster. */
  seedCluster({ members }: CostTables, cluster: number, portalCosts: Float64Array): void {
    for (let slot = 0; slot < members.lengths[cluster]!; slot++) {
      if (portalCosts[slot] === Infinity) continue
      this.heap.keys[0] = portalCosts[slot]!
      this.reach(members.data[members.starts[cluster]! + slot]!, NO_END)
    }
  }

  /** Settles the next portal, and returns its far end, or `NO_END`. */
  settleNext(): number {
    if (this.heap.size === 0) return NO_END
    this.settled++
    return this.nearEndOf(this.heap.pop()) ^ 1
  }

  /** Relaxes the ways across a square from one of its members. */
  expand(tables: CostTables, square: number, end: number): void {
    const { costs, heap } = this
    const members = tables.members.data
    const table = tables.costs.data
    const first = tables.members.starts[square]!
    const count = tables.members.lengths[square]!
    const own = tables.slots[end]!
    const cost = costs[end >> 1]!
    // Along its row of the table, and then down its column.
    for (let slot = 0, at = tables.costs.starts[square]! + rowStart(own); slot < count; at += ++slot > own ? slot : 1) {
      const member = members[first + slot]!
      const total = Math.fround(cost + table[at]!)
      if (total >= costs[member >> 1]!) continue
      heap.keys[0] = total
      this.reach(member, end)
    }
    this.edges += count
  }

  isSettled(portal: number): boolean {
    return this.costs[portal]! < Infinity && this.heap.positions[portal] === 0
  }

  /** The end by which the search reached a portal. */
  nearEndOf(portal: number): number {
    return 2 * portal + (this.parents[portal]! & 1)
  }

  /** The next end toward the goal, which is in the square of the near end. `NO_END` for a seed. */
  parentOf(portal: number): number {
    return this.parents[portal]! >> 1
  }

  /** Takes the new cost from the heap's first key. A settled portal stays as it is, even if this way is cheaper. */
  private reach(end: number, parent: number): void {
    const { heap, costs, estimates } = this
    const portal = end >> 1
    const isNew = costs[portal] === Infinity
    if (isNew) this.estimate(portal)
    else if (heap.positions[portal] === 0) return
    costs[portal] = heap.keys[0]!
    this.parents[portal] = 2 * parent + (end & 1)
    heap.keys[0]! += estimates[portal]!
    if (isNew) heap.push(portal)
    else heap.lower(portal)
  }

  private estimate(portal: number): void {
    const { data } = this.portals.cells
    // Twice the distance from the middle of the portal.
    const across = Math.abs(data[4 * portal]! + data[4 * portal + 2]! - 2 * this.targetColumn)
    const down = Math.abs(data[4 * portal + 1]! + data[4 * portal + 3]! - 2 * this.targetRow)
    this.estimates[portal] = (this.weight * OCTILE_UNIT * octile(across, down)) / 2
    this.reached[this.reachedCount++] = portal
  }
}
