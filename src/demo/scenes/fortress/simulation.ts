import { addEntity, createWorld, type World } from 'bitecs'
import { createQueries, type Queries } from '../../../eqs/index.js'
import { createBehaviorSystem, createRandom, key, PicketError, type Vec2 } from '../../../index.js'
import { createNavGrid, createNavigation, type Navigation, type NavMap } from '../../../navigation/index.js'
import { createPerception, type Perception } from '../../../perception/index.js'
import type { Walls } from '../../../spatial/index.js'
import { savedColumns, savedNumbers } from '../saved-columns.js'
import { createPoints, type Host, type Points, type Scene, type Setup, type Simulation, secondsOf } from '../scene.js'
import { createGuardTree, FORTRESS_STATES, FULL_HEALTH, QUERIES, SENSES, SPEED } from './guard.js'
import { Intruder, STRIKE } from './intruder.js'
import { CELL, centreOf, createLayout, type Layout, type Room } from './layout.js'

export interface FortressSimulation extends Simulation {
  readonly world: World
  readonly layout: Layout
  readonly player: Intruder
  readonly facing: Points
  readonly health: Float32Array
  readonly perception: Perception<'guard'>
  readonly navigation: Navigation
  readonly queries: Queries
}

export const BODY_RADIUS = 7
const GUARDS_A_ROOM = 2.4
const SHOUT_LOUDNESS = 0.8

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
  const plan = createLayout(Math.ceil(count / GUARDS_A_ROOM) + 1, random)
  // A navmesh does not follow doors.
  const layout = variant === 'navmesh' ? { ...plan, doors: [] } : plan
  const { walls, rooms } = layout
  const { lineOfSight } = walls
  const map = createMap(walls, variant, host)

  const world = createWorld()
  // bitecs counts entities from 1, and the player comes last.
  const [position, facing] = [createPoints(count + 2), createPoints(count + 2)]
  const [state, health] = [new Uint8Array(count + 2), new Float32Array(count + 2)]
  const agents = Array.from({ length: count }, () => addEntity(world, position, facing))
  const intruders = [addEntity(world, position, facing)]

  const behavior = createBehaviorSystem(world, {
    seed,
    backend,
    blackboard: {
      position: { ...position },
      state,
      health,
      route: [] as (readonly Vec2[])[],
      isFlanker: key.boolean(),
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
    profiles: { guard: SENSES },
    keys: { target: 'suspect', location: 'lastKnown', visible: 'canSee', noise: 'noise' },
    memory: 3,
    onGained(guard, _, sense) {
      if (sense !== 'sight' || health[guard]! <= 0) return
      const place = { x: position.x[guard]!, y: position.y[guard]! }
      perception.noise({ position: place, loudness: SHOUT_LOUDNESS, tag: 'shout' })
    },
  })

  const player = new Intruder(intruders[0]!, { layout, navigation, perception, guards: agents, position, health })
  navigation.add(player.entity)
  perception.addTarget(player.entity)
  const tree = createGuardTree(() => player.hurt())
  agents.forEach((guard, index) => {
    // The first guard starts next to the player's room, which has none.
    const route = routeFrom(rooms[1 + (index % (rooms.length - 1))]!, rooms[0]!, random)
    behavior.attach(guard, tree, { position: route[0], route, health: FULL_HEALTH, isFlanker: index % 2 === 1 })
    perception.addPerceiver(guard, 'guard')
    facing.x[guard] = 1
  })
  behavior.addSnapshotPart('bodies', savedColumns({ ...position, facingX: facing.x, facingY: facing.y, state, health }))
  behavior.addSnapshotPart('player', savedNumbers(player.exploits))

  return {
    behavior,
    world,
    width: walls.columns * CELL,
    height: walls.rows * CELL,
    agents,
    position,
    facing,
    state,
    health,
    layout,
    player,
    perception,
    navigation,
    queries,
    systems: {
      player: (frame) => player.play(frame),
      perception: (frame) => perception.tick(secondsOf(frame)),
      behavior: (frame) => behavior.tick(secondsOf(frame)),
      queries: () => queries.tick(),
      navigation: (frame) => navigation.tick(secondsOf(frame)),
    },
    autoPlayer: () => player.treasure,
    autoActions() {
      if (player.exploits.sinceThrow > 5) return ['throw']
      return player.exploits.sinceStrike > STRIKE.pause && player.victim() !== undefined ? ['strike'] : []
    },
  }
}

function createMap(walls: Walls, variant: string | undefined, host: Host | undefined): NavMap {
  if (variant !== 'navmesh') return createNavGrid(walls, { clearance: BODY_RADIUS, flowFields: 4 })
  if (!host?.buildNavMesh) throw new PicketError('the variant navmesh needs the package navcat: npm install navcat')
  return host.buildNavMesh(walls, { clearance: BODY_RADIUS })
}

/** Round a room from one of its corners, and for some guards out to the middle of the next. */
function routeFrom(room: Room, safe: Room, random: () => number): Vec2[] {
  const { x, y } = centreOf(room)
  const inset = 0.6 + random() * 0.8
  const [dx, dy] = [(room.columns / 2 - inset) * CELL, (room.rows / 2 - inset) * CELL]
  const corners = [
    { x: x - dx, y: y - dy },
    { x: x + dx, y: y - dy },
    { x: x + dx, y: y + dy },
    { x: x - dx, y: y + dy },
  ]
  if (random() < 0.5) corners.reverse()
  corners.push(...corners.splice(0, Math.floor(random() * 4)))
  const next = room.neighbours[Math.floor(random() * room.neighbours.length)]!
  return random() < 0.5 && next !== safe ? [...corners.slice(0, 3), centreOf(next)] : corners
}
