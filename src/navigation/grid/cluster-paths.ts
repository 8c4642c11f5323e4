import { resized } from '../../core/arrays.js'
import { CHUNK, CHUNK_BITS } from '../../spatial/change-log.js'
import { AREA, INSIDE, LAST, OFFSETS } from './cluster-cells.js'
import type { CostTables } from './cost-tables.js'
import type { Portals } from './portals.js'
import { Ranges } from './ranges.js'
import { HALF_STEP, STEP_X, STEP_Y, type Terrain } from './terrain.js'

/** A direction map has four bits for each cell of a cluster. */
const MAP_BYTES = AREA / 2
/** In a direction map, in place of a direction. */
export const AT_PORTAL = 8

/**
 * The cheapest way from each cell of a cluster to each of its portals, as a map of directions. With these, joining a
 * point to the portals and turning portals into cells need no search. Portals of different regions share a map.
 */
export class ClusterPaths {
  readonly directionMaps: Ranges<Uint8Array>
  /** By end: which of its cluster's direction maps leads to it. */
  private mapIndices = new Uint8Array(0)
  private readonly terrain: Terrain
  private readonly labels: Uint8Array
  private readonly portals: Portals
  private readonly tables: CostTables
  // By cell of the cluster at hand.
  private readonly moves = new Uint8Array(AREA)
  private readonly floorCosts = new Float64Array(AREA)
  private readonly costs = new Float64Array(AREA)
  private readonly directions = new Uint8Array(AREA)
  private readonly isQueued = new Uint8Array(AREA)
  private readonly queue = new Uint8Array(AREA)
  /** By region. */
  private readonly portalCounts = new Uint8Array(AREA)

  constructor(terrain: Terrain, labels: Uint8Array, portals: Portals, tables: CostTables) {
    this.terrain = terrain
    this.labels = labels
    this.portals = portals
    this.tables = tables
    this.directionMaps = new Ranges(tables.count, new Uint8Array(0))
  }

  /** Where the direction map that leads to an end starts. */
  directionsTo(end: number): number {
    return this.directionMaps.starts[this.tables.squareOf(end)]! + this.mapIndices[end]! * MAP_BYTES
  }

  /** The next step on a direction map, or `AT_PORTAL`. The cell must be in the region of the end that it leads to. */
  directionAt(directionMap: number, column: number, row: number): number {
    const local = ((row & LAST) << CHUNK_BITS) | (column & LAST)
    return (this.directionMaps.data[directionMap + (local >> 1)]! >> ((local & 1) << 2)) & 15
  }

  regionOf(end: number): number {
    const { data } = this.portals.cells
    return this.labels[data[2 * end + 1]! * this.terrain.walls.columns + data[2 * end]!]!
  }

  /** Writes the cost from an open cell to each member of its cluster, as the tables count it. */
  measurePortals(column: number, row: number, into: Float64Array): void {
    const { members } = this.tables
    const { costs, walls } = this.terrain
    const cluster = this.tables.squareAt(column, row)
    const region = this.labels[row * walls.columns + column]
    for (let slot = 0; slot < members.lengths[cluster]!; slot++) {
      const end = members.data[members.starts[cluster]! + slot]!
      into[slot] = Infinity
      if (this.regionOf(end) !== region) continue
      const directionMap = this.directionsTo(end)
      let total = 0
      let x = column
      let y = row
      let here = costs.at(y * walls.columns + x)
      for (
        let step = this.directionAt(directionMap, x, y);
        step !== AT_PORTAL;
        step = this.directionAt(directionMap, x, y)
      ) {
        x += STEP_X[step]!
        y += STEP_Y[step]!
        const next = costs.at(y * walls.columns + x)
        total += HALF_STEP[step]! * (here + next)
        here = next
      }
      into[slot] = total + here / 2
    }
  }

  /** Fills in a cluster's direction maps and its table. */
  build(cluster: number): void {
    const { members, costs: table } = this.tables
    const { costs, floorCosts } = this
    const first = members.starts[cluster]!
    const count = members.lengths[cluster]!
    this.assignMaps(cluster)
    if (count > 0) this.read(cluster)
    for (let slot = 0, at = table.starts[cluster]!; slot < count; slot++) {
      const end = members.data[first + slot]!
      this.flood(this.localCellOf(end))
      this.writeMap(this.directionsTo(end))
      for (let other = 0; other <= slot; other++) {
        const cell = this.localCellOf(members.data[first + other]!)
        table.data[at++] = costs[cell]! + (floorCosts[cell]! + floorCosts[this.localCellOf(end)]!) / 2
      }
    }
  }

  private assignMaps(cluster: number): void {
    const { members } = this.tables
    const { endLimit } = this.portals
    if (this.mapIndices.length < endLimit) this.mapIndices = resized(this.mapIndices, endLimit)
    this.portalCounts.fill(0)
    let mapCount = 0
    for (let slot = 0; slot < members.lengths[cluster]!; slot++) {
      const end = members.data[members.starts[cluster]! + slot]!
      this.mapIndices[end] = this.portalCounts[this.regionOf(end)]!++
      mapCount = Math.max(mapCount, this.mapIndices[end] + 1)
    }
    this.directionMaps.resize(cluster, mapCount * MAP_BYTES)
  }

  private localCellOf(end: number): number {
    const { data } = this.portals.cells
    return ((data[2 * end + 1]! & LAST) << CHUNK_BITS) | (data[2 * end]! & LAST)
  }

  private read(cluster: number): void {
    const { moves, costs, walls } = this.terrain
    const left = (cluster % this.tables.across) * CHUNK
    const top = ((cluster / this.tables.across) | 0) * CHUNK
    for (let y = 0; y < Math.min(CHUNK, walls.rows - top); y++) {
      for (let x = 0; x < Math.min(CHUNK, walls.columns - left); x++) {
        const cell = (top + y) * walls.columns + left + x
        this.moves[y * CHUNK + x] = moves[cell]! & INSIDE[y * CHUNK + x]!
        this.floorCosts[y * CHUNK + x] = costs.at(cell)
      }
    }
  }

  /** Bellman-Ford with a queue. In so small an area, visiting a few cells twice is cheaper than a heap. */
  private flood(source: number): void {
    const { moves, floorCosts, costs, directions, isQueued, queue } = this
    costs.fill(Infinity)
    costs[source] = 0
    directions[source] = AT_PORTAL
    queue[0] = source
    for (let head = 0, tail = 1; head < tail; head++) {
      const cell = queue[head & (AREA - 1)]!
      const cost = costs[cell]!
      const floorCost = floorCosts[cell]!
      isQueued[cell] = 0
      for (let rest = moves[cell]!; rest !== 0; rest &= rest - 1) {
        const direction = 31 - Math.clz32(rest & -rest)
        const next = cell + OFFSETS[direction]!
        const total = cost + HALF_STEP[direction]! * (floorCost + floorCosts[next]!)
        if (total >= costs[next]!) continue
        costs[next] = total
        directions[next] = direction ^ 1
        if (isQueued[next] === 0) queue[tail++ & (AREA - 1)] = next
        isQueued[next] = 1
      }
    }
  }

  private writeMap(directionMap: number): void {
    const { costs, directions } = this
    const { data } = this.directionMaps
    for (let cell = 0; cell < AREA; cell++) {
      if (costs[cell] === Infinity) continue
      const shift = (cell & 1) << 2
      data[directionMap + (cell >> 1)] =
        (data[directionMap + (cell >> 1)]! & (0xf0 >> shift)) | (directions[cell]! << shift)
    }
  }
}
