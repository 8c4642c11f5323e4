import { expect, test } from 'vitest'
import { restoreSnapshot, takeSnapshot } from '../../src/index.js'
import { createNavGrid, createNavigation, moveTo } from '../../src/navigation/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { setup } from '../support/harness.js'

const gridWith = (clearance) => createNavGrid(createWalls({ columns: 8, rows: 8, cellSize: 4 }), { clearance })

test.each([
  ['radius', (navigation, agent) => navigation.add(agent, { radius: 0.2 })],
  ['map', (navigation) => navigation.setMap(gridWith(0.2))],
])('after a new %s, a walker stops at the same place whether or not a restore has woken it', (_, change) => {
  const stops = [false, true].map((restores) => {
    const { behavior, spawn } = setup()
    const position = { x: Float32Array.of(0, 3), y: Float32Array.of(0, 10) }
    const navigation = createNavigation(behavior, { map: gridWith(2), position, speed: 4 })
    const agent = spawn(moveTo({ target: { x: 20, y: 10 } }))
    for (let tick = 0; tick < 80; tick++) {
      if (tick === 5) change(navigation, agent)
      if (tick === 10 && restores) restoreSnapshot(behavior, takeSnapshot(behavior))
      if (navigation.statusOf(agent) === 'arrived') break
      behavior.tick(0.1)
      navigation.tick(0.1)
    }
    return position.x[agent]
  })
  expect(stops).toEqual([expect.closeTo(19.8, 1), stops[0]])
})
