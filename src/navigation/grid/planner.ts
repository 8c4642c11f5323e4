import { Point } from '../../spatial/point.js'
import type { Bounds, Shape } from '../../spatial/shapes.js'
import { CostMeter } from '../cost-meter.js'
import { type PathRequest, type Planner, WHOLE_PATH } from '../path-map.js'
import type { CellSearch } from './cell-search.js'
import { Corners } from './corners.js'
import { Endpoint } from './endpoint.js'
import type { FlowFields } from './flow-fields.js'
import type { GridMap } from './grid-map.js'
import type { Hierarchy } from './hierarchy.js'
import { PortalRoute } from './portal-route.js'
import { flowShapes } from './shapes.js'
import { OCTILE_UNIT, octile } from './terrain.js'

/** A walker's path is turned into cells as far as the first portal this many steps along. */
const STRETCH = 32
/** Portals can add a few cells to a path. That shows in a path of up to this many steps, so it is searched cell by cell. */
const SHORT_PATH = 80
/** Up to this many steps, a cell search looks only for a path that is shorter by the factor `DETOUR`, which is quick. */
const MEDIUM_PATH = 160
const DETOUR = 1.05
const MAX_CELLS = 4096
/** A start is on costly floor if its cell costs this many times the mean of the first stretch. */
const COSTLY_START = 1.5
/** A short path within this factor of the octile distance is good enough as it is. */
const NEARLY_STRAIGHT = 1.02
/** Turning so many steps into corners is about as costly as searching one cell. */
const STEPS_PER_UNIT = 2
/** What is not counted step by step, such as line tests: for a path read from a flow field, and for any other. */
const FIELD_COST = 48
const SEARCH_COST = 160

/** Plans on the hierarchy, with a flow field if the goal is shared. Every search ends in its first `advance`. */
export class GridPlanner implements Planner {
  isDone = true
  costBeyond: number = Number.NaN
  private readonly path = new Corners()
  private request!: PathRequest
  private readonly fields: FlowFields | undefined
  private readonly from = new Endpoint()
  private readonly to = new Endpoint()
  private readonly stretchEnd = new Endpoint()
  private readonly lastCorner = new Point()
  private readonly route = new PortalRoute(this.from, this.to)
  private readonly meter = new CostMeter()
  private readonly cells: CellSearch
  /** In cells: the cost of the chain that `path` follows. */
  private cost = Number.NaN
  private usedField = false

  /** Planners may share `cells`, since none keeps a search. */
  constructor(cells: CellSearch, fields: FlowFields | undefined) {
    this.cells = cells
    this.fields = fields
  }

  get corners(): Float64Array {
    return this.path.points
  }

  get cornerCount(): number {
    return this.path.count
  }

  start(request: PathRequest): void {
    this.request = request
    this.isDone = false
  }

  advance(): number {
    const { request, path, route, from, to } = this
    const map = request.map as GridMap
    const hierarchy = map.hierarchy()
    const { costs, walls } = map.terrain
    this.isDone = true
    this.cost = Infinity
    this.usedField = false
    route.work = path.count = path.steps = 0
    from.place(hierarchy, request.from)
    to.place(hierarchy, request.to)
    // Within a region, the best way leaves the window of a cell search only to avoid costly floor.
    if (!from.sharesRegion(to) || costs.count > 0) this.followPortals(map, hierarchy)
    this.cells.maxCost = this.cost
    if (from.sharesRegion(to) || this.isWorthImproving(map)) this.searchCells(map)
    else if (costs.count > 0 && !path.isWhole && path.count > 0) this.improveStretch(map, hierarchy)
    this.costBeyond = path.isWhole ? 0 : Math.max(0, this.cost - path.chainCost) * walls.cellSize
    return (this.usedField ? FIELD_COST : SEARCH_COST) + route.work
  }

  shapes(within?: Bounds): Shape[] {
    const field = this.fields?.latest()
    return field ? flowShapes(field, within) : []
  }

