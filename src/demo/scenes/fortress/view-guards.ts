import { type CrowdLook, SHAPES } from 'picket-ai/pixi'
import type { Graphics, Renderer } from 'pixi.js'
import type { Drawing, ViewState } from '../../scaffold/view.js'
import { agentsOnScreen, detailAlpha } from '../../scaffold/view-camera.js'
import { crowdLayer, dynamicLayer, layered } from '../../scaffold/view-layers.js'
import { followRing } from '../../scaffold/view-marks.js'
import { CRESCENT, GUARD_COLORS } from '../crowd/view-guards.js'
import { FORTRESS_STATES, FULL_HEALTH, type StateName, WOUNDED } from './guard.js'
import { BODY_RADIUS } from './layout.js'
import type { FortressSimulation } from './simulation.js'

const DROP = 'M1.3 0L0.45 0.8A0.95 0.95 0 1 1 0.45 -0.8Z'
const HOLE = 'M0.42 0A0.48 0.48 0 1 0 -0.54 0A0.48 0.48 0 1 0 0.42 0Z'
const CHEVRONS = 'M1.3 0L0.4 1H-0.2L0.6 0L-0.2 -1H0.4ZM0.3 0L-0.6 1H-1.2L-0.4 0L-1.2 -1H-0.6Z'
const BURST = 'M1.3 0L0.3 0.35L0.3 1L-0.25 0.5L-1 0.65L-0.55 0L-1 -0.65L-0.25 -0.5L0.3 -1L0.3 -0.35Z'
const CROSS = 'M0 -0.4L0.6 -1L1 -0.6L0.4 0L1 0.6L0.6 1L0 0.4L-0.6 1L-1 0.6L-0.4 0L-1 -0.6L-0.6 -1Z'

/** Each has an outline of its own, which points the way that the guard faces. */
const LOOKS: Readonly<Record<StateName, CrowdLook>> = {
  Patrol: { color: GUARD_COLORS.patrol, shape: DROP, scale: 1.1 },
  Investigate: { color: 0xf0dc5a, shape: DROP + HOLE, scale: 1.25, dot: 3 },
  Search: { color: 0xb98cff, shape: 'M1.3 0L0.3 0.9H-0.9V-0.9H0.3ZM0.3 -0.4H-0.45V0.4H0.3Z', scale: 1.2, dot: 3 },
  Chase: { color: GUARD_COLORS.chase, shape: SHAPES.dart, scale: 1.35, trail: true, dot: 4 },
  Flank: { color: 0xff6fb5, shape: CHEVRONS, scale: 1.25, trail: true, dot: 4 },
  Attack: { color: GUARD_COLORS.attack, shape: BURST, scale: 1.65, glow: true, dot: 5 },
  Flee: { color: GUARD_COLORS.flee, shape: CRESCENT, scale: 1.3, dot: 3 },
  Down: { color: 0x8a94a6, shape: CROSS },
}
export const GUARD_LOOKS: readonly CrowdLook[] = FORTRESS_STATES.map((name) => LOOKS[name])

const BAR = { width: 20, height: 3, lift: 17 }

/** The guards by state, and the health of those who are hurt. */
export function drawGuards(game: FortressSimulation, renderer: Renderer): Drawing {
  return layered([
    crowdLayer(game, { renderer, looks: GUARD_LOOKS, radius: BODY_RADIUS }, { facing: game.facing }),
    followRing(game.position, BODY_RADIUS * 2.4),
    dynamicLayer((gfx, view) => detailAlpha(view) > 0 && drawHealthBars(gfx, game, view)),
  ])
}

function drawHealthBars(gfx: Graphics, game: FortressSimulation, view: ViewState): void {
  const { position, health } = game
  for (const guard of agentsOnScreen(game, view, BAR.width)) {
    const left = health[guard]!
    if (left <= 0 || left >= FULL_HEALTH) continue
    const [x, y] = [position.x[guard]! - BAR.width / 2, position.y[guard]! - BAR.lift]
    gfx.rect(x - 1, y - 1, BAR.width + 2, BAR.height + 2).fill(0x000000)
    gfx.rect(x, y, (BAR.width * left) / FULL_HEALTH, BAR.height).fill(left <= WOUNDED ? 0xff7b72 : 0xe8edf5)
  }
}
