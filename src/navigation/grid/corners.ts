import { resized } from '../../runtime/grow.js'
import { Point } from '../../spatial/point.js'
import type { PathMap } from '../path-map.js'
import type { Search } from './search.js'
import type { Terrain } from './terrain.js'

/** String pulling: turns a chain of cells into a few straight legs, by skipping each turn that can be cut. */
export class Corners {
  /** x, y, x, y and so on. */
  points: Float64Array = new Float64Array(32)
  count = 0
  private readonly map: PathMap
  private readonly terrain: Terrain
  private readonly legStart = new Point()
  /** The furthest turn so far that a clear straight line joins to `legStart`. */
  private readonly lastVisible = new Point()
  private readonly turn = new Point()

  constructor(map: PathMap, terrain: Terrain) {
    this.map = map
    this.terrain = terrain
  }

  /** Follows a search's directions for up to `reach` cells, and returns how many cells it passed. */
  trace(search: Search, from: Point, to: Point, reach: number): number {
    const { terrain, turn } = this
    let cell = terrain.openCellAt(from)
    let heading = -1
    let steps = 0
    this.count = 0
    this.legStart.copy(from)
    this.lastVisible.copy(from)
    for (; cell !== search.goal && steps < reach; steps++) {
      const direction = search.directionOf(cell)
      if (direction !== heading) {
        terrain.centreOf(cell, turn)
        this.extendTo(turn)
      }
      heading = direction
      cell += terrain.offsets[direction]!
    }
    terrain.centreOf(cell, turn)
    this.extendTo(turn)
    if (cell === terrain.openCellAt(to)) this.extendTo(to)
    this.emitCorner()
    return steps
  }

  private extendTo(point: Point): void {
    if (!this.map.isClear(this.legStart, point)) this.emitCorner()
    this.lastVisible.copy(point)
  }

  private emitCorner(): void {
    if (2 * this.count === this.points.length) this.points = resized(this.points, 4 * this.count)
    this.points[2 * this.count] = this.lastVisible.x
    this.points[2 * this.count++ + 1] = this.lastVisible.y
    this.legStart.copy(this.lastVisible)
  }
}
