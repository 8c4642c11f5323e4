import { expect, test } from 'vitest'
import { fromKey, key, scored, scorer, utilitySelector, waitForEvent } from '../../src/index.js'
import { probes, setup } from '../support/harness.js'

test('children are tried from the highest score down, and equals from the left', () => {
  const { spawn, run } = setup()
  const { bare, take } = probes()
  const children = Object.entries({ A: -1, B: 2, C: 0, D: 2 }).map(([name, score]) =>
    scored({ score }, bare(name, 'F')),
  )
  expect(run(spawn(utilitySelector(...children)))).toBe('F')
  expect(take()).toBe('B D C A')
})

/** A scores 5, and B scores each of `scores` in turn, a tick each. */
function contest(options, scores) {
  const { spawn, run, behavior } = setup({ b: key.f64() })
  const { act, take } = probes()
  const entity = spawn(
    utilitySelector(options, scored({ score: 5 }, act('A', 'R')), scored({ score: fromKey('b') }, act('B', 'R'))),
  )
  return scores.map((score) => {
    behavior.set(entity, 'b', score)
    run(entity)
    return take()
  })
}

test('without an interval the order is fixed on entry', () => {
  expect(contest({}, [0, 9, 9])).toEqual(['+A A', 'A', 'A'])
})

test('at the interval a better child takes over, after the running one has exited', () => {
  expect(contest({ interval: 0.25 }, [0, 9, 9, 0, 5])).toEqual(['+A A', 'A', '-A:aborted +B B', 'B', 'B'])
})

test('the margin must be beaten, both ways', () => {
  const log = contest({ interval: 0, margin: 1 }, [0, 6, 6.5, 4, 3.5])
  expect(log).toEqual(['+A A', 'A', '-A:aborted +B B', 'B', '-B:aborted +A A'])
})

test('a sleeper is scored at the interval, and only then', () => {
  const { spawn, run } = setup()
  const times: number[] = []
  const clocked = scorer('Clocked', (bb) => times.push(bb.time))
  run(spawn(utilitySelector({ interval: 2 }, clocked(waitForEvent({ event: 'never' })))), 6, 1)
  expect(times).toEqual([1, 3, 5])
})

test('a score that is no finite number is an error that names the scorer', () => {
  const { spawn, run } = setup()
  const entity = spawn(utilitySelector(scorer('Broken', () => Number.NaN)(probes().bare('A', 'S'))))
  expect(() => run(entity)).toThrow(/Broken, entity 1: must return a finite number, but returned NaN/)
})
