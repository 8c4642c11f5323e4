import { addEntity, removeEntity } from 'bitecs'
import {
  addSnapshotPart,
  cos,
  createBehaviorSystem,
  createRandom,
  distance,
  key,
  shared,
  sin,
  type Vec2,
} from 'picket-ai'
import { createField, createPoints } from '../../scaffold/field.js'
import { savedColumns, savedNumbers } from '../../scaffold/saved.js'
import type { Scene, Setup, Simulation } from '../../scaffold/scene.js'
import { inOrder } from '../../scaffold/systems.js'
import { ballAt, launch } from './ball.js'
import { KICKER_RADIUS, KICKER_STATES, Kind, Pitch } from './pitch.js'
import { DETECTION_RADIUS, kickerTrees } from './trees.js'

export interface KickersSimulation extends Simulation {
  /** The ball, each kicker's kind, and the score. The first three kickers start near the ball. */
  readonly pitch: Pitch
  hasBall(): boolean
}

const AREA_PER_KICKER = 26_000
const MIN_WIDTH = 1000
const ASPECT = 1.6
const STARTERS = 3
const PLAYER_KICK = { speed: 520, lift: 220 }

/** By variant, the kind of the kicker with this index. */
const KINDS: Record<string, (index: number) => number> = {
  plain: () => Kind.Plain,
  shy: (index) => (index % 3 === 0 ? Kind.Plain : Kind.Shy),
  aggressive: (index) => (index % 3 === 0 ? Kind.Aggressive : Kind.Plain),
  teams: (index) => (index % 2 === 0 ? Kind.LeftTeam : Kind.RightTeam),
}

/** Kickers and a ball. The action `kick` sends the ball toward the player; `ball` takes it away, or puts it there. */
export const kickers: Scene<KickersSimulation> = {
  name: 'kickers',
  states: KICKER_STATES,
  defaultAgents: 48,
  maxAgents: 5000,
  variants: Object.keys(KINDS),
  actions: ['kick', 'ball'],
  create,
}

function create({ agents: count, seed, variant = 'plain', backend }: Setup): KickersSimulation {
  const width = Math.max(MIN_WIDTH, Math.round(Math.sqrt(count * AREA_PER_KICKER * ASPECT)))
  const field = createField({ width, height: Math.round(width / ASPECT) }, count, (length) => ({
    knock: createPoints(length),
    kind: new Uint8Array(length),
  }))
  const { world, position, knock, state, kind } = field
  const pitch = new Pitch(field)
  const { ball } = pitch

  const behavior = createBehaviorSystem(world, {
    seed,
    backend,
    blackboard: {
      position,
      state,
      kind,
      speedFactor: key.f32(1),
      ball: shared(key.entity()),
      chasers: shared(key.u16()),
    },
  })
  addSnapshotPart(behavior, 'bodies', savedColumns({ position, knock, state }))
  addSnapshotPart(behavior, 'ball', savedNumbers(ball))
  addSnapshotPart(behavior, 'tally', savedNumbers(pitch.tally))

  const trees = kickerTrees(pitch)
  const random = createRandom(seed)
  for (let index = 0; index < count; index++) {
    const entity = addEntity(world, position, knock)
    const own = KINDS[variant]!(index)
    behavior.attach(entity, trees[own]!, { position: startPosition(pitch, index, random), kind: own })
    pitch.kickers.push(entity)
  }
  const keys = behavior.shared
  keys.ball = addEntity(world, ball)

  return {
    ...field,
    behavior,
    agents: pitch.kickers,
    pitch,
    systems: inOrder({
      behavior({ dt, point, actions }) {
        if (actions.includes('ball') && keys.ball !== null) removeEntity(world, keys.ball)
        else if (actions.includes('ball')) keys.ball = addEntity(world, Object.assign(ball, ballAt(point)))
        if (actions.includes('kick'))
          launch(ball, point.x - ball.x, point.y - ball.y, PLAYER_KICK.speed, PLAYER_KICK.lift)
        behavior.tick(dt)
      },
      physics({ dt }) {
        pitch.moveBodies(dt)
        if (keys.ball === null) return
        pitch.playBall(dt, keys.chasers > 0)
        if (variant === 'teams') pitch.countGoals()
      },
    }),
    autoPlayer: () => pitch.centre,
    hasBall: () => keys.ball !== null,
  }
}

function startPosition({ centre, width, height }: Pitch, index: number, random: () => number): Vec2 {
  if (index < STARTERS) {
    const angle = ((index + random() / 2) / STARTERS) * 2 * Math.PI
    const radius = DETECTION_RADIUS * (0.5 + random() * 0.4)
    return { x: centre.x + cos(angle) * radius, y: centre.y + sin(angle) * radius }
  }
  const along = (size: number): number => KICKER_RADIUS + random() * (size - 2 * KICKER_RADIUS)
  for (;;) {
    const pos = { x: along(width), y: along(height) }
    if (distance(pos, centre) > DETECTION_RADIUS + KICKER_RADIUS) return pos
  }
}
