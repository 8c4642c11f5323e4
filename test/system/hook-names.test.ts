import { createWorld } from 'bitecs'
import { expect, test } from 'vitest'
import { defineSystem } from '../../src/system/index.js'

test.each([
  ['onRestore', 'afterRestore'],
  ['onRewind', 'afterRestore'],
  ['afterLoad', 'afterRestore'],
  ['onRestrat', 'onRestart'],
])('the hook %s is taken for %s', (name, meant) => {
  const system = defineSystem('alarm', (context) => ({ hooks: context.on({ [name]() {} }) }))
  expect(() => system.create(createWorld())).toThrow(`"${name}"; did you mean "${meant}"?`)
})
