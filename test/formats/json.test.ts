import Ajv from 'ajv'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { loadTree, toOutline, treeSchema, writeTree } from '../../src/formats/index.js'
import * as picket from '../../src/index.js'
import { build, STOCK_NODES, setup } from '../support/harness.js'
import { seeded } from '../support/property.js'
import { randomTree } from '../support/random-trees.js'
import { faultsIn, fileOf, fixture, node } from '../support/tree-files.js'
import { randomMdsl } from './random-mdsl.js'

const { action, asyncAction, condition, defineTree, effect, key, param, Status, scorer, sequence, subtree, wait } =
  picket

const params = { id: param.number(), script: param.string() }
const idle = () => {}
const nodes = {
  Act: action('Act', { params, tick: idle }),
  Bare: action('Bare', { params, tick: idle }),
  Ask: condition('Ask', { params, check: idle }),
  Effect: effect('Effect', { params, run: idle }),
  Job: asyncAction('Job', { params, run: idle }),
  Wrap: picket.wrapper('Wrap', { params, enter: idle }),
  Score: scorer('Score', { params, score: idle }),
}
const fitsSchema = new Ajv({ strict: true }).compile(treeSchema({ nodes }))

/** Node types compare by identity, except those of subtrees, which are made for each use. */
const shapeOf = ({ type, params, children }) =>
  type.body ? [type.body.name, params, shapeOf(type.body.root)] : [type.lower, params, children.map(shapeOf)]

describe('writing and reading', () => {
  test('every node comes back as it was, and fits the schema', () => {
    const unseen = new Set([...STOCK_NODES.keys(), 'subtree'])
    const check = (spec) => {
      const tree = defineTree(
        'random',
        build(spec, ({ type }) => nodes[type]),
      )
      const text = writeTree(tree)
      const loaded = loadTree(text, { nodes })
      expect(shapeOf(loaded.root)).toEqual(shapeOf(tree.root))
      expect(loaded).toMatchObject({ name: 'random', size: tree.size, depth: tree.depth })
      expect(toOutline(loaded).split('\n')).toHaveLength(tree.size)
      expect(fitsSchema(JSON.parse(text))).toBe(true)
      for (const [, type] of text.matchAll(/"type": "(\w+)"/g)) unseen.delete(type)
    }
    fc.assert(fc.property(randomTree, check), seeded(7, 100))
    expect([...unseen]).toEqual([])
  })

  test('converted mistreevous trees fit the schema', () => {
    for (const mdsl of fc.sample(randomMdsl, { seed: 2, numRuns: 20 }))
      expect(fitsSchema(JSON.parse(writeTree(loadTree(mdsl, { agent: 'self' }))))).toBe(true)
  })

  test("every type of a tree's own parameter is kept", () => {
    const specs = {
      count: param.number({ min: 1, max: 5, integer: true, default: 2 }),
      speed: param.number(),
      loud: param.boolean({ default: false }),
      word: param.string({ default: '' }),
      home: param.vec2({ default: { x: 1, y: 2 } }),
      extra: param.any({ default: null }),
      gait: param.choice(['walk', 'run'], { default: 'run' }),
      target: param.entity(),
      store: param.key(),
    }
    const text = writeTree(defineTree('part', specs, ({ speed }) => wait({ seconds: speed })))
    expect(JSON.stringify(loadTree(text).params)).toBe(JSON.stringify(specs))
    expect(fitsSchema(JSON.parse(text))).toBe(true)
  })

  test('a subtree is written once, and two of one name stay apart', () => {
    const [short, long] = [1, 2].map((seconds) => defineTree('rest', wait({ seconds })))
    const tree = defineTree('day', sequence(subtree(short), subtree(long), subtree(short)))
    expect(Object.keys(JSON.parse(writeTree(tree)).subtrees)).toHaveLength(2)
    expect(shapeOf(loadTree(writeTree(tree)).root)).toEqual(shapeOf(tree.root))
  })

  test('any string survives', () => {
    const check = (script) => {
      const text = writeTree(defineTree('text', nodes.Act({ id: 0, script })))
      expect(loadTree(Buffer.from(text), { nodes }).root.params.script).toBe(script)
    }
    fc.assert(fc.property(fc.string({ unit: 'binary' }), check), { seed: 1, examples: [['e\u0301'], ['\ud800']] })
  })
})