  private followPortals(map: GridMap, hierarchy: Hierarchy): void {
    const { request, path, route } = this
    this.findRoute(hierarchy)
    if (this.cost === Infinity) return
    path.begin(map, request.from, request.maxCorners)
    route.refine(hierarchy, path, request.maxCorners === WHOLE_PATH ? WHOLE_PATH : STRETCH)
    this.endPath()
  }

  private findRoute(hierarchy: Hierarchy): void {
    const { route, from, to, fields } = this
    const expected = this.request.expectedCost / hierarchy.terrain.walls.cellSize
    from.measurePortals(hierarchy)
    to.measurePortals(hierarchy)
    const field = from.sharesRegion(to) ? undefined : fields?.find(hierarchy, from, to, this.request.isNewOrder)
    if (field && route.read(hierarchy, field)) {
      this.cost = route.cost + fields!.gap
      this.usedField = this.cost <= expected || fields!.gap === 0
      if (this.usedField) return
    }
    route.find(hierarchy, false)
    // The weighted heuristic may prefer another way at each stretch, and would then send a walker to and fro for ever.
    if (route.cost > expected) route.find(hierarchy, true)
    this.cost = route.cost
    if (field) fields!.grow(hierarchy, route.work)
  }

  /** Whether a cell search may beat the path through portals. For a medium path, it also lowers `cells.maxCost`. */
  private isWorthImproving(map: GridMap): boolean {
    const { path, meter, from, to } = this
    const { costs, walls } = map.terrain
    const distance = OCTILE_UNIT * octile(from.column - to.column, from.row - to.row)
    // If the last stretch came from a cell search, only another is sure to go on the same way.
    if (distance <= SHORT_PATH && this.cost * walls.cellSize > this.request.expectedCost) return true
    if (this.usedField || !path.isWhole || path.steps > MEDIUM_PATH) return false
    meter.cost = 0
    meter.addLegs(map, this.request.from, path.points, path.count)
    if (path.steps > SHORT_PATH) this.cells.maxCost = meter.cost / walls.cellSize / DETOUR
    return meter.cost > NEARLY_STRAIGHT * distance * costs.min * walls.cellSize
  }

  private searchCells(map: GridMap): void {
    const { from, to } = this
    if (!this.findCells(map, to, from.sharesRegion(to) ? WHOLE_PATH : MAX_CELLS)) return
    this.cost = this.cells.cost
    this.followCells(map)
  }

  /** Portals lie on cheap floor, so a path through them may miss the quickest way off costly floor at the start. */
  private improveStretch(map: GridMap, hierarchy: Hierarchy): void {
    const { cells, path, from, stretchEnd } = this
    const { costs, walls } = map.terrain
    if (costs.at(from.row * walls.columns + from.column) * path.steps < COSTLY_START * path.chainCost) return
    this.lastCorner.x = path.points[2 * path.count - 2]!
    this.lastCorner.y = path.points[2 * path.count - 1]!
    stretchEnd.place(hierarchy, this.lastCorner)
    cells.maxCost = path.chainCost / DETOUR
    if (!this.findCells(map, stretchEnd, MAX_CELLS)) return
    this.cost -= path.chainCost - cells.cost
    this.followCells(map)
  }

  /** A* over cells from the start. False if it finds no way within `cells.maxCost` and `maxCells`. */
  private findCells(map: GridMap, end: Endpoint, maxCells: number): boolean {
    const { cells, from } = this
    cells.beginPath(map.terrain, from, end)
    const isFound = cells.grow(from.column, from.row, maxCells)
    this.route.work += cells.settled
    return isFound
  }

  private followCells(map: GridMap): void {
    const { path, request } = this
    path.begin(map, request.from, request.maxCorners)
    this.cells.trace(path)
    this.endPath()
  }

  private endPath(): void {
    const { path } = this
    path.end(this.request.to)
    path.tighten()
    this.route.work += (path.steps / STEPS_PER_UNIT) | 0
  }
}
