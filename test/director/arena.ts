import { addEntity, createWorld, removeEntity } from 'bitecs'
import { inject } from 'vitest'
import { createDirector } from '../../src/director/index.js'
import { action, createBehaviorSystem, defineTree, key, Status } from '../../src/index.js'

export const DT = 0.125

export const columns = () => ({ x: new Float64Array(256), y: new Float64Array(256) })

export const behaviorOf = (world, onError = rethrow) =>
  createBehaviorSystem(world, {
    blackboard: { angry: key.boolean(), foe: key.entity(), other: key.entity(), ready: key.boolean(true) },
    backend: inject('backend'),
    onError,
  })

function rethrow(error) {
  throw error
}

/** A player at the origin who looks along x, and a director with one token in each of two pools. */
export function createArena(options = {}, { hasTrees = true } = {}) {
  const world = createWorld()
  const [position, facing] = [columns(), columns()]
  const behavior = hasTrees ? behaviorOf(world) : undefined
  const pools = { melee: { count: 1 }, ranged: { count: 1 } }
  const director = createDirector(behavior ?? world, { position, facing, aggressive: Infinity, pools, ...options })
  const log = []

  const place = (entity, x, y = 0) => {
    position.x[entity] = x
    position.y[entity] = y
    return entity
  }
  const target = (x, y) => {
    const entity = place(addEntity(world), x, y)
    facing.x[entity] = 1
    director.addTarget(entity)
    return entity
  }
  const enemy = (x, root, values) => {
    const entity = place(addEntity(world), x)
    director.addEnemy(entity)
    if (root) behavior.attach(entity, defineTree(`tree ${entity}`, root), values)
    return entity
  }
  /** An action that logs its entries and exits, and succeeds in its last turn. */
  const act = (name, turns = Infinity) =>
    action(name, {
      memory: { turns: key.u32() },
      enter: ({ entity }) => log.push(`${entity} ${name}`),
      tick: (_bb, _params, memory) => (++memory.turns >= turns ? Status.Success : Status.Running),
      exit: ({ entity }, cause) => log.push(`${entity} ${name} ${cause}`),
    })()
  /** Returns what was logged meanwhile. */
  const tick = (times = 1) => {
    for (let i = 0; i < times; i++) {
      director.tick(DT)
      behavior?.tick(DT)
    }
    return log.splice(0)
  }
  const player = target(0, 0)
  const pool = (name = 'melee') => director.poolOf(player, name)
  const kill = (entity) => removeEntity(world, entity)
  return { world, position, behavior, director, player, place, target, enemy, act, tick, pool, kill }
}