describe('a stored version 1 file', () => {
  const text = fixture('trees/version-1.json')
  const blackboard = { alarm: key.boolean(), patience: key.f32(0.25), mood: key.enum(['tense', 'calm']) }
  const said = []
  const Say = effect('Say', { params: { text: param.string() }, run: (_, { text }) => void said.push(text) })
  const tree = loadTree(text, { nodes: [Say] })

  test('runs, and each use of its subtree has its own parameters', () => {
    const { spawn, run, behavior } = setup(blackboard)
    const entity = spawn(tree)
    expect(run(entity, 3)).toBe('RSR')
    behavior.set(entity, 'alarm', true)
    expect(run(entity, 3)).toBe('RRS')
    expect(said).toEqual(['all is well', 'all is well', 'halt'])
    expect(behavior.get(entity, 'mood')).toBe('calm')
  })

  test('is written back without loss', () => {
    expect(JSON.parse(writeTree(tree))).toEqual(JSON.parse(text))
  })

  test('has its keys checked against the game', () => {
    expect(() => setup({ ...blackboard, alarm: key.u8() }).spawn(tree)).toThrow('key "alarm" should hold a boolean')
    expect(() => setup({ alarm: key.boolean() }).spawn(tree)).toThrow('unknown key "patience"')
  })

  test('has its keys checked against its nodes', () => {
    const edited = text.replace('"key": "alarm"', '"key": "alarn"').replace('"number", "mood"', '"vector", "mood"')
    expect(faultsIn(edited, { nodes: [Say] })).toEqual([
      '12:49 isSet: unknown key "alarn"; did you mean "alarm"?',
      '13:70 subtree: "pause" needs a key that holds a number, but "patience" holds a vector',
    ])
    const Look = action('Look', { needs: ['eyes'], tick: () => Status.Success })
    expect(faultsIn(fileOf(node('Look'), { keys: {} }), { nodes: [Look] })).toEqual([
      expect.stringContaining('needs the key "eyes"'),
    ])
  })
})

describe('the schema and the loader both refuse', () => {
  const rest = node('wait', { seconds: 1 })
  test.each([
    ['an unknown node', fileOf(node('Akt'))],
    ['an unknown parameter', fileOf(node('wait', { seconds: 1, jitter: 1 }))],
    ['a missing parameter', fileOf(node('wait'))],
    ["a wrong type for the game's node", fileOf(node('Act', { id: 'one', script: '' }))],
    ['a number out of range', fileOf(node('wait', { seconds: -1 }))],
    ['a key for a constant', fileOf(node('when', { aborts: { key: 'k' } }, node('isSet', { key: 'k' }), rest))],
    ['a missing child', fileOf(node('invert'))],
    ['a second child', fileOf(node('invert', {}, rest, rest))],
    ['a child under a leaf', fileOf({ ...rest, children: [rest] })],
    ['an empty composite', fileOf(node('sequence'))],
    ['a subtree without a name', fileOf(node('subtree'))],
    ['an unknown field', fileOf(rest, { roots: [] })],
    ['an unknown kind of key', fileOf(rest, { keys: { a: 'float' } })],
    ['a choice without options', fileOf(rest, { params: { a: { type: 'choice', options: [] } } })],
    ['another version', fileOf(rest, { version: 2 })],
  ])('%s', (_, file) => {
    expect(fitsSchema(JSON.parse(JSON.stringify(file)))).toBe(false)
    expect(faultsIn(file, { nodes })).toHaveLength(1)
  })
})
