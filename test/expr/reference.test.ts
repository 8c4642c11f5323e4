import { expect, test } from 'vitest'
import { MATHS } from '../../src/expr/translate/maths.js'
import { runsOf, seedOf } from '../support/property.js'
import { expectAgreement } from './support/compare.js'
import { KEYS } from './support/keys.js'
import { linesOf, Programs } from './support/programs.js'
import { randomLeaf, randomTree } from './support/trees.js'

const RUNS = runsOf(30)

const CASES = {
  'an assignment': (programs) => ({ type: 'act', code: ['block', programs.assignment(programs.pick([1, 2, 3]))] }),
  'a check': (programs) => randomLeaf(programs, 'check', 2, false),
  'an act': (programs) => randomLeaf(programs, 'act', programs.pick([2, 3]), false),
  'a leaf with parameters': (programs) => randomLeaf(programs, programs.pick(['check', 'act']), 1, true),
  'a tree of expressions and leaves in code': (programs) => randomTree(programs, 3),
}

test.each(Object.keys(CASES))(
  '%s does what the plain evaluator does',
  (name) => {
    const first = Object.keys(CASES).indexOf(name) * 1_000_000
    for (let seed = seedOf(first); seed < seedOf(first + RUNS); seed++) {
      const programs = new Programs(seed)
      expectAgreement(CASES[name](programs), programs, `seed ${seed}`)
    }
  },
  600_000,
)

test('the random programs use every function, operator, statement and key', () => {
  const code = Array.from({ length: 100 }, (_, seed) => linesOf(new Programs(seed).block(2, 3))).join(' ')
  const marks = '! - + * / % < <= > >= == != === !== && || ? = += -= *= /= %= ++ --'.split(' ')
  const words = 'let const if else return Running dt time entity null PI Infinity'.split(' ')
  const used = new Set(code.match(/\w+|[-+*/%<>=!&|?]+/g))
  expect([...Object.keys({ ...MATHS, ...KEYS }), ...marks, ...words].filter((word) => !used.has(word))).toEqual([])
})
