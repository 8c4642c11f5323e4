import { describe, expect, test } from 'vitest'
import { nodeHost } from '../../../src/cli/host.js'
import { pointAt, putAt } from '../../../src/demo/scaffold/field.js'
import { step } from '../../../src/demo/scaffold/scene.js'
import { FULL_HEALTH, SIGHT, STATE } from '../../../src/demo/scenes/fortress/guard.js'
import { CELL, centreOf } from '../../../src/demo/scenes/fortress/layout.js'
import { fortress } from '../../../src/demo/scenes/fortress/simulation.js'
import { distance } from '../../../src/index.js'
import { backend } from '../../support/harness.js'

const DT = 1 / 60

describe.each([
  ['grid', 1, 12],
  ['grid', 2, 300],
  ['navmesh', 3, 12],
])('on the %s, with seed %i and %i guards', (variant, seed, count) => {
  function start(agents = count) {
    const game = fortress.create({ agents, seed, variant, backend }, nodeHost)
    const tick = (actions = [], { x, y } = game.player.pos) => step(game, [DT, x, y, actions])
    const placeOf = (guard) => pointAt(game.position, guard)
    /** Puts guards in the first room, looking at the player. */
    const ambush = (size) => {
      const { x, y } = game.player.pos
      const guards = game.agents.slice(0, size)
      for (const [i, guard] of guards.entries())
        putAt(game.position, guard, { x: x - 40, y: y + 15 * (i - (size - 1) / 2) })
      return guards
    }
    return { ...game, tick, placeOf, ambush }
  }

  test('a player who is caught in the first room starts afresh', () => {
    const { player, perception, agents, state, health, tick, placeOf, ambush } = start()
    const [fallen] = ambush(5)
    health[fallen] = 0
    for (let i = 0; i < 600 && player.stats.health > 0; i++) tick()
    tick(['throw'], placeOf(fallen))
    expect(player.stats.caught).toBe(1)
    expect(agents.flatMap((guard) => perception.memoriesOf(guard))).toEqual([])
    expect(Math.min(...agents.map((guard) => distance(placeOf(guard), player.pos)))).toBeGreaterThan(SIGHT.radius)
    for (let i = 0; i < 300; i++) {
      tick()
      expect(agents.filter((guard) => state[guard] !== STATE.Patrol)).toEqual([])
    }
    expect([player.stats.caught, player.stats.health, health[fallen]]).toEqual([1, FULL_HEALTH, FULL_HEALTH])
  })

  test('a door does not shut on anyone, and moves nobody', () => {
    const { player, layout, agents, position, health, perception, tick, placeOf } = start(Math.max(count, 40))
    const [[door], [guard]] = [layout.doors, agents]
    const { x, y } = centreOf(door)
    const past = (by) => (door.columns === 1 ? { x: x + by, y } : { x, y: y + by })
    perception.remove(player.entity)
    function shuts(playerAt, guardAt) {
      player.putAt(past(playerAt))
      putAt(position, guard, past(guardAt))
      tick(['door'])
      const isShut = layout.walls.isBlocked(door.column, door.row)
      tick()
      expect(distance(placeOf(guard), past(guardAt))).toBeLessThan(3)
      expect(distance(player.pos, past(playerAt))).toBeLessThan(1)
      if (isShut) tick(['door'])
      return isShut
    }
    for (const guardHealth of [FULL_HEALTH, 0]) {
      health[guard] = guardHealth
      expect([-18, 0, 18, 22].map((by) => shuts(-2 * CELL, by))).toEqual([false, false, false, true])
    }
    expect([0, -18, -22].map((by) => shuts(by, 2 * CELL))).toEqual([false, false, true])
  })

  test('a fleeing guard runs on while it is followed, and recovers once it is left alone', () => {
    const { player, layout, agents, position, state, health, tick, placeOf } = start()
    const [guard] = agents
    const middle = centreOf(layout.rooms[1])
    putAt(position, guard, middle)
    player.putAt({ x: middle.x - 30, y: middle.y })
    tick(['strike'])
    let [standing, longest] = [0, 0]
    for (let i = 0; i < 600; i++) {
      const before = placeOf(guard)
      const isInView = layout.walls.lineOfSight(before, player.pos)
      player.stats.health = FULL_HEALTH
      tick([], isInView && distance(before, player.pos) < 35 ? player.pos : before)
      standing = isInView && distance(before, placeOf(guard)) < 0.1 ? standing + DT : 0
      longest = Math.max(longest, standing)
    }
    expect(state[guard]).toBe(STATE.Flee)
    expect(longest).toBeLessThan(0.25)
    player.putAt(centreOf(layout.rooms.at(-1)))
    for (let i = 0; i < 720 && health[guard] < FULL_HEALTH; i++) tick()
    expect(health[guard]).toBe(FULL_HEALTH)
  })

  test.each([1, 6])('%i who attack a shuffling player stay in Attack, and chase one who runs', (size) => {
    const { player, layout, state, tick, ambush } = start()
    const { x, y } = player.pos
    const attackers = new Set()
    const guards = ambush(size)
    for (let i = 0; i < 420; i++) {
      player.stats.health = FULL_HEALTH
      tick(['steer'], { x: x + 12 * Math.sin(i / 40), y: y + 12 * Math.cos(i / 40) })
      for (const guard of guards) if (state[guard] === STATE.Attack) attackers.add(guard)
      expect([...attackers].filter((guard) => state[guard] === STATE.Chase)).toEqual([])
    }
    expect(attackers.size).toBeGreaterThanOrEqual(Math.min(size, 4))
    let hasChased = false
    for (let i = 0; i < 90; i++) {
      player.stats.health = FULL_HEALTH
      tick([], centreOf(layout.rooms[0].neighbours[0]))
      hasChased ||= [...attackers].some((guard) => state[guard] === STATE.Chase)
    }
    expect(hasChased).toBe(true)
  })
})
