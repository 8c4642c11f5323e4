import { distance, type Vec2 } from 'picket-ai'
import type { Graphics } from 'pixi.js'
import { pointAt } from '../../scaffold/field.js'
import type { Drawing } from '../../scaffold/view.js'
import { agentsOnScreen } from '../../scaffold/view-camera.js'
import { dynamicLayer } from '../../scaffold/view-layers.js'
import { ENEMY, STATE } from './enemy.js'
import { poolOf } from './horde.js'
import type { Pool } from './rules.js'
import type { ArenaSimulation } from './simulation.js'
import { along } from './vectors.js'

export const TOKEN_COLORS: Readonly<Record<Pool, number>> = { melee: 0xff7a59, ranged: 0xc58bff }
/** With the director off, only so many of the nearest of each pool are marked. */
const MAX_MARKED = 16
const MARK = 21
const SWING = { reach: ENEMY.reach + 22, halfAngle: 0.65 }

/** Marks token holders, with a diamond for melee and a crosshair for ranged, and draws their wind-ups. */
export function drawTokens(game: ArenaSimulation): Drawing {
  const { position, facing, state, windUp, player } = game
  return dynamicLayer((gfx, view) => {
    const { pos } = player
    const holders = agentsOnScreen(game, view, ENEMY.range)
      .filter((enemy) => state[enemy] === STATE.Attack)
      .map((enemy) => ({ enemy, away: distance(pointAt(position, enemy), pos) }))
      .sort((a, b) => a.away - b.away)
    const marked = { melee: 0, ranged: 0 }
    for (const { enemy, away } of holders) {
      if (marked[poolOf(enemy)]++ >= MAX_MARKED) continue
      const [at, dir] = [pointAt(position, enemy), pointAt(facing, enemy)]
      if (poolOf(enemy) === 'melee') drawMelee(gfx, at, dir, windUp[enemy]!)
      else drawRanged(gfx, at, dir, windUp[enemy]!, away)
    }
  })
}

function drawMelee(gfx: Graphics, { x, y }: Vec2, dir: Vec2, windUp: number): void {
  const color = TOKEN_COLORS.melee
  gfx.regularPoly(x, y, MARK + 2, 4).stroke({ color, width: 2 })
  if (windUp === 0) return
  const heading = Math.atan2(dir.y, dir.x)
  const wedge = (reach: number): Graphics =>
    gfx
      .moveTo(x, y)
      .arc(x, y, reach, heading - SWING.halfAngle, heading + SWING.halfAngle)
      .closePath()
  wedge(SWING.reach).fill({ color, alpha: 0.14 })
  wedge(SWING.reach * windUp).fill(windUp < 1 ? { color, alpha: 0.4 } : { color: 0xffffff, alpha: 0.55 })
}

function drawRanged(gfx: Graphics, at: Vec2, dir: Vec2, windUp: number, away: number): void {
  const color = TOKEN_COLORS.ranged
  const line = (direction: Vec2, from: number, to: number): Graphics => {
    const [start, end] = [along(at, direction, from), along(at, direction, to)]
    return gfx.moveTo(start.x, start.y).lineTo(end.x, end.y)
  }
  gfx.circle(at.x, at.y, MARK - 2)
  for (const side of [-1, 1]) {
    line({ x: side, y: 0 }, MARK - 5, MARK + 4)
    line({ x: 0, y: side }, MARK - 5, MARK + 4)
  }
  gfx.stroke({ color, width: 2 })
  if (windUp === 0) return
  line(dir, MARK, away).stroke({
    color: windUp < 1 ? color : 0xffffff,
    alpha: 0.15 + 0.5 * windUp,
    width: 0.5 + windUp,
  })
  const muzzle = along(at, dir, MARK)
  gfx.circle(muzzle.x, muzzle.y, 6 * windUp).fill(color)
}
