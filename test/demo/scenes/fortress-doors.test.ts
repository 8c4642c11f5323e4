import { expect, test } from 'vitest'
import { nodeHost } from '../../../src/cli/host.js'
import { step } from '../../../src/demo/scaffold/scene.js'
import { CELL, centreOf } from '../../../src/demo/scenes/fortress/layout.js'
import { fortress } from '../../../src/demo/scenes/fortress/simulation.js'
import { distance } from '../../../src/index.js'
import { backend } from '../../support/harness.js'

const DT = 1 / 60

/** How far a guard walks on a patrol from one side of a door to the other. The player may first shut it. */
function walkPastDoor(variant, isShut) {
  const simulation = fortress.create({ agents: 1, seed: 2, variant, backend }, nodeHost)
  const { player, layout, position, behavior, agents } = simulation
  const [[guard], [door]] = [agents, layout.doors]
  const middle = centreOf(door)
  const beside = (cells) =>
    door.columns === 1 ? { ...middle, x: middle.x + cells * CELL } : { ...middle, y: middle.y + cells * CELL }
  const tick = (actions = []) => step(simulation, [DT, player.pos.x, player.pos.y, actions])
  position.x[guard] = beside(-2).x
  position.y[guard] = beside(-2).y
  behavior.set(guard, 'route', [beside(-2), beside(2)])
  simulation.perception.remove(player.entity)
  player.putAt(beside(2))
  tick(isShut ? ['door'] : [])
  expect(layout.walls.isBlocked(door.column, door.row)).toBe(isShut)
  player.putAt(centreOf(layout.rooms[0]))

  let walked = 0
  for (let i = 0; i < 60 / DT && distance(player.positionOf(guard), beside(2)) > CELL; i++) {
    const before = player.positionOf(guard)
    tick()
    const { x, y } = player.positionOf(guard)
    walked += distance(before, { x, y })
    expect(layout.walls.isBlocked(Math.floor(x / CELL), Math.floor(y / CELL))).toBe(false)
  }
  expect(distance(player.positionOf(guard), beside(2))).toBeLessThanOrEqual(CELL)
  return walked
}

test.each(['grid', 'navmesh'])('on the %s, a guard goes through an open door and round a shut one', (variant) => {
  expect(walkPastDoor(variant, false)).toBeLessThan(4 * CELL)
  expect(walkPastDoor(variant, true)).toBeGreaterThan(20 * CELL)
})
