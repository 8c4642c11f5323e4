import { addEntity } from 'bitecs'
import { addSnapshotPart, createBehaviorSystem, createRandom, key, PicketError, type Vec2 } from 'picket-ai'
import { createQueries } from 'picket-ai/eqs'
import { createNavGrid, createNavigation, type Navigation, type NavMap } from 'picket-ai/navigation'
import { createPerception, type Perception } from 'picket-ai/perception'
import type { Walls } from 'picket-ai/spatial'
import { createField, createPoints, type Points, pointAt } from '../../scaffold/field.js'
import { savedColumns, savedNumbers } from '../../scaffold/saved.js'
import type { Host, Scene, Setup, Simulation } from '../../scaffold/scene.js'
import { inOrder } from '../../scaffold/systems.js'
import { decideMove } from './auto-player.js'
import { flushFromCover, keepThreatInMind, showChases } from './garrison.js'
import { createGuardTree, FORTRESS_STATES, FULL_HEALTH, MUFFLED, QUERIES, SENSES, SPEED } from './guard.js'
import { Intruder } from './intruder.js'
import { BODY_RADIUS, CELL, centreOf, createLayout, type FortressLayout } from './layout.js'
import { routeFrom } from './routes.js'

export interface FortressSimulation extends Simulation {
  readonly layout: FortressLayout
  readonly player: Intruder
  readonly facing: Points
  readonly health: Float32Array
  readonly perception: Perception<'guard'>
  readonly navigation: Navigation
}

const GUARDS_PER_ROOM = 2.4
export const SHOUT_LOUDNESS = 0.8

/**
 * A stealth game. The player walks to the frame's point, or with `steer` straight toward it. In a frame with `throw`
 * the point is where a stone is aimed. `strike` hits the nearest guard, and `door` shuts or opens the nearest door.
 */
export const fortress: Scene<FortressSimulation> = {
  name: 'fortress',
  states: FORTRESS_STATES,
  defaultAgents: 300,
  maxAgents: 10_000,
  variants: ['grid', 'navmesh'],
  actions: ['steer', 'throw', 'strike', 'door'],
  create,
}

function create({ agents: count, seed, variant, backend }: Setup, host?: Host): FortressSimulation {
  const random = createRandom(seed)
  const layout = createLayout(Math.ceil(count / GUARDS_PER_ROOM) + 1, random)
  const { walls, rooms } = layout
  const { lineOfSight } = walls
  const map = createMap(walls, variant, host)

  // One more entity, for the player.
  const field = createField({ width: walls.columns * CELL, height: walls.rows * CELL }, count + 1, (length) => ({
    facing: createPoints(length),
    health: new Float32Array(length),
    awareness: new Float32Array(length),
  }))
  const { world, position, facing, state, health, awareness } = field
  const agents = Array.from({ length: count }, () => addEntity(world, position, facing))
  const intruders = [addEntity(world, position, facing)]

  const behavior = createBehaviorSystem(world, {
    seed,
    backend,
    blackboard: {
      position,
      state,
      health,
      awareness,
      route: [] as (readonly Vec2[])[],
      isFlanker: key.boolean(),
      ward: key.vec2(),
      shout: key.vec2(),
      target: key.entity(),
      suspect: key.entity(),
      lastKnown: key.vec2(),
      canSee: key.boolean(),
      noise: key.vec2(),
      spot: key.vec2(),
    },
  })
  const navigation = createNavigation(behavior, {
    map,
    position,
    facing,
    speed: SPEED.walk,
    radius: BODY_RADIUS,
    turnRate: 7,
    sets: { intruders: () => intruders },
  })
  const queries = createQueries(behavior, { position, facing, lineOfSight, map, queries: QUERIES, seed })
  const perception = createPerception(behavior, {
    position,
    facing,
    lineOfSight,
    muffle: (from, to) => (lineOfSight(from, to) ? 1 : MUFFLED),
    profiles: { guard: SENSES },
    keys: { target: 'suspect', location: 'lastKnown', visible: 'canSee', noise: 'noise', awareness: 'awareness' },
    memory: 3,
    onGained(guard, _, sense) {
      if (sense !== 'sight' || health[guard]! <= 0) return
      const pos = pointAt(position, guard)
      behavior.set(guard, 'shout', pos)
      perception.noise({ position: pos, loudness: SHOUT_LOUDNESS, tag: 'shout' })
    },
  })

  const context = { layout, navigation, perception, behavior, guards: agents, position, facing, state, health }
  const player = new Intruder(intruders[0]!, context)
  navigation.add(player.entity, { pushable: false })
  perception.addTarget(player.entity)
  const tree = createGuardTree({ strike: () => player.hurt(), fall: (guard) => navigation.remove(guard) })
  agents.forEach((guard, index) => {
    // The first guard starts next to the player's room, which has none.
    const room = rooms[1 + (index % (rooms.length - 1))]!
    const route = routeFrom(room, Math.floor(index / (rooms.length - 1)), rooms[0]!, random)
    behavior.attach(guard, tree, {
      position: route[0],
      route,
      ward: centreOf(room),
      health: FULL_HEALTH,
      isFlanker: index % 2 === 1,
    })
    perception.addPerceiver(guard, 'guard')
    facing.x[guard] = 1
  })
  addSnapshotPart(behavior, 'bodies', savedColumns({ position, facing, state, health }))
  addSnapshotPart(behavior, 'player', savedNumbers(player.stats))

  return {
    ...field,
    behavior,
    agents,
    layout,
    player,
    perception,
    navigation,
    shownColumns: { awareness },
    systems: inOrder({
      player(input) {
        player.play(input)
        keepThreatInMind(context, player.entity)
        flushFromCover(context, player.entity)
        showChases(context, player.entity)
      },
      perception,
      behavior,
      queries,
      navigation,
    }),
    autoPlayer: () => decideMove(player, context).point,
    autoActions: () => decideMove(player, context).actions,
  }
}

function createMap(walls: Walls, variant: string | undefined, host: Host | undefined): NavMap {
  if (variant !== 'navmesh') return createNavGrid(walls, { clearance: BODY_RADIUS, flowFields: 4 })
  if (!host?.createNavMesh) throw new PicketError('the variant navmesh needs the package navcat: npm install navcat')
  return host.createNavMesh(walls, { clearance: BODY_RADIUS })
}
