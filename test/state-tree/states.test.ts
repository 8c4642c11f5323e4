import { describe, expect, test } from 'vitest'
import { compare, key, repeat, sequence, timeLimit, wait } from '../../src/index.js'
import { enterIf, evaluator, prepare, stateTree, transition } from '../../src/state-tree/index.js'
import { named, stage } from './stage.js'

const onTick = (to, more = {}, ...conditions) => transition({ on: 'tick', to, ...more }, ...conditions)

describe('tasks', () => {
  test('run together from the root to the leaf, and shared ancestors stay active through a move', () => {
    const { act, start, ticks } = stage()
    start(
      stateTree(
        act('T', 'R'),
        named(
          'Duty',
          act('P', 'R'),
          named('Walk', act('W', 'RS'), transition({ to: 'next' })),
          named('Rest', act('R', 'R')),
        ),
      ),
    )
    expect(ticks(3)).toEqual(['+T T +P P +W W', 'T P W -W:success', 'T P +R R'])
  })

  test('states exit from the leaf up, and enter from the top down', () => {
    const { act, start, ticks, send } = stage()
    const branch = (name, ...more) => named(name, act(name, 'R'), named(`${name}1`, act(`${name}1`, 'R')), ...more)
    start(stateTree(branch('A', transition({ event: 'go', to: 'B' })), branch('B')))
    ticks(1)
    send('go')
    expect(ticks(1)).toEqual(['-A1:aborted -A:aborted +B B +B1 B1'])
  })

  test('the first to finish completes its state, and with no transition the root selects again', () => {
    const { act, start, ticks } = stage()
    start(stateTree(named('A', act('X', 'R'), act('Y', 'RF'), act('Z', 'R'), named('B', act('B', 'R')))))
    const entry = '+X X +Y Y +Z Z +B B'
    expect(ticks(3)).toEqual([entry, 'X Y -Y:failure -B:aborted -Z:aborted -X:aborted', entry])
  })

  test('prepare runs once, and completes its state only by failing', () => {
    const { bare, start, ticks } = stage()
    start(stateTree(named('A', prepare(bare('P', 'SF')), bare('X', 'RS'), transition({ on: 'failed', to: 'failure' }))))
    expect(ticks(3)).toEqual(['P X', 'X', 'P = F'])
  })

  test('evaluators run first, each at its interval', () => {
    const { bare, ask, start, ticks } = stage()
    start(
      stateTree(
        named('A', enterIf(ask('open', 'S')), bare('X', 'R')),
        evaluator(bare('E', 'F')),
        evaluator({ interval: 0.25 }, bare('slow', 'S')),
      ),
    )
    expect(ticks(3)).toEqual(['E slow open X', 'E X', 'E slow X'])
  })

  test('a behavior tree runs a state tree, which runs a behavior tree', () => {
    const { act, bare, start, ticks } = stage()
    const inner = stateTree(named('A', sequence(bare('X', 'S'), bare('Y', 'RS')), transition({ to: 'success' })))
    start(sequence(inner, timeLimit({ seconds: 0.125 }, stateTree(named('A', act('Z', 'R'))))))
    expect(ticks(3)).toEqual(['X Y', 'Y +Z Z', 'Z -Z:aborted = F'])
  })
})

describe('transitions', () => {
  test.each([
    ['completed', 'S', 'B'],
    ['completed', 'F', 'B'],
    ['succeeded', 'S', 'B'],
    ['succeeded', 'F', 'A'],
    ['failed', 'S', 'A'],
    ['failed', 'F', 'B'],
  ])('on %s, after %s, %s runs', (on, result, next) => {
    const { bare, start, ticks } = stage()
    start(stateTree(named('A', bare('A', result), transition({ on, to: 'B' })), named('B', bare('B', 'R'))))
    expect(ticks(2)).toEqual(['A', next])
  })

  test.each([
    ['the leaf before its parent', [onTick('X')], [onTick('Y')], 'X'],
    ['the first of equals', [onTick('Y'), onTick('X')], [], 'Y'],
    ['the highest priority, wherever it is', [onTick('X')], [onTick('Y', { priority: 1 })], 'Y'],
    ['only one whose target can be selected', [onTick('Shut', { priority: 1 })], [onTick('Y')], 'Y'],
    ['only one whose target has open ancestors', [onTick('Inside'), onTick('X')], [], 'X'],
  ])('the winner is %s', (_, own, parents, winner) => {
    const { bare, start, ticks } = stage({ open: key.u8() })
    const shut = named('Shut', enterIf(compare({ key: 'open', to: 1 })), named('Inside'))
    start(
      stateTree(
        named('P', named('A', ...own), ...parents),
        shut,
        named('X', bare('X', 'R')),
        named('Y', bare('Y', 'R')),
      ),
    )
    expect(ticks(1)).toEqual([winner])
  })

  test('a delay arms once, and does not ask its conditions again', () => {
    const { ask, bare, start, ticks } = stage()
    start(stateTree(named('A', bare('A', 'R'), onTick('success', { delay: 0.25 }, ask('ready', 'FSF')))))
    expect(ticks(4)).toEqual(['ready A', 'ready A', 'A', '= S'])
  })

  test('a completed state idles through a delay, and the root selects if the target then refuses', () => {
    const { ask, bare, start, ticks } = stage()
    start(
      stateTree(
        named('A', bare('A', 'S'), transition({ to: 'B', delay: 0.25 })),
        named('B', enterIf(ask('open', 'FS')), bare('B', 'R')),
      ),
    )
    expect(ticks(5)).toEqual(['A', '', 'open A', '', 'open B'])
  })

  test('an event lasts one turn, and the transition that takes it uses it up', () => {
    const { bare, start, ticks, send } = stage()
    const hears = (name, to) => named(name, bare(name, 'R'), transition({ event: 'go', to }))
    start(repeat({ times: 2 }, stateTree(hears('A', 'success'), hears('B', 'A'))))
    send('go')
    expect(ticks(2)).toEqual(['A', 'A'])
    send('go')
    expect(ticks(1)).toEqual(['= S'])
  })

  test('those that loop take at most two steps a tick', () => {
    const { bare, start, ticks } = stage()
    const ring = (...task) =>
      ['A', 'B', 'C'].map((name, i) => named(name, ...task.map((result) => bare(name, result)), onTick('BCA'[i])))
    start(stateTree(...ring('R')))
    expect(ticks(4)).toEqual(['B', 'C', 'A', 'B'])
    start(stateTree(...ring('S')))
    expect(ticks(4)).toEqual(['B', 'A', 'C', 'B'])
    start(stateTree(...ring(), onTick('root')))
    expect(ticks(2)).toEqual(['', ''])
  })

  test('an agent sleeps until a timer, an event or a watched key has work for it', () => {
    const { behavior, start, ticks, send } = stage({ noise: key.u8() })
    const ways = [transition({ event: 'go', to: 'success' }), onTick('failure', {}, compare({ key: 'noise', to: 1 }))]
    const agent = start(stateTree(named('A', wait({ seconds: 60 }), ...ways)))
    for (const [rouse, outcome] of [
      [() => send('go'), '= S'],
      [() => behavior.set(agent, 'noise', 1), '= F'],
    ]) {
      ticks(2)
      expect(behavior.isAsleep(agent)).toBe(true)
      rouse()
      expect(ticks(1)).toEqual([outcome])
    }
  })
})
