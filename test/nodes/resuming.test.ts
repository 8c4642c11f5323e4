import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { probes, setup } from '../support/harness.js'

/** Each case: a tree, its statuses tick by tick, and what its leaves log. */
const CASES = {
  'the next child enters in the tick that the last one finished': [
    ({ act }) => p.sequence(act('A', 'S'), act('B', 'R')),
    'R',
    '+A A -A:success +B B',
  ],
  'a selector does not go back to a child that failed': [
    ({ bare }) => p.selector(bare('A', 'F'), bare('B', 'R')),
    'R'.repeat(10),
    `A${' B'.repeat(10)}`,
  ],
  'a selector under a cooldown starts from its first child each time': [
    ({ bare }) => p.cooldown({ seconds: 0.25 }, p.selector(bare('A', 'F'), bare('B', 'S'))),
    'SFS',
    'A B A B',
  ],
  'an aborted wait waits in full the next time': [
    ({ ask }) => p.reactiveSequence(ask('C', 'SSFSSSS'), p.wait({ seconds: 0.375 })),
    'RRFRRRS',
    'C C C C C C C',
  ],
  'a limit outlives its branch': [({ bare }) => p.limit({ times: 2 }, bare('A', 'S')), 'SSFFF', 'A A'],
  'a higher branch that fails half way does not disturb a lower one': [
    ({ act, ask, bare }) => p.reactiveSelector(p.sequence(ask('C', 'S'), bare('B', 'F')), act('A', 'R')),
    'RRR',
    'C B +A A C B A C B A',
  ],
  'a parallel does not restart a finished child': [
    ({ bare }) => p.parallel(bare('A', 'S'), bare('B', 'RS')),
    'RS',
    'A B B',
  ],
  'Running is no iteration': [({ bare }) => p.repeat({ times: 3 }, bare('A', 'R')), 'RRRR', 'A A A A'],
}

test.each(Object.keys(CASES))('%s', (name) => {
  const [tree, statuses, log] = CASES[name]
  const { spawn, run } = setup()
  const leaves = probes()
  expect(run(spawn(tree(leaves)), statuses.length)).toBe(statuses)
  expect(leaves.take()).toBe(log)
})

test("one agent's cooldown does not cool another", () => {
  const { spawn, run, behavior } = setup()
  const tree = p.defineTree('attacker', p.cooldown({ seconds: 9 }, probes().bare('Attack', 'S')))
  const first = spawn(tree)
  run(first)
  expect(run(spawn(tree))).toBe('S')
  expect(behavior.statusOf(first)).toBe(p.Status.Failure)
})

test('sixty ticks of 1/60 s end a wait of one second', () => {
  const { spawn, run } = setup()
  expect(run(spawn(p.wait({ seconds: 1 })), 61 * 5, 1 / 60)).toBe(`${'R'.repeat(60)}S`.repeat(5))
})

test('a composite keeps its place among more than 255 children', () => {
  const { spawn, run } = setup()
  const { bare, take } = probes()
  expect(run(spawn(p.sequence(...Array.from({ length: 300 }, () => bare('A', 'S')), bare('B', 'RRS'))), 3)).toBe('RRS')
  expect(take()).toBe(`${'A '.repeat(300)}B B B`)
})

test('a tree of the greatest depth runs and aborts', () => {
  const { spawn, run, behavior } = setup()
  const { act, take } = probes()
  let node = act('A', 'R')
  for (let depth = 1; depth < 200; depth++) node = depth % 2 ? p.parallel(node) : p.repeat({ times: 1 }, node)
  expect(run(spawn(node))).toBe('R')
  behavior.dispose()
  expect(take()).toBe('+A A -A:aborted')
})
