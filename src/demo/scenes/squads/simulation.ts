import { addEntity } from 'bitecs'
import { addSnapshotPart, createBehaviorSystem, key, type Vec2 } from 'picket-ai'
import { createNavigation, type Navigation } from 'picket-ai/navigation'
import type { Bounds } from 'picket-ai/spatial'
import { createField, pointAt, putAt } from '../../scaffold/field.js'
import { savedColumns, savedNumbers } from '../../scaffold/saved.js'
import type { Scene, Setup, Simulation } from '../../scaffold/scene.js'
import { type Input, inOrder } from '../../scaffold/systems.js'
import { autoMove } from './auto-player.js'
import { Sky } from './birds.js'
import { findRallyCells, findStarts } from './camps.js'
import { CELL, costOf } from './ground.js'
import { checkLevel } from './level.js'
import { directionOf, Orders } from './orders.js'
import { createOverlapFinder } from './overlaps.js'
import { PLAYER_ACTIONS, Player, type PlayerState } from './player.js'
import { Terrain } from './terrain.js'
import { createUnitTree, SQUAD_STATES } from './unit-tree.js'
import { createUnitColumns, GOBLIN, kindOf, type Units } from './units.js'
import { VALLEY } from './valley.js'

export interface SquadsSimulation extends Simulation, Units {
  readonly terrain: Terrain
  readonly navigation: Navigation
  readonly player: Readonly<PlayerState>
  readonly sky: Sky
  /** The part of the level in which the squads start and gather. */
  readonly playArea: Bounds
  /** The units that overlap another now. */
  overlapping(): number[]
}

/** A strategy game's sandbox. A frame's actions select units, give orders and paint the terrain, at its point. */
export const squads: Scene<SquadsSimulation> = {
  name: 'squads',
  states: SQUAD_STATES,
  defaultAgents: 72,
  maxAgents: 500,
  actions: PLAYER_ACTIONS,
  checkLevel,
  create,
}

function create(setup: Setup): SquadsSimulation {
  const { agents: count, seed, backend, level: { plan } = VALLEY } = setup
  const terrain = new Terrain(plan, GOBLIN.radius)
  const rallyCells = findRallyCells(terrain, plan)
  const rallyPoints = rallyCells.map((cell) => terrain.centreOf(cell))
  const starts = findStarts(terrain, rallyCells, count)
  const field = createField({ width: terrain.columns * CELL, height: terrain.rows * CELL }, count, (length) => ({
    squad: new Uint8Array(length),
    isOgre: new Uint8Array(length),
  }))
  const { world, position, state } = field
  const columns = createUnitColumns(state.length)
  const { facing, order, groundCost, lookAt } = columns
  const agents = starts.map(() => addEntity(world, position))
  const units = { ...field, ...columns, agents }

  const status = key.enum(['idle', 'moving', 'arrived', 'failed', 'partial'])
  const behavior = createBehaviorSystem(world, {
    seed,
    backend,
    blackboard: { position, state, order, status, groundCost, lookAt, home: key.vec2() },
  })
  const navigation = createNavigation(behavior, { map: terrain.map, position, facing, speed: GOBLIN.speed })
  const orders = new Orders(units, terrain, navigation)
  const tree = createUnitTree(orders)
  const middle = { x: field.width / 2, y: field.height / 2 }
  for (const [index, { x, y, squad, isOgre }] of starts.entries()) {
    const unit = agents[index]!
    field.squad[unit] = squad
    field.isOgre[unit] = Number(isOgre)
    putAt(facing, unit, directionOf({ x, y }, middle) ?? { x: 1, y: 0 })
    behavior.attach(unit, tree, { position: { x, y }, home: { x, y } })
    navigation.add(unit, kindOf(units, unit))
  }

  const player = new Player(units, terrain, navigation, orders, behavior)
  const playArea = boundsOf(rallyPoints, 5 * CELL)
  const sky = new Sky(boundsOf(rallyPoints, CELL), setup)
  addSnapshotPart(behavior, 'units', savedColumns({ position, state, ...columns }))
  addSnapshotPart(behavior, 'player', savedNumbers(player.state))
  addSnapshotPart(behavior, 'terrain', terrain.asPart())
  addSnapshotPart(behavior, 'sky', sky.asPart())

  /** Costs only choose a path, so the scene sets the speed that goes with each. */
  function sense(): void {
    for (const unit of agents) {
      behavior.set(unit, 'status', navigation.statusOf(unit))
      const cost = costOf(terrain.under(pointAt(position, unit)))
      if (cost === groundCost[unit]) continue
      groundCost[unit] = cost
      navigation.add(unit, { speed: kindOf(units, unit).speed / cost })
    }
  }

  const move = () => autoMove(units, player.state, rallyPoints, behavior.time)
  return {
    ...units,
    behavior,
    terrain,
    navigation,
    player: player.state,
    sky,
    playArea,
    overlapping: createOverlapFinder(units),
    systems: inOrder({
      player: (input) => player.act(input),
      sense,
      behavior: whileTimePasses(behavior),
      navigation: whileTimePasses(navigation),
      birds: whileTimePasses(sky),
    }),
    autoPlayer: () => move().point,
    autoActions: () => move().actions,
    dispose: () => sky.dispose(),
  }
}

/** A frame of no length only carries input, as it does in a pause. */
function whileTimePasses(system: { tick(dt: number): void }): (input: Input) => void {
  return ({ dt }) => {
    if (dt > 0) system.tick(dt)
  }
}

function boundsOf(points: readonly Vec2[], margin: number): Bounds {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)]
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin]
  return { left, top, right: Math.max(...xs) + margin, bottom: Math.max(...ys) + margin }
}
