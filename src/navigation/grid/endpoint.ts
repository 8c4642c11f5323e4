import type { Point } from '../../spatial/point.js'
import type { Hierarchy } from './hierarchy.js'

/** The most ends that a cluster can have. */
const MAX_ENDS = 32

/** The start or the goal of a search: its cell, and how that joins the portals. */
export class Endpoint {
  column = 0
  row = 0
  cluster = 0
  block = 0
  region = 0
  /** After `measurePortals`: the cost to each member of its cluster. */
  readonly portalCosts: Float64Array = new Float64Array(MAX_ENDS)
  /** What `portalCosts` were measured for. Many searches in a row may have one goal. */
  private measuredOn: Hierarchy | undefined
  private measuredVersion = -1
  private measuredCell = -1

  place(hierarchy: Hierarchy, point: Point): void {
    const { terrain } = hierarchy
    const cell = terrain.cellAt(point)
    this.placeAt(hierarchy, terrain.columnOf(cell), terrain.rowOf(cell))
  }

  placeAt({ terrain, clusters, blocks, regions }: Hierarchy, column: number, row: number): void {
    this.column = column
    this.row = row
    this.cluster = clusters.squareAt(column, row)
    this.block = blocks.squareAt(column, row)
    this.region = regions.labels[row * terrain.walls.columns + column]!
  }

  measurePortals(hierarchy: Hierarchy): void {
    const cell = this.row * hierarchy.terrain.walls.columns + this.column
    if (hierarchy === this.measuredOn && hierarchy.version === this.measuredVersion && cell === this.measuredCell)
      return
    hierarchy.paths.measurePortals(this.column, this.row, this.portalCosts)
    this.measuredOn = hierarchy
    this.measuredVersion = hierarchy.version
    this.measuredCell = cell
  }

  sharesRegion(other: Endpoint): boolean {
    return this.cluster === other.cluster && this.region === other.region
  }
}
