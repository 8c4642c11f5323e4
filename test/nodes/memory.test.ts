import { addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { action, defineTree, key, parallel, param, Status, wrapper } from '../../src/index.js'
import { probes, setup } from '../support/harness.js'

test('memory of every kind lasts from enter to exit, and starts afresh', () => {
  const { spawn, run } = setup()
  const seen: unknown[] = []
  const note = (memory) => void seen.push({ ...memory, at: { ...memory.at } })
  const leaf = action('Remember', {
    memory: {
      count: key.u8(255),
      on: key.boolean(true),
      mood: key.enum(['calm', 'angry'], 'angry'),
      at: key.vec2({ x: 1, y: 2 }),
      who: key.entity(),
      thing: key.object(),
    },
    enter: (_bb, _params, memory) => note(memory),
    tick(bb, _, memory) {
      if (!memory.on) return Status.Success
      Object.assign(memory, { count: 257, on: false, mood: 'calm', at: { x: 3, y: 4 }, who: bb.entity, thing: [1] })
      return Status.Running
    },
    exit: (_bb, _cause, _params, memory) => note(memory),
  })
  expect(run(spawn(leaf()), 3)).toBe('RSR')
  const fresh = { count: 255, on: true, mood: 'angry', at: { x: 1, y: 2 }, who: null, thing: undefined }
  expect(seen).toEqual([fresh, { count: 1, on: false, mood: 'calm', at: { x: 3, y: 4 }, who: 1, thing: [1] }, fresh])
})

test('each agent and each place has its own, which follows an agent whose row moves', () => {
  const { spawn, run, world, behavior } = setup()
  const exits: string[] = []
  const hold = wrapper('Hold', {
    params: { factor: param.number() },
    memory: { number: key.f64(), text: key.object() },
    enter: (bb, { factor }, memory) => Object.assign(memory, { number: bb.entity * factor, text: `#${bb.entity}` }),
    exit: (_bb, _cause, _params, { number, text }) => exits.push(`${text}=${number}`),
  })
  const busy = probes().bare('Busy', 'R')
  const tree = defineTree('t', parallel(hold({ factor: 1 }, busy), hold({ factor: 10 }, busy)))
  const [first, , last] = [spawn(tree), spawn(tree), spawn(tree)]
  run(first)
  removeEntity(world, first)
  behavior.detach(last)
  expect(exits).toEqual(['#1=1', '#1=10', '#3=3', '#3=30'])
})

test('an entity in memory empties when it is removed', () => {
  const { spawn, run, world } = setup()
  const target = addEntity(world)
  const follow = action('Follow', {
    memory: { who: key.entity() },
    enter: (_bb, _params, memory) => Object.assign(memory, { who: target }),
    tick: (_bb, _params, { who }) => (who === null ? Status.Failure : Status.Running),
  })
  const entity = spawn(follow())
  expect(run(entity)).toBe('R')
  removeEntity(world, target)
  addEntity(world)
  expect(run(entity)).toBe('F')
})
