import { PicketError, type Vec2 } from 'picket-ai'
import * as is from '../core/validate.js'
import type { Scene } from './scaffold/scene.js'
import { quote } from './setup.js'

/** The middle of the screen in world units, and what the camera follows: an index in `agents`, or -1 for the avatar. */
export interface Framing extends Vec2 {
  readonly zoom: number
  readonly follows?: number
}

/** What the page holds of a run besides its simulation. A saved scene keeps it, so that it opens as it was left. */
export interface PlayState {
  readonly tick: number
  /** The automatic player's switch. */
  readonly automatic?: boolean
  /** Actions that wait for the next tick, such as a setting that was chosen in a pause. */
  readonly actions?: readonly string[]
  /** Where a player without an avatar stands, and whether the user put them there. */
  readonly pointer?: Vec2 & { readonly isSteered: boolean }
  /** Where the avatar is walking to, where a waiting action aims, and which way the keys last steered. */
  readonly avatar?: { readonly destination?: Vec2; readonly aim?: Vec2; readonly heading: Vec2 }
  readonly tool?: string
  /** `'fit'` keeps the whole field in view, in a window of any size. */
  readonly camera?: Framing | 'fit'
  /** In radians, for each agent. */
  readonly headings?: readonly number[]
}

const XY = { x: is.number(), y: is.number() }
const POINT = is.record<Vec2>(XY)

const FRAMING = is.record<Framing>({
  ...XY,
  zoom: is.number({ min: 0 }),
  follows: is.optional(is.number({ min: -1, integer: true })),
})

const PLAY_STATE = is.record<PlayState>({
  tick: is.number({ min: 0, max: Number.MAX_SAFE_INTEGER, integer: true }),
  automatic: is.optional(is.BOOLEAN),
  actions: is.optional(is.listOf(is.STRING)),
  pointer: is.optional(is.record({ ...XY, isSteered: is.BOOLEAN })),
  avatar: is.optional(is.record({ destination: is.optional(POINT), aim: is.optional(POINT), heading: POINT })),
  tool: is.optional(is.STRING),
  camera: is.optional(
    is.choose<unknown, Framing | 'fit'>(is.ANYTHING, (given) => (given === 'fit' ? is.oneOf(['fit']) : FRAMING)),
  ),
  // Its items are checked in one pass below, since the validator allocates for each.
  headings: is.optional(is.LIST),
})

export function checkPlayState(given: unknown, scene: Scene, agents: number): PlayState {
  const play = is.checked(PLAY_STATE, given, 'play')
  const { actions, headings, camera } = play
  const unknown = actions?.find((action) => !scene.actions?.includes(action))
  if (unknown !== undefined) throw new PicketError(`play.actions has ${quote(unknown)}, which ${scene.name} lacks`)
  if (headings && (headings.length !== agents || !headings.every(Number.isFinite)))
    throw new PicketError(`play.headings must be ${agents} numbers`)
  if (typeof camera === 'object' && (camera.follows ?? 0) >= agents)
    throw new PicketError(`play.camera.follows must be less than ${agents}`)
  return play
}
