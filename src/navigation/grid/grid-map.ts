import { Point } from '../../spatial/point.js'
import type { Bounds, Shape } from '../../spatial/shapes.js'
import { Sweep } from '../../spatial/sweep.js'
import type { WallCells } from '../../spatial/walls.js'
import { flatLeeway, type LineCosts, type NearestLimits, type PathMap } from '../path-map.js'
import type { Hierarchy } from './hierarchy.js'
import { NearestPlace } from './nearest.js'
import { floorShapes } from './shapes.js'
import {
  ALL_MOVES,
  EAST,
  NORTH,
  NORTH_EAST,
  NORTH_WEST,
  SOUTH,
  SOUTH_EAST,
  SOUTH_WEST,
  type Terrain,
  WEST,
} from './terrain.js'

/** Lines are tested with this fraction of the margin, so that one at exactly the clearance survives rounding. */
const TESTED_SHARE = 0.9

/** What all walkers of one width in cells share. The hierarchy is built when it is first needed. */
export interface SizeClass {
  readonly terrain: Terrain
  hierarchy(): Hierarchy
}

/** The grid for walkers of one radius. */
export class GridMap implements PathMap {
  readonly leeway: number
  readonly clearance: number
  readonly terrain: Terrain
  /** How far a walker keeps from the walls of its size class, which are thicker than the real ones. */
  private readonly margin: number
  private readonly sizeClass: SizeClass
  private readonly walls: WallCells
  private readonly realWalls: WallCells
  private readonly sweep: Sweep
  private readonly nearestPlace = new NearestPlace(this)
  private readonly probe = new Point()
  private readonly centre = new Point()

  constructor(sizeClass: SizeClass, margin: number, realWalls: WallCells) {
    const { walls, grid } = sizeClass.terrain
    this.clearance = margin + grid.erosion
    this.leeway = flatLeeway(this.clearance)
    this.terrain = sizeClass.terrain
    this.margin = margin
    this.sizeClass = sizeClass
    this.walls = walls
    this.realWalls = realWalls
    this.sweep = new Sweep(walls, margin * TESTED_SHARE)
  }

  get costs(): LineCosts | undefined {
    this.terrain.refresh()
    return this.terrain.costs.count > 0 ? this.terrain.costs : undefined
  }

  /** Brought up to date. */
  hierarchy(): Hierarchy {
    return this.sizeClass.hierarchy()
  }

  prepare(): void {
    this.hierarchy()
  }

  snap(point: Point): boolean {
    this.terrain.refresh()
    const cell = this.terrain.openCellAt(point)
    if (cell < 0) return this.leaveWall(point)
    this.keepClear(point, cell)
    return true
  }

  connects(from: Point, to: Point): boolean {
    const { terrain } = this
    const hierarchy = this.hierarchy()
    const first = terrain.openCellAt(from)
    const last = terrain.openCellAt(to)
    if (first < 0 || last < 0) return false
    const island = hierarchy.islandAt(terrain.columnOf(first), terrain.rowOf(first))
    return island === hierarchy.islandAt(terrain.columnOf(last), terrain.rowOf(last))
  }

  isClear(from: Point, to: Point): boolean {
    this.terrain.refresh()
    return this.sweep.isClear(from, to)
  }

  slide(from: Point, to: Point): boolean {
    const { terrain } = this
    terrain.refresh()
    const first = terrain.cellAt(from)
    const isInOneCell = first === terrain.cellAt(to) && first >= 0 && terrain.moves[first] !== 0
    return isInOneCell ? this.keepClear(to, first) : this.slideAcross(from, to)
  }

  nearest(from: Point, goal: Point, into: Point, limits: NearestLimits): number {
    return this.nearestPlace.find(from, goal, into, limits)
  }

  shapes(within?: Bounds): Shape[] {
    this.terrain.refresh()
    return floorShapes(this.terrain, within)
  }

