import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { nodeHost } from '../../src/cli/host.js'
import { loadScene, loadSceneInSteps, saveScene } from '../../src/demo/files.js'
import { backend } from '../support/harness.js'

const sample = (name) => readFileSync(new URL(`../fixtures/saved-scenes/${name}.json`, import.meta.url))
const load = (bytes) => loadScene(bytes, nodeHost, backend)

function edited(name, changes) {
  const data = JSON.parse(String(sample(`version-2/${name}`)))
  return Buffer.from(JSON.stringify({ ...data, ...changes, play: { ...data.play, ...changes.play } }))
}

test('a save of version 2 holds its tick, a walk in progress and a setting that waits', () => {
  const { scene, setup, simulation, play } = load(sample('version-2/arena'))
  expect(play).toMatchObject({ tick: 79, automatic: false, actions: ['hard'], camera: { follows: -1 } })
  expect(play.avatar.destination.x).toBeLessThan(simulation.player.pos.x - 100)
  expect(simulation.rules.level).toBe('normal')
  expect(load(Buffer.from(saveScene(scene, setup, simulation, play))).play).toEqual(play)
})

test("a save of version 2 holds the agents' headings and the actor's last lines", () => {
  expect(load(sample('version-2/kickers')).play).toMatchObject({ actions: ['ball'], headings: { length: 5 } })
  const { log } = load(sample('version-2/scripted')).simulation
  expect([log.length, log[0]]).toEqual([5, { status: 1, messages: ['Hello!'] }])
})

test('a save of version 1 gets its tick from its time', () => {
  expect(load(sample('version-1/lab')).play).toEqual({ tick: 100 })
})

test.each([
  ['kickers', { play: { tick: -1 } }, /play\.tick/],
  ['kickers', { play: { automatic: 'no' } }, /play\.automatic/],
  ['kickers', { play: { actions: ['fire'] } }, /"fire", which kickers lacks/],
  ['kickers', { play: { headings: [0] } }, /headings must be 5 numbers/],
  ['kickers', { play: { headings: [0, 0, 0, 0, null] } }, /headings must be 5 numbers/],
  ['kickers', { play: { camera: { x: 0, y: 0, zoom: 1, follows: 5 } } }, /follows must be less than 5/],
  ['kickers', { play: { camera: 'near' } }, /play\.camera/],
  ['arena', { play: { avatar: { heading: { x: 1 } } } }, /play\.avatar\.heading/],
  ['scripted', { shown: [{ status: 7, messages: [] }] }, /shown\[0\]\.status/],
])('a faulty save of %s is refused with its cause: %j', (name, changes, cause) => {
  expect(() => load(edited(name, changes))).toThrow(cause)
})

test('a load that is cancelled frees the scene that it has built', () => {
  let disposed = 0
  const host = { loadActor: (...args) => ({ ...nodeHost.loadActor(...args), dispose: () => disposed++ }) }
  const steps = loadSceneInSteps(sample('version-2/scripted'), host, backend)
  for (const share of steps) if (share > 0.5) break
  expect(disposed).toBe(1)
})
