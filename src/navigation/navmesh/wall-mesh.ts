import {
  addTile,
  buildTile,
  createNavMesh as createEmptyMesh,
  getTileAt,
  type NavMesh,
  type NavMeshNode,
  type NavMeshTile,
  polygonsToNavMeshTilePolys,
  polysToTileDetailMesh,
  removeTile,
} from 'navcat'
import type { Vec2 } from '../../core/math.js'
import { CHUNK } from '../../spatial/change-log.js'
import type { Bounds } from '../../spatial/shapes.js'
import type { WallCells } from '../../spatial/walls.js'
import { areSameRectangles, floorRectangles, type Rectangle } from './floor-rectangles.js'
import { areSameOutlines, outlinesOf, strideOf } from './outlines.js'
import { type PlacedMesh, Side } from './polygons.js'

/** navcat's tolerances are absolute, so a cell has this size in its mesh, whatever its size in the world. */
const CELL = 32
/** A tile is a chunk of the walls. Searches measure between the middles of edges, so larger ones give worse routes. */
const TILE_PATCHES = 2 * CHUNK
/** The order of a polygon's links when tiles are added row after row. A search breaks ties by it. */
const LINK_ORDER: readonly number[] = [Side.inner, Side.left, Side.top, Side.right, Side.bottom]

/**
 * The navcat mesh of some walls, in tiles that are numbered as their chunks are. Square walls leave a floor that
 * rectangles cover exactly. navcat's voxel generator would only approximate it, and would find floor in thick walls.
 */
export class WallMesh implements PlacedMesh {
  readonly mesh: NavMesh = createEmptyMesh()
  readonly origin: Readonly<Vec2>
  readonly unit: number
  private readonly walls: WallCells
  /** The clearance, in the mesh's units. */
  private readonly inset: number
  /** By tile. */
  private readonly rectangles: Rectangle[][]
  private readonly outlines: (number[][] | undefined)[]

  /** It has no tiles until `rebuild`. */
  constructor(walls: WallCells, clearance: number) {
    this.walls = walls
    this.origin = walls.origin
    this.unit = walls.cellSize / CELL
    this.inset = clearance / this.unit
    this.rectangles = Array.from(walls.changes.versions, () => [])
    this.outlines = this.rectangles.map(() => undefined)
    this.mesh.origin = [this.coordinateOf(0), 0, this.coordinateOf(0)]
    this.mesh.tileWidth = this.mesh.tileHeight = CELL * CHUNK
  }

  /** Follows the walls in some chunks, and returns the tiles that it replaced, in order. */
  rebuild(chunks: readonly number[]): number[] {
    const { rectangles, outlines } = this
    // A tile's last patches are seams, which lie half on the next chunk.
    const changed = this.around(chunks, 1, 0).filter((tile) => this.coverAgain(tile))
    const replaced: number[] = []
    for (const tile of this.around(changed, 1, 1)) {
      const nearby = ([] as Rectangle[]).concat(...this.around([tile], 1, 1).map((other) => rectangles[other]!))
      const fresh = outlinesOf(this.areaOf(tile), rectangles[tile]!, nearby)
      if (outlines[tile] && areSameOutlines(outlines[tile], fresh)) continue
      outlines[tile] = fresh
      this.replace(tile, fresh)
      replaced.push(tile)
    }
    for (const tile of this.around(replaced, 1, 1)) this.sortLinks(tile)
    return replaced
  }

  /** The tiles from `before` up and left of any of these to `after` down and right of it, in order. */
  around(tiles: readonly number[], before: number, after: number): number[] {
    const { across, down } = this.walls.changes
    const found = new Set<number>()
    for (const tile of tiles) {
      const [column, row] = this.positionOf(tile)
      for (let y = Math.max(0, row - before); y <= Math.min(down - 1, row + after); y++) {
        for (let x = Math.max(0, column - before); x <= Math.min(across - 1, column + after); x++) {
          found.add(y * across + x)
        }
      }
    }
    return [...found].sort((a, b) => a - b)
  }

