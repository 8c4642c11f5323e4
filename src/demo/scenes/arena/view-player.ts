import type { Vec2 } from 'picket-ai'
import { Graphics } from 'pixi.js'
import { pointAt } from '../../scaffold/field.js'
import type { Drawing } from '../../scaffold/view.js'
import { dynamicLayer, layer } from '../../scaffold/view-layers.js'
import { AVATAR_COLOR, BLOOD, drawDamageVignette, drawDestination, drawHealthRing } from '../../scaffold/view-marks.js'
import { PLAYER, type Player } from './player.js'
import { VIEW_HALF_ANGLE, WAITING_DISTANCE } from './posts.js'
import type { Shots } from './shots.js'
import type { ArenaSimulation } from './simulation.js'
import { along, rotated } from './vectors.js'
import { TOKEN_COLORS } from './view-tokens.js'

const BOLT = 0x9ffcf2
const SIGHT = { color: 0x9fd4ff, bands: 24, dashes: 24 }
const HURT_SECONDS = 0.3

/** The player's view, and the arc across it on which enemies wait. */
export function drawSight({ player }: ArenaSimulation): Drawing {
  const { color, bands, dashes } = SIGHT
  const gfx = new Graphics()
  const arc = (radius: number, from: number, to: number): Graphics =>
    gfx.moveTo(radius * Math.cos(from), radius * Math.sin(from)).arc(0, 0, radius, from, to)
  const rim = (band: number): Vec2[] =>
    Array.from({ length: dashes + 1 }, (_, i) =>
      rotated({ x: (PLAYER.range * band) / bands, y: 0 }, ((2 * i) / dashes - 1) * VIEW_HALF_ANGLE),
    )
  for (let band = 0; band < bands; band++) {
    gfx.poly([...rim(band), ...rim(band + 1).reverse()]).fill({ color, alpha: 0.15 * (1 - band / bands) })
  }
  const step = (2 * VIEW_HALF_ANGLE) / dashes
  for (let dash = 0; dash < dashes; dash++) {
    const from = (dash + 0.25) * step - VIEW_HALF_ANGLE
    arc(WAITING_DISTANCE, from, from + step / 2)
  }
  gfx.stroke({ color, alpha: 0.3, width: 1.5 })
  return layer(gfx, () => {
    gfx.visible = !player.isDead
    gfx.position.copyFrom(player.pos)
    gfx.rotation = Math.atan2(player.forward.y, player.forward.x)
  })
}

/** The player, and both sides' shots. */
export function drawPlayer({ player, fireballs }: ArenaSimulation): Drawing {
  return dynamicLayer((gfx, view) => {
    drawDestination(gfx, view)
    drawShots(gfx, fireballs, TOKEN_COLORS.ranged, 5)
    drawShots(gfx, player.bolts, BOLT, 2)
    drawBody(gfx, player, Math.max(PLAYER.radius, 4 / view.zoom))
    drawDamageVignette(gfx, player.isDead ? 1 : 1 - player.stats.sinceHurt / HURT_SECONDS, view)
  })
}

function drawShots(gfx: Graphics, { position, dir, left }: Shots, color: number, radius: number): void {
  for (let slot = 0; slot < left.length; slot++) {
    if (left[slot] === 0) continue
    const head = pointAt(position, slot)
    const tail = along(head, pointAt(dir, slot), -24)
    gfx
      .moveTo(tail.x, tail.y)
      .lineTo(head.x, head.y)
      .stroke({ color, alpha: 0.45, width: 1.4 * radius })
    gfx.circle(head.x, head.y, radius).fill(0xffffff).stroke({ color, width: 2 })
  }
}

function drawBody(gfx: Graphics, { pos, forward, stats, isDead }: Player, radius: number): void {
  const { x, y } = pos
  if (isDead) {
    gfx.star(x, y, 9, 2.2 * radius, radius).fill({ color: BLOOD, alpha: 0.8 })
    return
  }
  const muzzle = along(pos, forward, 2.1 * radius)
  gfx
    .moveTo(x, y)
    .lineTo(muzzle.x, muzzle.y)
    .stroke({ color: 0xe8edf5, width: 0.5 * radius })
  if (stats.sinceShot < 0.05) gfx.star(muzzle.x, muzzle.y, 4, radius, 0.35 * radius).fill(BOLT)
  gfx.circle(x, y, radius).fill(stats.sinceHurt < HURT_SECONDS / 2 ? BLOOD : AVATAR_COLOR)
  drawHealthRing(gfx, pos, stats.health / PLAYER.health, 1.45 * radius, 0.22 * radius)
}
