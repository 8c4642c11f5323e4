import { bothCopiers, type Copier } from '../core/copier.js'
import type { Json } from '../core/data.js'
import { PicketError } from '../core/errors.js'
import { CellsCopier } from '../spatial/cells-copier.js'
import { CHUNK, type ChangeLog } from '../spatial/change-log.js'
import { Point } from '../spatial/point.js'
import type { WallCells } from '../spatial/walls.js'
import { BaseGrid, type CellGrid, ErodedGrid } from './cell-grid.js'
import type { MapChanges, MapSet, PathMap, Planner } from './path-map.js'
import { loadCells, saveCells } from './saved-cells.js'
import type { SharedGoals } from './shared-goals.js'

/** The widest walker, in cells. */
const MAX_SIZE = 32
/** A radius from a 32-bit key may exceed half a cell by rounding, and must not count as the next size. */
const ROUNDING = 1e-4

/** What the grid and the navmesh of some walls have in common. */
export abstract class CellMaps implements MapSet {
  abstract readonly base: PathMap
  readonly grid: BaseGrid
  readonly maxRadius: number
  private readonly kind: 'grid' | 'navmesh'
  /** A radius is rounded up to a whole number of these, and each such number has a map. */
  private readonly radiusStep: number
  private readonly stepsPerSize: number
  private readonly maps: (PathMap | undefined)[] = []
  private readonly grids = new Map<number, CellGrid>()
  private readonly probe = new Point()
  private cellsCopier: Copier | undefined

  constructor(kind: 'grid' | 'navmesh', walls: WallCells, stepsPerSize: number) {
    this.kind = kind
    this.grid = new BaseGrid(walls)
    this.grids.set(1, this.grid)
    this.maxRadius = (MAX_SIZE * walls.cellSize) / 2
    this.stepsPerSize = stepsPerSize
    this.radiusStep = walls.cellSize / 2 / stepsPerSize
  }

  abstract createPlanner(goals?: SharedGoals): Planner

  /** `margin` is what is left of the radius on that grid: at most half a cell. */
  protected abstract createMap(grid: CellGrid, margin: number): PathMap

  forRadius(body: { readonly radius: number }): PathMap {
    if (body.radius <= this.base.clearance * (1 + ROUNDING)) return this.base
    const steps = Math.ceil(body.radius / this.radiusStep - ROUNDING)
    if (steps > MAX_SIZE * this.stepsPerSize) {
      throw new PicketError(
        `radius must be at most ${this.maxRadius} on this map, which is ${MAX_SIZE / 2} cells; got ${body.radius}`,
      )
    }
    return this.maps[steps] ?? this.addMap(steps)
  }

  canSee(from: Point, goal: Point): boolean {
    const { probe } = this
    const { walls } = this.grid
    const { origin, cellSize } = walls
    const steps = Math.ceil((4 * from.distanceTo(goal)) / cellSize)
    for (let step = 0; step < steps; step++) {
      probe.x = goal.x + ((from.x - goal.x) * step) / steps
      probe.y = goal.y + ((from.y - goal.y) * step) / steps
      const isInWall = walls.isBlocked(
        Math.floor((probe.x - origin.x) / cellSize) | 0,
        Math.floor((probe.y - origin.y) / cellSize) | 0,
      )
      if (!isInWall) return walls.lineOfSight(from, probe)
    }
    return true
  }

  watch(): (changes?: MapChanges) => void {
    const { walls, costs } = this.grid
    let [seenWalls, seenCosts] = [walls.changes.version, costs.changes.version]
    return (changes) => {
      if (changes) {
        this.addChanges(walls.changes, seenWalls, changes)
        this.addChanges(costs.changes, seenCosts, changes)
      }
      seenWalls = walls.changes.version
      seenCosts = costs.changes.version
    }
  }

  save(): Json {
    return saveCells(this.kind, this.grid)
  }

  load(data: Json): () => void {
    return loadCells(this.kind, this.grid, data)
  }

  copier(): Copier {
    this.cellsCopier ??= this.createCopier()
    return this.cellsCopier
  }

  private createCopier(): Copier {
    const { walls, costs } = this.grid
    const { columns, rows } = walls
    const values = (): Float32Array => costs.values
    const set = costs.set.bind(costs)
    const layer = { columns, rows, changes: costs.changes, blank: 1, storage: Float32Array, values, set }
    return bothCopiers(walls.checkpointCopier(), new CellsCopier(layer))
  }

  private addMap(steps: number): PathMap {
    const size = Math.ceil(steps / this.stepsPerSize)
    if (!this.grids.has(size)) this.grids.set(size, new ErodedGrid(this.grid, size))
    this.maps[steps] = this.createMap(this.grids.get(size)!, (steps - (size - 1) * this.stepsPerSize) * this.radiusStep)
    return this.maps[steps]
  }

  private addChanges(log: ChangeLog, seen: number, changes: MapChanges): void {
    const { origin, cellSize } = this.grid.walls
    const side = CHUNK * cellSize
    if (log.lastEased > seen) changes.isEased = 1
    for (let chunk = log.nextChanged(seen, 0); chunk >= 0; chunk = log.nextChanged(seen, chunk + 1)) {
      const left = origin.x + (chunk % log.across) * side
      const top = origin.y + Math.floor(chunk / log.across) * side
      changes.left = Math.min(changes.left, left)
      changes.top = Math.min(changes.top, top)
      changes.right = Math.max(changes.right, left + side)
      changes.bottom = Math.max(changes.bottom, top + side)
    }
  }
}
