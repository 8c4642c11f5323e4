import { type CrowdLook, SHAPES } from 'picket-ai/pixi'
import type { Graphics } from 'pixi.js'
import type { Drawing, SceneView, ViewState } from '../../scaffold/view.js'
import { formatCount } from '../../scaffold/view-format.js'
import { drawGround, GROUND_COLOR } from '../../scaffold/view-ground.js'
import { crowdLayer, dynamicLayer, layer, layered } from '../../scaffold/view-layers.js'
import { followRing } from '../../scaffold/view-marks.js'
import { BALL_RADIUS, type Ball, ballAt } from './ball.js'
import { KICKER_RADIUS, Kind, type Pitch } from './pitch.js'
import { type KickersSimulation, kickers } from './simulation.js'
import { DETECTION_RADIUS } from './trees.js'

const STATE_LOOKS: readonly CrowdLook[] = [
  { color: 0x3caa46, shape: SHAPES.square, scale: 0.85 },
  { color: 0xe03c3c, shape: SHAPES.dart, scale: 1.1, trail: true, glow: true, dot: 4 },
  { color: 0x3c82e6, shape: SHAPES.circle, scale: 0.9, glow: true, dot: 4 },
]

const RING = `${SHAPES.circle}M0.88 0A0.88 0.88 0 1 0 -0.88 0A0.88 0.88 0 1 0 0.88 0Z`
const FRAME = `${SHAPES.diamond}M0 -1.02L-1.02 0L0 1.02L1.02 0Z`
const TEAM_COLORS = [0xe8edf5, 0xffd24a] as const

/** The outline around each kind after `Plain`, which has none. */
const KIND_LOOKS: readonly CrowdLook[] = [
  { color: 0xc9a7ff, shape: RING },
  { color: 0xff9b3d, shape: FRAME },
  { color: TEAM_COLORS[0], shape: RING },
  { color: TEAM_COLORS[1], shape: FRAME },
]

const CHALK = { color: 0x34445e, width: 3 }
/** How far up the screen the ball is drawn for each unit of height. */
const LIFT = 0.6

export const kickersView: SceneView<KickersSimulation> = {
  scene: kickers,
  about: 'Each kicker runs one sequence: wait for the ball, go to it, kick it, rest.',
  aboutVariant: {
    shy: 'Shy kickers, in rings, go for the ball only if fewer than three others are chasing it.',
    aggressive: 'Aggressive kickers, in diamonds, kick away whoever is between them and the ball.',
    teams: 'Rings play to the right and diamonds to the left. Both barge opponents out of the way.',
  },
  noun: 'kickers',
  hint: {
    mouse: 'Click to kick the ball toward the pointer · drag to pan · scroll to zoom',
    touch: 'Tap to kick the ball there · two fingers pan and zoom',
  },
  looks: STATE_LOOKS,
  background: GROUND_COLOR,
  ignoresPlayer: true,
  tap: 'kick',
  button: {
    action: 'ball',
    label: (game, isPending) => (game.hasBall() !== isPending ? 'Take the ball away' : 'Put the ball back'),
  },
  readout({ pitch }) {
    const { kicks, shoves, leftGoals, rightGoals, control } = pitch.tally
    if (!hasTeams(pitch)) return `Kicks ${formatCount(kicks)}${shoves > 0 ? ` · Shoves ${formatCount(shoves)}` : ''}`
    return `Rings ${leftGoals} : ${rightGoals} Diamonds · Control: ${['rings', 'diamonds'][control] ?? 'nobody'}`
  },
  draw(game, renderer) {
    const { pitch, position, hasBall } = game
    const byKind = { look: Int8Array.from(pitch.kind, (kind) => kind - Kind.Shy) }
    const ballLayer = (draw: typeof drawBall): Drawing =>
      dynamicLayer((gfx, view) => {
        // In a pause, the button's action shows before a tick has carried it out.
        if (hasBall() !== view.isButtonPending) draw(gfx, hasBall() ? pitch.ball : ballAt(view.player), view)
      })
    return layered([
      layer(drawPitch(pitch)),
      ballLayer(drawUnderBall),
      crowdLayer(game, { renderer, looks: KIND_LOOKS, radius: KICKER_RADIUS * 1.6 }, byKind),
      crowdLayer(game, { renderer, looks: STATE_LOOKS, radius: KICKER_RADIUS }),
      followRing(position, KICKER_RADIUS * 2.5),
      ballLayer(drawBall),
    ])
  },
}

function hasTeams({ kind, kickers }: Pitch): boolean {
  return kind[kickers[0]!]! >= Kind.LeftTeam
}

function drawPitch(pitch: Pitch): Graphics {
  const { width, height, centre, goalSize } = pitch
  const gfx = drawGround(pitch)
  gfx.rect(0, 0, width, height).moveTo(centre.x, 0).lineTo(centre.x, height).stroke(CHALK)
  gfx.circle(centre.x, centre.y, height / 8).stroke(CHALK)
  if (!hasTeams(pitch)) return gfx
  const [top, depth] = [centre.y - goalSize / 2, width / 14]
  for (const [team, color] of TEAM_COLORS.entries()) {
    gfx
      .rect(team * (width - depth), top, depth, goalSize)
      .fill({ color, alpha: 0.06 })
      .stroke(CHALK)
    gfx.rect(team * width - 3, top, 6, goalSize).fill(color)
  }
  return gfx
}

const ballRadius = (zoom: number): number => Math.max(BALL_RADIUS, 3 / zoom)

/** The ball's shadow, and a ring at the distance from which waiting kickers notice it. */
function drawUnderBall(gfx: Graphics, { x, y }: Ball, { zoom }: ViewState): void {
  const radius = ballRadius(zoom)
  gfx.circle(x, y, DETECTION_RADIUS).fill({ color: 0xffffff, alpha: 0.035 })
  gfx.circle(x, y, DETECTION_RADIUS).stroke({ color: 0xffffff, alpha: 0.25, width: 1 / zoom })
  gfx.ellipse(x, y + radius / 2, radius, radius / 2).fill({ color: 0x000000, alpha: 0.7 })
}

function drawBall(gfx: Graphics, { x, y, z }: Ball, { zoom }: ViewState): void {
  gfx.circle(x, y - z * LIFT, ballRadius(zoom) * (1 + z / 200)).fill(0xffffff)
}
