import { describe, expect, test } from 'vitest'
import { act } from '../../src/expr/index.js'
import { loadTree, writeTree } from '../../src/formats/index.js'
import { defineTree, isSet, key, sequence, wait } from '../../src/index.js'
import { enterIf, prepare, state, stateTree, transition } from '../../src/state-tree/index.js'
import { twins } from '../simd/twins.js'
import { collectWarnings } from '../support/walls.js'
import { named } from './stage.js'

const FLAGS = ['hurt', 'seen']
const COUNTS = ['heals', 'fights', 'idles']
const when = (flag, to, more = {}) => transition({ on: 'tick', to, ...more }, isSet({ key: flag }))
const counted = (name, count, ...rest) => named(name, prepare(act(`${count} += 1`)), ...rest)
const medic = (...rest) => stateTree(counted('Idle', 'idles'), counted('Fight', 'fights'), ...rest)
const ONCE = { reenter: false }

/** One agent on the back end under test and one on SIMD, which must agree after every tick. */
function play(root, values = { hurt: true }, bystanders = 0) {
  const game = twins(() =>
    Object.fromEntries([...FLAGS.map((name) => [name, key.boolean()]), ...COUNTS.map((name) => [name, key.f32()])]),
  )
  const tree = root.root ? root : defineTree('medic', root)
  for (let i = 0; i < bystanders; i++) game.each(({ spawn }) => spawn(tree))
  const agent = game.spawn(tree, values)
  expect(game.reasonFor(tree)).toBeUndefined()
  return {
    ...game,
    agent,
    set: (name, value) => game.each(({ behavior }) => behavior.set(agent, name, value)),
    entries(ticks) {
      for (let i = 0; i < ticks; i++) game.tick(0.125)
      return Object.fromEntries(COUNTS.map((name) => [name, game.plain.behavior.get(agent, name)]))
    },
  }
}

describe('with reenter: false', () => {
  test('a state is entered once, in code and from a file', () => {
    const warnings = collectWarnings()
    const tree = defineTree('medic', medic(counted('Heal', 'heals'), when('hurt', 'Heal', ONCE)))
    for (const one of [tree, loadTree(writeTree(tree), { nodes: [act, stateTree, state, prepare, transition] })])
      expect(play(one).entries(600).heals).toBe(1)
    expect(warnings).toEqual([])
  })

  test('later tick transitions wait for as long as its conditions hold', () => {
    const game = play(medic(counted('Heal', 'heals'), when('hurt', 'Heal', ONCE), when('seen', 'Fight', ONCE)), {
      hurt: true,
      seen: true,
    })
    expect(game.entries(20)).toMatchObject({ heals: 1, fights: 0 })
    game.set('hurt', false)
    expect(game.entries(20)).toMatchObject({ heals: 1, fights: 1 })
  })

  test("the target's own states take their course, whatever its priority", () => {
    const walk = counted('Walk', 'heals', wait({ seconds: 0.5 }), transition({ to: 'next' }))
    const drink = counted('Drink', 'fights', wait({ seconds: 2 }))
    const game = play(
      stateTree(counted('Idle', 'idles'), named('Heal', walk, drink), when('hurt', 'Heal', { ...ONCE, priority: 1 })),
    )
    expect(game.entries(15)).toEqual({ heals: 1, fights: 1, idles: 0 })
    expect(game.entries(15)).toEqual({ heals: 2, fights: 2, idles: 0 })
  })

  test('a target that has completed is entered again', () => {
    const game = play(medic(counted('Heal', 'heals', wait({ seconds: 1 })), when('hurt', 'Heal', ONCE)))
    expect(game.entries(20)).toMatchObject({ heals: 3, idles: 0 })
  })

  test('a transition to the root moves only when another state is selected', () => {
    const heal = counted('Heal', 'heals', enterIf(isSet({ key: 'hurt' })))
    const game = play(stateTree(heal, counted('Idle', 'idles'), transition({ on: 'tick', to: 'root', ...ONCE })))
    expect(game.entries(20)).toMatchObject({ heals: 1, idles: 0 })
    game.set('hurt', false)
    expect(game.entries(20)).toMatchObject({ heals: 1, idles: 1 })
  })

  test('a second event does not restart the state', () => {
    const game = play(medic(counted('Heal', 'heals'), transition({ event: 'hit', to: 'Heal', ...ONCE })))
    for (let i = 0; i < 3; i++) {
      game.each(({ behavior }) => behavior.send(game.agent, 'hit'))
      expect(game.entries(2).heals).toBe(1)
    }
  })
})

describe('without it', () => {
  test.each(['plain', 'vector'])('the state is entered on every tick, and one warning names the option: %s', (side) => {
    const warnings = collectWarnings()
    const game = play(medic(counted('Heal', 'heals'), when('seen', 'Fight'), when('hurt', 'Heal')), undefined, 5)
    const { behavior } = game[side]
    for (let i = 0; i < 600; i++) behavior.tick(0.125)
    expect(behavior.get(game.agent, 'heals')).toBe(600)
    expect(warnings).toEqual([expect.stringMatching(/^medic > .*→ Heal\).* "reenter": false/)])
  })

  test('a transition that selects the same state from above is warned of too', () => {
    const warnings = collectWarnings()
    play(medic(when('hurt', 'root'))).entries(64)
    expect(warnings).toHaveLength(1)
  })

  test.each([
    ['it is meant', [counted('Heal', 'heals'), when('hurt', 'Heal', { reenter: true })]],
    ['it has a delay', [counted('Heal', 'heals'), when('hurt', 'Heal', { delay: 0.25 })]],
    ['the state completes each time', [named('Heal', sequence(act('heals += 1'))), when('hurt', 'Heal')]],
  ])('there is no warning if %s', (_, parts) => {
    const warnings = collectWarnings()
    expect(play(medic(...parts)).entries(200).heals).toBeGreaterThan(50)
    expect(warnings).toEqual([])
  })

  test('nor for a re-entry now and then', () => {
    const warnings = collectWarnings()
    const game = play(medic(counted('Heal', 'heals'), when('hurt', 'Heal')))
    for (let i = 0; i < 600; i++) {
      game.set('hurt', i % 10 < 8)
      game.entries(1)
    }
    expect(game.entries(0).heals).toBe(480)
    expect(warnings).toEqual([])
  })
})
