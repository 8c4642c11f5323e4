import { addEntity, createWorld } from 'bitecs'
import { expect, test } from 'vitest'
import { createBehaviorSystem, defineTree } from '../../src/index.js'
import { createNavGrid, createNavigation, patrol } from '../../src/navigation/index.js'
import { backend } from '../support/harness.js'
import { load, objectLayer, points, tiledJson, tileLayer } from './files.js'

test('a guard walks a route of the level, around its walls', () => {
  const objects = [
    { name: 'guard', x: 8, y: 8, point: true },
    { name: 'beat', x: 8, y: 8, polyline: points('0,0 32,0') },
  ]
  const level = load(tiledJson([tileLayer('walls', [0, 1, 0, 0, 0, 0]), objectLayer('things', objects)]))
  const world = createWorld()
  const position = { x: new Float32Array(8), y: new Float32Array(8) }
  const behavior = createBehaviorSystem(world, { blackboard: { position }, backend })
  const navigation = createNavigation(behavior, { map: createNavGrid(level.walls), position, speed: 20 })
  const guard = addEntity(world)
  const tree = defineTree('guard', patrol({ route: level.route('beat'), acceptance: 0 }))
  behavior.attach(guard, tree, { position: level.spawn('guard') })
  const cells = new Set<string>()
  for (let frame = 0; frame < 40; frame++) {
    behavior.tick(0.1)
    navigation.tick(0.1)
    cells.add(`${position.x[guard] >> 4},${position.y[guard] >> 4}`)
  }
  expect([...cells]).toEqual(['0,0', '0,1', '1,1', '2,1', '2,0'])
})
