import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  type Agent,
  createBehaviorSystem,
  createRandom,
  defineTree,
  effect,
  forceSuccess,
  fromKey,
  isSet,
  key,
  selector,
  sequence,
  timeLimit,
  wait,
  when,
} from 'picket-ai'
import { commitToken, createDirector, withToken } from 'picket-ai/director'
import { createQueries, flankQuery, runQuery } from 'picket-ai/eqs'
import { createLod } from 'picket-ai/lod'
import { createNavGrid, createNavigation, findRandomPoint, moveTo } from 'picket-ai/navigation'
import { createPerception } from 'picket-ai/perception'
import { createPoints } from '#demo/scaffold/field'
import { DT } from '../harness/case.js'
import { createRooms } from '../harness/rooms.js'
import type { Running, Soak } from './soak.js'
import { EVERY, reloadTrees, saveAndRestore } from './upheavals.js'

const [HUNTERS, PREY] = [24, 4]
/** Ticks between despawns from outside. Hunters also despawn their prey, from a leaf. */
const [CULL_EVERY, NOISE_EVERY] = [7, 53]

/** A restore or a reload builds tables afresh, which would hide one that only ever grows. So one run has neither. */
export const SKIRMISH_SOAKS: readonly Soak[] = [
  { name: 'skirmish', variant: 'reloaded', start: () => play(true) },
  { name: 'skirmish', variant: 'unbroken', start: () => play(false) },
]

/** Every system in one world, whose entities are really added and removed. */
function play(reloads: boolean): Running {
  const random = createRandom(1)
  const { walls, position: starts } = createRooms(HUNTERS + PREY, random)
  const { lineOfSight } = walls
  const world = createWorld()
  const [position, facing] = [createPoints(starts.x.length), createPoints(starts.x.length)]
  const behavior = createBehaviorSystem(world, {
    blackboard: { position: { ...position }, prey: key.entity(), spot: key.vec2() },
    onError(error) {
      throw error
    },
  })
  const map = createNavGrid(walls, { clearance: 6 })
  const navigation = createNavigation(behavior, { map, position, facing, speed: 120 })
  const flank = flankQuery({ target: { key: 'prey' }, radius: 50 })
  const queries = createQueries(behavior, { position, facing, lineOfSight, map, queries: { flank } })
  const profiles = { hunter: { sight: { radius: 200 }, hearing: { range: 300 } } }
  const perception = createPerception(behavior, { position, facing, lineOfSight, profiles, keys: { target: 'prey' } })
  const director = createDirector(behavior, { position, aggressive: 6, pools: { melee: { count: 2, cooldown: 0.1 } } })
  const lod = createLod(behavior, { position, levels: [{ within: 300, interval: 0 }, { interval: 0.1 }] })
  lod.setViewers([{ x: 0, y: 0 }])

  const [hunters, prey] = [new Set<number>(), new Set<number>()]
  const anyOf = (set: Set<number>): number => [...set][Math.floor(random() * set.size)]!
  const placeOf = ({ x, y }: typeof position, index: number) => ({ x: x[index]!, y: y[index]! })
  function despawn(entity: number | null): void {
    if (entity !== null && (hunters.delete(entity) || prey.delete(entity))) removeEntity(world, entity)
  }
  const trees = createTrees(despawn)
  function spawn(set: Set<number>, tree: typeof trees.hunter): number {
    const entity = addEntity(world, position, facing)
    behavior.attach(entity, tree, { position: placeOf(starts, Math.floor(random() * starts.x.length)) })
    lod.add(entity)
    set.add(entity)
    return entity
  }

  return {
    behavior,
    tick(tick) {
      if (tick % CULL_EVERY === 0) despawn(anyOf(hunters))
      while (hunters.size < HUNTERS) {
        const hunter = spawn(hunters, trees.hunter)
        perception.addPerceiver(hunter, 'hunter')
        director.addEnemy(hunter)
      }
      while (prey.size < PREY) {
        const quarry = spawn(prey, trees.prey)
        perception.addTarget(quarry)
        director.addTarget(quarry)
      }
      if (tick % NOISE_EVERY === 0) {
        const source = anyOf(prey)
        perception.noise({ position: placeOf(position, source), source })
      }
      lod.tick(DT)
      perception.tick(DT)
      director.tick(DT)
      behavior.tick(DT)
      queries.tick(DT)
      navigation.tick(DT)
      if (reloads && tick % EVERY.reload === 0) reloadTrees(behavior, [...hunters, ...prey])
      if (reloads && tick % EVERY.restore === 0) saveAndRestore(behavior)
    },
    dispose: () => behavior.dispose(),
  }
}

function createTrees(despawn: (entity: number | null) => void) {
  const [prey, spot] = [fromKey('prey'), fromKey('spot')]
  const kill = effect('Kill', (bb: Agent & { prey: number | null }) => despawn(bb.prey))
  const roam = forceSuccess(sequence(findRandomPoint({ into: 'spot', radius: 150 }), moveTo({ target: spot })))
  const attack = withToken(
    { pool: 'melee', target: 'prey' },
    sequence(moveTo({ target: prey, acceptance: 30 }), commitToken(), wait({ seconds: 0.1 }), kill()),
  )
  const circle = sequence(
    runQuery({ query: 'flank', into: 'spot' }),
    timeLimit({ seconds: 1 }, moveTo({ target: spot })),
  )
  const hunt = when({ aborts: 'both' }, isSet({ key: 'prey' }), selector(attack, circle))
  return { hunter: defineTree('hunter', selector(hunt, roam)), prey: defineTree('prey', roam) }
}
