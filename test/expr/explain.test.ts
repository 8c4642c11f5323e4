import { expect, test } from 'vitest'
import { act, check, expr } from '../../src/expr/index.js'
import { action, key, param, reactiveSelector, reactiveSequence, Status, sequence, wait } from '../../src/index.js'
import { findRuntime } from '../../src/runtime/runtime.js'
import { Tracer } from '../../src/runtime/trace/tracer.js'
import { setup } from '../support/harness.js'

function watched(root) {
  const game = setup({
    health: key.f32(22),
    maxHealth: key.f32(100),
    share: key.f32(0.3),
    mood: key.enum(['calm', 'angry']),
    at: key.vec2({ x: 3, y: 4 }),
    flag: key.boolean(),
    target: key.entity(),
  })
  const agent = game.spawn(root)
  const tracer = new Tracer(findRuntime(game.behavior))
  tracer.watch(agent)
  game.behavior.tick(1)
  return { ...game, agent, trace: tracer.traceOf(agent) }
}

test.each([
  [check('health < 0.3 * maxHealth'), 'health (22) < 0.3 * maxHealth (100)'],
  [check("mood == 'calm' && !flag && !target"), "mood ('calm') == 'calm' && !flag (false) && !target (null)"],
  [check('length(at) > at.x * share * PI'), 'length(at) (5) > at.x (3) * share (0.3) * PI'],
  [check('flag && health > 0'), 'flag (false) && health > 0'],
  [act('health += 10\nif (flag) health = maxHealth'), 'health (22) += 10\nif (flag (false)) health = maxHealth'],
  [
    act('if (flag) flag = !flag\nif (health > 0) return\nhealth++'),
    'if (flag (false)) flag = !flag\nif (health (22) > 0) return\nhealth++',
  ],
  [act('let to = at; target = entity'), 'let to = at (3, 4); target = entity (#1)'],
  [wait({ seconds: expr('health / 2') }), 'seconds: health (22) / 2 = 11'],
  [
    action('Leaf', { params: { n: param.number() }, tick: (_, { n }) => (n ? Status.Success : Status.Failure) })({
      n: expr('-health'),
    }),
    'n: -health (22) = -22',
  ],
])('the values behind a result, case %#', (node, text) => expect(watched(node).trace.values.get(0)).toBe(text))

test('a node that did not run keeps its last values, and one that never ran has none', () => {
  const { behavior, agent, trace } = watched(sequence(check('!flag'), check('health > 50'), check('share > 0')))
  behavior.set(agent, 'flag', true)
  behavior.set(agent, 'health', 1)
  behavior.tick(1)
  expect([...trace.values]).toEqual([
    [1, '!flag (true)'],
    [2, 'health (22) > 50'],
  ])
})

test('the cause of an abort has them', () => {
  const { behavior, agent, trace } = watched(
    reactiveSelector(reactiveSequence(check('health < 10', 'IsHurt'), act('return')), act('return Running', 'Fight')),
  )
  behavior.set(agent, 'health', 5)
  behavior.tick(1)
  expect(trace.lastAbort).toBe('Fight aborted: IsHurt became true: health (5) < 10')
})
