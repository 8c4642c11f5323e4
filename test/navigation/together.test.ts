import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { coverQuery, createQueries, runQuery } from '../../src/eqs/index.js'
import {
  defineTree,
  fromKey,
  hashState,
  isSet,
  key,
  restoreSnapshot,
  selector,
  sequence,
  takeSnapshot,
  wait,
  when,
} from '../../src/index.js'
import { createNavigation, face, moveTo, patrol } from '../../src/navigation/index.js'
import { createPerception } from '../../src/perception/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { setup } from '../support/harness.js'
import { CELL, centre, MAPS, ROOMS } from './yard.js'

const HEIGHT = 3
const hide = sequence(
  runQuery({ query: 'cover', into: 'spot' }),
  moveTo({ target: fromKey('spot'), acceptance: 0 }),
  face({ target: fromKey('lastKnown') }),
  wait({ seconds: 100 }),
)
const coward = defineTree(
  'coward',
  selector(
    when({ aborts: 'both' }, isSet({ key: 'enemy' }), hide),
    patrol({ route: [centre(0, 0), centre(8, 5)], pause: 0.2 }),
  ),
)

/** All three systems on x and z, with three-axis keys. The agents take a turn only so often. */
function game(build) {
  const columns = () => ({ x: new Float32Array(9), z: new Float32Array(9) })
  const [position, facing, height] = [columns(), columns(), new Float32Array(9)]
  const walls = createWalls({ plan: ROOMS, cellSize: CELL })
  const { world, behavior, spawn } = setup({
    position: { ...position, y: height },
    facing,
    enemy: key.entity(),
    lastKnown: key.vec3(),
    spot: key.vec3(),
  })
  const [map, { lineOfSight }] = [build(walls), walls]
  const navigation = createNavigation(behavior, { map, position, facing, speed: 60, budget: 20 })
  const cover = coverQuery({ from: { key: 'lastKnown' }, radius: 40 })
  const queries = createQueries(behavior, { position, lineOfSight, map, queries: { cover }, budget: 30 })
  const perception = createPerception(behavior, {
    position,
    facing,
    lineOfSight,
    profiles: { coward: { sight: { radius: 40, halfAngle: 1.2 } } },
    keys: { target: 'enemy', location: 'lastKnown' },
  })
  const thief = addEntity(world)
  position.x[thief] = 75
  position.z[thief] = 55
  perception.addTarget(thief)
  const agents = [0, 0.3].map((interval, i) => {
    const agent = spawn(coward, { position: { x: 5 + 20 * i, y: HEIGHT, z: 5 } })
    perception.addPerceiver(agent, 'coward')
    behavior.setInterval(agent, interval)
    return agent
  })
  const play = (ticks) => {
    for (let i = 0; i < ticks; i++) {
      perception.tick(0.05)
      behavior.tick(0.05)
      queries.tick(0.05)
      navigation.tick(0.05)
    }
  }
  const at = (entity) => ({ x: position.x[entity], y: position.z[entity] })
  return { behavior, navigation, queries, position, facing, height, walls, thief, agents, play, at }
}

test.each(MAPS)('on the %s, agents patrol, see a thief and hide, on x and z', (_, build) => {
  const { behavior, height, walls, thief, agents, play, at } = game(build)
  play(150)
  for (const agent of agents) {
    expect(behavior.get(agent, 'lastKnown')).toEqual({ x: 75, y: 0, z: 55 })
    expect(walls.lineOfSight(at(agent), at(thief))).toBe(false)
    expect(height[agent]).toBe(HEIGHT)
  }
})

test.each(MAPS)('on the %s, a restore that wakes sleepers changes nothing', (_, build) => {
  const [first, second] = [game(build), game(build)]
  for (let tick = 0; tick < 80; tick++) {
    restoreSnapshot(second.behavior, takeSnapshot(second.behavior))
    first.play(1)
    second.play(1)
    expect([second.position, second.facing]).toEqual([first.position, first.facing])
    expect(hashState(second.behavior)).toBe(hashState(first.behavior))
  }
})

test('a migration ends the orders and queries of a tree that has changed', () => {
  const { behavior, navigation, queries, thief, agents, play } = game(MAPS[0][1])
  const isBusy = () => [queries.pending > 0, agents.some((agent) => navigation.statusOf(agent) === 'moving')]
  play(10)
  behavior.set(agents[0], 'enemy', thief)
  behavior.tick(0.05)
  expect(isBusy()).toEqual([true, true])
  const snapshot = takeSnapshot(behavior)
  behavior.replace(coward, defineTree('coward', wait({ seconds: 1 })))
  restoreSnapshot(behavior, snapshot, { migrate: true })
  expect(isBusy()).toEqual([false, false])
})
