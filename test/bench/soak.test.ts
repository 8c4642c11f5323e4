import { expect, test } from 'vitest'
import { SCENE_SOAKS } from '../../bench/soak/scenes.js'
import { SKIRMISH_SOAKS } from '../../bench/soak/skirmish.js'
import { runSoak } from '../../bench/soak/soak.js'
import { EVERY } from '../../bench/soak/upheavals.js'

/** A world that holds `bytesAt(tick)`. */
function isFlat(bytesAt) {
  let bytes = 0
  const start = () => ({ tick: (tick) => (bytes = bytesAt(tick)), dispose() {} })
  return runSoak(
    { name: 'made up', start },
    100_000,
    () => bytes,
    () => {},
  ).isFlat
}

test('a leak of eight bytes a tick is caught, and early growth or one spike is no leak', () => {
  expect(isFlat((tick) => 8 * tick)).toBe(false)
  expect(isFlat((tick) => 100 * Math.min(tick, 25_000))).toBe(true)
  expect(isFlat((tick) => (tick === 100_000 ? 1e7 : 0))).toBe(true)
})

test.each([...SCENE_SOAKS, ...SKIRMISH_SOAKS])('$name (%#) outlasts a reload and a restore', (soak) => {
  const running = soak.start()
  const play = () => {
    for (let tick = 1; tick <= 30; tick++) running.tick(tick === 15 ? EVERY.reload * EVERY.restore : tick)
  }
  expect(play).not.toThrow()
  running.dispose()
})
