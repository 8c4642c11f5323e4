import Ajv from 'ajv'
import { removeEntity } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { loadTree, treeSchema, writeTree } from '../../src/formats/index.js'
import * as p from '../../src/index.js'
import { findRuntime } from '../../src/runtime/runtime.js'
import { Tracer } from '../../src/runtime/trace/tracer.js'
import { probes, STATUS_OF, setup } from '../support/harness.js'
import { seeded } from '../support/property.js'

const { composite, decorator, defineTree, key, param, Status } = p

const roundRobin = composite('roundRobin', {
  memory: { next: key.u16() },
  keepMemory: true,
  sleeps: true,
  tick(_, children, __, memory) {
    const status = children.tick(memory.next)
    if (status !== Status.Running) memory.next = (memory.next + 1) % children.count
    return status
  },
})

const atMost = decorator('atMost', {
  params: { ticks: param.number() },
  memory: { used: key.u8() },
  abortReason: 'it took too many ticks',
  tick: (_, child, { ticks }, memory) => (++memory.used > ticks ? Status.Failure : child.tick()),
})

test('a round robin keeps a place for each agent, until it is reset', () => {
  const { act, take } = probes()
  const { behavior, spawn, run } = setup()
  const tree = defineTree('t', roundRobin(act('A', 'S'), act('B', 'F'), act('C', 'S')))
  const first = spawn(tree)
  expect(run(first, 4)).toBe('SFSS')
  take()
  spawn(tree)
  run(first)
  expect(take()).toBe('+B B -B:failure +A A -A:success')
  behavior.reset(first)
  run(first)
  expect(take()).toBe('+A A -A:success +B B -B:failure')
})

test('without keepMemory, memory starts afresh, and a child that still runs at the end is aborted', () => {
  const { act, take } = probes()
  const { spawn, run } = setup()
  expect(run(spawn(atMost({ ticks: 2 }, act('A', 'R'))), 6)).toBe('RRFRRF')
  expect(take()).toBe('+A A A -A:aborted +A A A -A:aborted')
})

describe('written as a game would, it does what the stock node does', () => {
  const resuming = (name, goesOn) =>
    composite(name, {
      memory: { at: key.u8() },
      sleeps: true,
      tick(_, children, __, memory) {
        for (; memory.at < children.count; memory.at++) {
          const status = children.tick(memory.at)
          if (status !== goesOn) return status
        }
        return goesOn
      },
    })
  const reactive = (name, goesOn) =>
    composite(name, (_, children) => {
      for (let i = 0; i < children.count; i++) {
        const status = children.tick(i)
        if (status !== goesOn) return status
      }
      return goesOn
    })
  const own = {
    sequence: resuming('sequence', Status.Success),
    selector: resuming('selector', Status.Failure),
    reactiveSequence: reactive('reactiveSequence', Status.Success),
    reactiveSelector: reactive('reactiveSelector', Status.Failure),
    invert: decorator('invert', (_, child) => [Status.Success, Status.Failure, Status.Running][child.tick()]),
  }
  // T throws, X resets the agent, and W is a wait.
  const leaf = fc.oneof(fc.stringMatching(/^[SSFFRRRTX]{1,5}$/), fc.constant('W'))
  const { branch } = fc.letrec((tie) => ({
    branch: fc.tuple(
      fc.constantFrom(...Object.keys(own)),
      fc.array(fc.oneof({ maxDepth: 3 }, leaf, tie('branch')), { minLength: 1, maxLength: 6 }),
    ),
  }))

  function logOf(spec, nodes) {
    const log: string[] = []
    const { behavior, spawn, run } = setup({}, { onError: (error) => log.push(error.message) })
    let leaves = 0
    const build = (part) => {
      if (part === 'W') return p.wait({ seconds: 0.3 })
      if (Array.isArray(part)) return nodes[part[0]](...part[1].slice(0, part[0] === 'invert' ? 1 : 6).map(build))
      const name = `L${leaves++}`
      let calls = 0
      return p.action(name, {
        enter: (bb) => void log.push(`${bb.entity}+${name}`),
        exit: (bb, cause) => void log.push(`${bb.entity}-${name}:${cause}`),
        tick(bb) {
          const letter = part[calls++ % part.length]
          if (letter === 'T') throw new Error('thrown')
          if (letter === 'X') behavior.reset(bb.entity)
          return STATUS_OF[letter] ?? Status.Running
        },
      })()
    }
    const tree = defineTree('t', build(spec))
    const [agent] = [spawn(tree), spawn(tree)]
    for (let tick = 0; tick < 15; tick++) log.push(run(agent))
    behavior.dispose()
    return log
  }

  test('through waits, throws and resets', () => {
    const property = fc.property(branch, (spec) => void expect(logOf(spec, own)).toEqual(logOf(spec, p)))
    fc.assert(property, seeded(3, 150))
  })
})

