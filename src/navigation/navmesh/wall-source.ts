import type { CellGrid } from '../cell-grid.js'
import { Buckets } from './buckets.js'
import type { MeshSource } from './mesh-source.js'
import { type Polygon, polygonsOf } from './polygons.js'
import { Surface } from './surface.js'
import { WallMesh } from './wall-mesh.js'

/** A bucket is one cell, or on a larger map 2 × 2 or 4 × 4. */
const MAX_BUCKETS = 2 ** 20

/**
 * The mesh between walls, rebuilt a tile at a time. A restored game must play the same, so no answer may depend on
 * the order of past changes: the buckets' layout is fixed, and they list polygons by tile and never by id.
 */
export class WallSource implements MeshSource {
  readonly placed: WallMesh
  readonly surface: Surface
  private readonly grid: CellGrid
  /** The version of the walls that it shows. */
  private version: number

  constructor(grid: CellGrid, clearance: number) {
    grid.refresh()
    const { walls } = grid
    const { origin, cellSize, columns, rows } = walls
    const [right, bottom] = [origin.x + columns * cellSize, origin.y + rows * cellSize]
    const bucketCells = Math.ceil(Math.sqrt((columns * rows) / MAX_BUCKETS))
    const buckets = new Buckets({ left: origin.x, top: origin.y, right, bottom }, bucketCells * cellSize)
    // It takes in the corner of a room, however large the walker.
    const reach = Math.max(cellSize + clearance, 1.5 * (clearance + grid.erosion))
    this.grid = grid
    this.placed = new WallMesh(walls, clearance)
    this.surface = new Surface(this.placed.mesh, buckets, clearance, reach)
    this.version = walls.version
    this.rebuildChanged([...walls.changes.versions.keys()])
  }

  update(): void {
    this.grid.refresh()
    if (this.version !== this.grid.walls.changes.version) this.rebuildChanged(this.takeChanges())
  }

  private takeChanges(): number[] {
    const { changes } = this.grid.walls
    const chunks: number[] = []
    for (let at = changes.nextChanged(this.version, 0); at >= 0; at = changes.nextChanged(this.version, at + 1)) {
      chunks.push(at)
    }
    this.version = changes.version
    return chunks
  }

  private rebuildChanged(chunks: readonly number[]): void {
    const { placed, surface } = this
    const { tiles, islands, buckets } = surface
    const replaced = placed.rebuild(chunks)
    if (replaced.length === 0) return
    for (const tile of replaced) surface.setTile(tile, polygonsOf(placed, placed.nodesOf(tile)))
    for (const tile of placed.around(replaced, 1, 0)) islands.join(tile, tiles[tile]!)
    surface.finish()
    for (const tile of replaced) {
      const nearby = ([] as Polygon[]).concat(...placed.around([tile], 1, 1).map((other) => tiles[other]!))
      // The tolerance moves with the floor's bounds, so the margin allows for the largest.
      buckets.fill(placed.boundsOf(tile), nearby, 2 * surface.maxTolerance)
    }
  }
}
