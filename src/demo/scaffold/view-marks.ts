import type { Vec2 } from 'picket-ai'
import type { Graphics } from 'pixi.js'
import type { Points } from './field.js'
import type { Drawing, ViewState } from './view.js'
import { dynamicLayer } from './view-layers.js'

export const AVATAR_COLOR = 0x4ff0e0
export const BLOOD = 0xff3b30

/** A ring round the agent that the camera follows. */
export function followRing({ x, y }: Points, radius: number): Drawing {
  return dynamicLayer((gfx, { followed, zoom }) => {
    if (followed === undefined) return
    gfx.circle(x[followed]!, y[followed]!, Math.max(radius, 8 / zoom)).stroke({ color: 0xffffff, width: 1.5 / zoom })
  })
}

export function drawDestination(gfx: Graphics, { destination, zoom }: ViewState): void {
  if (!destination) return
  gfx.circle(destination.x, destination.y, 6 / zoom).stroke({ color: AVATAR_COLOR, alpha: 0.7, width: 1.5 / zoom })
}

/** The share of its health that an avatar has left, clockwise from the top. */
export function drawHealthRing(gfx: Graphics, { x, y }: Vec2, share: number, radius: number, width: number): void {
  gfx.moveTo(x, y - radius).arc(x, y, radius, -Math.PI / 2, (share * 2 - 0.5) * Math.PI)
  gfx.stroke({ color: share > 0.35 ? 0xffffff : BLOOD, width })
}

/** A red edge round the screen. */
export function drawDamageVignette(gfx: Graphics, strength: number, { bounds, zoom }: ViewState): void {
  if (strength <= 0) return
  for (const width of [16, 36, 60]) {
    gfx.rect(bounds.x, bounds.y, bounds.width, bounds.height)
    gfx.stroke({ color: BLOOD, alpha: 0.14 * strength, width: width / zoom })
  }
}
