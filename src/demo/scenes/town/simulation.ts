import { addEntity } from 'bitecs'
import { addSnapshotPart, createBehaviorSystem, createRandom, distance, key, sin, type Vec2 } from 'picket-ai'
import { createLod, type DetailLevel, type Lod } from 'picket-ai/lod'
import { createNavGrid, createNavigation, type Navigation } from 'picket-ai/navigation'
import { createField } from '../../scaffold/field.js'
import { savedColumns, savedNumbers } from '../../scaffold/saved.js'
import type { Scene, Setup, Simulation } from '../../scaffold/scene.js'
import { inOrder } from '../../scaffold/systems.js'
import { createCordon } from './cordon.js'
import { CELL, createLayout, nearestFloor, type TownLayout } from './layout.js'
import { ALARM, SPEED, STATE, TOWN_STATES } from './person.js'
import { rehearse } from './rehearsal.js'
import { createShelterFinder } from './shelters.js'
import { createTownTree } from './townsfolk.js'
import { createTraitGenerator, type Traits } from './traits.js'

export const DETAIL_LEVELS: readonly DetailLevel[] = [
  { within: 220, interval: 0 },
  { within: 520, interval: 0.25 },
  { interval: 0.75 },
]
/** Seconds before the automatic player's first alarm, and between its later ones. */
const [FIRST_ALARM, ALARM_INTERVAL] = [9, 32]
/** An alarm reaches so many at once, and the rest at this rate. Thousands who all change plans in one tick would stall it. */
const [TOLD_AT_ONCE, TOLD_A_SECOND] = [10_000, 300_000]
/** A smaller town has no stall that is worth the time of a rehearsal. */
const REHEARSE_FROM = 20_000

export interface TownSimulation extends Simulation {
  readonly layout: TownLayout
  readonly navigation: Navigation
  readonly lod: Lod
  readonly hasArrived: Uint8Array
  readonly needs: Readonly<Record<'fatigue' | 'poverty' | 'hunger' | 'thirst', Float32Array>>
  /** The position and time of the last alarm. */
  readonly alarm: Readonly<Vec2 & { time: number }>
  usesLod(): boolean
}

/** A day and a night in town. The frame's point is the viewer for level of detail, and where `alarm` is raised. */
export const town: Scene<TownSimulation> = {
  name: 'town',
  states: TOWN_STATES,
  defaultAgents: 10_000,
  maxAgents: 100_000,
  actions: ['alarm', 'lod-on', 'lod-off'],
  create: (setup) => createTown(setup, setup.agents >= REHEARSE_FROM),
}

