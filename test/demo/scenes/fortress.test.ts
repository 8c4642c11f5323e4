import { removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { nodeHost } from '../../../src/cli/host.js'
import { autoFrame, countStates, step } from '../../../src/demo/scaffold/scene.js'
import {
  FORTRESS_STATES,
  FULL_HEALTH,
  LOST_SIGHT_SECONDS,
  SIGHT,
  WOUNDED,
} from '../../../src/demo/scenes/fortress/guard.js'
import { CELL, centreOf, fill } from '../../../src/demo/scenes/fortress/layout.js'
import { fortress } from '../../../src/demo/scenes/fortress/simulation.js'
import { distance } from '../../../src/index.js'
import { backend } from '../../support/harness.js'

const DT = 1 / 60

/** One guard is left awake, in the middle of the second room, looking east. The second of all is a flanker. */
function duel(variant, index = 0) {
  const simulation = fortress.create({ agents: 2, seed: 3, variant, backend }, nodeHost)
  const { player, position, facing, layout, behavior, perception, agents } = simulation
  const guard = agents[index]
  behavior.detach(agents[1 - index])
  perception.remove(agents[1 - index])
  const middle = centreOf(layout.rooms[1])
  position.x[guard] = middle.x
  position.y[guard] = middle.y
  const place = () => ({ x: position.x[guard], y: position.y[guard] })
  const state = () => FORTRESS_STATES[simulation.state[guard]]
  const tick = (actions = [], { x, y } = player.pos) => step(simulation, [DT, x, y, actions])
  /** Plays until `isDone`, and returns the states that the guard went through. */
  const until = (isDone, seconds = 30) => {
    const states = []
    for (let i = 0; i < seconds / DT; i++) {
      tick()
      if (state() !== states.at(-1)) states.push(state())
      if (isDone()) return states
    }
    throw new Error(`not done after ${states.join(', ')}`)
  }
  const faces = (point) => {
    const [dx, dy] = [point.x - place().x, point.y - place().y]
    return (facing.x[guard] * dx + facing.y[guard] * dy) / Math.hypot(dx, dy) > 0.99
  }
  const east = (by) => ({ x: middle.x + by, y: middle.y })
  return { ...simulation, guard, place, state, tick, until, faces, east, hideout: centreOf(layout.rooms.at(-1)) }
}

describe.each(fortress.variants)('on the %s, a guard', (variant) => {
  test('patrols every point of its route', () => {
    const { behavior, guard, until, place, perception, player } = duel(variant)
    perception.remove(player.entity)
    const unvisited = new Set(behavior.get(guard, 'route'))
    const states = until(() => {
      for (const point of unvisited) if (distance(point, place()) < 8) unvisited.delete(point)
      return unvisited.size === 0
    }, 60)
    expect(states).toEqual(['Patrol'])
  })

  test('turns to a noise before it moves, goes there, and at last gives up', () => {
    const { perception, until, faces, place, state, east } = duel(variant)
    const noise = east(-80)
    perception.noise({ position: noise })
    expect(until(() => faces(noise))).toEqual(['Investigate'])
    expect(place()).toEqual(east(0))
    until(() => distance(place(), noise) <= 30)
    expect(until(() => state() === 'Patrol')).toEqual(['Investigate', 'Patrol'])
  })

  test('misses a player behind it, and chases and strikes one in front', () => {
    const behind = duel(variant)
    behind.player.putAt(behind.east(-60))
    behind.behavior.pause(behind.guard)
    behind.until(() => behind.behavior.time > 1)
    expect(behind.perception.canSee(behind.guard, behind.player.entity)).toBe(false)

    const { player, until, east } = duel(variant)
    player.putAt(east(80))
    expect(until(() => player.stats.health < FULL_HEALTH).slice(-2)).toEqual(['Chase', 'Attack'])
  })

  test('takes longer to notice a player who is further off', () => {
    const [near, far] = [30, 160].map((by) => {
      const { player, behavior, guard, until, east } = duel(variant)
      player.putAt(east(by))
      behavior.pause(guard)
      until(() => behavior.get(guard, 'awareness') > 0.5)
      expect(behavior.get(guard, 'suspect')).toBe(null)
      until(() => behavior.get(guard, 'canSee'))
      return behavior.time
    })
    expect(near).toBeLessThan(0.5)
    expect(far).toBeGreaterThan(1)
  })

  test('hears less far through a wall', () => {
    const { perception, layout, guard, place } = duel(variant)
    const ring = Array.from({ length: 32 }, (_, i) => ({
      x: place().x + 200 * Math.cos(i),
      y: place().y + 200 * Math.sin(i),
    }))
    const isClear = ring.map((position) => layout.walls.lineOfSight(position, place()))
    const isHeard = ring.map((position) => {
      perception.forget(guard)
      perception.noise({ position })
      perception.tick(0)
      return perception.memoriesOf(guard).some(({ sense }) => sense === 'hearing')
    })
    expect(isHeard).toEqual(isClear)
    expect(new Set(isHeard).size).toBe(2)
  })

  test('searches where it last saw the player, and then forgets', () => {
    const { player, perception, behavior, guard, until, state, place, east, hideout } = duel(variant)
    player.putAt(east(80))
    until(() => state() === 'Chase')
    const lostAt = behavior.time
    player.putAt(hideout)
    expect(until(() => distance(place(), east(80)) <= 16).at(-1)).toBe('Search')
    expect(behavior.get(guard, 'suspect')).toBe(player.entity)
    expect(until(() => state() === 'Patrol')).toEqual(['Search', 'Patrol'])
    expect(behavior.time - lostAt).toBeLessThan(SIGHT.maxAge + 0.5)
    expect(perception.memoriesOf(guard).filter(({ tag }) => tag !== 'shout')).toEqual([])
  })

  test('chases on through a moment out of sight', () => {
    const { player, perception, behavior, until, state, east } = duel(variant)
    player.putAt(east(110))
    until(() => state() === 'Chase')
    const lostAt = behavior.time
    perception.remove(player.entity)
    until(() => state() !== 'Chase')
    expect(state()).toBe('Search')
    expect(behavior.time - lostAt).toBeGreaterThan(LOST_SIGHT_SECONDS)
  })

  test('does not investigate its own shout', () => {
    const { player, perception, guard, world, systems, until, state, east } = duel(variant)
    player.putAt(east(80))
    until(() => perception.memoriesOf(guard).some(({ tag }) => tag === 'shout'))
    systems.player = () => {}
    removeEntity(world, player.entity)
    expect(until(() => state() === 'Patrol')).not.toContain('Investigate')
  })

  test('that is down is not pushed about', () => {
    const { player, health, guard, until, tick, state, place, east } = duel(variant)
    player.putAt(east(-60))
    tick()
    health[guard] = 0
    until(() => state() === 'Down')
    const fellAt = place()
    for (let i = 0; i < 60; i++) tick([], east(60))
    expect(place()).toEqual(fellAt)
  })

  test('that is a flanker comes in from the side, watching the player on the way', () => {
    const { player, behavior, guard, until, state, place, faces, east } = duel(variant, 1)
    player.putAt(east(80))
    behavior.pause(guard)
    until(() => behavior.get(guard, 'canSee'))
    behavior.resume(guard)
    until(() => state() === 'Flank')
    until(() => state() !== 'Flank')
    expect(faces(player.pos)).toBe(true)
    expect(Math.abs(place().y - player.pos.y)).toBeGreaterThan(Math.abs(place().x - player.pos.x))
    expect(until(() => state() === 'Attack')).toEqual(['Chase', 'Attack'])
  })

  test.each(['Patrol', 'Investigate', 'Chase', 'Attack'])('drops %s at once at 30 health, and not at 31', (doing) => {
    const { player, perception, health, guard, until, tick, state, east } = duel(variant)
    if (doing === 'Investigate') perception.noise({ position: east(-80) })
    else if (doing !== 'Patrol') player.putAt(east(80))
    until(() => state() === doing)
    health[guard] = WOUNDED + 1
    tick()
    expect(state()).toBe(doing)
    health[guard] = WOUNDED
    tick()
    expect(state()).toBe('Flee')
  })

  test('that is struck from behind runs out of sight, and recovers there', () => {
    const { player, layout, health, guard, until, tick, place, east } = duel(variant)
    player.putAt(east(-30))
    tick(['strike'])
    expect(health[guard]).toBe(WOUNDED)
    expect(until(() => health[guard] === FULL_HEALTH)).toEqual(['Flee'])
    expect(layout.walls.lineOfSight(place(), player.pos)).toBe(false)
  })

  test('that runs for longer than it remembers a blow still turns to where that came from', () => {
    const { player, navigation, behavior, guard, until, tick, place, faces, east, hideout } = duel(variant)
    const blow = east(-30)
    player.putAt(blow)
    tick(['strike'])
    player.putAt(hideout)
    until(() => navigation.statusOf(guard) === 'moving')
    // A crowd in a doorway can hold it up as long.
    behavior.pause(guard)
    for (let i = 0; i < 10 / DT; i++) tick()
    behavior.resume(guard)
    until(() => distance(place(), behavior.get(guard, 'spot')) < 10)
    for (let i = 0; i < 1 / DT; i++) tick()
    expect(faces(blow)).toBe(true)
  })

  test('goes back to its patrol when its target despawns', () => {
    const { player, world, systems, until, state, east } = duel(variant)
    player.putAt(east(80))
    until(() => state() === 'Chase')
    systems.player = () => {}
    removeEntity(world, player.entity)
    expect(until(() => state() === 'Patrol')).not.toContain('Search')
  })
})

test('a thrown stone draws a guard, and stops at a wall', () => {
  const { player, layout, tick, until, state, east } = duel('grid')
  player.putAt(east(-60))
  tick(['throw'], { x: player.pos.x, y: -1000 })
  expect(layout.walls.lineOfSight(player.pos, { x: player.stats.stoneX, y: player.stats.stoneY })).toBe(true)
  expect(until(() => state() !== 'Patrol', 1).at(-1)).toBe('Investigate')
})

test('the automatic player draws a guard off its way with a stone, and keeps still until it turns', () => {
  const game = duel('grid')
  const { player, behavior, perception, facing, guard, east } = game
  behavior.pause(guard)
  facing.x[guard] = -1
  player.putAt(east(-200))
  const [, x, y, actions] = autoFrame(game, DT)
  expect(actions).toEqual(['throw'])
  game.tick(actions, { x, y })
  for (let i = 0; i < 45; i++) step(game, autoFrame(game, DT))
  expect(player.pos).toEqual(east(-200))
  expect(perception.memoriesOf(guard).map(({ tag }) => tag)).toEqual(['stone'])
  facing.x[guard] = 1
  expect(game.autoPlayer()).toEqual(player.treasure)
})

test('no two guards of a room stop at the same corner', () => {
  const { behavior, agents } = fortress.create({ agents: 60, seed: 1, backend })
  const corners = agents.map((guard) => behavior.get(guard, 'route').slice(0, 3))
  const gaps = corners.flatMap((own, i) =>
    corners
      .slice(0, i)
      .flat()
      .flatMap((a) => own.map((b) => distance(a, b))),
  )
  expect(Math.min(...gaps)).toBeGreaterThan(2 * CELL)
})

test('the player works doors, and no room is cut off with all of them shut', () => {
  const simulation = fortress.create({ agents: 100, seed: 1, backend })
  const { player, navigation, layout } = simulation
  const [door] = layout.doors
  const { x, y } = centreOf(door)
  player.putAt(door.columns === 1 ? { x: x - CELL, y } : { x, y: y - CELL })
  step(simulation, [DT, player.pos.x, player.pos.y, ['door']])
  expect(layout.walls.isBlocked(door.column, door.row)).toBe(true)
  for (const each of layout.doors) fill(layout.walls, each, true)
  expect(layout.rooms.filter((room) => !navigation.pathExists(player.pos, centreOf(room)))).toEqual([])
})

test('left to itself the game shows every state, and nobody stands in a wall', () => {
  const simulation = fortress.create({ agents: 60, seed: 1, backend })
  const { position, layout, agents, player } = simulation
  const counts = FORTRESS_STATES.map(() => 0)
  const isInWall = (one) =>
    layout.walls.isBlocked(Math.floor(position.x[one] / CELL), Math.floor(position.y[one] / CELL))
  for (let tick = 0; tick < 4000; tick++) {
    step(simulation, autoFrame(simulation, DT))
    countStates(simulation, counts)
    if (agents.some(isInWall)) throw new Error(`a guard is in a wall in tick ${tick}`)
  }
  expect(FORTRESS_STATES.filter((_, state) => counts[state] === 0)).toEqual([])
  expect(player.stats.loot).toBeGreaterThan(1)
})

test('without navcat the navmesh variant says what to install', () => {
  expect(() => fortress.create({ agents: 1, seed: 1, variant: 'navmesh' })).toThrow('npm install navcat')
})
