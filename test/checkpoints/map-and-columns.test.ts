import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { createNavGrid, createNavigation } from '../../src/navigation/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { backend } from '../support/harness.js'
import { collectWarnings } from '../support/walls.js'

function game(isOnBlackboard = true) {
  const position = { x: new Float32Array(4), y: new Float32Array(4) }
  const walls = createWalls({ cellSize: 1, columns: 8, rows: 8 })
  const map = createNavGrid(walls)
  const behavior = p.createBehaviorEngine({ blackboard: isOnBlackboard ? { position } : {}, backend })
  const navigation = createNavigation(behavior, { map, position, speed: 1 })
  return { position, walls, map, behavior, navigation }
}

test.each([
  [true, 'key "position"'],
  [false, 'the navigation\'s "position"'],
])('a position that no columns name gets one warning, which says how to end it (a key: %s)', (isKey, what) => {
  const warnings = collectWarnings()
  for (const isNamed of [true, false]) {
    const { behavior, position } = game(isKey)
    const part = { save: () => null, load: () => () => {}, ...(isNamed && { checkpointColumns: position }) }
    p.addSnapshotPart(behavior, 'places', part)
    p.createCheckpoints(behavior, { frames: 2 }).save(0)
    expect(warnings).toEqual(isNamed ? [] : [expect.stringMatching(`^${what} .*"checkpointColumns"`)])
  }
})

test("an old save undoes a level's patch, and the patch holds when it is applied after the load", () => {
  const save = p.takeSnapshot(game().behavior)
  const { behavior, navigation, walls, map } = game()
  const patch = () => {
    for (let row = 0; row < 8; row++) walls.setBlocked(3, row, true)
    map.setCost(5, 4, 6)
  }
  const level = () => [navigation.pathExists({ x: 1, y: 1 }, { x: 6, y: 1 }), map.costOf(5, 4)]
  patch()
  p.restoreSnapshot(behavior, save, { migrate: true })
  expect(level()).toEqual([true, 1])
  patch()
  expect(level()).toEqual([false, 6])
})
