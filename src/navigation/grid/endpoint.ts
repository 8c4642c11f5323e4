import type { Point } from '../../spatial/point.js'
import type { Hierarchy } from './hierarchy.js'

/** The most ends that a cluster can have. */
const MAX_LINKS = 32

/** The start or the goal of a search: its cell, and how that joins the portals. */
export class Endpoint {
  column = 0
  row = 0
  cluster = 0
  block = 0
  region = 0
  /** After `link`: the cost to each member of its cluster. */
  readonly links: Float64Array = new Float64Array(MAX_LINKS)
  /** What `links` are of. Many searches in a row may have one goal. */
  private linkedTo: Hierarchy | undefined
  private linkedVersion = -1
  private linkedCell = -1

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

  link(hierarchy: Hierarchy): void {
    const cell = this.row * hierarchy.terrain.walls.columns + this.column
    if (hierarchy === this.linkedTo && hierarchy.version === this.linkedVersion && cell === this.linkedCell) return
    hierarchy.paths.link(this.column, this.row, this.links)
    this.linkedTo = hierarchy
    this.linkedVersion = hierarchy.version
    this.linkedCell = cell
  }

  sharesRegion(other: Endpoint): boolean {
    return this.cluster === other.cluster && this.region === other.region
  }
}
