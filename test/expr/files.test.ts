import Ajv from 'ajv'
import { addEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import * as language from '../../src/expr/index.js'
import { liveTree, loadTree, toMermaid, treeSchema, writeTree } from '../../src/formats/index.js'
import { action, condition, defineTree, effect, key, param, Status, sequence, subtree, wait } from '../../src/index.js'
import { setup } from '../support/harness.js'
import { faultsIn, faultsOf, fileOf, fixture, node } from '../support/tree-files.js'

const { act, check, expr } = language
const SAMPLE = fixture('trees/expressions-version-1.json')
const load = (source, options = {}) => loadTree(source, { nodes: language, ...options })
const use = (tree) => ({ type: 'subtree', tree })
const adding = (by, more = {}) => fileOf(node('Add'), { leaves: { Add: { act: `n = n * 10 + ${by}` } }, ...more })

/** The key `n` after one tick. */
function numberAfter(tree) {
  const { behavior, spawn, run } = setup({ n: key.f64(), m: key.f64(5) })
  const agent = spawn(tree)
  run(agent)
  return behavior.get(agent, 'n')
}

function sentries() {
  const position = { x: new Float32Array(8), y: new Float32Array(8) }
  const mood = key.enum(['calm', 'angry'])
  return { position, ...setup({ position, health: key.f32(100), anger: key.u8(), mood, target: key.entity() }) }
}

test.each([
  ['as it is stored', SAMPLE],
  ['written again', writeTree(load(SAMPLE))],
])('the sample runs %s', (_, text) => {
  const { world, behavior, spawn, run, position } = sentries()
  const target = addEntity(world)
  position.x[target] = 100
  const agent = spawn(load(text), { target })
  expect([run(agent, 2), position.x[agent]]).toEqual(['SS', 2])
  behavior.set(agent, 'health', 28.5)
  expect(run(agent, 5)).toBe('RSRRS')
  expect([behavior.get(agent, 'anger'), behavior.get(agent, 'mood')]).toEqual([20, 'angry'])
  expect([run(agent), position.x[agent]]).toEqual(['S', 4])
})

describe('faults', () => {
  /** The line and column at which the sample, once changed, has `mark`. */
  function placeOf(text, mark) {
    const lines = text.slice(0, text.indexOf(mark)).split(/\r?\n/)
    return `${lines.length}:${lines.at(-1).length + 1}`
  }

  test.each([
    ['distance(position,', 'distance(positon,', 'positon', 'check: unknown name "positon"; did you mean "position"?'],
    ['anger >= 20', 'anger >= >20', '>20', 'act: expected a value, got ">"'],
    ['anger / 80', 'anger /\\n\\t\\u0020angr', 'angr"', 'wait: unknown name "angr"; did you mean "anger"?'],
    ['30 - anger', '30 – anger', '–', 'IsBelow: unexpected "–"; write "-"'],
    ["mood = 'angry'", 'mood = ‘angry’', '‘', 'act: unexpected "‘"; write a straight quote'],
    ['value < limit', 'value < limt', 'limt', 'IsBelow: unknown name "limt"; did you mean "limit"?'],
    ['speed * dt', 'sped * dt', 'sped', 'act: unknown name "sped"; did you mean "speed"?'],
    ['"type": "Raise"', '"type": "Rase"', '"Rase"', 'unknown node "Rase"; did you mean "Raise"?'],
    ['"what += by"', '"what += by", "check": "1"', '{\n      "params": { "what"', 'a leaf has either "check" or "act"'],
    [
      '"leaves": {',
      '"leaves": { "wait" : { "act": "1" },',
      '"wait" :',
      '"wait" is a stock node; give the leaf another name',
    ],
  ])('loading places %s changed to %s', (from, to, mark, cause) => {
    const text = SAMPLE.replace(from, to)
    for (const saved of [text, text.replaceAll('\n', '\r\n')])
      expect(faultsIn(saved, { nodes: language })).toEqual([`${placeOf(text, mark)} ${cause}`])
  })

  test.each([
    [
      "mood = 'angry'",
      "mood = 'angy'",
      "= 'angy'",
      /sentry > .* > Sulk: unknown enum name "angy"; did you mean "angry"\?$/,
    ],
    ["mood == 'angry'", "mood == 'angy'", "'angy'", /unknown enum name "angy"/],
    ['what += by', 'what += position.z', 'z"', /Raise\(anger\): unknown axis "z"/],
    ['distance(', 'distanse(', 'distanse', /unknown function "distanse"; did you mean "distance"\?$/],
  ])('attaching places %s changed to %s', (from, to, mark, cause) => {
    const text = SAMPLE.replace(from, to)
    const tree = load(text)
    const [fault] = faultsOf(() => sentries().spawn(tree))
    expect(fault.split(' ')[0]).toBe(placeOf(text, mark))
    expect(fault).toMatch(cause)
  })

  test('one load reports a fault of each expression', () => {
    expect(
      faultsIn(SAMPLE.replaceAll('anger /', 'angr /').replace('value <', 'value <<'), { nodes: language }),
    ).toHaveLength(3)
  })

  test.each([
    [
      fileOf(node('check', { code: 'n' })),
      /unknown node "check"; import it from picket-ai\/expr and pass it in "nodes"$/,
    ],
    [fileOf(node('wait', { seconds: { expr: 'n' } })), /wait: .*for expressions, import picket-ai\/expr and pass it/],
    [adding(1), /for expressions, import picket-ai\/expr and pass it in "nodes"$/],
  ])('without the language, the message says where it is: %#', (file, message) => {
    expect(faultsIn(file)).toEqual([expect.stringMatching(message)])
  })
})

describe("a file's leaves", () => {
  test("hide a game's node in that file alone", () => {
    const Add = effect('Add', (bb) => void Reflect.set(bb, 'n', bb.n * 10 + 9))
    const subtrees = { own: adding(2), games: fileOf(node('Add')) }
    const file = { ...adding(1), root: node('sequence', {}, node('Add'), use('own'), use('games'), node('Add')) }
    const nodes = { ...language, Add }
    const tree = loadTree(file, { nodes, subtrees })
    expect(numberAfter(tree)).toBe(1291)
    const written = writeTree(tree)
    expect(Object.keys(JSON.parse(written).leaves)).toEqual(['Add#2', 'Add#3'])
    expect(numberAfter(loadTree(written, { nodes }))).toBe(1291)
    expect(writeTree(loadTree(written, { nodes }))).toBe(written)
  })

  test('are written once if they are equal, and keep a name that looks numbered', () => {
    const [one, two] = [1, 2].map((by) => subtree(load(adding(by))))
    const numbered = subtree(load(fileOf(node('Add#2'), { leaves: { 'Add#2': { act: 'n = n * 10 + 3' } } })))
    const written = writeTree(defineTree('all', sequence(one, two, subtree(load(adding(1))), numbered)))
    expect(Object.keys(JSON.parse(written).leaves)).toHaveLength(3)
    expect(numberAfter(load(written))).toBe(1213)
  })

  test('may use keys that only a subtree declares, also once they are written into one file', () => {
    const part = fileOf(node('Copy'), { keys: { n: 'number', m: 'number' }, leaves: { Copy: { act: 'n = m' } } })
    const tree = load(fileOf(use('part'), { keys: { n: 'number' } }), { subtrees: { part } })
    expect(numberAfter(load(writeTree(tree)))).toBe(5)
  })

  test('of a registered subtree have their faults in its own text', () => {
    const subtrees = { part: '{"version":1,"root":{"type":"A"},"leaves":{"A":{"act":"n = nn"}}}' }
    const tree = load(fileOf(use('part')), { subtrees })
    expect(() => numberAfter(tree)).toThrow(/^subtrees\[part\]:1:60: .*unknown name "nn"/)
  })
})

test('a tree in code is written with its expressions whole', () => {
  const lines = ['let a = by // "é\\', 'n = a + m']
  const inner = defineTree('inner', { by: param.number() }, () => act(lines, 'Sum'))
  const root = sequence(check('m > 1'), subtree(inner, { by: expr('m * 2') }), wait({ seconds: expr('n') }))
  const written = writeTree(defineTree('outer', root))
  expect(JSON.parse(written).subtrees.inner.root.params).toEqual({ code: lines, name: 'Sum' })
  expect(numberAfter(load(written))).toBe(15)
  expect(writeTree(load(written))).toBe(written)
})

test('a flowchart shows all of the code, with nothing that Mermaid could take for syntax', () => {
  const sum = Array(30).fill('n').join(' ')
  const file = fileOf(node('sequence', {}, node('Low'), node('act', { code: ['n = 1', `// "${sum}`] })), {
    leaves: { Low: { check: 'n < 1' } },
  })
  expect(toMermaid(load(file)).split('\n').slice(2)).toEqual([
    '  n0 --> n1(["Low<br>n #60; 1"])',
    `  n0 --> n2("act<br>n #61; 1<br>#47;#47; #34;${sum}")`,
  ])
})

test('a reload takes new code and keeps the keys, and a faulty one leaves the old code running', () => {
  const { behavior, spawn, run } = setup({ n: key.f64() })
  const live = liveTree(behavior, { file: 'a.json', source: adding(1) }, { nodes: language, onReload: () => {} })
  const agent = spawn(live.tree)
  const errors = ['2', '+', 'nn', '3'].map((by) => {
    run(agent)
    return live.reload(JSON.stringify(adding(by)))?.message
  })
  run(agent)
  expect(behavior.get(agent, 'n')).toBe(12223)
  expect(errors).toEqual([
    undefined,
    'a.json:1:88: Add: expected a value, got the end',
    expect.stringMatching(/^a\.json:1:87: .*unknown name "nn"/),
    undefined,
  ])
})

describe("a game's own check and act", () => {
  const params = { code: param.string() }
  const own = [
    condition('check', { params, check: (_, { code }) => code === 'not code!' }),
    action('act', { params, tick: (bb) => Reflect.set(bb, 'n', 7) && Status.Success }),
  ]
  const root = node('sequence', {}, node('check', { code: 'not code!' }), node('act', { code: '?' }), node('Add'))

  test.each([
    ['first', [...own, check, act]],
    ['last', [check, act, ...own]],
  ])('win when they come %s, and the file can still define leaves', (_, nodes) => {
    expect(numberAfter(loadTree({ ...adding(1), root }, { nodes }))).toBe(71)
  })

  test("are the schema's too", () => {
    const fits = new Ajv().compile(treeSchema({ nodes: [check, act, ...own] }))
    expect([{ code: 'a' }, { code: ['a'] }].map((given) => fits(fileOf(node('act', given))))).toEqual([true, false])
  })

  test('get { "expr": … } as data where they take any', () => {
    const seen = []
    const Say = action('Say', {
      params: { what: param.any() },
      tick: (_, { what }) => seen.push(what) && Status.Success,
    })
    numberAfter(loadTree(fileOf(node('Say', { what: { expr: '1 +' } })), { nodes: [check, Say] }))
    expect(seen).toEqual([{ expr: '1 +' }])
  })
})

describe('the schema', () => {
  const fits = new Ajv({ strict: true }).compile(treeSchema({ nodes: language }))
  const withLeaf = (leaf, name = 'A') => fileOf(node('wait', { seconds: 1 }), { leaves: { [name]: leaf } })
  const inSubtree = (root, more = {}) =>
    fileOf(use('a'), { subtrees: { a: { root: node('invert', {}, root) } }, ...more })

  test.each([
    [true, JSON.parse(SAMPLE)],
    [true, fileOf(node('repeat', { times: { expr: 'n' } }, node('act', { code: ['n++'], name: 'Count' })))],
    [true, inSubtree(node('Add'), { leaves: adding(1).leaves })],
    [false, inSubtree(node('Add'))],
    [false, fileOf(node('Add'))],
    [false, fileOf(node('check'))],
    [false, fileOf(node('check', { code: 1 }))],
    [false, fileOf(node('check', { code: { expr: 'n' } }))],
    [false, fileOf(node('wait', { seconds: { expr: 1 } }))],
    [false, fileOf(node('wait', { seconds: { expr: 'n', key: 'n' } }))],
    [false, fileOf(node('parallel', { succeed: { expr: 'n' } }, node('check', { code: 'n' })))],
    [false, fileOf(node('isSet', { key: { expr: 'n' } }))],
    [false, { ...adding(1), root: node('Add', {}, node('Add')) }],
    [false, { ...adding(1), root: node('wait') }],
    [false, withLeaf({})],
    [false, withLeaf({ act: 'n++', check: 'n' })],
    [false, withLeaf({ act: 'n++', params: { a: { type: 'float' } } })],
    [false, withLeaf({ act: 'n++' }, 'sequence')],
    [false, withLeaf({ act: 'n++' }, 'check')],
  ])('agrees with the loader: %# is %s', (isGood, file) => {
    expect([fits(file), faultsIn(file, { nodes: language }).length === 0]).toEqual([isGood, isGood])
  })

  test('has none of the language unless the nodes do', () => {
    expect(JSON.stringify(treeSchema())).not.toMatch(/"(expr|expression|leaves|leaf|check|act|knownNode)"/)
  })
})
