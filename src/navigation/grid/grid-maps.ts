import type { WallCells } from '../../spatial/walls.js'
import type { CellGrid } from '../cell-grid.js'
import { CellMaps } from '../cell-maps.js'
import type { PathMap, Planner } from '../path-map.js'
import type { SharedGoals } from '../shared-goals.js'
import { CellSearch } from './cell-search.js'
import { GridFlood } from './flood.js'
import { FlowFields } from './flow-fields.js'
import { GridMap, type SizeClass } from './grid-map.js'
import { Hierarchy } from './hierarchy.js'
import { GridPlanner } from './planner.js'
import { Terrain } from './terrain.js'

/** Radii are rounded up to 1/32 of a cell. */
const STEPS_PER_SIZE = 16

class LazySizeClass implements SizeClass {
  readonly terrain: Terrain
  private built: Hierarchy | undefined

  constructor(grid: CellGrid) {
    this.terrain = new Terrain(grid)
  }

  hierarchy(): Hierarchy {
    this.built ??= new Hierarchy(this.terrain)
    this.built.refresh()
    return this.built
  }
}

/** The grid of some walls, for walkers of any size. */
export class GridMaps extends CellMaps {
  readonly base: PathMap
  private readonly flowFields: number
  private readonly sizeClasses = new Map<CellGrid, SizeClass>()
  private readonly cells = new CellSearch()

  constructor(walls: WallCells, clearance: number, flowFields: number) {
    super('grid', walls, STEPS_PER_SIZE)
    this.base = this.createMap(this.grid, clearance)
    this.flowFields = flowFields
  }

  createPlanner(goals?: SharedGoals): Planner {
    return new GridPlanner(
      this.cells,
      goals && this.flowFields > 0 ? new FlowFields(goals, this.flowFields) : undefined,
    )
  }

  createFlood(): Planner {
    return new GridFlood(this.createPlanner())
  }

  protected createMap(grid: CellGrid, margin: number): PathMap {
    if (!this.sizeClasses.has(grid)) this.sizeClasses.set(grid, new LazySizeClass(grid))
    return new GridMap(this.sizeClasses.get(grid)!, margin, this.grid.walls)
  }
}
