import type { Graphics } from 'pixi.js'
import type { Drawing } from '../../scaffold/view.js'
import { agentsOnScreen, detailAlpha } from '../../scaffold/view-camera.js'
import { dynamicLayer } from '../../scaffold/view-layers.js'
import { STATE } from './guard.js'
import type { FortressSimulation } from './simulation.js'

/** It is lifted clear of the health bar. */
const DIAL = { radius: 7, lift: 28 }
const COLORS = { back: 0x10141c, rim: 0x8a94a6, rising: 0xffd84d, full: 0xff4d40 } as const

/** Over each guard who has glimpsed the player, a dial that fills. At full awareness it is a red exclamation mark. */
export function drawAwareness(game: FortressSimulation): Drawing {
  const { position, state, perception } = game
  return dynamicLayer((gfx, view) => {
    gfx.alpha = detailAlpha(view)
    if (gfx.alpha === 0) return
    for (const guard of agentsOnScreen(game, view, DIAL.lift + DIAL.radius)) {
      const level = state[guard] === STATE.Down ? 0 : perception.awarenessOf(guard)
      if (level > 0) drawDial(gfx, position.x[guard]!, position.y[guard]! - DIAL.lift, level)
    }
  })
}

function drawDial(gfx: Graphics, x: number, y: number, level: number): void {
  const { radius } = DIAL
  if (level === 1) {
    gfx.circle(x, y, radius).fill(COLORS.full).stroke({ color: COLORS.back, width: 1 })
    gfx
      .rect(x - 1, y - 4.5, 2, 5.5)
      .rect(x - 1, y + 2.5, 2, 2)
      .fill(0xffffff)
    return
  }
  const top = -Math.PI / 2
  gfx.circle(x, y, radius).fill(COLORS.back).stroke({ color: COLORS.rim, width: 1 })
  gfx
    .moveTo(x, y)
    .arc(x, y, radius - 1.5, top, top + 2 * Math.PI * level)
    .closePath()
    .fill(COLORS.rising)
}
