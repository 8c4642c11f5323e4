import { act, check } from 'picket-ai/expr'
import { Graphics } from 'pixi.js'
import type { SceneView, ViewState } from '../../scaffold/view.js'
import { countGuards } from '../../scaffold/view-format.js'
import { drawGround, GROUND_COLOR } from '../../scaffold/view-ground.js'
import { crowdLayer, dynamicLayer, layer, layered } from '../../scaffold/view-layers.js'
import { followRing } from '../../scaffold/view-marks.js'
import { flee } from './flee.js'
import { type CrowdSimulation, crowd } from './simulation.js'
import { GUARD_COLORS, GUARD_LOOKS } from './view-guards.js'
import { rangesOf } from './view-ranges.js'

const GUARD_RADIUS = 9
/** More routes than this only clutter the field. */
const MAX_ROUTES = 100

export const crowdView: SceneView<CrowdSimulation> = {
  scene: crowd,
  about: 'Every guard runs the same behavior tree on a route of its own.',
  aboutVariant: {
    expressions:
      'The same guard as one JSON file, with no leaf in code. Open Inspect and edit, then Editor, to rewrite it.',
  },
  noun: 'guards',
  hint: {
    mouse: 'Move the mouse to control the player · drag to pan · scroll to zoom',
    touch: 'One finger moves the player · two pan and zoom',
  },
  editorStates: ['Flee'],
  looks: GUARD_LOOKS,
  background: GROUND_COLOR,
  playerStart: (field) => (field.behavior.time > 0 ? field.player : field.autoPlayer()),
  inspect: (_, { variant }) => ({
    nodes: [flee, check, act],
    // Both variants' trees are named "guard", so one's stored work would be offered to the other as outdated.
    ...(variant && { storageKey: `picket-editor:crowd-${variant}` }),
  }),
  readout: ({ agents }) => countGuards(agents.length),
  draw: (field, renderer) =>
    layered([
      layer(drawGround(field)),
      layer(drawRoutes(field)),
      dynamicLayer((gfx, view) => drawRanges(gfx, field, view)),
      crowdLayer(field, { renderer, looks: GUARD_LOOKS, radius: GUARD_RADIUS }),
      dynamicLayer(drawPlayer),
      dynamicLayer((gfx, view) => drawFollowedRoute(gfx, field, view)),
      followRing(field.position, GUARD_RADIUS * 2.2),
    ]),
}

function drawRoutes({ agents, home, post }: CrowdSimulation): Graphics {
  const routes = new Graphics()
  if (agents.length > MAX_ROUTES) return routes
  for (const guard of agents) routes.moveTo(home.x[guard]!, home.y[guard]!).lineTo(post.x[guard]!, post.y[guard]!)
  return routes.stroke({ color: GUARD_COLORS.patrol, alpha: 0.25, pixelLine: true })
}

/** Distance is symmetric, so rings around the player show the same as rings around every guard would. */
function drawRanges(gfx: Graphics, field: CrowdSimulation, { player, zoom }: ViewState): void {
  for (const { range, color } of rangesOf(field)) {
    gfx.circle(player.x, player.y, range).fill({ color, alpha: 0.07 })
    gfx.circle(player.x, player.y, range).stroke({ color, alpha: 0.6, width: 1.25 / zoom })
  }
}

function drawPlayer(gfx: Graphics, { player, zoom }: ViewState): void {
  const radius = Math.max(GUARD_RADIUS, 2 / zoom)
  gfx.circle(player.x, player.y, radius).fill(0xffffff)
  gfx
    .circle(player.x, player.y, Math.max(radius * 2, 6 / zoom))
    .stroke({ color: 0xffffff, alpha: 0.6, width: 1 / zoom })
}

function drawFollowedRoute(gfx: Graphics, { home, post }: CrowdSimulation, { followed, zoom }: ViewState): void {
  if (followed === undefined) return
  gfx.moveTo(home.x[followed]!, home.y[followed]!).lineTo(post.x[followed]!, post.y[followed]!)
  gfx.stroke({ color: 0xffffff, alpha: 0.35, width: 1 / zoom })
}
