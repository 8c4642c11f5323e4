import * as eqs from 'picket-ai/eqs'
import * as navigation from 'picket-ai/navigation'
import * as perception from 'picket-ai/perception'
import type { SceneView } from '../../scaffold/view.js'
import { formatCount } from '../../scaffold/view-format.js'
import { layered } from '../../scaffold/view-layers.js'
import { FULL_HEALTH } from './guard.js'
import { STONE, STRIKE } from './intruder.js'
import { type FortressSimulation, fortress } from './simulation.js'
import { drawAwareness } from './view-awareness.js'
import { drawCones } from './view-cones.js'
import { drawDoors } from './view-doors.js'
import { drawGuards, GUARD_LOOKS } from './view-guards.js'
import { drawIntruder } from './view-intruder.js'
import { drawNoises } from './view-noises.js'
import { drawWalls, ROCK } from './view-walls.js'

const BANNER_SECONDS = 1.6

export const fortressView: SceneView<FortressSimulation> = {
  scene: fortress,
  about: 'Steal the gems. Guards see, hear and remember: draw them off with a stone, or strike from behind.',
  noun: 'guards',
  hint: {
    mouse: 'WASD or click to walk · right click throws · Shift-drag to pan · P pauses',
    touch: 'Tap or hold to walk · two fingers pan and zoom',
  },
  looks: GUARD_LOOKS,
  background: ROCK,
  avatar: {
    span: 640,
    commands: [
      {
        action: 'throw',
        label: 'Throw',
        code: 'KeyQ',
        aimed: true,
        isReady: ({ player }) => player.stats.sinceThrow >= STONE.pause,
      },
      {
        action: 'strike',
        label: 'Strike',
        code: 'Space',
        repeats: true,
        isReady: ({ player }) => player.stats.sinceStrike >= STRIKE.pause,
      },
      { action: 'door', label: 'Door', code: 'KeyE', isReady: ({ player }) => player.doorInReach() !== undefined },
    ],
    position: ({ player }) => player.pos,
    respawns: ({ player }) => player.stats.caught,
    nearestFloor({ navigation }, { x, y }) {
      const floor = { x, y }
      navigation.map.snap(floor)
      return floor
    },
  },
  inspect: () => ({ nodes: [navigation, perception, eqs] }),
  readout: ({ player: { stats } }) => `Loot ${formatCount(stats.loot)} · Caught ${formatCount(stats.caught)}`,
  health: ({ player }) => player.stats.health / FULL_HEALTH,
  banner: ({ player }) => (player.stats.sinceCaught < BANNER_SECONDS ? 'Caught! Back to the start' : ''),
  draw: (game, renderer) =>
    layered([
      drawWalls(game.layout),
      drawCones(game),
      drawNoises(game),
      drawDoors(game),
      drawGuards(game, renderer),
      drawIntruder(game),
      drawAwareness(game),
    ]),
}
