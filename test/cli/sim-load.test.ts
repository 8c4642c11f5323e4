import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { picket, scratchFile } from '../support/command.js'

const sample = (name) => `test/fixtures/saved-scenes/${name}.json`
const sim = async (scene, file, ...args) =>
  JSON.parse((await picket('sim', scene, '--load', file, '--json', ...args)).stdout)

test('picket sim plays on from a saved scene, beginning with the actions that waited', async () => {
  const file = sample('version-2/kickers')
  const saved = JSON.parse(readFileSync(file, 'utf8'))
  const withBall = scratchFile('kickers.json', JSON.stringify({ ...saved, play: { tick: 79 } }))
  // The sample was saved just after "Take the ball away", so its chasers give up at once.
  expect((await sim('kickers', file)).states.GoToBall).toBeLessThan(5)
  expect((await sim('kickers', withBall, '--backend', 'interpreted')).states.GoToBall).toBeGreaterThan(100)
  expect(await sim('lab', sample('version-1/lab'), '--ticks', '3')).toMatchObject({ agents: 1, ticks: 3 })
})

test.each([
  [['lab', '--load', sample('version-2/kickers')], 1, 'it holds the scene "kickers", not lab'],
  [['lab', '--load', sample('version-1/lab'), '--seed', '2'], 2, 'give --load or --seed, not both'],
])('picket sim %j is refused', async (args, code, cause) => {
  const { status, stderr } = await picket('sim', ...args)
  expect([status, stderr]).toEqual([code, expect.stringContaining(cause)])
})
