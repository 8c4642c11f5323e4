import { Point } from '../../../spatial/point.js'
import { Heap } from '../../heap.js'
import { Visits } from '../visits.js'
import type { FloorMap } from './floor-map.js'
import { LANDMARKS } from './landmarks.js'
import { PORTAL } from './portal-graph.js'

/** Numbers for each polygon: where the way enters it, the cost so far, and that with the straight line to the goal. */
const ENTRY = 5
const COST = 3
const TOTAL = 4
/** A landmark's distances are to polygons, and not to points, so its bound is lowered by this many radii. */
const LANDMARK_SLACK = 25
/** Overrating the bound this much saves a third of a long search, and makes its path under 1% longer on average. */
const WEIGHT = 1.1

/** A* over polygons, which can be paused. It crosses each portal where a way to the goal would, not at its middle. */
export class PolygonSearch {
  isDone = true
  /** Once it is done: the portals from the start to the goal, or -1 of them if there is no way. */
  readonly route: number[] = []
  length = -1
  private map!: FloorMap
  private first = -1
  private last = -1
  private heap = new Heap(0)
  private landmarks: Float32Array = new Float32Array(0)
  private entries = new Float64Array(0)
  /** By polygon: the one before it, and the portal between them. */
  private parents = new Int32Array(0)
  private portals = new Int32Array(0)
  private readonly visits = new Visits()
  private readonly goal = new Point()
  private readonly here = new Point()
  private readonly there = new Point()
  private cost = Number.NaN

  start(map: FloorMap, from: Point, to: Point): void {
    const { count } = map.surface
    this.map = map
    this.landmarks = map.landmarks()
    this.first = map.polygonAt(from)
    this.last = map.polygonAt(to)
    this.length = -1
    this.isDone = !map.connects(from, to)
    if (this.isDone) return
    if (this.parents.length < count) {
      this.heap = new Heap(count)
      this.entries = new Float64Array(ENTRY * count)
      this.parents = new Int32Array(count)
      this.portals = new Int32Array(count)
    }
    this.heap.size = this.cost = 0
    this.visits.start(count)
    this.goal.copy(to)
    this.there.copy(from)
    this.relax(this.first, -1, -1)
  }

  /** Returns how many polygons it visited. */
  advance(limit: number): number {
    let visited = 0
    for (; visited < limit && !this.isDone; visited++) {
      const polygon = this.heap.size === 0 ? -1 : this.heap.pop()
      this.isDone = polygon < 0 || polygon === this.last
      if (!this.isDone) this.expand(polygon)
      else if (polygon >= 0) this.readRoute()
    }
    return visited
  }

  private expand(polygon: number): void {
    const { here, there, entries } = this
    const { graph, state, surface } = this.map
    here.x = entries[ENTRY * polygon]!
    here.y = entries[ENTRY * polygon + 1]!
    here.height = entries[ENTRY * polygon + 2]!
    for (let portal = graph.starts[polygon]!; portal < graph.starts[polygon + 1]!; portal++) {
      const next = graph.targets[portal]!
      const link = graph.links[portal]!
      if (next === this.parents[polygon] || surface.isShut[next] === 1) continue
      if (link === 0) this.cross(portal)
      else graph.readEnd(portal, 0, there)
      this.cost = entries[ENTRY * polygon + COST]! + here.distanceInSpace(there) * state.costs[polygon]!
      if (link !== 0) {
        this.cost += state.linkCosts[link]!
        graph.readEnd(portal, 1, there)
      }
      if (this.cost < Infinity) this.relax(next, polygon, portal)
    }
  }

  /** Sets `there` to the point of a portal that makes the way from `here` to the goal shortest. */
  private cross(portal: number): void {
    const { here, there, goal } = this
    const { ends } = this.map.graph
    const at = PORTAL * portal
    const dx = ends[at + 3]! - ends[at]!
    const dy = ends[at + 4]! - ends[at + 1]!
    const hereX = here.x - ends[at]!
    const hereY = here.y - ends[at + 1]!
    const goalX = goal.x - ends[at]!
    const goalY = goal.y - ends[at + 1]!
    const near = Math.abs(hereX * dy - hereY * dx)
    const far = Math.abs(goalX * dy - goalY * dx)
    const along = ((hereX * dx + hereY * dy) * far + (goalX * dx + goalY * dy) * near) / (near + far)
    const share = Math.max(0, Math.min(1, along / (dx * dx + dy * dy))) || 0
    there.x = ends[at]! + share * dx
    there.y = ends[at + 1]! + share * dy
    there.height = ends[at + 2]! + share * (ends[at + 5]! - ends[at + 2]!)
  }

  /** Has the way enter a polygon at `there` for `cost`, unless it has a better one. */
  private relax(polygon: number, parent: number, portal: number): void {
    const { heap, entries, there, landmarks } = this
    const { state } = this.map
    const at = ENTRY * polygon
    const isNew = this.visits.add(polygon)
    if (!isNew && heap.positions[polygon] === 0) return
    const rate = polygon === this.last ? state.costs[polygon]! : state.minCost
    const estimate = this.cost + there.distanceInSpace(this.goal) * rate
    if (!isNew && estimate >= entries[at + TOTAL]!) return
    let bound = 0
    for (let i = 0; i < LANDMARKS; i++) {
      bound = Math.max(bound, Math.abs(landmarks[LANDMARKS * polygon + i]! - landmarks[LANDMARKS * this.last + i]!))
    }
    const total = Math.max(estimate, this.cost + (WEIGHT * bound - LANDMARK_SLACK * this.map.clearance) * rate)
    entries[at] = there.x
    entries[at + 1] = there.y
    entries[at + 2] = there.height
    entries[at + COST] = this.cost
    entries[at + TOTAL] = estimate
    // The heap can only lower a key.
    heap.keys[0] = isNew ? total : Math.min(total, heap.keys[heap.positions[polygon]!]!)
    this.parents[polygon] = parent
    this.portals[polygon] = portal
    if (isNew) heap.push(polygon)
    else heap.lower(polygon)
  }

  private readRoute(): void {
    const { parents, route } = this
    this.length = 0
    for (let polygon = this.last; polygon !== this.first; polygon = parents[polygon]!)
      route[this.length++] = this.portals[polygon]!
    for (let low = 0, high = this.length - 1; low < high; low++, high--) {
      const portal = route[low]!
      route[low] = route[high]!
      route[high] = portal
    }
  }
}
