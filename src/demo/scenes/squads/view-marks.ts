// What shows the player's orders and the tool in hand.
import type { Vec2 } from 'picket-ai'
import type { Graphics } from 'pixi.js'
import type { Drawing, ViewState } from '../../scaffold/view.js'
import { dynamicLayer } from '../../scaffold/view-layers.js'
import { BRUSHES, cornerOf } from './brushes.js'
import { CELL } from './ground.js'
import { nearestUnit } from './selection.js'
import type { SquadsSimulation } from './simulation.js'
import { STATE } from './unit-tree.js'
import { kindOf } from './units.js'
import { tapAction } from './view-tools.js'
import { SELECTED } from './view-units.js'

const RIPPLE_SECONDS = 0.6

/** The places that selected units are walking to, and a ripple where the last order was given. */
export function drawSlots(game: SquadsSimulation): Drawing {
  const { agents, slot, state, isSelected, order, player, behavior } = game
  return dynamicLayer((gfx, { zoom }) => {
    const age = (behavior.time - player.orderTime) / RIPPLE_SECONDS
    // In a pause, a unit's state does not yet follow from its new order.
    const isUnderWay = (unit: number): boolean => state[unit] !== STATE.Hold || (age === 0 && player.isOrdered === 1)
    const bound = agents.filter((unit) => isSelected[unit] && order[unit] && isUnderWay(unit))
    for (const unit of bound) gfx.circle(slot.x[unit]!, slot.y[unit]!, 0.4 * kindOf(game, unit).radius)
    if (bound.length > 0) gfx.fill({ color: SELECTED, alpha: 0.4 })
    if (player.orders === 0 || age >= 1) return
    gfx.circle(player.orderX, player.orderY, (6 + 22 * Math.sqrt(age)) / zoom)
    gfx.stroke({ color: SELECTED, alpha: 1 - age, width: 2 / zoom })
  })
}

/** The selection box, the direction of an order, the brush, or what a click would act on. */
export function drawTool(game: SquadsSimulation): Drawing {
  return dynamicLayer((gfx, view) => {
    if (!view.tool) return
    const { name, drag, hover } = view.tool
    const [brush, gesture] = [BRUSHES[name], drag ?? hover]
    if (drag?.isSecondary) drawArrow(gfx, drag.from, drag.to, view)
    else if (brush && gesture) {
      const { column, row } = cornerOf(brush, gesture.to)
      drawBox(gfx, { x: column * CELL, y: row * CELL }, brush.size * CELL, brush.size * CELL, view)
    } else if (drag) {
      const { from, to } = drag
      const corner = { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y) }
      drawBox(gfx, corner, Math.abs(to.x - from.x), Math.abs(to.y - from.y), view)
    } else if (hover) drawTarget(gfx, game, tapAction(game, hover), hover.to, view)
  })
}

function drawBox(gfx: Graphics, { x, y }: Vec2, width: number, height: number, { zoom }: ViewState): void {
  gfx.rect(x, y, width, height).fill({ color: SELECTED, alpha: 0.1 })
  gfx.stroke({ color: SELECTED, alpha: 0.9, width: 1.5 / zoom })
}

/** From the middle of the formation's front, which is drawn across it. */
function drawArrow(gfx: Graphics, from: Vec2, to: Vec2, { zoom }: ViewState): void {
  const angle = Math.atan2(to.y - from.y, to.x - from.x)
  const away = ({ x, y }: Vec2, turn: number, pixels: number): [number, number] => [
    x + (Math.cos(angle + turn) * pixels) / zoom,
    y + (Math.sin(angle + turn) * pixels) / zoom,
  ]
  gfx.moveTo(...away(from, Math.PI / 2, 24)).lineTo(...away(from, -Math.PI / 2, 24))
  gfx.moveTo(from.x, from.y).lineTo(to.x, to.y)
  gfx
    .moveTo(...away(to, 2.6, 12))
    .lineTo(to.x, to.y)
    .lineTo(...away(to, -2.6, 12))
  gfx.stroke({ color: SELECTED, width: 2 / zoom, cap: 'round', join: 'round' })
}

function drawTarget(gfx: Graphics, game: SquadsSimulation, action: string, point: Vec2, view: ViewState): void {
  const { terrain, position } = game
  if (action === 'door') {
    for (const { x, y } of terrain.doorAt(point).map((cell) => terrain.centreOf(cell))) {
      gfx.rect(x - CELL / 2, y - CELL / 2, CELL, CELL)
    }
    gfx.fill({ color: SELECTED, alpha: 0.3 })
  } else if (action !== 'order') {
    const { unit } = nearestUnit(game, point)
    gfx.circle(position.x[unit]!, position.y[unit]!, kindOf(game, unit).radius + 3)
    gfx.stroke({ color: SELECTED, alpha: 0.7, width: 1.5 / view.zoom })
  }
}
