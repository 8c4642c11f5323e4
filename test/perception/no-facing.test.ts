import { addEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { createPerception } from '../../src/perception/index.js'
import { setup } from '../support/harness.js'
import { collectWarnings } from '../support/walls.js'

function watch(profile) {
  const { world, behavior } = setup()
  const [position, facing] = [0, 1].map(() => ({ x: new Float32Array(8), y: new Float32Array(8) }))
  const perception = createPerception(behavior, { position, facing, profiles: { guard: profile } })
  const guard = addEntity(world)
  perception.addPerceiver(guard, 'guard')
  const play = (seconds) => {
    for (let i = 0; i < 8 * seconds; i++) perception.tick(0.125)
  }
  return { perception, facing, guard, play, warnings: collectWarnings() }
}
const CONE = { sight: { radius: 10, halfAngle: 1 } }

test('warns once of a view cone that never gets a direction', () => {
  const { play, warnings } = watch(CONE)
  play(9)
  expect(warnings).toEqual([])
  play(20)
  expect(warnings).toEqual([expect.stringContaining('its facing has been all zeros')])
})

test('does not warn once it has had one', () => {
  const { facing, guard, play, warnings } = watch(CONE)
  for (const y of [0, -1, 0, 0, 0]) {
    facing.y[guard] = y
    play(5)
  }
  expect(warnings).toEqual([])
})

test('does not warn of a perceiver that was removed', () => {
  const { perception, guard, play, warnings } = watch(CONE)
  perception.remove(guard)
  play(20)
  expect(warnings).toEqual([])
})

test.each([{ sight: { radius: 10 } }, { hearing: { range: 10 } }])('does not warn without a cone: %j', (profile) => {
  const { play, warnings } = watch(profile)
  play(20)
  expect(warnings).toEqual([])
})
