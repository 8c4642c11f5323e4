import { removeEntity } from 'bitecs'
import type { Vec3 } from 'picket-ai'
import { createAi } from './ai'
import { contains, GATE, GUARDS, PRESENTS, SLED } from './level'
import { createPhysics } from './physics'
import { autoTarget, flySnowballs, throwSnowball } from './snowballs'
import { above, distance, headingOf, lengthOf, minus, plus, read, times, write } from './vectors'
import { bodies, createKeepWorld, guardsOf, MAX_SNOWBALLS, placeOf, SIZES, STEP, sizeOf, spawn } from './world'

const RUN_SPEED = 5
const SECONDS_PER_SNOWBALL = 2.5
const GATE_REACH = 2
/** Guards hear a landing at this speed or more. */
const LOUD_FALL_SPEED = 8

export interface Input {
  /** A level direction of any length, or zeros. */
  run: Vec3
  throwAt?: Vec3 | 'nearest'
  useGate?: boolean
}

export type Game = ReturnType<typeof createGame>

/** A whole game, which needs no page. */
export function createGame(guards = GUARDS) {
  const world = createKeepWorld()
  const physics = createPhysics(world)
  const ai = createAi(world, physics)

  const player = spawn(world, 'player', plus(SLED, { x: 0.4, y: 0, z: -1.6 }))
  physics.addCharacter(player)
  ai.perception.addTarget(player)
  for (const place of PRESENTS) spawn(world, 'present', place)
  for (const { size, route } of guards) {
    const guard = spawn(world, size, route[0])
    physics.addCharacter(guard)
    ai.addGuard(guard, size, route)
  }
  return { world, physics, player, ...ai }
}

export function step(game: Game, input: Input): void {
  const { world, physics, navigation } = game
  if (world.state.phase !== 'playing') return
  world.state.seconds += STEP
  control(game, input)

  game.perception.tick(STEP)
  game.behavior.tick(STEP)
  game.queries.tick(STEP)
  navigation.tick(STEP)

  movePlayer(game)
  // On the way down from the ledge, navigation's velocity holds the whole arc.
  for (const guard of guardsOf(world)) physics.move(guard, navigation.linkOf(guard) !== undefined)
  flySnowballs(game)
  applyRules(game)
}

/** Whether the player is near the gate, and nobody stands in its way. */
export function canUseGate({ world, player }: Game): boolean {
  const isInTheWay = (body: number) =>
    contains(GATE, above(placeOf(world, body), 0.5), 0.9 * sizeOf(world, body).radius)
  const isNear = contains(GATE, above(placeOf(world, player), 2), GATE_REACH)
  return isNear && (world.state.isGateShut || ![player, ...guardsOf(world)].some(isInTheWay))
}

export function setGate({ world, physics, map }: Game, isShut: boolean): void {
  world.state.isGateShut = isShut
  physics.setGate(isShut)
  map.setBlocked('gate', isShut)
}

function control(game: Game, { run, throwAt, useGate }: Input): void {
  const { world, player } = game
  const { Velocity, Facing } = world.components
  const { state } = world
  const [heading, velocity] = [headingOf(run), read(Velocity, player)]
  write(Velocity, player, plus(velocity, times(minus(times(heading, RUN_SPEED), velocity), 0.25)))
  if (lengthOf(heading) > 0 && state.throwTimer <= 0) write(Facing, player, heading)

  state.throwTimer -= STEP
  state.snowballs = Math.min(MAX_SNOWBALLS, state.snowballs + STEP / SECONDS_PER_SNOWBALL)
  if (throwAt && state.snowballs >= 1 && state.throwTimer <= 0) {
    state.snowballs--
    state.throwTimer = 0.2
    throwSnowball(game, throwAt === 'nearest' ? autoTarget(game) : throwAt)
  }
  if (useGate && canUseGate(game)) setGate(game, !state.isGateShut)
}

function movePlayer({ world, player, physics, perception }: Game): void {
  const { fallSpeed } = world.components.Body
  const wasFalling = fallSpeed[player] > LOUD_FALL_SPEED
  physics.move(player)
  if (!wasFalling || fallSpeed[player] > 0) return
  const at = placeOf(world, player)
  perception.noise({ position: at, source: player, loudness: 1.3 })
  world.happenings.push({ kind: 'splat', at })
}

function applyRules({ world, player, perception }: Game): void {
  const { state, happenings } = world
  const at = placeOf(world, player)
  const touches = (body: number) =>
    distance(at, placeOf(world, body)) < SIZES.player.radius + sizeOf(world, body).radius + 0.1

  for (const present of bodies(world, 'present').filter(touches)) {
    happenings.push({ kind: 'taken', at: placeOf(world, present) })
    perception.noise({ position: at, source: player })
    removeEntity(world, present)
  }

  state.safeTimer -= STEP
  const catcher = guardsOf(world).find((guard) => touches(guard) && world.components.Guard.mood[guard] !== 'hiding')
  if (catcher !== undefined && state.safeTimer <= 0) {
    state.hearts--
    state.safeTimer = 2
    happenings.push({ kind: 'caught', at })
    perception.damage(catcher, { source: player })
  }

  if (state.hearts === 0) state.phase = 'lost'
  else if (bodies(world, 'present').length === 0 && distance(at, SLED) < 1.5) state.phase = 'won'
}
