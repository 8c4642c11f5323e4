import { removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { loadTree, State } from '../../src/formats/index.js'
import { action, defineTree, key, param, restoreSnapshot, Status, takeSnapshot } from '../../src/index.js'
import { setup } from '../support/harness.js'
import { faultsIn } from '../support/tree-files.js'

const settled = () => new Promise((resolve) => setImmediate(resolve))

/** One agent object on one tree. */
function start(mdsl, self, options = {}) {
  const errors = []
  const game = setup({ self: key.object('transient'), health: key.u8(7) }, { onError: (error) => errors.push(error) })
  const entity = game.spawn(loadTree(mdsl, { agent: 'self', ...options }), { self })
  return { ...game, entity, errors, step: (ticks = 1) => game.run(entity, ticks) }
}

class Recorder {
  log = []
  Say(...args) {
    this.log.push(...args)
    return State.SUCCEEDED
  }
  Left({ succeeded, aborted }, name) {
    this.log.push(`${name} ${aborted ? 'aborted' : succeeded}`)
  }
  No() {
    return false
  }
}

describe('agents and functions', () => {
  test('one tree calls each agent with its own `this`', () => {
    const tree = loadTree('root { action [Say, $name] }', { agent: 'self' })
    const { spawn, behavior } = setup({ self: key.object('transient') })
    const agents = ['Ada', 'Bo'].map((name) => Object.assign(new Recorder(), { name }))
    for (const self of agents) spawn(tree, { self })
    behavior.tick(1)
    expect(agents.map(({ log }) => log)).toEqual([['Ada'], ['Bo']])
  })

  test('$name reads a blackboard key before a property of the agent', () => {
    const self = Object.assign(new Recorder(), { health: 1, mana: 2 })
    start('root { action [Say, $health, $mana] }', self).step()
    expect(self.log).toEqual([7, 2])
  })

  test('a registered function gets the agent first, and yields to a method', () => {
    const self = new Recorder()
    const Shout = (agent, word) => agent.Say(word.toUpperCase())
    const functions = { Shout, Say: () => State.FAILED }
    expect(start('root { sequence { action [Shout, "a"] action [Say, "b"] } }', self, { functions }).step()).toBe('S')
    expect(self.log).toEqual(['A', 'b'])
  })

  test('without an agent, functions get the blackboard', () => {
    const Heal = (bb, amount) => {
      bb.health += amount
      return Status.Success
    }
    const { spawn, run, behavior } = setup({ health: key.u8(7) })
    const entity = spawn(loadTree('root { action [Heal, $health] }', { functions: { Heal } }))
    expect(run(entity, 2)).toBe('SS')
    expect(behavior.get(entity, 'health')).toBe(28)
  })

  test("a call to one of the game's nodes fills its parameters in order", () => {
    const seen = []
    const tick = (_, { speed, gait }) => seen.push(speed, gait) && Status.Success
    const nodes = [action('Walk', { params: { speed: param.number(), gait: param.string({ default: 'slow' }) }, tick })]
    start('root { sequence { action [Walk, 2, "fast"] action [Walk, $health] } }', {}, { nodes }).step()
    expect(seen).toEqual([2, 'fast', 7, 'slow'])
    expect(faultsIn('root { action [Walk, "x", "y", 3] }', { nodes })).toEqual([
      '1:22 Walk: "speed" must be a number, got "x"; to read a key, write $x, or in JSON {"$": "x"}',
      '1:32 Walk takes 2 arguments',
    ])
  })

  test("registered subtrees may be MDSL, JSON or trees, and yield to the file's own", () => {
    const self = new Recorder()
    const subtrees = {
      Text: 'root { sequence { action [Say, "text"] branch [Data] } }',
      Data: { type: 'root', child: { type: 'action', call: 'Say', args: ['data'] } },
      Code: defineTree('code', action('Code', () => self.Say('code') && Status.Success)()),
      Own: 'root { action [Say, "hidden"] }',
    }
    const mdsl = 'root { sequence { branch [Text] branch [Code] branch [Own] } } root [Own] { action [Say, "own"] }'
    expect(start(mdsl, self, { subtrees }).step()).toBe('S')
    expect(self.log).toEqual(['text', 'data', 'code', 'own'])
  })

  test.each([
    ['action [Fly]', {}, /"Fly" is neither a method of the agent nor one of the functions/],
    ['action [Fly]', undefined, /key "self" must hold the agent's object/],
    ['action [Fly]', { Fly: () => true }, /Fly.*must return a State.*returned true/],
    ['condition [Sees]', { Sees: () => 'yes' }, /Sees.*"yes"/],
  ])('%s on a faulty agent is reported', (leaf, self, message) => {
    const { step, errors } = start(`root { ${leaf} }`, self)
    step()
    expect(errors.map((error) => error.message)).toEqual([expect.stringMatching(message)])
  })

  test('mistakes in the options are named', () => {
    expect(() => loadTree('root { wait }', { agent: new Recorder() })).toThrow('agent must name the key')
    expect(() => loadTree('root { wait }', { functions: [() => {}] })).toThrow('functions must be an object')
    expect(() => start('root { action [Say] }', {}, { agent: 'slef' })).toThrow('did you mean "self"?')
  })
})

describe('promises', () => {
  function fetching(mdsl = 'root { action [Fetch] }') {
    const pending = []
    const Fetch = () => new Promise((resolve, reject) => pending.push({ resolve, reject }))
    return { pending, ...start(mdsl, { Fetch }) }
  }

  test.each([
    [State.SUCCEEDED, 'S'],
    [State.FAILED, 'F'],
  ])('the action is called once, and runs until its promise gives %s', async (state, letter) => {
    const { step, pending } = fetching()
    expect(step(3)).toBe('RRR')
    expect(pending).toHaveLength(1)
    pending[0].resolve(state)
    await settled()
    expect(step(2)).toBe(`${letter}R`)
  })

  test('a stale promise does not finish a later run', async () => {
    const { step, pending } = fetching('root { race { action [Fetch] wait [250] } }')
    expect(step(3)).toBe('RSR')
    pending[0].reject(new Error('stale'))
    pending.length = 0
    await settled()
    expect(step()).toBe('S')

    const again = fetching()
    again.step()
    again.behavior.reset(again.entity)
    again.step()
    again.pending[0].resolve(State.SUCCEEDED)
    await settled()
    expect(again.step()).toBe('R')
  })

  test('a rejection is reported once', async () => {
    const { step, pending, errors } = fetching()
    step()
    pending[0].reject(new Error('offline'))
    await settled()
    step(4)
    expect(errors.map((error) => error.cause.message)).toEqual(['offline'])
  })

  test("an async function keeps its own agent's blackboard across an await", async () => {
    const Double = async (bb) => {
      await null
      bb.health *= 2
      return State.SUCCEEDED
    }
    const tree = loadTree('root { action [Double] }', { functions: { Double } })
    const { spawn, behavior } = setup({ health: key.u8() })
    const agents = [1, 5].map((health) => spawn(tree, { health }))
    behavior.tick(1)
    await settled()
    expect(agents.map((entity) => behavior.get(entity, 'health'))).toEqual([2, 10])
  })
})

describe("mistreevous's faults are not kept", () => {
  test('a node that its guard stops in its first step still exits', () => {
    let checks = 0
    const self = Object.assign(new Recorder(), { Once: () => checks++ === 0 })
    expect(start('root { sequence while(Once) entry(Say, "in") exit(Left, "out") { wait } }', self).step()).toBe('F')
    expect(self.log).toEqual(['in', 'out aborted'])
  })

  test.each([
    ['reset', ({ behavior, entity }) => behavior.reset(entity)],
    ['despawn', ({ world, entity }) => removeEntity(world, entity)],
  ])('a %s exits what is running, children first', (_, stop) => {
    const self = new Recorder()
    const game = start('root exit(Left, "root") { wait exit(Left, "wait") }', self)
    game.step()
    stop(game)
    expect(self.log).toEqual(['wait aborted', 'root aborted'])
  })

  test('a lotto never draws weight 0', () => {
    const self = new Recorder()
    start('root { lotto [0, 1, 0, 1] { action [Say, 0] action [Say, 1] action [Say, 2] action [Say, 3] } }', self).step(
      99,
    )
    expect(new Set(self.log)).toEqual(new Set([1, 3]))
  })

  test('a named root keeps its guards', () => {
    const mdsl = 'root { branch [Part] } root [Part] while(No) then succeed { wait }'
    expect(start(mdsl, new Recorder()).step()).toBe('S')
  })

  test('a comment may span CRLF, and is text inside a string', () => {
    const self = new Recorder()
    start('/* one\r\ntwo " */ root { action [Say, "a /* b */ c", "\\"d\\""] }', self).step()
    expect(self.log).toEqual(['a /* b */ c', '"d"'])
  })
})

test('a guard that throws does not stay tripped', () => {
  const answers = [true, true, 'no', true, true, true]
  const { step, errors } = start('root while(Next) { flip { wait } }', { Next: () => answers.shift() })
  step()
  expect(step()).toBe('R')
  expect(errors).toHaveLength(1)
})

test('a snapshot resumes converted nodes where they were', () => {
  const mdsl = 'root { all { repeat [2, 5] { lotto { wait [100, 400] wait [250] } } retry [9] { fail { wait [0] } } } }'
  const { spawn, run, behavior } = setup()
  const entity = spawn(loadTree(mdsl))
  run(entity, 3)
  const saved = takeSnapshot(behavior)
  const expected = run(entity, 60)
  restoreSnapshot(behavior, saved)
  expect(expected).toContain('S')
  expect(run(entity, 60)).toBe(expected)
})
