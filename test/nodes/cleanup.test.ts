import { removeComponent, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { probes, setup } from '../support/harness.js'

const yes = p.condition('Yes', () => true)()
const no = p.condition('No', () => false)()
const idle = p.action('Idle', () => p.Status.Running)()

const BETWEEN = {
  nothing: (child) => child,
  sequence: (child) => p.sequence(yes, child),
  selector: (child) => p.selector(no, child),
  reactiveSequence: (child) => p.reactiveSequence(yes, child),
  reactiveSelector: (child) => p.reactiveSelector(no, child),
  parallel: (child) => p.parallel(idle, child),
  'simpleParallel as main': (child) => p.simpleParallel(child, idle),
  'simpleParallel as background': (child) => p.simpleParallel({ finish: 'delayed' }, idle, child),
  randomSelector: (child) => p.randomSelector(no, child),
  utilitySelector: (child) => p.utilitySelector(p.scored({ score: 1 }, child)),
  invert: p.invert,
  forceSuccess: p.forceSuccess,
  forceFailure: p.forceFailure,
  repeat: (child) => p.repeat({ times: 2 }, child),
  retry: p.retry,
  timeLimit: (child) => p.timeLimit({ seconds: 9 }, child),
  cooldown: (child) => p.cooldown({ seconds: 9 }, child),
  limit: (child) => p.limit({ times: 1 }, child),
  when: (child) => p.selector(p.when({ aborts: 'both' }, yes, child), idle),
  service: (child) => p.service({ interval: 1 }, yes, child),
  subtree: (child) => p.subtree(p.defineTree('part', child)),
}

test.each(Object.keys(BETWEEN))('an abort reaches a running action through %s, once', (name) => {
  const { spawn, run } = setup()
  const { act, ask, take } = probes()
  expect(run(spawn(p.reactiveSequence(ask('C', 'SFF'), BETWEEN[name](act('A', 'R')))), 3)).toBe('RFF')
  expect(take()).toBe('C +A A C -A:aborted C')
})

const other = p.defineTree('other', idle)
const ENDINGS = {
  removeEntity: ({ world }, entity) => removeEntity(world, entity),
  removeComponent: ({ world }, entity) => removeComponent(world, entity, p.Behavior),
  detach: ({ behavior }, entity) => behavior.detach(entity),
  reset: ({ behavior }, entity) => behavior.reset(entity),
  swap: ({ behavior }, entity) => behavior.attach(entity, other),
  replace: ({ behavior }, entity) => behavior.replace(behavior.treeOf(entity), other),
  dispose: ({ behavior }) => behavior.dispose(),
}

test.each(Object.keys(ENDINGS))('%s exits everything once, children first', (name) => {
  const game = setup()
  const { act, wrap, take } = probes()
  const entity = game.spawn(wrap('W', p.parallel(act('A', 'R'), act('B', 'R'))))
  game.run(entity)
  expect(take()).toBe('+W +A A +B B')
  ENDINGS[name](game, entity)
  expect(take()).toBe('-A:aborted -B:aborted -W:aborted')
  game.behavior.dispose()
  expect(take()).toBe('')
})

test.each(Object.keys(ENDINGS))('%s from inside the tick that took a token frees it', (name) => {
  const game = setup()
  const { act, wrap, take } = probes()
  const end = p.effect('End', (bb) => ENDINGS[name](game, bb.entity))
  game.spawn(wrap('Token', p.sequence(end(), act('Late', 'R'))))
  game.behavior.tick(1)
  expect(take()).toBe('+Token -Token:aborted')
})

test('a sibling that fails in the tick that took a token frees it', () => {
  const { spawn, run } = setup()
  const { act, wrap, bare, take } = probes()
  expect(run(spawn(p.parallel(wrap('Token', act('A', 'R')), bare('B', 'F'))))).toBe('F')
  expect(take()).toBe('+Token +A A B -A:aborted -Token:aborted')
})

test('an action that finishes is told its result, and is never aborted', () => {
  const { spawn, run } = setup()
  const { act, ask, wrap, take } = probes()
  expect(run(spawn(p.reactiveSequence(ask('C', 'SSSF'), wrap('W', act('A', 'RSF')))), 4)).toBe('RSFF')
  expect(take()).toBe('C +W +A A C A -A:success -W:success C +W +A A -A:failure -W:failure C')
})
