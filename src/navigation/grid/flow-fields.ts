import { SharedGoal, type SharedGoals } from '../shared-goals.js'
import { Endpoint } from './endpoint.js'
import type { Hierarchy } from './hierarchy.js'
import { NO_END, PortalSearch } from './portal-search.js'
import { OCTILE_UNIT, octile } from './terrain.js'

/** A field also serves a goal near its own, if the walker's distance is at least this many times their gap. */
const MIN_DISTANCE_RATIO = 6
/** In cells. A walker any nearer might already stand where such a field ends. */
const MIN_DISTANCE = 48

/** One Dijkstra over the portals, from a goal. */
export class FlowField {
  readonly hierarchy: Hierarchy
  readonly search: PortalSearch
  readonly goal: Endpoint = new Endpoint()
  private version = -1

  constructor(hierarchy: Hierarchy) {
    this.hierarchy = hierarchy
    this.search = new PortalSearch(hierarchy.portals)
  }

  get isCurrent(): boolean {
    return this.version === this.hierarchy.terrain.grid.version
  }

  /** Brings it to the state of a new field that has settled so many portals, whatever it held before. */
  growTo(column: number, row: number, settled: number): void {
    const { hierarchy, search, goal } = this
    const { clusters } = hierarchy
    if (!this.isCurrent || goal.column !== column || goal.row !== row || search.settled > settled) {
      this.version = hierarchy.version
      search.begin()
      search.weight = 0
      if (!hierarchy.terrain.isOpen(column, row)) this.version = -1
      else {
        goal.placeAt(hierarchy, column, row)
        goal.measurePortals(hierarchy)
        search.seedCluster(clusters, goal.cluster, goal.portalCosts)
      }
    }
    while (search.settled < settled) {
      const end = search.settleNext()
      if (end === NO_END) return
      search.expand(clusters, clusters.squareOf(end), end)
    }
  }
}

/**
 * The fields of the shared goals. When a field does not reach a walker yet, the walker searches on its own, and the field
 * grows by as much work as that took. So no tick builds a whole field, and an unused one at most doubles the work.
 */
export class FlowFields {
  /** Set by `find`: the cost, in cells, from the field's own goal to the one asked for. */
  gap: number = Number.NaN
  private readonly goals: SharedGoals
  private readonly limit: number
  private readonly fields: FlowField[] = []
  /** Of the shared goal that `find` chose, or -1. */
  private index = -1

  constructor(goals: SharedGoals, limit: number) {
    this.goals = goals
    this.limit = limit
  }

  /** After `goal.measurePortals`: its field, or a nearby goal's. Only a new order counts toward making a goal shared. */
  find(hierarchy: Hierarchy, start: Endpoint, goal: Endpoint, isNewOrder: boolean): PortalSearch | undefined {
    const { size } = hierarchy.terrain.grid
    this.index = this.goals.find(goal.column, goal.row, size)
    if (this.index < 0) this.index = this.nearestTo(hierarchy, start, goal)
    else this.gap = 0
    if (this.index < 0 && isNewOrder) {
      this.index = this.goals.countOrder(goal.column, goal.row, size, this.limit)
      this.gap = 0
    }
    return this.index < 0 ? undefined : this.fieldAt(this.index, hierarchy).search
  }

  /** Grows the field that `find` gave by so many portals. */
  grow(hierarchy: Hierarchy, portals: number): void {
    this.goals.rows.data[this.index * SharedGoal.width + SharedGoal.settled]! += portals
    this.fieldAt(this.index, hierarchy)
  }

  /** The field that was used last, for drawing. */
  latest(): FlowField | undefined {
    const field = this.fields[this.goals.latest()]
    return field?.isCurrent ? field : undefined
  }

  private fieldAt(index: number, hierarchy: Hierarchy): FlowField {
    const { data } = this.goals.rows
    const at = index * SharedGoal.width
    if (this.fields[index]?.hierarchy !== hierarchy) this.fields[index] = new FlowField(hierarchy)
    const field = this.fields[index]!
    const settled = Math.min(data[at + SharedGoal.settled]!, 2 ** 29) | 0
    field.growTo(data[at + SharedGoal.column]! | 0, data[at + SharedGoal.row]! | 0, settled)
    return field
  }

  /** The shared goal that is the shortest way from this one, if that is short enough. */
  private nearestTo(hierarchy: Hierarchy, start: Endpoint, goal: Endpoint): number {
    const { data, count } = this.goals.rows
    const { members } = hierarchy.clusters
    const { grid, costs } = hierarchy.terrain
    const distance = OCTILE_UNIT * octile(start.column - goal.column, start.row - goal.row)
    if (distance < MIN_DISTANCE) return -1
    let nearest = -1
    let least = (costs.min * distance) / MIN_DISTANCE_RATIO
    for (let index = 0, at = 0; index < count; index++, at += SharedGoal.width) {
      const across = (data[at + SharedGoal.column]! - goal.column) | 0
      const apart = costs.min * OCTILE_UNIT * octile(across, (data[at + SharedGoal.row]! - goal.row) | 0)
      if (apart >= least || data[at + SharedGoal.size] !== grid.size) continue
      const field = this.fieldAt(index, hierarchy)
      let gap = field.isCurrent && field.goal.sharesRegion(goal) ? apart : Infinity
      for (let slot = 0; slot < members.lengths[goal.cluster]!; slot++) {
        const portal = members.data[members.starts[goal.cluster]! + slot]! >> 1
        if (field.search.isSettled(portal)) gap = Math.min(gap, field.search.costs[portal]! + goal.portalCosts[slot]!)
      }
      if (gap >= least) continue
      nearest = index
      least = gap
    }
    this.gap = least
    return nearest < 0 ? -1 : this.goals.use(nearest)
  }
}