  nodesOf(tile: number): NavMeshNode[] {
    const { mesh } = this
    return getTileAt(mesh, ...this.positionOf(tile), 0)?.polyNodes.map((node) => mesh.nodes[node]!) ?? []
  }

  /** In world units. */
  boundsOf(tile: number): Bounds {
    const { origin, unit } = this
    const { left, top, right, bottom } = this.areaOf(tile)
    const xOf = (patch: number): number => origin.x + unit * this.coordinateOf(patch)
    const yOf = (patch: number): number => origin.y + unit * this.coordinateOf(patch)
    return { left: xOf(left), top: yOf(top), right: xOf(right), bottom: yOf(bottom) }
  }

  /** Covers a tile's floor afresh. False if its rectangles are as they were. */
  private coverAgain(tile: number): boolean {
    const old = this.rectangles[tile]!
    this.rectangles[tile] = floorRectangles(this.walls, this.areaOf(tile))
    return !(this.outlines[tile] && areSameRectangles(old, this.rectangles[tile]))
  }

  private replace(tile: number, outlines: readonly number[][]): void {
    const { mesh } = this
    removeTile(mesh, ...this.positionOf(tile), 0)
    // A tile's count of replacements would take its refs past 2³², which slows searches. No ref outlives a change.
    mesh.tilePositionToSequenceCounter = {}
    if (outlines.length > 0) addTile(mesh, this.navcatTile(tile, outlines))
  }

  private sortLinks(tile: number): void {
    const rankOf = (link: number): number => LINK_ORDER.indexOf(this.mesh.links[link]!.side)
    for (const { links } of this.nodesOf(tile)) {
      if (links.some((link, i) => i > 0 && rankOf(link) < rankOf(links[i - 1]!))) {
        links.sort((a, b) => rankOf(a) - rankOf(b))
      }
    }
  }

  private navcatTile(tile: number, outlines: readonly number[][]): NavMeshTile {
    const area = this.areaOf(tile)
    const stride = strideOf(area)
    const at = (patch: number): number => this.coordinateOf(patch)
    const vertices: number[] = []
    const indices = new Map<number, number>()
    const indexOf = (point: number): number => {
      if (!indices.has(point)) {
        indices.set(point, indices.size)
        vertices.push(at(area.left + (point % stride)), 0, at(area.top + Math.floor(point / stride)))
      }
      return indices.get(point)!
    }
    const polygons = outlines.map((outline) => ({ vertices: outline.map(indexOf), flags: 1, area: 0 }))
    const bounds: NavMeshTile['bounds'] = [at(area.left), 0, at(area.top), at(area.right), 1, at(area.bottom)]
    // Any border above 0 marks the edges that lead to other tiles.
    const { polys } = polygonsToNavMeshTilePolys(polygons, vertices, 1, bounds)
    const [tileX, tileY] = this.positionOf(tile)
    return buildTile({
      ...polysToTileDetailMesh(polys),
      vertices,
      polys,
      bounds,
      tileX,
      tileY,
      tileLayer: 0,
      cellSize: 1,
      cellHeight: 1,
      walkableHeight: 1,
      walkableRadius: 0,
      walkableClimb: 1,
    })
  }

  private positionOf(tile: number): [column: number, row: number] {
    const { across } = this.walls.changes
    return [tile % across, Math.floor(tile / across)]
  }

  private areaOf(tile: number): Rectangle {
    const [column, row] = this.positionOf(tile)
    const [left, top] = [column * TILE_PATCHES, row * TILE_PATCHES]
    const right = Math.min(2 * this.walls.columns - 1, left + TILE_PATCHES)
    return { left, top, right, bottom: Math.min(2 * this.walls.rows - 1, top + TILE_PATCHES) }
  }

  /** Where a patch starts, along either axis. */
  private coordinateOf(patch: number): number {
    return ((patch + 1) >> 1) * CELL + (patch % 2 === 0 ? this.inset : -this.inset)
  }
}
