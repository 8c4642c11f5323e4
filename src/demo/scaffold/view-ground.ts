import { Graphics } from 'pixi.js'
import type { Size } from './field.js'

export const GROUND_COLOR = 0x0b111b

const CELL = 100
const MAX_LINES = 60

/** The field's edge and a grid, which shows scale and motion when the camera moves. */
export function drawGround({ width, height }: Size): Graphics {
  const ground = new Graphics()
  let cell = CELL
  while (width / cell > MAX_LINES) cell *= 2
  for (let x = cell; x < width; x += cell) ground.moveTo(x, 0).lineTo(x, height)
  for (let y = cell; y < height; y += cell) ground.moveTo(0, y).lineTo(width, y)
  ground.stroke({ color: 0x151f30, pixelLine: true })
  return ground.rect(0, 0, width, height).stroke({ color: 0x34445e, pixelLine: true })
}
