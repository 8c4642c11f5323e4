import { addEntity, createWorld } from 'bitecs'
import { inject, onTestFinished } from 'vitest'
import { Blockout } from '../../../bench/storeys/blockout.js'
import { key, setWarningHandler } from '../../../src/index.js'
import { createNavigation } from '../../../src/navigation/index.js'
import { buildNavMesh } from '../../../src/navigation/navmesh/index.js'
import { setup } from '../../support/harness.js'

export const PERSON = { radius: 0.4, height: 1.8 }
export const DT = 1 / 30
export const at = (x, y, z) => ({ x, y, z })
export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)
export const columns = (length = 64) => ({
  x: new Float32Array(length),
  y: new Float32Array(length),
  z: new Float32Array(length),
})

/**
 * Ground of 24 × 16. A ramp rises along x from 4 to 12 at z 0 to 3, to an upper floor at height 3 that covers x 12 to 24.
 * On the ground, a wall along x = 18 has a narrow doorway at z 4 to 5.5, and a wide one at z 12 to 15.
 */
export function house(transform?) {
  return new Blockout(transform)
    .box([0, -0.3, 0], [24, 0, 16])
    .box([4, 0, 0], [12, 0, 3], 3)
    .box([12, 2.8, 0], [24, 3, 16])
    .box([17.9, 0, 0], [18.1, 2.8, 4])
    .box([17.9, 0, 5.5], [18.1, 2.8, 12])
    .box([17.9, 0, 15], [18.1, 2.8, 16])
}

export const DOORS = {
  narrow: { min: at(17.9, 0, 4), max: at(18.1, 3, 5.5) },
  wide: { min: at(17.9, 0, 12), max: at(18.1, 3, 15) },
}
/** Off the upper floor's open edge. */
export const DROP = { from: at(12.7, 3, 13), to: at(11.3, 0, 13), kind: 'drop', name: 'ledge' }

export const houseMap = (options = {}) => buildNavMesh(house(), { ...PERSON, ...options })

function controls(navigation, position, tick) {
  const placeOf = (entity) => at(position.x[entity], position.y[entity], position.z[entity])
  const put = (entity, point) => {
    for (const axis of 'xyz') position[axis][entity] = point[axis]
    return entity
  }
  /** Ticks until `isDone`, and returns where the entity was after each tick. */
  const until = (entity, isDone, seconds = 60) => {
    const trail = []
    while (!isDone()) {
      if (trail.length > seconds / DT) throw new Error(`still at ${JSON.stringify(placeOf(entity))}`)
      tick(DT)
      trail.push(placeOf(entity))
    }
    return trail
  }
  const walk = (entity, goal?, options?) => {
    if (goal !== undefined) navigation.moveTo(entity, goal, options)
    return until(entity, () => navigation.statusOf(entity) !== 'moving')
  }
  const play = (seconds) => {
    for (let i = 0; i < seconds / DT; i++) tick(DT)
  }
  return { navigation, position, placeOf, put, until, walk, play, tick }
}

/** Navigation without trees. `afterTick` stands in for a physics engine. */
export function site(map, { afterTick = () => {}, length = 64, ...options } = {}) {
  const world = createWorld()
  const position = columns(length)
  const navigation = createNavigation(world, { map, position, up: 'y', speed: 4, ...options })
  const game = controls(navigation, position, (dt) => {
    navigation.tick(dt)
    afterTick(dt)
  })
  return { ...game, world, spawn: (point) => game.put(addEntity(world), point) }
}

export function siteWithTrees(map, { backend = inject('backend'), ...options } = {}) {
  const position = columns()
  const { world, behavior, spawn } = setup(
    {
      position,
      foe: key.entity(),
      spot: key.vec3(),
      flat: key.vec2(),
    },
    { backend },
  )
  const navigation = createNavigation(behavior, { map, position, up: 'y', speed: 4, ...options })
  const game = controls(navigation, position, (dt) => {
    behavior.tick(dt)
    navigation.tick(dt)
  })
  return { ...game, world, behavior, spawn }
}

/** Collects this test's warnings. */
export function warnings() {
  const given = []
  setWarningHandler((message) => given.push(message))
  onTestFinished(() => setWarningHandler())
  return given
}
