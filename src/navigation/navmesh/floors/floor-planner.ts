import { Point } from '../../../spatial/point.js'
import { CostMeter } from '../../cost-meter.js'
import { type PathRequest, type Planner, readPlanned } from '../../path-map.js'
import type { FloorMap } from './floor-map.js'
import { Funnel } from './funnel.js'
import { PolygonSearch } from './polygon-search.js'

/** Visiting a polygon, or pulling the string through one, costs about as much as this many grid cells. */
const POLYGON_WORK = 4

/** Finds whole paths on a 3D navmesh. Start it again if a door changes. */
export class FloorPlanner implements Planner {
  isDone = true
  readonly corners: number[] = []
  readonly heights: number[] = []
  readonly links: number[] = []
  cornerCount = 0
  readonly costBeyond = 0
  private map!: FloorMap
  /** The corners before this one are settled. */
  private settled = 0
  private readonly search = new PolygonSearch()
  private readonly funnel = new Funnel()
  private readonly meter = new CostMeter()
  private readonly from = new Point()
  private readonly to = new Point()
  private readonly stop = new Point()
  private readonly before = new Point()
  private readonly last = new Point()

  start({ map, from, to }: PathRequest): void {
    this.map = map as FloorMap
    this.isDone = false
    this.cornerCount = this.settled = 0
    this.search.start(this.map, this.from.copy(from), this.to.copy(to))
  }

  advance(budget: number): number {
    if (this.isDone) return 1
    const { search } = this
    const visited = search.advance(Math.max(1, Math.floor(budget / POLYGON_WORK)))
    this.isDone = search.isDone
    if (this.isDone && search.length >= 0) this.pullString()
    return POLYGON_WORK * Math.max(1, visited + (this.isDone ? search.length : 0))
  }

  /** Each stretch of floor between two links has a string of its own. */
  private pullString(): void {
    const { funnel, stop, map } = this
    const { route, length } = this.search
    funnel.apex.copy(this.from)
    for (funnel.next = 0; ; funnel.next = funnel.end + 1) {
      funnel.end = funnel.next
      while (funnel.end < length && map.graph.links[route[funnel.end]!] === 0) funnel.end++
      if (funnel.end < length) map.graph.readEnd(route[funnel.end]!, 0, stop)
      else stop.copy(this.to)
      while (funnel.advance(map, route, stop)) this.addShortened(funnel.apex)
      this.addShortened(stop)
      if (funnel.end === length) return
      this.links[this.cornerCount - 1] = map.graph.links[route[funnel.end]!]!
      this.add(map.graph.readEnd(route[funnel.end]!, 1, funnel.apex))
      this.settled = this.cornerCount
    }
  }

  /** The search may have gone the long way round a vertex in open floor, so corners that can be skipped are dropped. */
  private addShortened(corner: Point): void {
    const { before, last } = this
    while (this.cornerCount > this.settled) {
      if (this.cornerCount > 1) readPlanned(this, this.cornerCount - 2, before)
      else before.copy(this.from)
      if (!this.meter.canSkip(this.map, before, readPlanned(this, this.cornerCount - 1, last), corner)) break
      this.cornerCount--
    }
    this.add(corner)
  }

  private add(corner: Point): void {
    const index = this.cornerCount++
    this.corners[2 * index] = corner.x
    this.corners[2 * index + 1] = corner.y
    this.heights[index] = corner.height
    this.links[index] = 0
  }
}
