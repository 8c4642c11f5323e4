import { describe, expect, test } from 'vitest'
import * as director from '../../src/director/index.js'
import * as eqs from '../../src/eqs/index.js'
import { loadTree } from '../../src/formats/index.js'
import { defineTree, key, wait } from '../../src/index.js'
import * as navigation from '../../src/navigation/index.js'
import * as perception from '../../src/perception/index.js'
import { setup } from '../support/harness.js'
import { faultsIn, faultsOf } from '../support/tree-files.js'

/** The node starts at line 2, column 1. */
const fileWith = (root, keys?) => `{ "version": 1, ${keys ? `"keys": ${keys}, ` : ''}"root":\n${root} }`

describe('on load', () => {
  const SYSTEM_NODES = Object.entries({ navigation, perception, eqs, director }).flatMap(([entry, module]) =>
    Object.values(module).flatMap(({ type }) => (type ? [[type.name, entry]] : [])),
  )

  test.each(SYSTEM_NODES)('%s is said to come from picket-ai/%s', (name, entry) => {
    expect(faultsIn(fileWith(`{ "type": "${name}" }`))).toEqual([
      `2:11 unknown node "${name}"; import it from picket-ai/${entry} and pass it in "nodes"`,
    ])
  })

  test('an unknown subtree gets the nearest name, or else the ways to supply one', () => {
    const file = fileWith('{ "type": "subtree", "tree": "Flee" }')
    const subtree = defineTree('any', wait({ seconds: 1 }))
    expect(faultsIn(file)).toEqual(['2:11 unknown subtree "Flee"; define it in this file or pass it in "subtrees"'])
    expect(faultsIn(file, { subtrees: { flee: subtree } })).toEqual([
      '2:11 unknown subtree "Flee"; did you mean "flee"?',
    ])
  })

  test.each([
    ['patience', '; to read a key, write {"key": "patience"}'],
    ['2', ''],
    ['a while', ''],
  ])('the text %j for a number is taken for a key only if it could name one', (text, hint) => {
    expect(faultsIn(fileWith(`{ "type": "wait", "params": { "seconds": "${text}" } }`))).toEqual([
      `2:42 wait: "seconds" must be a number, at least 0, got "${text}"${hint}`,
    ])
  })
})

describe('on attach', () => {
  function faultsOnAttach(file) {
    const { spawn } = setup({ health: key.f32(), maxHealth: key.f32() })
    const tree = loadTree(file)
    return faultsOf(() => spawn(tree))
  }

  test('text for a number key gets its position, and the way to read a key', () => {
    const file = fileWith('{ "type": "compare", "params": { "key": "health", "is": "<", "to": "maxHealth" } }')
    expect(faultsOnAttach(file)).toEqual([
      expect.stringMatching(
        /^2:68 tree > compare.*"to" must be a number.*; to read a key, write {"key": "maxHealth"}$/,
      ),
    ])
  })

  test('a key that the blackboard lacks gets the position of its use, or of its declaration', () => {
    const root = '{ "type": "wait", "params": { "seconds": { "key": "helth" } } }'
    expect(faultsOnAttach(fileWith(root))).toEqual([
      '2:42 tree > wait($helth): unknown key "helth"; did you mean "health"?',
    ])
    expect(faultsOnAttach(fileWith(root, '{ "helth": "number" }'))).toEqual([
      '1:27 tree: unknown key "helth"; did you mean "health"?',
    ])
  })

  test("a fault in a subtree has the subtree's file", () => {
    const rest = fileWith('{ "type": "isSet", "params": { "key": "bed" } }')
    const tree = loadTree(fileWith('{ "type": "subtree", "tree": "rest" }'), { subtrees: { rest } })
    expect(() => setup({}).spawn(tree)).toThrow(/^subtrees\[rest\]:2:39: .*unknown key "bed"/)
  })
})
