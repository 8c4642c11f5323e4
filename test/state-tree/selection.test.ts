import { expect, test } from 'vitest'
import { fromKey, key } from '../../src/index.js'
import { allOf, anyOf, consider, enterIf, measure, state, stateTree, transition } from '../../src/state-tree/index.js'
import { named, stage } from './stage.js'

test('a parent with no selectable child is passed over, and a tree with none fails', () => {
  const { ask, bare, start, ticks } = stage()
  const hollow = named('A', bare('A', 'R'), named('A1', enterIf(ask('inner', 'F'))))
  start(stateTree(hollow, named('B', enterIf(ask('open', 'FS')), bare('B', 'R'))))
  expect(ticks(3)).toEqual(['inner open = F', 'inner open B', 'B'])
})

test('a state that selects itself enters a substate only by a transition', () => {
  const { act, start, ticks, send } = stage()
  start(
    stateTree(
      state(
        { name: 'A', select: 'self' },
        act('A', 'R'),
        named('B', act('B', 'R')),
        transition({ event: 'go', to: 'B' }),
      ),
    ),
  )
  expect(ticks(1)).toEqual(['+A A'])
  send('go')
  expect(ticks(1)).toEqual(['A +B B'])
})

test.each([
  ['inOrder', [1, 0, 0]],
  ['highestUtility', [0, 0, 1]],
  ['shuffled', [1 / 3, 1 / 3, 1 / 3]],
  ['weightedUtility', [0, 1 / 4, 3 / 4]],
])('%s picks weights of 0, 1 and 3 in shares of %j', (select, shares) => {
  const { bare, start, ticks } = stage()
  start(
    stateTree({ select }, ...[0, 1, 3].map((weight) => state({ name: `w${weight}`, weight }, bare(`w${weight}`, 'S')))),
  )
  const picks = ticks(1000)
  const seen = ['w0', 'w1', 'w3'].map((name) => picks.filter((pick) => pick === name).length / picks.length)
  expect(seen).toEqual(shares.map((share) => (share % 1 === 0 ? share : expect.closeTo(share, 1))))
})

test.each([
  ['highestUtility', 'A'],
  ['weightedUtility', '= F'],
])('with only a score of 0, %s gives %s', (select, outcome) => {
  const { bare, start, ticks } = stage()
  start(stateTree({ select }, named('A', consider({ value: 0 }), bare('A', 'R'))))
  expect(ticks(1)).toEqual([outcome])
})

/** Sets the state against a rival that scores a little less, and one that scores a little more. */
function expectUtility(utility, params, considerations, hunger) {
  const { bare, start, ticks } = stage({ hunger: key.f32(), bar: key.f64() })
  const rival = state({ name: 'Rival', weight: fromKey('bar') }, bare('Rival', 'R'))
  const tree = stateTree(
    { select: 'highestUtility' },
    state({ name: 'A', ...params }, ...considerations, bare('A', 'R')),
    rival,
  )
  const winners = [-1e-9, 1e-9].flatMap((gap) => start(tree, { hunger, bar: Math.max(0, utility + gap) }) && ticks(1))
  expect(winners).toEqual(['A', 'Rival'])
}

const of = (value) => consider({ value })
test.each([
  ['AND is the least', [allOf(of(0.2), of(0.7))], 1, 0.2],
  ['OR is the greatest', [anyOf(of(0.2), of(0.7))], 1, 0.7],
  ['a state takes the least, times its weight', [of(0.9), anyOf(of(0.1), of(0.4))], 2, 0.8],
  ['none is 1', [], 0.5, 0.5],
  ['a key', [consider({ value: fromKey('hunger'), to: 200 })], 1, 0.4],
  ['a measure', [consider({ from: 100, to: 0 }, measure('Half', (bb) => bb.hunger / 2)())], 1, 0.6],
])('%s', (_, considerations, weight, utility) => {
  expectUtility(utility, { weight }, considerations, 80)
})

test.each([
  ['linear', [0, 0.25, 1]],
  ['inverse', [1, 0.75, 0]],
  ['square', [0, 0.0625, 1]],
  ['squareRoot', [0, 0.5, 1]],
  ['smooth', [0, 0.15625, 1]],
  [JSON.parse('[[10, 1], [20, 0], [20, 0.25]]'), [1, 0.5, 0.25]],
])('the curve %j is flat beyond its ends, and scores NaN as 0', (curve, scores) => {
  const shaped = consider({ value: fromKey('hunger'), curve, ...(typeof curve === 'string' && { from: 10, to: 30 }) })
  for (const [i, hunger] of [-Infinity, 15, 99, Number.NaN].entries())
    expectUtility(scores[i] ?? 0, {}, [shaped], hunger)
})
