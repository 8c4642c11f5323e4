import { expect, test } from 'vitest'
import { pointAt } from '../../../src/demo/scaffold/field.js'
import { step } from '../../../src/demo/scaffold/scene.js'
import { ALARM, STATE } from '../../../src/demo/scenes/town/person.js'
import { town } from '../../../src/demo/scenes/town/simulation.js'
import { distance } from '../../../src/index.js'
import { backend } from '../../support/harness.js'

const DT = 1 / 32

test.each([
  ['in the middle of town', 600, 2, 16, 'lod-off'],
  ['at a market', 5000, 3, 10, 'lod-on'],
  ["where it cuts people off at the town's edge", 1500, 1, 24, 'lod-on'],
])('people keep away from an alarm %s while it rings, and come back after', (_, count, seed, place, detail) => {
  const game = town.create({ agents: count, seed, backend })
  const { agents, state, position, alarm, layout } = game
  const play = (seconds, each = () => {}) => {
    for (let i = 0; i < seconds / DT; i++) {
      step(game, [DT, 0, 0])
      each()
    }
  }
  const away = (person) => distance(pointAt(position, person), alarm)
  const isCalm = (person) => state[person] < STATE.Flee
  const inRing = (people) => people.filter((person) => away(person) < ALARM.panic)
  play(6.5)
  step(game, [DT, layout.places[place].x, layout.places[place].y, ['alarm', detail]])
  const outsiders = agents.filter((person) => isCalm(person) && away(person) > ALARM.panic + 6)
  const turnedBack = new Set()
  play(ALARM.seconds - DT, () => {
    expect(inRing(outsiders)).toEqual([])
    for (const person of outsiders) {
      if (isCalm(person) || turnedBack.has(person)) continue
      expect(away(person)).toBeLessThan(ALARM.panic + 40)
      turnedBack.add(person)
    }
  })
  expect(turnedBack.size).toBeGreaterThan(count / 100)
  expect(inRing(agents.filter(isCalm))).toEqual([])
  play(9)
  expect(inRing(agents.filter(isCalm)).length).toBeGreaterThan(count / 100)
})

test('those who run from one alarm do not run into the next', () => {
  const game = town.create({ agents: 1500, seed: 4, backend })
  const { agents, state, position, alarm, layout } = game
  const away = (person) => distance(pointAt(position, person), alarm)
  const raise = ({ x, y }) => step(game, [DT, x, y, ['alarm']])
  raise(layout.places[9])
  for (let i = 0; i < 8; i++) step(game, [DT, 0, 0])
  raise(layout.places[23])
  const runners = agents.filter((person) => state[person] === STATE.Flee && away(person) > ALARM.panic + 24)
  let nearest = Infinity
  for (let i = 1; i < ALARM.seconds / DT; i++) {
    step(game, [DT, 0, 0])
    nearest = Math.min(nearest, ...runners.map(away))
  }
  expect(nearest).toBeGreaterThan(ALARM.panic)
  expect(nearest).toBeLessThan(ALARM.panic + 24)
})