test('children exit before the node, and a despawn in a child ends its tick', () => {
  const log: string[] = []
  const { world, behavior, spawn } = setup()
  const all = composite('all', {
    exit: (_, cause) => void log.push(`all:${cause}`),
    tick(_, children) {
      for (let i = 0; i < children.count; i++) log.push(`${i} gave ${children.tick(i)}`)
      return Status.Running
    },
  })
  const leaf = (name, tick) => p.action(name, { tick, exit: () => void log.push(`-${name}`) })()
  const die = (bb) => removeEntity(world, bb.entity) ?? Status.Running
  spawn(
    all(
      leaf('A', () => Status.Running),
      leaf('B', die),
      leaf('C', () => Status.Running),
    ),
  )
  behavior.tick(1)
  expect([log, behavior.size]).toEqual([['0 gave 2', '-A', '-B', 'all:aborted'], 0])
})

test('it can ask whether a child runs, and restart it', () => {
  const { act, take } = probes()
  const { spawn, run } = setup()
  const restart = decorator('restart', (_, child) => {
    if (child.isRunning()) child.abort()
    return child.tick()
  })
  run(spawn(restart(act('A', 'R'))), 2)
  expect(take()).toBe('+A A -A:aborted +A A')
})

test('the agent sleeps under it only if it says so', () => {
  const { behavior, spawn } = setup()
  const agents = [roundRobin(p.wait({ seconds: 9 })), atMost({ ticks: 9 }, p.wait({ seconds: 9 }))].map((root) =>
    spawn(root),
  )
  behavior.tick(1)
  expect(agents.map((agent) => behavior.isAsleep(agent))).toEqual([true, false])
})

test('its memory and its running child are in snapshots', () => {
  const { spawn, run, behavior } = setup()
  const agent = spawn(roundRobin(p.wait({ seconds: 0.25 }), p.invert(p.wait({ seconds: 0.5 }))))
  run(agent, 4)
  const snapshot = p.takeSnapshot(behavior)
  const future = run(agent, 12)
  p.restoreSnapshot(behavior, snapshot)
  expect([future, run(agent, 12)]).toEqual(['RRRFRRSRRRRF', 'RRRFRRSRRRRF'])
})

test('it is written to a file, loaded from one, and checked by the loader and the schema', () => {
  const nodes = { roundRobin, atMost }
  const text = writeTree(
    defineTree('t', roundRobin(atMost({ ticks: 1 }, p.wait({ seconds: 9 })), p.wait({ seconds: 0 }))),
  )
  const { spawn, run } = setup()
  expect(run(spawn(loadTree(text, { nodes })), 3)).toBe('RFS')
  const fitsSchema = new Ajv({ strict: true }).compile(treeSchema({ nodes }))
  const [file, twoChildren] = [JSON.parse(text), JSON.parse(text)]
  twoChildren.root.children[0].children.push(file.root.children[1])
  expect([fitsSchema(file), fitsSchema(twoChildren)]).toEqual([true, false])
  expect(() => loadTree(JSON.stringify(twoChildren), { nodes })).toThrow('needs one child')
})

test('the tracer follows it, and gives its own reason for an abort', () => {
  const { behavior, spawn, run } = setup()
  const tracer = new Tracer(findRuntime(behavior))
  const agent = spawn(roundRobin(atMost({ ticks: 1 }, p.action('Dig', () => Status.Running)())))
  tracer.watch(agent)
  run(agent)
  const { active, nodes } = tracer.traceOf(agent)
  expect(active.map((id) => nodes[id].label)).toEqual(['roundRobin', 'atMost(1)', 'Dig'])
  run(agent)
  expect(tracer.traceOf(agent).lastAbort).toBe('Dig aborted: it took too many ticks')
})

test.each([
  [(_, children) => children.tick(1), "a child's index must be 0 to 0, got 1"],
  [(_, children) => children.tick(), "a child's index must be 0 to 0"],
  [() => undefined, 'must return a Status'],
])('a mistake in it is an error of that agent: %#', (tick, message) => {
  const { spawn, run } = setup()
  expect(() => run(spawn(composite('bad', tick)(p.wait({ seconds: 1 }))))).toThrow(message)
})

test('children cannot be used outside the tick, and an observer below a decorator is refused', () => {
  const { spawn, run } = setup()
  const kept: p.Children[] = []
  run(
    spawn(
      composite('keep', (_, children) => (kept.push(children) ? children.tick(0) : Status.Failure))(
        p.wait({ seconds: 1 }),
      ),
    ),
  )
  expect(() => kept[0].tick(0)).toThrow('only in its own tick')
  const observer = p.when({ aborts: 'lowerPriority' }, p.condition('C', () => true)(), p.wait({ seconds: 1 }))
  expect(() => defineTree('t', p.selector(atMost({ ticks: 1 }, observer), p.wait({ seconds: 1 })))).toThrow(
    'must go above it',
  )
})
