import { Point } from '../../../spatial/point.js'
import type { Bounds, Shape } from '../../../spatial/shapes.js'
import { type Floors, type LineCosts, type NearestLimits, NO_WALKER, type PathMap } from '../../path-map.js'
import { FloorState } from './floor-state.js'
import { FloorSurface } from './floor-surface.js'
import { landmarkDistances } from './landmarks.js'
import type { LevelData, MeshData } from './level-data.js'
import { LineTracer } from './line-tracer.js'
import { placeLinks } from './link-ends.js'
import { type PlacedLink, PortalGraph } from './portal-graph.js'
import { floorShapes } from './shapes.js'
import { Snapper } from './snapper.js'
import type { Switches } from './switches.js'

/** Past a wall, `project` looks for the floor this many times at most, and within this share of a walker's height. */
const MAX_PROBES = 64
const PROBE_RANGE = 0.9
/** Polygons that `nearest` tries for each unit of the budget. */
const POLYGONS_PER_WORK = 2

/** A 3D navmesh for walkers of one size. Each query first catches up with the doors. */
export class FloorMap implements PathMap, Floors, LineCosts {
  readonly clearance: number
  readonly headroom: number
  readonly leeway: number
  readonly floors: Floors = this
  readonly mesh: MeshData
  readonly surface: FloorSurface
  readonly graph: PortalGraph
  readonly state: FloorState
  /** By id, less those that these walkers cannot use. */
  readonly links: ReadonlyMap<number, PlacedLink>
  /** Knows where the walls are, for a map of larger walkers. */
  private readonly smallest: FloorMap | undefined
  private readonly snapper: Snapper
  private readonly tracer: LineTracer
  private distances: Float32Array | undefined = undefined
  private readonly nearby: number[] = []
  private readonly start = new Point()
  private readonly end = new Point()
  private readonly candidate = new Point()
  private readonly goal = new Point()
  private readonly placed = new Point()

  constructor(mesh: MeshData, level: Pick<LevelData, 'links' | 'volumes'>, switches: Switches, smallest?: FloorMap) {
    this.clearance = mesh.radius
    this.headroom = mesh.headroom
    this.leeway = mesh.leeway
    this.mesh = mesh
    this.smallest = smallest
    this.surface = new FloorSurface(mesh)
    this.snapper = new Snapper(this.surface, mesh, smallest?.mesh ?? mesh)
    const placed = placeLinks(level, mesh, (point) => this.placeNear(point))
    this.links = new Map(placed.map((link) => [link.id, link]))
    this.graph = new PortalGraph(mesh, placed)
    this.state = new FloorState(mesh, this.surface, switches, placed)
    this.tracer = new LineTracer(this.surface, this.graph, mesh.radius)
  }

  get costs(): LineCosts | undefined {
    this.state.refresh()
    return this.state.hasCosts ? this : undefined
  }

  get min(): number {
    return this.state.minCost
  }

  get polygon(): number {
    return this.surface.hint
  }

  set polygon(polygon: number) {
    this.surface.hint = polygon
  }

  /** They are worked out at the first call. */
  landmarks(): Float32Array {
    this.distances ??= landmarkDistances(this.graph, this.links.values())
    return this.distances
  }

  prepare(): void {
    this.state.refresh()
    this.landmarks()
  }

  snap(point: Point): boolean {
    return this.place(point, false) >= 0
  }

  drop(point: Point): boolean {
    return this.place(point, true) >= 0
  }

  /** The open polygon that a point stands on, or -1. */
  polygonAt(point: Point): number {
    this.state.refresh()
    const polygon = this.snapper.locate(point)
    return polygon >= 0 && this.surface.isShut[polygon] === 0 ? polygon : -1
  }

  /** Snaps a point of the level, heedless of doors, unless that takes it further than the leeway. Returns the polygon or -1. */
  placeNear(point: Point): number {
    const given = new Point().copy(point)
    const polygon = this.snapper.snap(point, false)
    const isNear = polygon >= 0 && polygon < this.surface.keptCount && point.distanceTo(given) <= this.leeway
    return isNear && !(this.snapper.wasOff && this.smallest?.canSee(point, given) === false) ? polygon : -1
  }

  connects(from: Point, to: Point): boolean {
    const first = this.polygonAt(from)
    const last = this.polygonAt(to)
    return first >= 0 && last >= 0 && this.state.reachability.connects(first, last)
  }

  isClear(from: Point, to: Point): boolean {
    const { surface, tracer } = this
    const polygon = this.polygonAt(from)
    if (polygon < 0 || !tracer.trace(polygon, from, to)) return false
    // The line may have ended under `to`, or over it.
    surface.measureHeight(tracer.reached, to)
    return Math.abs(to.height - surface.height) <= surface.rise || this.snapper.locate(to) === tracer.reached
  }

