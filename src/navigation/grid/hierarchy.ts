import { CHUNK_BITS, type ChangeLog } from '../../spatial/change-log.js'
import { ClusterPaths } from './cluster-paths.js'
import { ClusterRegions } from './cluster-regions.js'
import { BLOCK_BITS, CLUSTER_BITS, CostTables } from './cost-tables.js'
import { Islands } from './islands.js'
import { NO_END, PortalSearch } from './portal-search.js'
import { Portals } from './portals.js'
import type { Terrain } from './terrain.js'

/** A set of small integers, listed in the order in which they were added. */
class DirtySet {
  count = 0
  readonly items: Int32Array
  private readonly isListed: Uint8Array

  constructor(limit: number) {
    this.items = new Int32Array(limit)
    this.isListed = new Uint8Array(limit)
  }

  add(item: number): void {
    if (this.isListed[item] === 0) this.items[this.count++] = item
    this.isListed[item] = 1
  }

  clear(): void {
    while (this.count > 0) this.isListed[this.items[--this.count]!] = 0
  }
}

/**
 * The graph that long searches run on, for one size class: portals between clusters, with the costs across each cluster
 * and each block. It is a pure function of the walls and costs, and `refresh` rebuilds only the clusters that have changed.
 */
export class Hierarchy {
  readonly terrain: Terrain
  readonly regions: ClusterRegions
  readonly portals: Portals
  readonly clusters: CostTables
  readonly blocks: CostTables
  readonly paths: ClusterPaths
  /** For searches across the map, which end within the call that starts them. */
  readonly search: PortalSearch
  /** For `searchBlock`. */
  readonly blockSearch: PortalSearch
  /** The grid's version at the last `refresh`. */
  version = -1
  private readonly islands: Islands
  private readonly dirtyClusters: DirtySet
  private readonly dirtyBlocks: DirtySet
  private seenWalls = -1
  private seenCosts = 0

  constructor(terrain: Terrain) {
    this.terrain = terrain
    this.regions = new ClusterRegions(terrain)
    this.portals = new Portals(terrain)
    this.clusters = new CostTables(terrain, this.portals, CLUSTER_BITS)
    this.blocks = new CostTables(terrain, this.portals, BLOCK_BITS)
    this.paths = new ClusterPaths(terrain, this.regions.labels, this.portals, this.clusters)
    this.search = new PortalSearch(this.portals)
    this.blockSearch = new PortalSearch(this.portals)
    this.islands = new Islands(this.portals, this.clusters, this.blocks)
    this.dirtyClusters = new DirtySet(this.clusters.count)
    this.dirtyBlocks = new DirtySet(this.blocks.count)
    this.refresh()
  }

  refresh(): void {
    if (this.version !== this.terrain.grid.version) this.rebuildChanged()
  }

  /** Two open cells have the same island exactly when a path joins them. */
  islandAt(column: number, row: number): number {
    const { members } = this.clusters
    const cluster = this.clusters.squareAt(column, row)
    const region = this.regions.labels[row * this.terrain.walls.columns + column]!
    for (let at = members.starts[cluster]!; at < members.starts[cluster]! + members.lengths[cluster]!; at++) {
      if (this.paths.regionOf(members.data[at]!) === region) return this.islands.of(members.data[at]!)
    }
    return ~((cluster << 8) | region)
  }

  /** Whether any cell of a cluster is on an island. */
  touches(cluster: number, island: number): boolean {
    const { members } = this.clusters
    if (island < 0) return ~island >> 8 === cluster
    for (let at = members.starts[cluster]!; at < members.starts[cluster]! + members.lengths[cluster]!; at++) {
      if (this.islands.of(members.data[at]!) === island) return true
    }
    return false
  }

  /** Searches from an end without leaving its block, as far as another end, or with `NO_END` everywhere. */
  searchBlock(source: number, target: number): void {
    const { blockSearch: search, clusters, blocks } = this
    const block = blocks.squareOf(source)
    search.begin()
    search.weight = target === NO_END ? 0 : this.terrain.costs.min
    if (target !== NO_END) {
      search.targetColumn = this.portals.cells.data[2 * target]!
      search.targetRow = this.portals.cells.data[2 * target + 1]!
    }
    search.seedEnd(source)
    for (let end = search.settleNext(); end !== NO_END && end >> 1 !== target >> 1; end = search.settleNext()) {
      if (blocks.squareOf(end) === block) search.expand(clusters, clusters.squareOf(end), end)
    }
  }

  private rebuildChanged(): void {
    const { terrain, dirtyClusters, dirtyBlocks, clusters } = this
    const isFirst = this.version < 0
    terrain.refresh()
    this.addChanged(terrain.walls.changes, this.seenWalls)
    for (let i = 0; i < dirtyClusters.count; i++) this.regions.label(dirtyClusters.items[i]!)
    this.addChanged(terrain.costs.changes, this.seenCosts)
    // This adds the neighbours whose portals have moved, which need no new portals on their other borders.
    for (let i = 0, count = dirtyClusters.count; i < count; i++) this.placePortals(dirtyClusters.items[i]!)
    if (isFirst) this.portals.cells.trim()
    for (let i = 0; i < dirtyClusters.count; i++) this.buildCluster(dirtyClusters.items[i]!)
    for (let i = 0; i < dirtyBlocks.count; i++) this.buildBlock(dirtyBlocks.items[i]!)
    if (dirtyBlocks.count > 0) this.islands.join()
    if (isFirst) for (const part of [clusters, this.blocks, this.paths.directionMaps]) part.trim()
    dirtyClusters.clear()
    dirtyBlocks.clear()
    this.seenWalls = terrain.walls.changes.version
    this.seenCosts = terrain.costs.changes.version
    this.version = terrain.grid.version
  }

  private addChanged(changes: ChangeLog, seen: number): void {
    for (let chunk = changes.nextChanged(seen, 0); chunk >= 0; chunk = changes.nextChanged(seen, chunk + 1)) {
      this.dirtyClusters.add(chunk)
    }
  }

  private placePortals(cluster: number): void {
    const { portals, dirtyClusters } = this
    const { across, count } = this.clusters
    if (cluster % across > 0 && portals.place(2 * (cluster - 1))) dirtyClusters.add(cluster - 1)
    if (cluster >= across && portals.place(2 * (cluster - across) + 1)) dirtyClusters.add(cluster - across)
    if ((cluster + 1) % across > 0 && portals.place(2 * cluster)) dirtyClusters.add(cluster + 1)
    if (cluster + across < count && portals.place(2 * cluster + 1)) dirtyClusters.add(cluster + across)
  }

  private buildCluster(cluster: number): void {
    const { across } = this.clusters
    this.clusters.collectMembers(cluster)
    this.paths.build(cluster)
    this.dirtyBlocks.add(this.blocks.squareAt((cluster % across) << CHUNK_BITS, ((cluster / across) | 0) << CHUNK_BITS))
  }

  private buildBlock(block: number): void {
    const { blockSearch: search, blocks } = this
    const { members, costs } = blocks
    blocks.collectMembers(block)
    const first = members.starts[block]!
    const count = members.lengths[block]!
    for (let slot = 0, at = costs.starts[block]!; slot < count; slot++) {
      this.searchBlock(members.data[first + slot]!, NO_END)
      for (let other = 0; other <= slot; other++) {
        const portal = members.data[first + other]! >> 1
        costs.data[at++] = search.isSettled(portal) ? search.costs[portal]! : Infinity
      }
    }
    this.islands.labelBlock(block)
  }
}
