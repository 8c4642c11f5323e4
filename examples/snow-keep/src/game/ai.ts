import { createBehaviorSystem, key, type Vec3 } from 'picket-ai'
import { createQueries, defineQuery } from 'picket-ai/eqs'
import { createNavigation } from 'picket-ai/navigation'
import { buildNavMesh, decodeNavMesh, encodeNavMesh } from 'picket-ai/navmesh'
import { createPerception } from 'picket-ai/perception'
import { BLOCKS, GATE, LEDGE } from './level'
import type { Physics } from './physics'
import { guardTree } from './tree'
import { trianglesOf } from './triangles'
import { SIZES, STRIDE_HEIGHT, type World } from './world'

/** Baked once. Each game decodes a copy, with a gate of its own. */
const NAVMESH = encodeNavMesh(
  buildNavMesh(trianglesOf(BLOCKS), {
    ...SIZES.small,
    step: STRIDE_HEIGHT,
    sizes: [SIZES.large],
    doors: { gate: GATE },
    links: [{ ...LEDGE, kind: 'drop', oneWay: true, maxRadius: SIZES.small.radius }],
  }),
)

const hearing = { range: 7, maxAge: 5 }
export const SENSES = {
  small: {
    sight: { radius: 7.5, loseRadius: 11, halfAngle: 0.8, eyeHeight: 1.3, maxAge: 12 },
    hearing,
    damage: { maxAge: 12 },
  },
  large: {
    sight: { radius: 6.5, loseRadius: 10, halfAngle: 0.8, eyeHeight: 2, maxAge: 12 },
    hearing,
    damage: { maxAge: 12 },
  },
}

const TREES = {
  small: guardTree('small guard', 'smallCover', { nerve: 1, walk: 1.7, run: 4.2 }),
  large: guardTree('large guard', 'largeCover', { nerve: 2, walk: 1.2, run: 3.3 }),
}

/** A place that is hidden from the thief, a short walk away for a guard of this size, and not close to the thief. */
const coverFor = ({ radius, height }: typeof SIZES.small) =>
  defineQuery({
    version: 1,
    generator: { type: 'grid', radius: 9, spacing: 1.2 },
    tests: [
      { type: 'distance', from: { key: 'lastKnown' }, filter: { min: 3.5 }, score: { weight: 0.3 } },
      { type: 'trace', from: { key: 'lastKnown' }, radius, height: 0.8 * height, filter: false },
      { type: 'pathLength', radius, score: { shape: 'inverse', clampMin: 0, clampMax: 20 } },
    ],
  })

export type Ai = ReturnType<typeof createAi>

/** All of Picket's systems, joined to the game's own arrays and to Rapier's rays. */
export function createAi(world: World, { lineOfSight }: Physics) {
  const { Position: position, Velocity: velocity, Facing: facing, Guard } = world.components

  const map = decodeNavMesh(NAVMESH)

  const behavior = createBehaviorSystem(world, {
    blackboard: {
      position,
      ...Guard,
      route: key.object<Vec3[]>(),
      cover: key.vec3(),
      // Perception writes these.
      thief: key.entity(),
      lastKnown: key.vec3(),
      inSight: key.boolean(),
      noise: key.vec3(),
      heard: key.boolean(),
    },
  })

  const perception = createPerception(behavior, {
    up: 'y',
    position,
    facing,
    lineOfSight,
    targetHeight: 1.1,
    profiles: SENSES,
    keys: { target: 'thief', location: 'lastKnown', visible: 'inSight', noise: 'noise', heard: 'heard' },
  })

  const queries = createQueries(behavior, {
    up: 'y',
    map,
    position,
    lineOfSight,
    // Spreads a search for cover over a few ticks.
    budget: 300,
    eyeHeight: 1.1,
    queries: { smallCover: coverFor(SIZES.small), largeCover: coverFor(SIZES.large) },
  })

  const navigation = createNavigation(behavior, { up: 'y', map, position, velocity, facing, speed: 2, turnRate: 6 })

  function addGuard(guard: number, size: 'small' | 'large', route: Vec3[]): void {
    behavior.attach(guard, TREES[size], { route, mood: 'calm', hits: 0 })
    perception.addPerceiver(guard, size)
    navigation.add(guard, { radius: SIZES[size].radius })
  }

  return { map, behavior, perception, queries, navigation, addGuard }
}