  slide(from: Point, to: Point): boolean {
    const { start, tracer } = this
    this.state.refresh()
    const quick = tracer.slideWithin(this.surface.hint, from, to)
    if (quick !== undefined) return quick
    let polygon = this.polygonAt(start.copy(from))
    if (polygon < 0) polygon = this.place(start, false)
    if (polygon < 0) {
      to.copy(from)
      return true
    }
    const metWall = tracer.slide(polygon, start, to)
    if (this.surface.hint !== NO_WALKER) this.surface.hint = tracer.reached
    return metWall
  }

  /** Whether no wall or floor lies between two points. A goal in a wall only has to be at about that height. */
  canSee(from: Point, goal: Point): boolean {
    const { start, end } = this
    this.state.refresh()
    const polygon = this.snapper.snap(end.copy(goal), false)
    const above = goal.height - from.height
    if (polygon < 0 || end.distanceTo(goal) > this.leeway)
      return above >= -this.surface.rise / 2 && above < this.headroom
    return this.snap(end) && this.snap(start.copy(from)) && this.isClear(start, end)
  }

  project(from: Point, to: Point): void {
    const { start, surface, tracer } = this
    const polygon = this.place(start.copy(from), false)
    if (polygon >= 0) {
      const isClear = tracer.trace(polygon, start, to)
      surface.measureHeight(tracer.reached, start.copy(isClear ? to : tracer.exit))
      to.height = start.height = surface.height
      if (isClear) return
    }
    surface.maxAbove = surface.maxBelow = PROBE_RANGE * this.headroom
    for (let left = Math.min(MAX_PROBES, Math.ceil(start.distanceTo(to) / surface.rise)) | 0; left > 0; left--) {
      start.x += (to.x - start.x) / left
      start.y += (to.y - start.y) / left
      if (surface.locate(start) >= 0) start.height = surface.height
    }
    to.height = start.height
  }

  /** `maxDistance` is along the ground, and leaves the choice of floor to `accepts`. */
  nearest(from: Point, goal: Point, into: Point, limits: NearestLimits): number {
    const { surface, nearby, candidate } = this
    const first = this.polygonAt(from)
    const isBounded = limits.maxDistance < Infinity
    surface.reach = limits.maxDistance
    const count = first < 0 ? 0 : isBounded ? surface.collect(goal, nearby) : surface.keptCount
    let least = Infinity
    this.goal.copy(goal)
    into.x = into.y = Number.NaN
    for (let i = 0; i < count; i++) {
      const polygon = isBounded ? nearby[i]! : i
      const { left, top, right, bottom } = surface.bounds[polygon]!
      const gap = Math.max(left - this.goal.x, this.goal.x - right, top - this.goal.y, this.goal.y - bottom)
      if (gap >= least || !this.state.reachability.connects(first, polygon)) continue
      surface.place(polygon, candidate.copy(this.goal))
      const distance = candidate.distanceInSpace(this.goal)
      if (
        !(distance < least && candidate.distanceTo(this.goal) <= limits.maxDistance) ||
        limits.accepts?.(candidate) === false
      )
        continue
      least = distance
      into.copy(candidate)
    }
    return Math.ceil(count / POLYGONS_PER_WORK) | 0
  }

  addLine(from: Point, to: Point, total: { cost: number }): void {
    const polygon = this.polygonAt(from)
    if (polygon >= 0) this.tracer.trace(polygon, from, to, this.state.costs)
    total.cost += from.distanceInSpace(to) * (polygon < 0 ? 1 : this.tracer.meanCost)
  }

  isLinkOpen(link: number): boolean {
    this.state.refresh()
    return this.state.linkCosts[link]! < Infinity
  }

  addLinkCost(link: number, total: { cost: number }): void {
    total.cost += this.state.linkCosts[link]!
  }

  shapes(within?: Bounds): Shape[] {
    this.state.refresh()
    return floorShapes(this, within)
  }

  /** Moves a point to an open polygon and returns that, or else -1. */
  private place(point: Point, isFalling: boolean): number {
    const { snapper, placed } = this
    this.state.refresh()
    let polygon = snapper.snap(placed.copy(point), isFalling)
    // The nearest floor for a large walker may be through a wall.
    if (polygon < 0 || (snapper.wasOff && !isFalling && this.smallest?.canSee(placed, point) === false)) return -1
    if (this.surface.isShut[polygon] === 1) polygon = snapper.leaveDoor(this.graph, polygon, placed)
    if (polygon >= 0) point.copy(placed)
    return polygon
  }
}
