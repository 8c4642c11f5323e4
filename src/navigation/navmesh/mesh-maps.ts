import type { Json } from '../../core/data.js'
import { PicketError } from '../../core/errors.js'
import { Point } from '../../spatial/point.js'
import type { WallCells } from '../../spatial/walls.js'
import { warnOnce } from '../../system/index.js'
import type { CellGrid } from '../cell-grid.js'
import { CellMaps } from '../cell-maps.js'
import { isOffMap, type MapSet, type PathMap, type Planner } from '../path-map.js'
import { MeshMap } from './mesh-map.js'
import { MeshPlanner } from './mesh-planner.js'
import { WallSource } from './wall-source.js'

/** In cells. Any closer to half a cell, and polygons become too thin for navcat to join. */
export const MAX_MARGIN = 0.499

/** The navmeshes of some walls. Each radius needs a whole mesh, so radii are rounded up to half cells. */
export class WallMeshes extends CellMaps {
  readonly base: MeshMap

  constructor(walls: WallCells, clearance: number) {
    super('navmesh', walls, 1)
    this.base = this.createMap(this.grid, clearance)
  }

  createPlanner(): Planner {
    return new MeshPlanner()
  }

  protected createMap(grid: CellGrid, margin: number): MeshMap {
    const { cellSize } = grid.walls
    const inset = Math.min(margin, MAX_MARGIN * cellSize)
    return new MeshMap(new WallSource(grid, inset), inset + grid.erosion)
  }
}

/** A game's own mesh, which never changes and was made for one radius. */
export class FixedMeshes implements MapSet {
  readonly base: MeshMap
  readonly maxRadius: number = Number.MAX_VALUE
  private readonly probe = new Point()

  constructor(base: MeshMap) {
    this.base = base
  }

  forRadius(body: { readonly radius: number }): PathMap {
    if (body.radius > this.base.clearance) {
      warnOnce(
        "a walker's radius is above the clearance of a mesh from wrapNavMesh, so it may take gaps too narrow for it",
      )
    }
    return this.base
  }

  canSee(_: Point, goal: Point): boolean {
    return isOffMap(this.base, goal, this.probe)
  }

  watch(): () => void {
    return () => {}
  }

  createPlanner(): Planner {
    return new MeshPlanner()
  }

  save(): Json {
    return null
  }

  load(data: Json): () => void {
    if (data !== null) throw new PicketError('it was made on a map from walls, but this is a wrapped navmesh')
    return () => {}
  }
}
