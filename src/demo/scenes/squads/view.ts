import * as navigation from 'picket-ai/navigation'
import type { SceneView } from '../../scaffold/view.js'
import { formatCount } from '../../scaffold/view-format.js'
import { layered } from '../../scaffold/view-layers.js'
import { followRing } from '../../scaffold/view-marks.js'
import { cellsOf } from './level.js'
import { FORMATIONS } from './orders.js'
import { selectedUnits } from './selection.js'
import { type SquadsSimulation, squads } from './simulation.js'
import { OGRE } from './units.js'
import { VALLEY } from './valley.js'
import { drawBirds } from './view-birds.js'
import { drawSlots, drawTool } from './view-marks.js'
import { drawTerrain, paintOverview } from './view-terrain.js'
import { TOOLS } from './view-tools.js'
import { drawUnits, OVERLAP, UNIT_LOOKS } from './view-units.js'

/** On a level with more cells along a side, units would be specks if all of it were in view. */
const MAX_FITTED_CELLS = 64

export const squadsView: SceneView<SquadsSimulation> = {
  scene: squads,
  about:
    'Squads prefer roads to mud, and find a new way as you build. Click a door to open or shut it. Only goblins fit a gap of one cell.',
  noun: 'units',
  hint: TOOLS[0]!.hint,
  looks: UNIT_LOOKS,
  background: 0x0c1410,
  tools: TOOLS,
  shortcuts: { KeyA: 'select-all', Escape: 'select-none' },
  settings: [
    {
      label: 'Formation',
      choices: { box: 'Box', line: 'Line', ring: 'Ring' },
      stopsAutoPlayer: true,
      chosen: ({ player }) => FORMATIONS[player.formation] ?? 'box',
    },
    {
      label: 'Avoidance',
      choices: { 'avoidance-on': 'On', 'avoidance-off': 'Off' },
      chosen: ({ player }) => (player.avoidance ? 'avoidance-on' : 'avoidance-off'),
    },
  ],
  chart: {
    title: 'Units that overlap',
    seconds: 20,
    series: [{ label: 'Overlapping', color: OVERLAP }],
    sample: (game) => [game.overlapping().length],
    hidesLegend: true,
  },
  levels: {
    builtIn: VALLEY,
    loadImporter: async () => (await import('./level-import.js')).importer,
    preview: ({ plan }) => paintOverview(cellsOf(plan), plan[0]!.length),
  },
  // The drawing shows the states itself.
  overlay: { label: 'States', shapes: () => [] },
  inspect: () => ({ nodes: navigation }),
  startArea: ({ terrain, playArea }) =>
    Math.max(terrain.columns, terrain.rows) > MAX_FITTED_CELLS ? playArea : undefined,
  readout: (game) =>
    `${formatCount(selectedUnits(game).length)} selected · ${formatCount(game.overlapping().length)} overlap`,
  draw: (game, renderer) =>
    layered([
      drawTerrain(game.terrain, renderer),
      drawSlots(game),
      drawUnits(game, renderer),
      followRing(game.position, OGRE.radius + 6),
      drawBirds(game.sky),
      drawTool(game),
    ]),
}
