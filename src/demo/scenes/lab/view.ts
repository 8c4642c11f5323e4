import { act, check } from 'picket-ai/expr'
import { SHAPES } from 'picket-ai/pixi'
import { pointAt } from '../../scaffold/field.js'
import { type SceneView, statesOf } from '../../scaffold/view.js'
import { dynamicLayer } from '../../scaffold/view-layers.js'
import { flee } from '../crowd/flee.js'
import type { CrowdSimulation } from '../crowd/simulation.js'
import { GUARD_LOOKS } from '../crowd/view-guards.js'
import { rangesOf } from '../crowd/view-ranges.js'
import { lab } from './simulation.js'

const GUARD_RADIUS = 16
const PLAYER = { radius: 8, color: 0x282828 }
/** For a `state` that an edited tree has made up. */
const UNKNOWN_COLOR = 0x93a1b5
const RING = { width: 2, alpha: 120 / 255, alignment: 0 }

export const labView: SceneView<CrowdSimulation> = {
  scene: lab,
  about: 'One guard and one reactive selector: attack within 60 px, chase within 220 px, or else patrol.',
  noun: 'guards',
  hint: { mouse: 'Move the mouse to control the player', touch: 'Drag a finger to control the player' },
  editorStates: ['Flee'],
  // The guard stays a disc here: the readout names its state.
  looks: GUARD_LOOKS.map(({ color }) => ({ color, shape: SHAPES.circle })),
  background: 0xffffff,
  fixed: true,
  // A new scene starts with the player out of range of the whole route.
  playerStart: ({ behavior, player, width }) => (behavior.time > 0 ? player : { x: width / 2, y: 80 }),
  inspect: () => ({ nodes: [flee, check, act] }),
  readout: ({ agents, state }) => `Last node: ${statesOf(labView)[state[agents[0]!]!] ?? 'unknown'}`,
  draw: (field) =>
    dynamicLayer((gfx, { player }) => {
      const guard = field.agents[0]!
      const { x, y } = pointAt(field.position, guard)
      for (const { range, color } of rangesOf(field)) gfx.circle(x, y, range).stroke({ ...RING, color })
      gfx.circle(x, y, GUARD_RADIUS).fill(GUARD_LOOKS[field.state[guard]!]?.color ?? UNKNOWN_COLOR)
      gfx.circle(player.x, player.y, PLAYER.radius).fill(PLAYER.color)
    }),
}
