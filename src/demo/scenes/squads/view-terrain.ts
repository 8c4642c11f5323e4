import { CanvasSource, Color, Container, type Renderer, Sprite, Texture } from 'pixi.js'
import type { Drawing, ViewState } from '../../scaffold/view.js'
import { CELL, type Ground } from './ground.js'
import type { Terrain } from './terrain.js'
import { GROUND_COLORS, paintTiles, TILE_REACH } from './view-tiles.js'

/** The side of a chunk, in cells. */
const CHUNK = 8
/** With more chunks than this on screen, only the overview is drawn. */
const MAX_CHUNKS = 240
const CHUNKS_A_FRAME = 32
/** Texels to a world unit. A chunk is painted at the first that is as sharp as the screen. */
const RESOLUTIONS = [0.25, 0.5, 1, 2, 4]

interface Chunk {
  readonly sprite: Sprite
  readonly resolution: number
  /** The cells that it was painted from, and the terrain's version when they were last compared. */
  readonly cells: string
  version: number
}

/** One pixel a cell. */
export function paintOverview(cells: readonly Ground[], columns: number): HTMLCanvasElement {
  const image = new ImageData(columns, cells.length / columns)
  const texels = new DataView(image.data.buffer)
  const colors = new Map(Object.entries(GROUND_COLORS).map(([ground, color]) => [ground, new Color(color).toNumber()]))
  for (const [cell, ground] of cells.entries()) texels.setUint32(cell * 4, (colors.get(ground)! << 8) | 0xff)
  const canvas = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height })
  canvas.getContext('2d')!.putImageData(image, 0, 0)
  return canvas
}

/** An overview of the whole level, under detailed chunks for the part that is on screen. */
export function drawTerrain(terrain: Terrain, renderer: Renderer): Drawing {
  const overview = new Sprite({ scale: CELL })
  const root = new Container({ children: [overview] })
  const chunks = new Map<number, Chunk>()
  let overviewVersion = -1
  let isBehind = false

  function drop(id: number): void {
    chunks.get(id)?.sprite.destroy({ texture: true, textureSource: true })
    chunks.delete(id)
  }

  function updateOverview(): void {
    if (overviewVersion === terrain.version) return
    if (overviewVersion >= 0) overview.texture.destroy(true)
    overviewVersion = terrain.version
    const resource = paintOverview(terrain.cells, terrain.columns)
    overview.texture = new Texture({
      source: new CanvasSource({ resource, magFilter: 'nearest', minFilter: 'linear' }),
    })
  }

  function update(view: ViewState): void {
    // Dim the ground under an overlay, so that the overlay is easy to read.
    root.tint = view.overlays.length > 0 ? 0x909090 : 0xffffff
    const wanted = chunksOnScreen(terrain, view)
    const resolution = RESOLUTIONS.find((one) => one >= view.zoom * renderer.resolution) ?? RESOLUTIONS.at(-1)!
    for (const id of chunks.keys()) if (!wanted.has(id)) drop(id)
    let painted = 0
    for (const id of wanted) {
      const chunk = chunks.get(id)
      if (chunk?.resolution === resolution && isCurrent(chunk, terrain, id)) continue
      if (++painted > CHUNKS_A_FRAME) break
      drop(id)
      const sprite = root.addChild(paintChunk(terrain, id, resolution))
      chunks.set(id, { sprite, resolution, cells: cellsAround(terrain, id), version: terrain.version })
    }
    isBehind = painted > CHUNKS_A_FRAME
    overview.visible = isBehind || wanted.size === 0
    if (overview.visible) updateOverview()
  }

  return {
    root,
    update,
    isMoving: () => isBehind,
    destroy() {
      for (const id of chunks.keys()) drop(id)
      if (overviewVersion >= 0) overview.texture.destroy(true)
      root.destroy({ children: true })
    },
  }
}

/** A chunk's id is its top left cell. */
function chunksOnScreen({ columns, rows }: Terrain, { bounds }: ViewState): Set<number> {
  const start = (at: number): number => Math.max(0, Math.floor(at / CELL / CHUNK) * CHUNK)
  const [right, bottom] = [(bounds.x + bounds.width) / CELL, (bounds.y + bounds.height) / CELL]
  const ids = new Set<number>()
  for (let row = start(bounds.y); row < Math.min(rows, bottom); row += CHUNK) {
    for (let column = start(bounds.x); column < Math.min(columns, right); column += CHUNK) {
      if (ids.add(row * columns + column).size > MAX_CHUNKS) return new Set()
    }
  }
  return ids
}

function isCurrent(chunk: Chunk, terrain: Terrain, id: number): boolean {
  if (chunk.version !== terrain.version && chunk.cells !== cellsAround(terrain, id)) return false
  chunk.version = terrain.version
  return true
}

function cellsAround(terrain: Terrain, id: number): string {
  const [left, top] = [id % terrain.columns, Math.floor(id / terrain.columns)]
  let cells = ''
  for (let row = top - TILE_REACH; row < top + CHUNK + TILE_REACH; row++) {
    for (let column = left - TILE_REACH; column < left + CHUNK + TILE_REACH; column++)
      cells += terrain.at(column, row) ?? ''
  }
  return cells
}

/** Painted on a canvas, since such a texture survives a lost WebGL context. */
function paintChunk(terrain: Terrain, id: number, resolution: number): Sprite {
  const [left, top] = [id % terrain.columns, Math.floor(id / terrain.columns)]
  // It reaches a little under the next chunk, or a seam would show between them.
  const texelsOf = (cells: number): number => Math.min(CHUNK * CELL * resolution + 2, cells * CELL * resolution)
  const size = { width: texelsOf(terrain.columns - left), height: texelsOf(terrain.rows - top) }
  const resource = Object.assign(document.createElement('canvas'), size)
  const ctx = resource.getContext('2d')!
  ctx.scale(resolution, resolution)
  ctx.translate(-left * CELL, -top * CELL)
  paintTiles(ctx, terrain, left, top, CHUNK + 1)
  const texture = new Texture({ source: new CanvasSource({ resource }) })
  return new Sprite({ texture, x: left * CELL, y: top * CELL, scale: 1 / resolution })
}
