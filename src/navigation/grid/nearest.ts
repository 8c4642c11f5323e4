import { CHUNK, CHUNK_BITS } from '../../spatial/change-log.js'
import { Point } from '../../spatial/point.js'
import type { NearestLimits } from '../path-map.js'
import type { Hierarchy } from './hierarchy.js'
import type { Terrain } from './terrain.js'

/** In cells. Places this close in distance tie, and the one nearer the walker wins. */
const TIE = 1e-4
/** Testing so many cells or clusters is about as costly as searching one cell. */
const TESTS_PER_UNIT = 4

interface ScannedMap {
  readonly terrain: Terrain
  hierarchy(): Hierarchy
  keepClear(point: Point, cell: number): boolean
}

/** Finds the place nearest a goal on a walker's island, by scanning rings of clusters outward from the goal. */
export class NearestPlace {
  private readonly map: ScannedMap
  private readonly from = new Point()
  private readonly goal = new Point()
  private readonly place = new Point()
  private readonly best = new Point()
  private limits!: NearestLimits
  private island = 0
  /** In cells: the goal, and how far from it a place may be. */
  private x = Number.NaN
  private y = Number.NaN
  private reach = Number.NaN
  private tests = 0

  constructor(map: ScannedMap) {
    this.map = map
  }

  /** As `PathMap.nearest`. */
  find(from: Point, goal: Point, into: Point, limits: NearestLimits): number {
    const { terrain } = this.map
    const { origin, cellSize, columns, rows, changes } = terrain.walls
    const first = terrain.cellAt(from)
    this.island = this.map.hierarchy().islandAt(terrain.columnOf(first), terrain.rowOf(first))
    this.limits = limits
    this.from.copy(from)
    this.goal.copy(goal)
    this.x = (goal.x - origin.x) / cellSize
    this.y = (goal.y - origin.y) / cellSize
    this.reach = limits.maxDistance / cellSize
    this.best.x = this.best.y = Number.NaN
    this.tests = 0

    const column = Math.max(0, Math.min(columns - 1, this.x)) >> CHUNK_BITS
    const row = Math.max(0, Math.min(rows - 1, this.y)) >> CHUNK_BITS
    for (let ring = 0; ring < Math.max(changes.across, changes.down) && (ring - 1) * CHUNK <= this.reach; ring++) {
      for (let y = Math.max(0, row - ring); y <= Math.min(changes.down - 1, row + ring); y++) {
        const stride = Math.abs(y - row) === ring ? 1 : 2 * ring
        for (let x = column - ring; x <= column + ring; x += stride) {
          if (x >= 0 && x < changes.across) this.scanCluster(x, y)
        }
      }
    }
    into.copy(this.best)
    return 1 + ((this.tests / TESTS_PER_UNIT) | 0)
  }

  private scanCluster(across: number, down: number): void {
    const { terrain } = this.map
    const hierarchy = this.map.hierarchy()
    const { columns, rows } = terrain.walls
    this.tests++
    if (!this.isInReach(across * CHUNK, down * CHUNK, CHUNK)) return
    if (!hierarchy.touches(down * hierarchy.clusters.across + across, this.island)) return
    const left = Math.max(across * CHUNK, Math.floor(this.x - this.reach - TIE)) | 0
    const right = Math.min(columns - 1, across * CHUNK + CHUNK - 1, this.x + this.reach + TIE)
    for (let row = down * CHUNK; row < Math.min(rows, down * CHUNK + CHUNK); row++) {
      for (let column = left; column <= right; column++) {
        if (!this.isInReach(column, row, 1)) continue
        this.tests++
        if (terrain.isOpen(column, row) && hierarchy.islandAt(column, row) === this.island) this.consider(column, row)
      }
    }
  }

  private isInReach(left: number, top: number, side: number): boolean {
    const dx = Math.max(0, left - this.x, this.x - left - side)
    const dy = Math.max(0, top - this.y, this.y - top - side)
    return Math.sqrt(dx * dx + dy * dy) <= this.reach + TIE
  }

  private consider(column: number, row: number): void {
    const { place, best, from, goal, map } = this
    const { cellSize, columns } = map.terrain.walls
    const half = (0.5 - TIE) * cellSize
    map.terrain.centreOf(column, row, place)
    place.x += Math.max(-half, Math.min(half, goal.x - place.x))
    place.y += Math.max(-half, Math.min(half, goal.y - place.y))
    map.keepClear(place, row * columns + column)
    const distance = place.distanceTo(goal) / cellSize
    const isTie = distance > this.reach - TIE
    if (distance > this.reach + TIE || (isTie && place.distanceTo(from) >= best.distanceTo(from))) return
    if (this.limits.accepts?.(place) === false) return
    best.copy(place)
    this.reach = distance
  }
}
