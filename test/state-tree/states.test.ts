import { expect, test } from 'vitest'
import { effect, fromKey, key, param, wait } from '../../src/index.js'
import { consider, enterIf, prepare, state, stateTree, transition } from '../../src/state-tree/index.js'
import { probes, setup } from '../support/harness.js'

test('tasks from the root to the leaf run together, and shared ancestors stay active through a transition', () => {
  const { act, ask, take } = probes()
  const { spawn, run } = setup()
  const guard = spawn(
    stateTree(
      state({ name: 'Shut' }, enterIf(ask('open', 'F')), act('X', 'R')),
      state(
        { name: 'Duty' },
        act('P', 'R'),
        state({ name: 'Walk' }, act('W', 'RS'), transition({ to: 'next' })),
        state({ name: 'Rest' }, act('R', 'R'), transition({ on: 'tick', to: 'success', delay: 0.25 })),
      ),
    ),
  )
  expect(run(guard, 2)).toBe('RR')
  expect(take()).toBe('open +P P +W W P W -W:success')
  expect(run(guard, 3)).toBe('RRS')
  expect(take()).toBe('P +R R P R -R:aborted -P:aborted')
})

test('a binding carries an output to a descendant, and utility chooses which', () => {
  const { act, take } = probes()
  const { spawn, run } = setup({ hunger: key.f32(80) })
  const output = effect('Output', {
    params: { into: param.key('number') },
    run(_, params) {
      params.into = 0.25
    },
  })
  const townsman = spawn(
    stateTree(
      { select: 'highestUtility', bindings: { pause: 'number' } },
      prepare(output({ into: 'pause' })),
      state({ name: 'Idle', weight: 0.5 }, act('I', 'R')),
      state(
        { name: 'Eat' },
        consider({ value: fromKey('hunger'), to: 100 }),
        wait({ seconds: fromKey('pause') }),
        transition({ to: 'failure' }),
      ),
    ),
  )
  expect([run(townsman, 3), take()]).toEqual(['RRF', ''])
})
