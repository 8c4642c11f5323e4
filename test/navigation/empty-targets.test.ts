import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { fromKey, isSet, key, selector, sequence, setKey, wait, when } from '../../src/index.js'
import { createNavGrid, createNavigation, follow, keepDistance, moveTo, wander } from '../../src/navigation/index.js'
import { createPerception } from '../../src/perception/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { setup } from '../support/harness.js'
import { collectWarnings } from '../support/walls.js'

const START = 80
const noise = fromKey('noise')

/** A guard at 80, 0 senses a thief at `x`, 0. It runs `node` for three seconds, and the thief is gone after one. */
function investigate(node, { x = 150, maxAge = 1, beside = undefined } = {}) {
  const position = { x: new Float32Array(8), y: new Float32Array(8) }
  const vectors = { noise: key.vec2(), lastKnown: key.vec2(), glimpse: key.vec2(), spot: key.vec2() }
  const { world, behavior, spawn } = setup({ ...vectors, heard: key.boolean() })
  const walls = createWalls({ cellSize: 10, columns: 40, rows: 10, origin: { x: -200, y: -50 } })
  const navigation = createNavigation(behavior, { map: createNavGrid(walls), position, speed: 10 })
  const perception = createPerception(behavior, {
    position,
    profiles: { guard: { hearing: { range: 200, maxAge }, sight: { radius: 200, maxAge } } },
    keys: { noise: 'noise', heard: 'heard', location: 'lastKnown', glimpse: 'glimpse' },
  })
  const warnings = collectWarnings()
  if (beside) position.x[spawn(beside)] = -START
  const [guard, thief] = [spawn(node), addEntity(world)]
  position.x[guard] = START
  position.x[thief] = x
  perception.addPerceiver(guard, 'guard')
  perception.addTarget(thief)
  perception.noise({ position: { x, y: 0 }, source: thief })
  for (let tick = 0; tick < 180; tick++) {
    if (tick === 10 && maxAge > 0) perception.remove(thief)
    for (const system of [perception, behavior, navigation]) system.tick(1 / 60)
  }
  return { warnings, walked: position.x[guard] - START }
}

test.each(['noise', 'lastKnown', 'glimpse'])('warns once when moveTo walks to an emptied %s', (name) => {
  const { warnings, walked } = investigate(moveTo({ target: fromKey(name) }))
  expect(walked).toBeLessThan(0)
  expect(warnings).toEqual([expect.stringContaining(`key "${name}" is empty, but a walker takes its zeros`)])
})

test.each([
  ['follow', follow({ target: noise, offset: { x: -5, y: 0 } })],
  ['keepDistance', keepDistance({ target: noise, min: 5, max: 10 })],
  ['wander', wander({ around: noise, radius: 10 })],
])('warns for %s too', (_, node) => {
  expect(investigate(node).warnings).toEqual([expect.stringContaining('key "noise" is empty')])
})

test.each(['noise', 'lastKnown', 'glimpse'])('does not warn of a %s that really is at the origin', (name) => {
  const { warnings, walked } = investigate(moveTo({ target: fromKey(name) }), { x: 0, maxAge: 0 })
  expect(walked).toBeLessThan(-25)
  expect(warnings).toEqual([])
})

test("does not warn of zeros in a key of the game's own", () => {
  const { warnings, walked } = investigate(moveTo({ target: fromKey('spot') }))
  expect(walked).toBeLessThan(-25)
  expect(warnings).toEqual([])
})

test("zeros in a key of the game's own do not hide the warning", () => {
  const { warnings } = investigate(moveTo({ target: noise }), {
    beside: wander({ around: fromKey('spot'), radius: 10 }),
  })
  expect(warnings).toEqual([expect.stringContaining('key "noise" is empty')])
})

test("the warning's first remedy stops the walk", () => {
  const guarded = when({ aborts: 'self' }, isSet({ key: 'noise' }), moveTo({ target: noise }))
  const { warnings, walked } = investigate(selector(guarded, wait({ seconds: 9 })))
  expect(walked).toBeCloseTo(9.5, -0.5)
  expect(warnings).toEqual([])
})

test("the warning's second remedy finishes the walk", () => {
  const { warnings, walked } = investigate(
    sequence(setKey({ key: 'spot', to: noise }), moveTo({ target: fromKey('spot') })),
  )
  expect(walked).toBeGreaterThan(25)
  expect(warnings).toEqual([])
})
