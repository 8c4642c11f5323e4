import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { nodeHost } from '../../../src/cli/host.js'
import { step } from '../../../src/demo/scaffold/scene.js'
import { scripted } from '../../../src/demo/scenes/scripted/simulation.js'
import { backend } from '../../support/harness.js'

const [outline, ...evaluations] = readFileSync(
  new URL('../../fixtures/traces/hello-actor.txt', import.meta.url),
  'utf8',
).split(/^----- .*$/m)

function play(agents, ticks) {
  const simulation = scripted.create({ agents, seed: 1, backend }, { loadActor: nodeHost.loadActor })
  for (let tick = 0; tick < ticks; tick++) step(simulation, [1 / 60, 0, 0])
  return simulation
}

test('the actor matches the recorded node count, messages and statuses', () => {
  const { tree, log } = play(1, 14)
  expect(outline).toContain(`#nodes: ${tree().size}\n`)
  expect(log.map(({ status, messages }) => [...messages, ['failure', 'success', 'running'][status]])).toEqual(
    evaluations.map((text) => text.split('\n').filter(Boolean)),
  )
})

test('one script drives a crowd, in which each actor turns round five times and then stands idle', () => {
  const { agents, heading, state } = play(20, 60)
  expect(agents.map((actor) => [heading[actor], scripted.states[state[actor]]])).toEqual(
    Array(20).fill([5 * 360, 'Idle']),
  )
})
