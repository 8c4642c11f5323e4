import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { FileError, loadTree, State, toMermaid, toOutline, writeTree } from '../../src/formats/index.js'
import { effect, key, param } from '../../src/index.js'
import { setup } from '../support/harness.js'
import { seeded } from '../support/property.js'
import { faultsIn, fileOf, fixture, node } from '../support/tree-files.js'
import { randomMdsl } from './random-mdsl.js'

/** Loads a text, and says whether that gave a tree. If not, every fault must point into the text. */
function loads(text, file) {
  const options = { file, agent: 'self', allowUnknownLeaves: true }
  let tree: ReturnType<typeof loadTree>
  try {
    tree = loadTree(text, options)
  } catch (error) {
    if (!(error instanceof FileError)) throw error
    const lines = text.normalize().split(/\r\n|\r|\n/)
    expect(error.faults).not.toEqual([])
    for (const { line, column } of error.faults) expect(column >= 1 && column <= lines[line - 1].length + 1).toBe(true)
    return false
  }
  expect(toOutline(loadTree(writeTree(tree), { ...options, file: 'again.json' }))).toBe(toOutline(tree))
  return true
}

describe('any text gives a tree or a positioned error', () => {
  const WORDS = [
    ...'root sequence lotto repeat flip action condition wait branch while until exit then succeed'.split(' '),
    ...'{ } [ ] ( ) , " \\ /* */ // $ $a 0 -1 1.5 1e999 null A Inner __proto__ constructor'.split(' '),
    ...['', '"a"', '\r\n', '\0'],
  ]
  const edits = (piece) => fc.array(fc.tuple(fc.nat(), piece), { minLength: 1, maxLength: 3 })
  const edited = (parts, changes) => changes.reduce((all, [at, piece]) => all.with(at % all.length, piece), parts)

  test('MDSL with words changed', () => {
    const texts = fc
      .tuple(fc.constantFrom(...fc.sample(randomMdsl, { seed: 3, numRuns: 30 })), edits(fc.constantFrom(...WORDS)))
      .map(([mdsl, changes]) => edited(mdsl.split(' '), changes).join(' '))
    const outcomes = fc.sample(texts, { seed: 5, numRuns: 800 }).map((text) => loads(text, 'a.mdsl'))
    expect(new Set(outcomes).size).toBe(2)
  })

  test('MDSL words in any order, and any characters', () => {
    const soup = fc.array(fc.constantFrom(...WORDS)).map((words) => `root { ${words.join(' ')} }`)
    const texts = fc.oneof(soup, fc.string({ unit: 'binary' }))
    fc.assert(
      fc.property(texts, (text) => void loads(text, 'a.mdsl')),
      seeded(6, 750),
    )
  })

  test.each([
    ['our JSON', fixture('trees/version-1.json')],
    [
      "mistreevous's JSON",
      `[{ "type": "root", "while": { "call": "A", "args": [{ "$": "b" }], "succeedOnAbort": true }, "child":
        { "type": "lotto", "weights": [1, 2], "exit": { "call": "B" }, "children": [
          { "type": "branch", "ref": "C" }, { "type": "action", "call": "D", "args": [1] }] } },
        { "type": "root", "id": "C", "child": { "type": "retry", "attempts": [1, 2], "child": { "type": "wait" } } }]`,
    ],
  ])('%s with each value changed', (_, text) => {
    const values = [null, -1, '', '__proto__', 'subtree', [], [null], {}, { key: 'a' }, { param: 'a' }, undefined]
    const variantsOf = (data) =>
      Object.entries(typeof data === 'object' ? data : {}).flatMap(([name, part]) =>
        [...values, ...variantsOf(part)].map((other) => Object.assign(structuredClone(data), { [name]: other })),
      )
    const outcomes = variantsOf(JSON.parse(text)).map((data) => loads(JSON.stringify(data), 'a.json'))
    expect(new Set(outcomes).size).toBe(2)
  })
})

describe('names and strings stay data', () => {
  const NAMES = ['");throw 1;("', "');throw 1;('", '`+{0}`', '*/throw 1/*', '\nthrow 1\n', '\u2028', '\\', '__proto__']

  test.each(NAMES)('%j as the name of a tree, subtree, leaf, parameter and event', (name) => {
    const seen = []
    const leaf = effect(name, { params: { [name]: param.string() }, run: (_, given) => void seen.push(given[name]) })
    const part = {
      params: { [name]: { type: 'string' } },
      root: node('sequence', {}, node(name, { [name]: { param: name } }), node('waitForEvent', { event: name })),
    }
    const file = fileOf({ ...node('subtree', { [name]: name }), tree: name }, { name, subtrees: { [name]: part } })
    const tree = loadTree(writeTree(loadTree(file, { nodes: [leaf] })), { nodes: [leaf] })
    const { spawn, run, behavior } = setup()
    const entity = spawn(tree)
    expect(run(entity)).toBe('R')
    behavior.send(entity, name)
    expect(run(entity)).toBe('S')
    expect(seen).toEqual([name])
    expect(toOutline(tree).split('\n')).toHaveLength(4)
    expect(toMermaid(tree)).toMatch(/^flowchart TD(\n {2}(n\d --> )?n\d[[(]"[^"<>`\n]+"[\])]){4}$/)
  })

  test('an MDSL call and its argument', () => {
    const seen = []
    const self = { "';throw'": (text) => seen.push(text) && State.SUCCEEDED }
    const { spawn, run } = setup({ self: key.object('transient') })
    const tree = loadTree(`root { action [';throw', "\\");throw 1;//"] }`, { agent: 'self' })
    expect(run(spawn(tree, { self }))).toBe('S')
    expect(seen).toEqual(['");throw 1;//'])
  })

  test.each(['constructor', '__proto__', 'toString'])('%s finds nothing that objects inherit', (name) => {
    expect(faultsIn(fileOf(node(name)))).toEqual([expect.stringContaining('unknown node')])
    expect(faultsIn(`root { branch [${name}] }`)).toEqual([expect.stringContaining('unknown subtree')])
    for (const leaf of [`action [${name}]`, `action [Say, $${name}]`, `wait exit(${name})`])
      expect(faultsIn(`root { ${leaf} }`, { agent: 'self' })).toEqual([expect.stringContaining('cannot be used')])
  })

  test('a name cannot add a line to a message', () => {
    const file = fileOf(node('wait', { seconds: 1 }), { keys: { 'a\nother.json:1:1: b': 'float' } })
    expect(() => loadTree(file)).toThrow(/^[^\n]+$/)
  })
})
