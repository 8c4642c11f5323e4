import { Point } from '../../spatial/point.js'
import type { PathRequest, Planner } from '../path-map.js'
import { CellSearch } from './cell-search.js'
import { Corners } from './corners.js'
import type { GridMap } from './grid-map.js'
import { OCTILE_UNIT, octile } from './terrain.js'

/** The most cells that one flood covers: those within about 25 of its source, on open floor. */
const MAX_CELLS = 2048
/** For each goal, it grows only as far as this many times the distance, and this many cells more. */
const DETOUR = 2
const SLACK = 8

/** Whole paths from one point to many, by one bounded Dijkstra. A goal beyond its bounds gets a search of its own. */
export class GridFlood implements Planner {
  isDone = true
  readonly costBeyond = 0
  private readonly cells = new CellSearch()
  private readonly path = new Corners()
  private readonly planner: Planner
  private request!: PathRequest
  private wasFlooded = false
  /** The map, its version and the point that the flood was started on. */
  private map: GridMap | undefined
  private version = -1
  private readonly source = new Point()

  constructor(planner: Planner) {
    this.planner = planner
  }

  get corners(): ArrayLike<number> {
    return this.wasFlooded ? this.path.points : this.planner.corners
  }

  get cornerCount(): number {
    return this.wasFlooded ? this.path.count : this.planner.cornerCount
  }

  reset(): void {
    this.map = undefined
  }

  start(request: PathRequest): void {
    this.request = request
    this.isDone = false
  }

  advance(budget: number): number {
    const { cells, request, source } = this
    const map = request.map as GridMap
    const { terrain } = map
    const first = terrain.cellAt(request.from)
    const last = terrain.cellAt(request.to)
    if (map !== this.map || terrain.grid.version !== this.version || source.distanceTo(request.from) !== 0) {
      this.map = map
      this.version = terrain.grid.version
      source.copy(request.from)
      cells.beginFlood(terrain, terrain.columnOf(first), terrain.rowOf(first))
    }
    const before = cells.settled
    const column = terrain.columnOf(last)
    const row = terrain.rowOf(last)
    const distance = OCTILE_UNIT * octile(column - terrain.columnOf(first), row - terrain.rowOf(first))
    cells.maxCost = (DETOUR * distance + SLACK) * terrain.costs.at(first)
    this.isDone = true
    this.wasFlooded = cells.grow(column, row, MAX_CELLS)
    if (this.wasFlooded) return cells.settled - before + this.trace(map)
    this.planner.start(request)
    return cells.settled - before + this.planner.advance(budget)
  }

  /** The flood leads to its source, so the path is found from its end and then turned round. */
  private trace(map: GridMap): number {
    const { path, request } = this
    path.begin(map, request.to, request.maxCorners)
    this.cells.trace(path)
    path.end(request.from)
    path.tighten()
    const { points, count } = path
    for (let low = 0, high = 2 * count - 4; low < high; low += 2, high -= 2) {
      for (let axis = 0; axis < 2; axis++) {
        const swapped = points[low + axis]!
        points[low + axis] = points[high + axis]!
        points[high + axis] = swapped
      }
    }
    points[2 * count - 2] = request.to.x
    points[2 * count - 1] = request.to.y
    return 1 + (path.steps >> 1)
  }
}
