import { expect, test } from 'vitest'
import { act, check } from '../../src/expr/index.js'
import { key } from '../../src/index.js'
import { setup } from '../support/harness.js'
import { collectWarnings } from '../support/walls.js'

function warningsOf(code) {
  const warnings = collectWarnings()
  const cell = { x: new Int16Array(8), y: new Int16Array(8) }
  const { spawn, run } = setup({ n: key.u8(100), heat: key.f32(), cell })
  run(spawn(act(code)), 3)
  return warnings
}

test.each([
  'n += 10 * dt',
  'n -= dt',
  'n = dt + 1 + n',
  'n = max(0, n - dt)',
  'n += heat > 0 ? dt : 0',
  'n = moveToward(n, 0, dt)',
  'const step = 3 * dt; n += step',
  'cell.x += dt',
])('%s warns once that an integer key loses the step', (code) => {
  expect(warningsOf(code)).toEqual([expect.stringMatching(/"(n|cell\.x)" holds integers/)])
})

test.each([
  'heat += dt',
  'n += 1',
  'n = 1000 * dt',
  'n += round(1000 * dt)',
  'n += random() < dt ? 1 : 0',
  'const dt = 2; n += dt',
  'let step = dt; step = 1; n += step',
])('%s gives no warning', (code) => {
  expect(warningsOf(code)).toEqual([])
})

test('an entity in place of a vector suggests its position', () => {
  const { spawn } = setup({ position: key.vec2(), enemy: key.entity() })
  expect(() => spawn(check('distance(position, enemy) < 5'))).toThrow('as in enemy.position')
})
