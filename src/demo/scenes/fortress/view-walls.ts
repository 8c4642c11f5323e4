import { CanvasSource, Container, Graphics, Sprite, Texture } from 'pixi.js'
import type { Drawing, ViewState } from '../../scaffold/view.js'
import { detailAlpha } from '../../scaffold/view-camera.js'
import { layer } from '../../scaffold/view-layers.js'
import { type Area, CELL, eachCell, type FortressLayout } from './layout.js'

export const ROCK = 0x080c13
const PAINT = { wall: 0x3a475e, pillar: 0x566683, room: 0x182131, corridor: 0x131a27, start: 0x15303a }
const EDGE = 0x7486a6
/** Edges and shadows are redrawn when the camera crosses a multiple of this many cells. */
const CHUNK = 8

/** Floors, walls and pillars: one texel a cell for the whole fortress, and edges and shadows for what is near. */
export function drawWalls(layout: FortressLayout): Drawing {
  const isSolid = solidCells(layout)
  const texture = paintPlan(layout, isSolid)
  const trim = new Graphics()
  const root = new Container({ children: [new Sprite({ texture, scale: CELL }), trim] })
  let trimmed = ''
  function update(view: ViewState): void {
    trim.alpha = detailAlpha(view)
    trim.visible = trim.alpha > 0
    const { x, y, width, height } = view.bounds
    const start = (at: number): number => Math.floor(at / CELL / CHUNK) * CHUNK
    const span = (size: number): number => start(size) + 2 * CHUNK
    const area = { column: start(x), row: start(y), columns: span(width), rows: span(height) }
    if (!trim.visible || JSON.stringify(area) === trimmed) return
    trimmed = JSON.stringify(area)
    drawTrim(trim.clear(), area, isSolid)
  }
  return layer(root, update, [texture])
}

type CellTest = (column: number, row: number) => boolean

/** A door's cells never count as solid, even if a loaded game has it shut. */
function solidCells({ walls, doors }: FortressLayout): CellTest {
  const { columns, rows } = walls
  const open = new Uint8Array(columns * rows)
  eachCell({ column: 0, row: 0, columns, rows }, (x, y) => (open[y * columns + x] = Number(!walls.isBlocked(x, y))))
  for (const door of doors) eachCell(door, (x, y) => (open[y * columns + x] = 1))
  return (x, y) => x < 0 || x >= columns || open[y * columns + x] !== 1
}

function paintPlan({ walls: { columns, rows }, rooms }: FortressLayout, isSolid: CellTest): Texture {
  const image = new ImageData(columns, rows)
  const texels = new DataView(image.data.buffer)
  const paint = (x: number, y: number, color: number): void => {
    const chequer = (x + y) % 2 === 0 || color === ROCK ? 0 : 0x020304
    texels.setUint32((y * columns + x) * 4, ((color + chequer) << 8) | 0xff)
  }
  const isBuried: CellTest = (x, y) => isSolid(x - 1, y) && isSolid(x, y) && isSolid(x + 1, y)
  eachCell({ column: 0, row: 0, columns, rows }, (x, y) => {
    if (!isSolid(x, y)) paint(x, y, PAINT.corridor)
    else paint(x, y, isBuried(x, y - 1) && isBuried(x, y) && isBuried(x, y + 1) ? ROCK : PAINT.wall)
  })
  for (const room of rooms) {
    const floor = room === rooms[0] ? PAINT.start : PAINT.room
    eachCell(room, (x, y) => paint(x, y, isSolid(x, y) ? PAINT.pillar : floor))
  }
  const canvas = Object.assign(document.createElement('canvas'), { width: columns, height: rows })
  canvas.getContext('2d')!.putImageData(image, 0, 0)
  return new Texture({ source: new CanvasSource({ resource: canvas, magFilter: 'nearest', minFilter: 'linear' }) })
}

function drawTrim(gfx: Graphics, area: Area, isSolid: CellTest): void {
  const eachFloor = (visit: (x: number, y: number) => void): void =>
    eachCell(area, (x, y) => isSolid(x, y) || visit(x, y))
  eachFloor((x, y) => {
    if (isSolid(x, y - 1)) gfx.rect(x * CELL, y * CELL, CELL, 7)
    if (isSolid(x - 1, y)) gfx.rect(x * CELL, y * CELL, 4, CELL)
  })
  gfx.fill({ color: 0x000000, alpha: 0.3 })
  eachFloor((x, y) => {
    if (isSolid(x, y - 1)) gfx.rect(x * CELL, y * CELL - 2, CELL, 2)
    if (isSolid(x, y + 1)) gfx.rect(x * CELL, (y + 1) * CELL, CELL, 2)
    if (isSolid(x - 1, y)) gfx.rect(x * CELL - 2, y * CELL, 2, CELL)
    if (isSolid(x + 1, y)) gfx.rect((x + 1) * CELL, y * CELL, 2, CELL)
  })
  gfx.fill(EDGE)
}
