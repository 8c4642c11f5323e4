import type { Graphics } from 'pixi.js'
import type { Drawing } from '../../scaffold/view.js'
import { detailAlpha, isOnScreen } from '../../scaffold/view-camera.js'
import { dynamicLayer, layered, shapeLayer } from '../../scaffold/view-layers.js'
import { type Area, CELL, centreOf } from './layout.js'
import type { FortressSimulation } from './simulation.js'

const WOOD = 0xa8703a
const IRON = 0x4a3018
const PROMPT = 0xffe2b8
/** How much of each leaf shows when the door is open. */
const STUB = 5

/** The doors on screen, and a prompt at the one in reach. */
export function drawDoors(game: FortressSimulation): Drawing {
  const { doors, walls } = game.layout
  const key = matchMedia('(pointer: coarse)').matches ? 'Door' : 'E'
  const isShut = ({ column, row }: Area): boolean => walls.isBlocked(column, row)
  return layered([
    dynamicLayer((gfx, view) => {
      for (const door of doors) {
        if (!isOnScreen(view, door.column * CELL, door.row * CELL, 2 * CELL)) continue
        if (detailAlpha(view) > 0 || isShut(door)) drawDoor(gfx, door, isShut(door))
      }
    }),
    shapeLayer((view) => {
      const near = detailAlpha(view) > 0 && game.player.doorInReach()
      if (!near) return []
      const text = isShut(near) ? `${key}: open` : game.player.isObstructed(near) ? 'Blocked' : `${key}: shut`
      return [{ kind: 'text', x: centreOf(near).x, y: near.row * CELL - 4, text, color: PROMPT }]
    }),
  ])
}

function drawDoor(gfx: Graphics, { column, row, columns, rows }: Area, isShut: boolean): void {
  const [x, y, width, height] = [column * CELL, row * CELL, columns * CELL, rows * CELL]
  const leaf = isShut ? CELL : STUB
  gfx.rect(x, y, width, height).fill({ color: WOOD, alpha: 0.14 })
  if (rows > columns) gfx.rect(x, y, width, leaf).rect(x, y + height - leaf, width, leaf)
  else gfx.rect(x, y, leaf, height).rect(x + width - leaf, y, leaf, height)
  gfx.fill(WOOD).stroke({ color: IRON, width: 1.5 })
}