  private slideAcross(from: Point, to: Point): boolean {
    const { terrain, probe, walls } = this
    const cell = terrain.openCellAt(from)
    const last = terrain.openCellAt(to)
    if (cell >= 0 && last >= 0 && this.sweep.isClear(from, to)) return this.keepClear(to, last)
    probe.copy(from)
    if (cell < 0) this.leaveWall(probe)
    else {
      // No stride is longer than the margin, so none ends inside a wall.
      const strides = Math.ceil(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / this.margin / TESTED_SHARE)
      const maxStrides = ((walls.columns + walls.rows) * walls.cellSize) / this.margin
      this.keepClear(probe, cell)
      for (let i = 0; i < strides && i < maxStrides; i++) {
        probe.x += (to.x - from.x) / strides
        probe.y += (to.y - from.y) / strides
        this.keepClear(probe, terrain.openCellAt(probe))
      }
    }
    to.copy(probe)
    return true
  }

  /** Moves a point in an open cell out of the clearance of the walls round it. True if it had to. */
  keepClear(point: Point, cell: number): boolean {
    const moves = this.terrain.moves[cell]!
    if (moves === ALL_MOVES) return false
    const { centre, terrain } = this
    terrain.centreOf(terrain.columnOf(cell), terrain.rowOf(cell), centre)
    const room = this.walls.cellSize / 2 - this.margin
    const isEast = point.x > centre.x
    const isSouth = point.y > centre.y
    const overX = Math.abs(point.x - centre.x) - room
    const overY = Math.abs(point.y - centre.y) - room
    let stopsX = overX > 0 && (moves & (isEast ? EAST : WEST)) === 0
    let stopsY = overY > 0 && (moves & (isSouth ? SOUTH : NORTH)) === 0
    const diagonal = isSouth ? (isEast ? SOUTH_EAST : SOUTH_WEST) : isEast ? NORTH_EAST : NORTH_WEST
    if (overX > 0 && overY > 0 && !stopsX && !stopsY && (moves & diagonal) === 0) {
      stopsX = overX < overY
      stopsY = !stopsX
    }
    if (stopsX) point.x = centre.x + (isEast ? room : -room)
    if (stopsY) point.y = centre.y + (isSouth ? room : -room)
    return stopsX || stopsY
  }

  /** Moves a point to the nearest open cell close by. A large walker may have further to go, but not through a wall. */
  private leaveWall(point: Point): boolean {
    const { cellSize, origin, columns, rows } = this.walls
    const { centre, terrain, realWalls } = this
    const reach = 1 + (terrain.grid.size >> 1)
    const column = Math.max(-reach - 1, Math.min(columns + reach, Math.floor((point.x - origin.x) / cellSize))) | 0
    const row = Math.max(-reach - 1, Math.min(rows + reach, Math.floor((point.y - origin.y) / cellSize))) | 0
    const room = cellSize / 2 - this.margin
    const isOnFloor = reach > 1 && realWalls.lineOfSight(point, point)
    let minSquared = Infinity
    let nearestX = 0
    let nearestY = 0
    for (let y = row - reach; y <= row + reach; y++) {
      for (let x = column - reach; x <= column + reach; x++) {
        if (!terrain.isOpen(x, y)) continue
        terrain.centreOf(x, y, centre)
        centre.x = Math.max(centre.x - room, Math.min(centre.x + room, point.x))
        centre.y = Math.max(centre.y - room, Math.min(centre.y + room, point.y))
        const squared = (centre.x - point.x) * (centre.x - point.x) + (centre.y - point.y) * (centre.y - point.y)
        if (!(squared < minSquared) || (isOnFloor && !realWalls.lineOfSight(point, centre))) continue
        minSquared = squared
        nearestX = centre.x
        nearestY = centre.y
      }
    }
    if (minSquared === Infinity) return false
    point.x = nearestX
    point.y = nearestY
    return true
  }
}
