import { distance, type Vec2 } from 'picket-ai'
import type { Graphics } from 'pixi.js'
import type { Drawing, ViewState } from '../../scaffold/view.js'
import { isOnScreen } from '../../scaffold/view-camera.js'
import { dynamicLayer } from '../../scaffold/view-layers.js'
import { AVATAR_COLOR, BLOOD, drawDamageVignette, drawDestination, drawHealthRing } from '../../scaffold/view-marks.js'
import { FULL_HEALTH } from './guard.js'
import { type PlayerStats, STONE, STRIKE } from './intruder.js'
import { BODY_RADIUS } from './layout.js'
import type { FortressSimulation } from './simulation.js'

const GOLD = 0xffc933
const PEBBLE = 0xdfe7f2
/** How long each effect shows, in seconds. */
const SECONDS = { swing: 0.22, hurt: 0.35, loot: 0.6, pebble: 2.5 }
/** How far inside the screen's edge the pointer to the treasure keeps, in CSS pixels: clear of the buttons. */
const INSET = { x: 26, top: 76, bottom: 96 }

/** The player, the treasure, the thrown stone, and the effects of blows. */
export function drawIntruder({ player, behavior }: FortressSimulation): Drawing {
  const { stats } = player
  let thrown = { from: player.pos, since: stats.sinceThrow }
  let taken = { loot: stats.loot, at: -Infinity }
  return dynamicLayer((gfx, view) => {
    const { pos, treasure } = player
    thrown = { from: stats.sinceThrow < thrown.since ? pos : thrown.from, since: stats.sinceThrow }
    if (stats.loot !== taken.loot) taken = { loot: stats.loot, at: behavior.time }

    if (distance(view.destination ?? pos, pos) > BODY_RADIUS) drawDestination(gfx, view)
    if (isOnScreen(view, treasure.x, treasure.y)) drawTreasure(gfx, treasure, behavior.time, view.zoom)
    else drawPointer(gfx, treasure, view)
    drawBurst(gfx, pos, (behavior.time - taken.at) / SECONDS.loot, 70, GOLD)
    drawBurst(gfx, pos, stats.sinceStrike / SECONDS.swing, STRIKE.reach, 0xffffff)
    drawBody(gfx, pos, stats, view.zoom)
    drawStone(gfx, thrown.from, stats)
    drawDamageVignette(gfx, 1 - stats.sinceHurt / SECONDS.hurt, view)
  })
}

function drawBody(gfx: Graphics, { x, y }: Vec2, { health, sinceHurt }: PlayerStats, zoom: number): void {
  const radius = Math.max(BODY_RADIUS, 3.5 / zoom)
  const [ring, width] = [radius * 1.75, radius * 0.3]
  gfx.circle(x, y, radius).fill(sinceHurt < SECONDS.hurt / 2 ? BLOOD : AVATAR_COLOR)
  gfx.circle(x, y, ring).stroke({ color: 0x000000, alpha: 0.5, width })
  drawHealthRing(gfx, { x, y }, health / FULL_HEALTH, ring, width)
}

function drawBurst(gfx: Graphics, { x, y }: Vec2, progress: number, reach: number, color: number): void {
  if (progress >= 1) return
  const left = 1 - progress
  gfx.circle(x, y, reach * (1 - 0.5 * left * left))
  gfx.fill({ color, alpha: 0.2 * left }).stroke({ color, alpha: left, width: 3 * left })
}

function drawStone(gfx: Graphics, from: Vec2, { stoneX, stoneY, sinceThrow }: PlayerStats): void {
  if (sinceThrow >= SECONDS.pebble) return
  const share = Math.min(1, sinceThrow / STONE.flight)
  const [x, y] = [from.x + (stoneX - from.x) * share, from.y + (stoneY - from.y) * share]
  const height = 4 * share * (1 - share)
  if (share < 1) gfx.circle(stoneX, stoneY, 7).stroke({ color: PEBBLE, alpha: 0.4, width: 1 })
  gfx.ellipse(x, y + 2, 3.5, 2).fill({ color: 0x000000, alpha: 0.5 })
  gfx.circle(x, y - 22 * height, 3 + 1.5 * height)
  gfx.fill({ color: PEBBLE, alpha: Math.min(1, SECONDS.pebble - sinceThrow) })
}

function drawTreasure(gfx: Graphics, { x, y }: Vec2, time: number, zoom: number): void {
  const size = Math.max(10, 5 / zoom)
  for (const halo of [1.7, 2.5]) {
    gfx.circle(x, y, size * (halo + 0.2 * Math.sin(time * 4))).fill({ color: GOLD, alpha: 0.1 })
  }
  drawGem(gfx, { x, y }, size)
}

function drawGem(gfx: Graphics, { x, y }: Vec2, size: number): void {
  const gem = (...corners: number[]): Graphics => gfx.poly(corners.map((at, i) => (i % 2 ? y : x) + at * size))
  gem(-0.55, -0.8, 0.55, -0.8, 1.05, -0.2, 0, 1, -1.05, -0.2).fill(GOLD)
  gem(0, -0.8, 0.42, -0.2, 0, 1, -0.42, -0.2).fill(0xffeeb0)
}

function drawPointer(gfx: Graphics, treasure: Vec2, { bounds, zoom }: ViewState): void {
  const centre = { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 }
  const angle = Math.atan2(treasure.y - centre.y, treasure.x - centre.x)
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)]
  const across = (bounds.width / 2 - INSET.x / zoom) / Math.abs(dx)
  const down = (bounds.height / 2 - (dy < 0 ? INSET.top : INSET.bottom) / zoom) / Math.abs(dy)
  const reach = Math.min(across, down)
  const corner = (along: number, aside: number): Vec2 => ({
    x: centre.x + dx * (reach + along / zoom) - (dy * aside) / zoom,
    y: centre.y + dy * (reach + along / zoom) + (dx * aside) / zoom,
  })
  // A badge with an arrow, since an arrow alone could be taken for a guard, and a gem alone for the treasure.
  const badge = corner(-8, 0)
  gfx.poly([corner(16, 0), corner(2, 9), corner(2, -9)]).fill(GOLD)
  gfx
    .circle(badge.x, badge.y, 13 / zoom)
    .fill(0x10161f)
    .stroke({ color: GOLD, width: 2 / zoom })
  drawGem(gfx, badge, 7 / zoom)
}
