import { expect, test } from 'vitest'
import { act, check } from '../../src/expr/index.js'
import { clearKey, compare, defineTree, forceSuccess, fromKey, isSet, sequence, setKey } from '../../src/index.js'
import { KEYS } from '../expr/support/keys.js'
import { linesOf, Programs, termText } from '../expr/support/programs.js'
import { runsOf, seedOf } from '../support/property.js'
import { twins } from './twins.js'

const RUNS = runsOf(40)
const isPlain = ({ type, arrays }) => !type && Array.isArray(arrays[0])
const TYPED = Object.keys(KEYS).filter((name) => !isPlain(KEYS[name]))

function keysOf(column) {
  const declared = ({ type, axes, arrays }) => {
    const columns = type ? [] : arrays.map((array) => column(array.constructor))
    return type ?? (axes ? Object.fromEntries(axes.map((axis, i) => [axis, columns[i]])) : columns[0])
  }
  return Object.fromEntries(TYPED.map((name) => [name, declared(KEYS[name])]))
}

/** Draws until it has code that calls no function of a game's, and writes no shared key. */
function vectorisable(draw) {
  for (;;) {
    const code = draw()
    if (!/tenth|poke|isOdd|note|(common|alarm)\s*([-+*/%]?=[^=]|\+\+|--)|(\+\+|--)(common|alarm)/.test(String(code)))
      return code
  }
}

const own = (programs) =>
  programs.pick(programs.keys.filter((name) => KEYS[name].kind === 'number' && !KEYS[name].isShared).concat('f32'))
const LEAVES = [
  (programs) => act(vectorisable(() => linesOf(programs.block(1, 2)))),
  (programs) => act(vectorisable(() => linesOf(['block', programs.assignment(3)]))),
  (programs) => sequence(check(vectorisable(() => termText(programs.condition(3)))), act('u8++')),
  (programs) =>
    setKey({ key: own(programs), to: programs.pick([programs.literal(), fromKey(programs.key('number'))]) }),
  (programs) => {
    const to = programs.pick([programs.literal(), fromKey(programs.key('number'))])
    const is = programs.pick(['==', '!=', '<', '<=', '>', '>='])
    return sequence(compare({ key: programs.key('number'), is, to }), act('u16++'))
  },
  (programs) => {
    const [read, cleared] = [0, 1].map(() => programs.pick(programs.keys.filter((name) => !KEYS[name].isShared)))
    return sequence(isSet({ key: read }), clearKey({ key: cleared }))
  },
]

test('random expressions and key nodes give the same bits with vectors', () => {
  for (let seed = seedOf(0); seed < seedOf(RUNS); seed++) {
    const programs = new Programs(seed)
    programs.keys = [...new Set([...programs.keys.filter((name) => TYPED.includes(name)), 'single', 'place'])]
    const isResident = programs.chance(0.5)
    const game = twins(keysOf, { resident: (index) => isResident && index % 3 > 0 })
    const tree = defineTree(
      'random',
      sequence(...programs.some(2, 4, () => forceSuccess(programs.pick(LEAVES)(programs)))),
    )
    const agents = Array.from({ length: 14 }, (_, i) => game.spawn(tree, undefined, i > 7 ? i % 2 : 0))
    for (let tick = 0; tick < 4; tick++) {
      for (const agent of game.agents) {
        for (const name of programs.keys.filter(() => tick === 0 || programs.chance(0.3))) {
          const value = programs.valueFor(KEYS[name], [...agents, 9])
          game.each(({ behavior }) => behavior.set(agent, name, value))
        }
      }
      if (tick === 2) game.despawn(agents[2])
      game.tick(programs.pick([0.1, 1 / 60, 3]), `seed ${seed}, tick ${tick}`)
    }
    expect(game.reasonFor(tree), `seed ${seed}`).toBeUndefined()
  }
}, 600_000)
