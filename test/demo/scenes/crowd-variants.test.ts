import { expect, test } from 'vitest'
import { saveScene, writeRecording } from '../../../src/demo/files.js'
import { autoFrame, countStates, step } from '../../../src/demo/scaffold/scene.js'
import { crowd } from '../../../src/demo/scenes/crowd/simulation.js'
import { chooseScene } from '../../../src/demo/setup.js'
import * as expressions from '../../../src/expr/index.js'
import { loadTree, writeTree } from '../../../src/formats/index.js'
import { backend } from '../../support/harness.js'

const create = (variant) => crowd.create({ agents: 200, seed: 1, variant, backend })

test('the guard from the file needs no leaf in code, and behaves as the one in code does', () => {
  const [code, file] = crowd.variants.map(create)
  expect(() => loadTree(writeTree(code.tree()), { nodes: expressions })).toThrow('unknown node')
  expect(loadTree(writeTree(file.tree()), { nodes: expressions }).size).toBe(code.tree().size)
  const [expected, counts] = [code, file].map((simulation) => {
    const total = [0, 0, 0]
    for (let tick = 0; tick < 200; tick++) {
      step(simulation, autoFrame(simulation, 1 / 60))
      countStates(simulation, total)
    }
    return total
  })
  // They round differently, so a guard may cross a range a tick apart.
  for (const [state, count] of counts.entries()) expect(count / expected[state]).toBeCloseTo(1, 1)
})

test.each([
  [undefined, undefined],
  ['code', undefined],
  ['expressions', 'expressions'],
])('files of the variant %s name it as %s', (variant, written) => {
  const { scene, setup } = chooseScene({ scene: 'crowd', agents: 1, variant })
  const files = [writeRecording(scene, setup, []), saveScene(scene, setup, scene.create({ ...setup, backend }))]
  expect(files.map((text) => JSON.parse(text).variant)).toEqual([written, written])
})
