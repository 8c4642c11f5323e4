import { addEntity } from 'bitecs'
import { defineTree, key, wait } from '../../src/index.js'
import { createPerception } from '../../src/perception/index.js'
import { setup } from '../support/harness.js'

export const idle = defineTree('idle', wait({ seconds: 1000 }))
export const DT = 0.125
export const GUARD = {
  sight: { radius: 10, loseRadius: 14, halfAngle: Math.PI / 4, maxAge: 1 },
  hearing: { range: 20, maxAge: 0.5 },
  damage: { maxAge: 2 },
  smell: { maxAge: 1 },
}
const KEYS = ['target', 'location', 'visible', 'sense', 'noise', 'heard']

/** Guards of team 1, who face along x and look in every tick, and thieves of team 2. */
export function stage(options = {}) {
  const { world, behavior } = setup({
    target: key.entity(),
    location: key.vec2(),
    visible: key.boolean(),
    sense: key.enum(['none', 'smell', 'sight', 'hearing', 'damage']),
    noise: key.vec2(),
    heard: key.boolean(),
    awareness: key.f32(),
    glimpse: key.vec2(),
  })
  const columns = () => ({ x: new Float64Array(2048), y: new Float64Array(2048) })
  const [position, facing, team] = [columns(), columns(), new Uint8Array(2048)]
  const events = []
  const logs = (what) => (perceiver, source, sense) => events.push([what, perceiver, source, sense])
  const perception = createPerception(behavior, {
    ...{ position, facing, team, senses: ['smell'], profiles: { guard: GUARD }, sightInterval: 0 },
    keys: Object.fromEntries(KEYS.map((name) => [name, name])),
    ...{ onGained: logs('gained'), onLost: logs('lost'), onForgotten: logs('forgotten') },
    ...options,
  })
  const move = (entity, x, y) => {
    position.x[entity] = x
    position.y[entity] = y
  }
  const body = (x, y, side) => {
    const entity = addEntity(world)
    move(entity, x, y)
    facing.x[entity] = 3
    facing.y[entity] = 0
    team[entity] = side
    return entity
  }
  return {
    ...{ world, behavior, perception, position, facing, team, events, move, body },
    guard(x = 0, y = 0, tree = idle) {
      const entity = body(x, y, 1)
      behavior.attach(entity, tree)
      perception.addPerceiver(entity, 'guard')
      return entity
    },
    thief(x, y, side = 2) {
      const entity = body(x, y, side)
      perception.addTarget(entity)
      return entity
    },
    tick(ticks = 1, dt = DT) {
      for (let i = 0; i < ticks; i++) {
        perception.tick(dt)
        behavior.tick(dt)
      }
    },
    keysOf: (entity) => Object.fromEntries(KEYS.map((name) => [name, behavior.get(entity, name)])),
  }
}

const zero = { x: 0, y: 0 }
export const EMPTY = { target: null, location: zero, visible: false, sense: 'none', noise: zero, heard: false }