/** A rehearsal changes no result. */
export function createTown({ agents: count, seed, backend }: Setup, rehearses: boolean): TownSimulation {
  const random = createRandom(seed)
  const layout = createLayout(random)
  const { walls, places } = layout
  const field = createField({ width: walls.columns * CELL, height: walls.rows * CELL }, count, (length) => {
    const need = (): Float32Array => new Float32Array(length)
    return {
      hasArrived: new Uint8Array(length),
      needs: { fatigue: need(), poverty: need(), hunger: need(), thirst: need() },
    }
  })
  const { world, width, height, position, state, hasArrived, needs } = field

  const behavior = createBehaviorSystem(world, {
    seed,
    backend,
    blackboard: {
      position,
      state,
      hasArrived,
      ...needs,
      hour: key.f32(),
      appetite: key.f32(),
      pace: key.u8(),
      sprint: key.u16(),
      isUp: key.boolean(),
      home: key.u8(),
      work: key.u8(),
      market: key.u8(),
      tavern: key.u8(),
      isWatch: key.boolean(),
      isSummoned: key.boolean(),
      beat: key.u8(),
      spot: key.vec2(),
      threat: key.vec2(),
    },
  })
  // A flow field for every place, and a few for alarms. With a radius of 0, people pass through each other.
  const map = createNavGrid(walls, { clearance: 6, flowFields: places.length + 8 })
  const navigation = createNavigation(behavior, { map, position, speed: SPEED.amble, radius: 0 })
  const lod = createLod(behavior, { position, levels: DETAIL_LEVELS })

  const tree = createTownTree(places, createShelterFinder(places, navigation))
  const agents = Array.from({ length: count }, () => addEntity(world, position))
  function enter(person: number, traits: Traits): void {
    behavior.attach(person, tree, traits)
    lod.add(person)
  }

  const alarm = { x: 0, y: 0, time: FIRST_ALARM - ALARM_INTERVAL }
  const switches = { lod: 1 }
  addSnapshotPart(behavior, 'people', savedColumns({ position, state, hasArrived, ...needs }))
  addSnapshotPart(behavior, 'alarm', savedNumbers(alarm))
  addSnapshotPart(behavior, 'switches', savedNumbers(switches))

  function raiseAlarm({ x, y }: Vec2): void {
    spreadAlarm(Infinity)
    const threat = nearestFloor(walls, { x: Math.max(0, Math.min(width, x)), y: Math.max(0, Math.min(height, y)) })
    Object.assign(alarm, threat, { time: behavior.time })
  }

  /** How many the last alarm has reached by then. It follows from the time, so a save needs nothing more. */
  function toldBy(time: number): number {
    return time <= alarm.time ? 0 : Math.min(count, TOLD_AT_ONCE + Math.floor((time - alarm.time) * TOLD_A_SECOND))
  }

  function spreadAlarm(dt: number): void {
    const [first, end] = [toldBy(behavior.time), toldBy(behavior.time + dt)]
    for (let index = first; index < end; index++) {
      const person = agents[index]!
      const dx = position.x[person]! - alarm.x
      const dy = position.y[person]! - alarm.y
      const away = Math.sqrt(dx * dx + dy * dy)
      // In a rehearsal, most have not entered.
      if (away > ALARM.summons || !behavior.treeOf(person)) continue
      if (behavior.get(person, 'isWatch')) behavior.set(person, 'isSummoned', true)
      else if (away > ALARM.panic) continue
      tell(person)
    }
  }

  function tell(person: number): void {
    behavior.set(person, 'threat', alarm)
    // An event makes its agent run on the next tick, at any level of detail.
    behavior.send(person, 'alarm')
  }

  const cordon = createCordon({ agents, position, state }, alarm, (person) => {
    // One who is running from an earlier alarm has yet to hear of this one.
    if (state[person] !== STATE.Flee || distance(behavior.get(person, 'threat'), alarm) > 0) tell(person)
  })

  const simulation: TownSimulation = {
    ...field,
    behavior,
    agents,
    layout,
    navigation,
    lod,
    alarm,
    usesLod: () => switches.lod === 1,
    systems: inOrder({
      player({ dt, point, actions }) {
        for (const action of actions) {
          if (action === 'alarm') raiseAlarm(point)
          if (action === 'lod-on' || action === 'lod-off') switches.lod = Number(action === 'lod-on')
        }
        spreadAlarm(dt)
        lod.setViewers([point])
        lod.setEnabled(switches.lod === 1)
      },
      lod,
      behavior,
      navigation({ dt }) {
        const isRinging = behavior.time - alarm.time < ALARM.seconds
        if (isRinging) cordon.beforeSteps()
        navigation.tick(dt)
        if (isRinging) cordon.afterSteps()
      },
    }),
    autoPlayer: () => ({
      x: width * (0.5 + 0.33 * sin(behavior.time * 0.09 - 0.6)),
      y: height * (0.5 + 0.28 * sin(behavior.time * 0.14)),
    }),
    autoActions: () => (behavior.time - alarm.time >= ALARM_INTERVAL ? ['alarm'] : []),
  }

  if (rehearses) rehearse(simulation, places, enter)
  // People become walkers as they first set off, which would grow the tables in the middle of the rush.
  navigation.reserve(count)
  const traitsOf = createTraitGenerator(places, random)
  for (const [index, person] of agents.entries()) enter(person, traitsOf(index))
  return simulation
}
