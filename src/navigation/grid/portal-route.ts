import { AREA } from './cluster-cells.js'
import { AT_PORTAL } from './cluster-paths.js'
import type { Corners } from './corners.js'
import type { Endpoint } from './endpoint.js'
import type { Hierarchy } from './hierarchy.js'
import { NO_END, type PortalSearch } from './portal-search.js'
import { STEP_X, STEP_Y } from './terrain.js'

/** The heuristic's weight. More is faster, but makes paths longer. */
const WEIGHT = 1.125
/** Reading so many costs from a table is about as costly as searching one cell. */
const EDGES_PER_UNIT = 32

/** What a search over portals has cost, in units of the budget. */
function workOf({ settled, edges }: PortalSearch): number {
  return settled + ((edges / EDGES_PER_UNIT) | 0)
}

/** A way from a start to a goal by portals: finds one, and turns as much of it as is wanted into cells. */
export class PortalRoute {
  /** In cells, or infinity if there is none. */
  cost: number = Number.NaN
  /** Raised by each call. */
  work = 0
  private readonly start: Endpoint
  private readonly goal: Endpoint
  /** The search whose parents are the route, and the end in the start's cluster where it begins. */
  private search!: PortalSearch
  private firstEnd = NO_END
  private usesBlocks = false
  /** The end that `refine` has reached. */
  private end = NO_END
  private maxSteps = 0
  private readonly directions = new Uint8Array(AREA)

  constructor(start: Endpoint, goal: Endpoint) {
    this.start = start
    this.goal = goal
  }

  /** A*, after `measurePortals` on both endpoints. It crosses whole blocks, except the two that the endpoints are in. */
  find(hierarchy: Hierarchy, isExact: boolean): void {
    const { search, clusters, blocks, terrain } = hierarchy
    const { start, goal } = this
    search.begin()
    search.weight = terrain.costs.min * (isExact ? 1 : WEIGHT)
    search.targetColumn = start.column
    search.targetRow = start.row
    search.seedCluster(clusters, goal.cluster, goal.portalCosts)
    this.reset(search, true)
    while (search.heap.size > 0 && search.heap.keys[1]! < this.cost) {
      const end = search.settleNext()
      const block = blocks.squareOf(end)
      if (block !== start.block && block !== goal.block) {
        search.expand(blocks, block, end)
        continue
      }
      const cluster = clusters.squareOf(end)
      if (cluster === start.cluster) this.consider(end, clusters.slots[end]!)
      search.expand(clusters, cluster, end)
    }
    this.work += workOf(search)
  }

  /** After `start.measurePortals`: takes the route from a flow field. False if that has not grown far enough to be sure. */
  read({ clusters: { members } }: Hierarchy, field: PortalSearch): boolean {
    const { cluster } = this.start
    this.reset(field, false)
    for (let slot = 0; slot < members.lengths[cluster]!; slot++) {
      const end = members.data[members.starts[cluster]! + slot]!
      if (field.isSettled(end >> 1) && field.nearEndOf(end >> 1) !== end) this.consider(end, slot)
    }
    return this.cost < Infinity && (field.heap.size === 0 || this.cost <= field.heap.keys[1]!)
  }

  /** Leads a path that has begun at the start to the goal, or to the first portal that is `maxSteps` along. */
  refine(hierarchy: Hierarchy, path: Corners, maxSteps: number): void {
    const { search, start, goal } = this
    const { blocks, blockSearch } = hierarchy
    this.maxSteps = maxSteps
    this.end = this.firstEnd
    this.walkTo(hierarchy, path, this.firstEnd)
    for (let next = search.parentOf(this.end >> 1); next !== NO_END; next = search.parentOf(next >> 1)) {
      const block = blocks.squareOf(next)
      if (this.isLongEnough(path)) return
      if (!this.usesBlocks || block === start.block || block === goal.block) {
        this.walkTo(hierarchy, path, next)
        continue
      }
      hierarchy.searchBlock(next, this.end)
      this.work += workOf(blockSearch)
      while (this.end >> 1 !== next >> 1) {
        if (this.isLongEnough(path)) return
        this.walkTo(hierarchy, path, blockSearch.parentOf(this.end >> 1))
      }
    }
    this.walkToGoal(hierarchy, path)
  }

  private reset(search: PortalSearch, usesBlocks: boolean): void {
    this.search = search
    this.usesBlocks = usesBlocks
    this.cost = Infinity
  }

  private consider(end: number, slot: number): void {
    const cost = this.search.costs[end >> 1]! + this.start.portalCosts[slot]!
    if (cost >= this.cost) return
    this.cost = cost
    this.firstEnd = end
  }

  private isLongEnough(path: Corners): boolean {
    return path.isFull || path.steps >= this.maxSteps
  }

  private walkTo(hierarchy: Hierarchy, path: Corners, end: number): void {
    const { paths, clusters } = hierarchy
    if (clusters.squareOf(end) !== clusters.squareOf(this.end)) this.cross(hierarchy, path)
    const directionMap = paths.directionsTo(end)
    for (let step = paths.directionAt(directionMap, path.column, path.row); step !== AT_PORTAL; ) {
      path.step(step)
      step = paths.directionAt(directionMap, path.column, path.row)
    }
    this.end = end
  }

  /** Steps from one end of a portal to the other. */
  private cross({ portals }: Hierarchy, path: Corners): void {
    const isAcross = portals.cells.data[2 * (this.end ^ 1)] !== path.column
    path.step((isAcross ? 0 : 2) + (this.end & 1))
    this.end ^= 1
  }

  /** Direction maps lead to portals, so this follows one from the goal and then walks that backward. */
  private walkToGoal(hierarchy: Hierarchy, path: Corners): void {
    const { paths, clusters } = hierarchy
    const { goal, directions } = this
    if (clusters.squareOf(this.end ^ 1) === goal.cluster) this.cross(hierarchy, path)
    // A field that serves a nearby goal may end somewhere else.
    if (clusters.squareOf(this.end) !== goal.cluster || paths.regionOf(this.end) !== goal.region) return
    const directionMap = paths.directionsTo(this.end)
    let { column, row } = goal
    let count = 0
    for (
      let step = paths.directionAt(directionMap, column, row);
      step !== AT_PORTAL;
      step = paths.directionAt(directionMap, column, row)
    ) {
      directions[count++] = step
      column += STEP_X[step]!
      row += STEP_Y[step]!
    }
    while (count > 0) path.step(directions[--count]! ^ 1)
  }
}
