import { Graphics } from 'pixi.js'
import type { Drawing } from '../../scaffold/view.js'
import { layer } from '../../scaffold/view-layers.js'
import { type Bodies, CELL } from './bodies.js'

export const FLOOR = 0x0d1017
const SEAM = 0x181e2a
const INLAY = 0x222a3a
const WALL = { color: 0x39445a, width: 14 }

/** Flagstones, an inlay where the player starts, and the wall. */
export function drawFloor({ width, height }: Bodies): Drawing {
  const gfx = new Graphics()
  for (let x = CELL; x < width; x += CELL) gfx.moveTo(x, 0).lineTo(x, height)
  for (let y = CELL; y < height; y += CELL) gfx.moveTo(0, y).lineTo(width, y)
  gfx.stroke({ color: SEAM, pixelLine: true })
  const [x, y] = [width / 2, height / 2]
  for (const radius of [56, 132, 146]) gfx.circle(x, y, radius)
  gfx.star(x, y, 8, 132, 56).stroke({ color: INLAY, width: 2, join: 'bevel' })
  gfx.rect(0, 0, width, height).stroke({ ...WALL, alignment: 0 })
  return layer(gfx)
}
