import { checkOptions } from '../../core/errors.js'
import { checkedNumber } from '../../core/settings.js'
import { Point } from '../../spatial/point.js'
import type { Bounds, Shape } from '../../spatial/shapes.js'
import { Sweep } from '../../spatial/sweep.js'
import { checkedWalls, type WallCells, type Walls } from '../../spatial/walls.js'
import { GuardedMap, type NavMap } from '../nav-map.js'
import type { PathMap, Planner } from '../path-map.js'
import { GridPlanner } from './planner.js'
import { floorShapes } from './shapes.js'
import { ALL_MOVES, Terrain } from './terrain.js'

/** The settings of `createNavGrid`. */
export interface NavGridOptions {
  /** How far agents keep from walls: at most half a cell, and by default a quarter. */
  readonly clearance?: number
  /** How many popular goals may have a flow field at once, at 8 bytes a cell each. Default 16. */
  readonly flowFields?: number
}

/** In cells. With no clearance, rounding a position to 32 bits could put an agent inside a wall. */
const MIN_CLEARANCE = 0.02
/** Lines are tested with this fraction of the clearance, so that one at exactly the clearance survives rounding. */
const TESTED_SHARE = 0.9

const [EAST, WEST, SOUTH, NORTH, SOUTH_EAST, NORTH_WEST, NORTH_EAST, SOUTH_WEST] = [1, 2, 4, 8, 16, 32, 64, 128]

/** A navigation map on a grid of walls. It stays up to date as the walls change. */
export function createNavGrid(walls: Walls, options: NavGridOptions = {}): NavMap {
  const cells = checkedWalls('createNavGrid', walls)
  checkOptions('createNavGrid', options, ['clearance', 'flowFields'])
  const { clearance = cells.cellSize / 4, flowFields = 16 } = options
  checkedNumber('clearance', clearance, { min: 0, max: cells.cellSize / 2 })
  checkedNumber('flowFields', flowFields, { integer: true, min: 0, max: 1024 })
  return new GuardedMap(new NavGrid(cells, Math.max(clearance, MIN_CLEARANCE * cells.cellSize), flowFields))
}

class NavGrid implements PathMap {
  readonly clearance: number
  private readonly walls: WallCells
  private readonly terrain: Terrain
  private readonly sweep: Sweep
  private readonly flowFields: number
  private readonly probe = new Point()
  private readonly centre = new Point()

  constructor(walls: WallCells, clearance: number, flowFields: number) {
    this.clearance = clearance
    this.walls = walls
    this.terrain = new Terrain(walls)
    this.sweep = new Sweep(walls, clearance * TESTED_SHARE)
    this.flowFields = flowFields
  }

  get version(): number {
    return this.walls.version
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
    terrain.refresh()
    return terrain.connects(terrain.openCellAt(from), terrain.openCellAt(to))
  }

  isClear(from: Point, to: Point): boolean {
    return this.sweep.isClear(from, to)
  }

  slide(from: Point, to: Point): boolean {
    const { terrain } = this
    terrain.refresh()
    const first = terrain.cellAt(from)
    const isInOneCell = first === terrain.cellAt(to) && first >= 0 && terrain.moves[first] !== 0
    return isInOneCell ? this.keepClear(to, first) : this.slideAcross(from, to)
  }

  createPlanner(forCrowd: boolean): Planner {
    return new GridPlanner(this, this.terrain, forCrowd ? this.flowFields : 0)
  }

  shapes(within?: Bounds): Shape[] {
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
      // No stride is longer than the clearance, so none ends inside a wall.
      const strides = Math.ceil(
        Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / this.clearance / TESTED_SHARE,
      )
      const maxStrides = ((walls.columns + walls.rows) * walls.cellSize) / this.clearance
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
  private keepClear(point: Point, cell: number): boolean {
    const moves = this.terrain.moves[cell]!
    if (moves === ALL_MOVES) return false
    const { centre } = this
    this.terrain.centreOf(cell, centre)
    const room = this.walls.cellSize / 2 - this.clearance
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

  /** Moves a point to the nearest open cell next to its own. */
  private leaveWall(point: Point): boolean {
    const { cellSize, origin, columns, rows } = this.walls
    const { centre } = this
    const column = Math.max(-2, Math.min(columns + 1, Math.floor((point.x - origin.x) / cellSize))) | 0
    const row = Math.max(-2, Math.min(rows + 1, Math.floor((point.y - origin.y) / cellSize))) | 0
    const room = cellSize / 2 - this.clearance
    let minSquared = Infinity
    let nearestX = 0
    let nearestY = 0
    for (let y = row - 1; y <= row + 1; y++) {
      for (let x = column - 1; x <= column + 1; x++) {
        if (!this.terrain.isOpen(x, y)) continue
        this.terrain.centreOf(y * columns + x, centre)
        const insideX = Math.max(centre.x - room, Math.min(centre.x + room, point.x))
        const insideY = Math.max(centre.y - room, Math.min(centre.y + room, point.y))
        const squared = (insideX - point.x) * (insideX - point.x) + (insideY - point.y) * (insideY - point.y)
        if (!(squared < minSquared)) continue
        minSquared = squared
        nearestX = insideX
        nearestY = insideY
      }
    }
    if (minSquared === Infinity) return false
    point.x = nearestX
    point.y = nearestY
    return true
  }
}
