import { Point } from '../../spatial/point.js'
import type { Bounds, Shape } from '../../spatial/shapes.js'
import { flatLeeway, type NearestLimits, type PathMap } from '../path-map.js'
import type { MeshSource } from './mesh-source.js'
import { NearestSearch } from './nearest.js'
import { MESH_COLOR, overlap, type Polygon } from './polygons.js'
import type { Surface } from './surface.js'

/** How many polygons one step may slide across. */
const MAX_SLIDES = 16
/** What finding a polygon's nearest point counts for, in units of the budget. */
const WORK_PER_POLYGON = 4

/** A flat navmesh as a map. Each query first brings the mesh up to date with its walls. */
export class MeshMap implements PathMap {
  readonly leeway: number
  readonly clearance: number
  readonly costs: undefined = undefined
  readonly source: MeshSource
  private readonly surface: Surface
  private readonly nearestSearch: NearestSearch
  // Callers' points are copied to these, so that the surface's code stays monomorphic.
  private readonly start = new Point()
  private readonly end = new Point()
  private readonly stop = new Point()
  private readonly aim = new Point()

  constructor(source: MeshSource, clearance: number) {
    this.clearance = clearance
    this.leeway = flatLeeway(this.clearance)
    this.source = source
    this.surface = source.surface
    this.nearestSearch = new NearestSearch(source.surface)
  }

  prepare(): void {
    this.source.update()
  }

  snap(point: Point): boolean {
    this.source.update()
    const { start } = this
    if (this.surface.snap(start.copy(point)) < 0) return false
    point.copy(start)
    return true
  }

  connects(from: Point, to: Point): boolean {
    this.source.update()
    const { surface } = this
    const first = surface.locate(this.start.copy(from))
    const last = surface.locate(this.end.copy(to))
    return first >= 0 && last >= 0 && surface.islands.of(first) === surface.islands.of(last)
  }

  isClear(from: Point, to: Point): boolean {
    this.source.update()
    const { surface, start, end } = this
    const polygon = surface.locate(start.copy(from))
    return polygon >= 0 && surface.trace(polygon, start, end.copy(to))
  }

  slide(from: Point, to: Point): boolean {
    this.source.update()
    const { surface, start, end, stop } = this
    const under = surface.locate(start.copy(from))
    end.copy(to)
    if (under >= 0 && surface.holds(under, end)) return false

    const polygon = under >= 0 ? under : surface.moveToEdge(start, false)
    stop.copy(start)
    const metWall = polygon < 0 || this.walk(polygon)
    to.copy(stop)
    return metWall
  }

  /** A tie goes to the place nearer `from`. Each polygon offers its nearest point, which the limits may refuse. */
  nearest(from: Point, goal: Point, into: Point, limits: NearestLimits): number {
    this.source.update()
    return WORK_PER_POLYGON * this.nearestSearch.run(from, goal, into, limits)
  }

  shapes(within?: Bounds): Shape[] {
    this.source.update()
    return this.surface.tiles
      .flat()
      .filter(({ bounds }) => !within || overlap(bounds, within))
      .map(({ points }) => ({ kind: 'polygon', points, color: MESH_COLOR, alpha: 0.5 }))
  }

  polygonAt(point: Point): Polygon | undefined {
    this.source.update()
    return this.surface.polygons[this.surface.locate(this.start.copy(point))]
  }

  /** Moves `stop` from `start` toward `end`, sliding along walls. Returns true if it met one. */
  private walk(first: number): boolean {
    const { surface, start, end, stop, aim } = this
    if (surface.trace(first, start, end)) {
      surface.snap(stop.copy(end))
      return false
    }
    surface.moveToEdge(stop.copy(surface.exit), true)
    for (let slides = 0; slides < MAX_SLIDES; slides++) {
      const polygon = surface.approach(aim.copy(stop), end)
      // A step stays a straight line, so a long one does not slide round a corner.
      if (polygon < 0 || (polygon !== first && !surface.trace(first, start, aim))) break
      stop.copy(aim)
    }
    return true
  }
}
