import {
  addTile,
  buildTile,
  createNavMesh as createEmptyMesh,
  type NavMeshTile,
  polygonsToNavMeshTilePolys,
  polysToTileDetailMesh,
} from 'navcat'
import type { WallCells } from '../../spatial/walls.js'
import { FloorPatches, type Rectangle } from './floor-rectangles.js'
import type { PlacedMesh } from './polygons.js'

/** navcat's tolerances are absolute, so a cell has this size in its mesh, whatever its size in the world. */
const CELL = 32
/** A tile's side. Searches measure between the middles of edges, so larger polygons give worse routes. */
const TILE_PATCHES = 32

interface Tile {
  readonly area: Rectangle
  readonly rectangles: readonly Rectangle[]
}

/**
 * Square walls leave a floor that rectangles cover exactly, so navcat is given those. Its voxel generator would only
 * approximate them, and would find floor inside thick walls.
 */
export function meshOfWalls(walls: WallCells, clearance: number): PlacedMesh {
  const patches = new FloorPatches(walls)
  const tiles = tileAreas(patches).map((area) => ({ area, rectangles: patches.cut(area) }))
  const unit = walls.cellSize / CELL
  const lattice = new Lattice(patches, tiles, clearance / unit)

  const mesh = createEmptyMesh()
  mesh.origin = [lattice.coordinateOf(0), 0, lattice.coordinateOf(0)]
  mesh.tileWidth = mesh.tileHeight = (CELL * TILE_PATCHES) / 2
  for (const tile of tiles) if (tile.rectangles.length > 0) addTile(mesh, navcatTile(tile, lattice))
  return { mesh, origin: walls.origin, unit }
}

function tileAreas({ columns, rows }: FloorPatches): Rectangle[] {
  const areas: Rectangle[] = []
  for (let top = 0; top < rows; top += TILE_PATCHES) {
    for (let left = 0; left < columns; left += TILE_PATCHES) {
      const right = Math.min(columns, left + TILE_PATCHES)
      areas.push({ left, top, right, bottom: Math.min(rows, top + TILE_PATCHES) })
    }
  }
  return areas
}

/** The numbered points where patches meet. */
class Lattice {
  private readonly stride: number
  private readonly inset: number
  private readonly isCorner: Uint8Array

  constructor(patches: FloorPatches, tiles: readonly Tile[], inset: number) {
    this.stride = patches.columns + 1
    this.inset = inset
    this.isCorner = new Uint8Array(this.stride * (patches.rows + 1))
    for (const rectangle of tiles.flatMap((tile) => tile.rectangles)) {
      for (const corner of this.cornersOf(rectangle)) this.isCorner[corner] = 1
    }
  }

  /** Where a patch starts, along either axis. */
  coordinateOf(patch: number): number {
    return ((patch + 1) >> 1) * CELL + (patch % 2 === 0 ? this.inset : -this.inset)
  }

  vertexOf(point: number): number[] {
    return [this.coordinateOf(point % this.stride), 0, this.coordinateOf(Math.floor(point / this.stride))]
  }

  /** A rectangle's outline, with its neighbours' corners, since navcat joins exactly only along whole shared edges. */
  outlineOf(rectangle: Rectangle): number[] {
    const corners = this.cornersOf(rectangle)
    const outline: number[] = []
    for (const [side, step] of [this.stride, 1, -this.stride, -1].entries()) {
      for (let point = corners[side]!; point !== corners[(side + 1) % 4]; point += step) {
        if (this.isCorner[point] === 1) outline.push(point)
      }
    }
    return outline
  }

  /** In navcat's winding. */
  private cornersOf({ left, top, right, bottom }: Rectangle): number[] {
    const { stride } = this
    return [top * stride + left, bottom * stride + left, bottom * stride + right, top * stride + right]
  }
}

function navcatTile({ area, rectangles }: Tile, lattice: Lattice): NavMeshTile {
  const outlines = rectangles.map((rectangle) => lattice.outlineOf(rectangle))
  const points = [...new Set(outlines.flat())]
  const indices = new Map(points.map((point, index) => [point, index]))
  const polygons = outlines.map((outline) => ({ vertices: outline.map((at) => indices.get(at)!), flags: 1, area: 0 }))
  const at = (patch: number): number => lattice.coordinateOf(patch)
  const bounds: NavMeshTile['bounds'] = [at(area.left), 0, at(area.top), at(area.right), 1, at(area.bottom)]
  const vertices = points.flatMap((point) => lattice.vertexOf(point))
  // Any border above 0 marks the edges that lead to other tiles.
  const { polys } = polygonsToNavMeshTilePolys(polygons, vertices, 1, bounds)
  return buildTile({
    ...polysToTileDetailMesh(polys),
    vertices,
    polys,
    bounds,
    tileX: area.left / TILE_PATCHES,
    tileY: area.top / TILE_PATCHES,
    tileLayer: 0,
    cellSize: 1,
    cellHeight: 1,
    walkableHeight: 1,
    walkableRadius: 0,
    walkableClimb: 1,
  })
}
