import type { CrowdLook } from 'picket-ai/pixi'
import type { Graphics, Renderer } from 'pixi.js'
import type { Drawing, ViewState } from '../../scaffold/view.js'
import { detailAlpha, isOnScreen } from '../../scaffold/view-camera.js'
import { crowdLayer, dynamicLayer, layered } from '../../scaffold/view-layers.js'
import { followRing } from '../../scaffold/view-marks.js'
import { ENEMY } from './enemy.js'
import type { ArenaSimulation } from './simulation.js'

const DROP = 'M1.2 0L0.45 0.75A0.9 0.9 0 1 1 0.45 -0.75Z'
const SHIELD = 'M1.1 0L0.35 1H-0.85L-0.45 0L-0.85 -1H0.35Z'
const HORNS = 'M1.3 -0.6L0.35 -0.35L0.7 0L0.35 0.35L1.3 0.6L-0.1 1L-1 0.65L-0.65 0L-1 -0.65L-0.1 -1Z'

export const ENEMY_LOOKS: readonly CrowdLook[] = [
  { color: 0x4d7f78, shape: DROP, scale: 0.9, dot: 2 },
  { color: 0xf2b53c, shape: SHIELD, scale: 1.05, dot: 4 },
  { color: 0xff4438, shape: HORNS, scale: 1.35, glow: true, dot: 5 },
]

const SECONDS = { hit: 0.12, death: 0.45, spawn: 0.6 }
const EMBER = 0xffd9a0
const SPARKS = 9
const MAX_EFFECTS = 80

export function drawEnemies(game: ArenaSimulation, renderer: Renderer): Drawing {
  return layered([
    crowdLayer(game, { renderer, looks: ENEMY_LOOKS, radius: ENEMY.radius }, { facing: game.facing }),
    followRing(game.position, ENEMY.radius * 2.2),
    dynamicLayer((gfx, view) => detailAlpha(view) > 0 && drawEffects(gfx, game, view)),
  ])
}

/** The effects for spawns, wounds and deaths. */
function drawEffects(gfx: Graphics, game: ArenaSimulation, view: ViewState): void {
  const { position, health, markedAt, player } = game
  const { time } = game.behavior
  for (let enemy = 1, effects = 0; enemy < player.entity && effects < MAX_EFFECTS; enemy++) {
    const [x, y, left, age] = [position.x[enemy]!, position.y[enemy]!, health[enemy]!, time - markedAt[enemy]!]
    const isWounded = left > 0 && left < ENEMY.health
    const progress = age / (left === 0 ? SECONDS.death : SECONDS.spawn)
    if (!(isWounded || progress < 1) || !isOnScreen(view, x, y, 40)) continue
    effects++
    if (isWounded) drawWound(gfx, x, y, left, age)
    else if (left === 0) drawDeath(gfx, x, y, progress, enemy)
    else if (markedAt[enemy]! > 0) {
      gfx.circle(x, y, 34 - 24 * progress).stroke({ color: ENEMY_LOOKS[0]!.color, alpha: 1 - progress, width: 2 })
    }
  }
}

function drawWound(gfx: Graphics, x: number, y: number, left: number, age: number): void {
  if (age < SECONDS.hit)
    gfx.circle(x, y, ENEMY.radius + 3).fill({ color: 0xffffff, alpha: 0.8 - (0.8 * age) / SECONDS.hit })
  for (let pip = 0; pip < ENEMY.health; pip++) {
    gfx.rect(x - 10 + 7 * pip, y + 14, 6, 3).fill({ color: 0xffffff, alpha: pip < left ? 0.85 : 0.2 })
  }
}

function drawDeath(gfx: Graphics, x: number, y: number, progress: number, twist: number): void {
  const left = 1 - progress
  const reach = 42 * (1 - left * left)
  for (let spark = 0; spark < SPARKS; spark++) {
    const angle = twist + (2 * Math.PI * spark) / SPARKS
    const [dx, dy] = [Math.cos(angle) * (spark % 2 ? 0.7 : 1), Math.sin(angle) * (spark % 2 ? 0.7 : 1)]
    gfx.moveTo(x + dx * reach, y + dy * reach).lineTo(x + dx * (reach + 12 * left), y + dy * (reach + 12 * left))
  }
  gfx.stroke({ color: EMBER, alpha: left, width: 2 })
  gfx.circle(x, y, 14 * left).fill({ color: EMBER, alpha: 0.7 * left })
}
