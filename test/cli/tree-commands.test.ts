import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import Ajv from 'ajv'
import { describe, expect, test } from 'vitest'
import { picket, scratchFile, spawnPicket } from '../support/command.js'
import { fileOf, fixture, node, traceCases } from '../support/tree-files.js'

const jsonFile = (data, name = 'tree.json') => scratchFile(name, JSON.stringify(data))
const linesOf = (text) => text.trimEnd().split('\n')
const traced = async (...args) =>
  linesOf((await picket('trace', ...args, '--json')).stdout).map((line) => JSON.parse(line))

/** The same tree in each form. */
const FORMS = Object.entries({
  'guard.json': JSON.stringify(fileOf(node('sequence', {}, node('Sees'), node('Chase')))),
  'guard.mdsl': 'root { sequence { condition [Sees] action [Chase] } }',
  'guard.js':
    "print('loading')\n// BT.AddAction(function)\nBT.AddSequence()\nBT.AddCondition(Sees)\nBT.AddAction(Chase)",
})
const OUTLINE = 'sequence\n├─ Sees\n└─ Chase'
const MOCKS = {
  Sees: { kind: 'condition', script: 'FS' },
  Chase: { kind: 'action', script: 'RS' },
  'not used': { kind: 'fact', script: 'S' },
}
const TICKS = [
  { status: 'F', calls: ['Sees'], aborts: [] },
  { status: 'R', calls: ['Sees', 'Chase'], aborts: [] },
  { status: 'S', calls: ['Chase'], aborts: [] },
]

const gameModule = () =>
  scratchFile(
    'game.mjs',
    `import { action, condition } from '${pathToFileURL(resolve('dist/index.js'))}'
    export const sees = condition('Sees', () => true)
    export const globals = { Sees: sees }
    export const nodes = [action('Chases', () => 1)]`,
  )

describe.each(FORMS)('%s', (name, text) => {
  test('check prints the count, the outline and the leaves', async () => {
    const file = scratchFile(name, text)
    const stdout = `${file}: 3 nodes\n${OUTLINE}\nleaves: Sees, Chase\n`
    expect(await picket('check', file)).toMatchObject({ status: 0, stdout })
  })

  test('check judges the leaves once it has the nodes', async () => {
    const { status, stderr } = await picket('check', scratchFile(name, text), '--nodes', gameModule())
    expect(status).toBe(1)
    expect(stderr).toMatch(/guard\.\w+:\d+:\d+: .*("Chase"; did you mean "Chases"\?|Chase is not defined)\n$/)
  })

  test('convert gives JSON that traces as the original does', async () => {
    const file = scratchFile(name, text)
    const converted = scratchFile('converted.json', (await picket('convert', file, '--to', 'json')).stdout)
    for (const tree of [file, converted])
      expect(await traced(tree, '--mock', jsonFile(MOCKS), '--ticks', '3')).toEqual(TICKS)
  })
})

test('a process of its own prints the same, and exits with the same code', async () => {
  const good = scratchFile(...FORMS[2])
  for (const args of [
    ['check', good, 'absent.json', '--nodes', gameModule()],
    ['convert', good, '--to', 'json'],
    ['trace'],
  ]) {
    expect(spawnPicket(...args)).toMatchObject(await picket(...args))
  }
})

describe('check', () => {
  test('reports every bad file, and still prints the good ones', async () => {
    const bad = scratchFile('bad.mdsl', 'root {\n  flip { }\n}')
    const { status, stdout, stderr } = await picket('check', bad, 'absent.json', 'test/fixtures/trees/version-1.json')
    expect(status).toBe(1)
    expect(stderr).toBe(`${bad}:2:3: flip needs a child\nabsent.json: no such file\n`)
    expect(stdout).toContain('version-1.json: 14 nodes')
  })

  test('finds the leaves of a script in UTF-16', async () => {
    const bytes = () => Buffer.from('\uFEFFBT.AddAction(Späh)', 'utf16le')
    for (const content of [bytes(), bytes().swap16(), bytes().subarray(2)]) {
      expect((await picket('check', scratchFile('a.js', content))).stdout).toContain('leaves: Späh\n')
    }
  })

  test('lists the functions of guards and callbacks', async () => {
    const file = scratchFile('a.mdsl', 'root { action [Go] until(There) exit(Stop) }')
    expect((await picket('check', file)).stdout).toContain('leaves: There, Stop, Go\n')
  })
})

describe('trace', () => {
  test.each(['observers', 'timers', 'mdsl'])('reproduces a recorded case of %s, aborts included', async (kind) => {
    const { tree, mdsl, leaves, ticks } = traceCases(kind).find((all) => all.ticks.some(({ aborts }) => aborts.length))
    const file = mdsl ? scratchFile('tree.mdsl', mdsl) : jsonFile(tree)
    const sorted = (tick) => ({ ...tick, aborts: tick.aborts.toSorted() })
    expect((await traced(file, '--mock', jsonFile(leaves), '--ticks', `${ticks.length}`)).map(sorted)).toEqual(
      ticks.map(sorted),
    )
  })

  test('prints words by default, follows --dt, and names the leaves that have no mock', async () => {
    const file = jsonFile(fileOf(node('sequence', {}, node('wait', { seconds: 1 }), node('Go', { to: { key: 'x' } }))))
    expect(await picket('trace', file, '--ticks', '2', '--dt', '1')).toMatchObject({
      status: 0,
      stdout: '   0  Running\n   1  Success  Go\n',
      stderr: 'These leaves have no mock, and always succeed: Go\n',
    })
  })

  test('names a mock that matches no leaf', async () => {
    const mock = { kind: 'action', script: 'S' }
    const { stderr } = await picket('trace', jsonFile(fileOf(node('Go'))), '--mock', jsonFile({ Go: mock, Og: mock }))
    expect(stderr).toBe("These mocks match none of the game's leaves: Og\n")
  })

  test('mocks mistreevous calls whatever they are named and given', async () => {
    const file = scratchFile(
      'a.mdsl',
      'root { sequence entry(Log, $dt) { condition [compare, $a] action [Go, $time] } }',
    )
    expect(await traced(file, '--ticks', '1')).toEqual([{ status: 'S', calls: ['compare', 'Go'], aborts: [] }])
  })

  test('says when a mock cannot stand where its leaf does', async () => {
    const result = await picket('trace', scratchFile('a.mdsl', 'root { wait while(Chase) }'), '--mock', jsonFile(MOCKS))
    expect(result).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/with these mocks, .*must be a condition/),
    })
  })

  test('makes a key for a name that reaches its node through a subtree, and none that a view forbids', async () => {
    const subtrees = { has: { params: { name: { type: 'string' } }, root: node('isSet', { key: { param: 'name' } }) } }
    const has = { ...node('subtree', { name: 'ammo' }), tree: 'has' }
    const file = jsonFile(fileOf(node('selector', {}, has, node('Say', { a: '', b: 'time' })), { subtrees }))
    expect(await traced(file, '--ticks', '1')).toEqual([{ status: 'S', calls: ['Say'], aborts: [] }])
    expect(await picket('trace', jsonFile(fileOf(node('wait', { seconds: { key: 'time' } }))))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('unknown key "time"'),
    })
  })

  test('runs a tree with keys and subtrees', async () => {
    const statuses = (await traced('test/fixtures/trees/version-1.json', '--ticks', '2')).map(({ status }) => status)
    expect(statuses).toEqual(['R', 'S'])
  })

  test.each([
    ['{ "Go": { "kind": "action", "script": "SX" } }', /mock\.json: the script of "Go" must be a string of S, F and R/],
    ['{ "Go": { "kind": "leaf", "script": "S" } }', /mock\.json: the kind of "Go" must be/],
    ['{ "Go": }', /mock\.json:1:9: expected a value/],
  ])('refuses the mock file %s', async (mock, message) => {
    const result = await picket('trace', jsonFile(fileOf(node('Go'))), '--mock', scratchFile('mock.json', mock))
    expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) })
  })

  test("runs a script's inline leaves on keys of their own", async () => {
    const script = 'BT.AddAction((bb) => (bb.walked += bb.dt) < 0.25 ? StateRunning : StateSuccess)'
    expect((await traced(scratchFile('a.js', script), '--ticks', '2')).map(({ status }) => status)).toEqual(['R', 'S'])
  })

  test.each([
    [node('Go'), 'one tick made more than 1000000 calls'],
    [node('repeat', { times: 1e9 }, node('setKey', { key: 'a', to: 1 })), 'one tick took more than 2 seconds'],
  ])('stops a loop of a billion rounds, and names the limit: %#', (child, limit) => {
    const file = jsonFile(
      fileOf(node('sequence', {}, node('wait', { seconds: 1 }), node('repeat', { times: 1e9 }, child))),
    )
    expect(spawnPicket('trace', file, '--dt', '1')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^ +0 +Running/),
      stderr: expect.stringContaining(`${limit}; a repeat or retry`),
    })
  })

  test('takes subtrees from --nodes, and says so when one is unknown', async () => {
    const file = jsonFile(fileOf({ type: 'subtree', tree: 'X' }))
    const module = scratchFile('game.mjs', `export const subtrees = { X: 'root { wait }' }`)
    expect(await traced(file, '--nodes', module, '--ticks', '1')).toMatchObject([{ status: 'R' }])
    expect((await picket('trace', file)).stderr).toMatch(/:1:29: unknown subtree "X"; .* the --nodes module exports\n$/)
  })

  test('reports a leaf that throws, without a stack trace', async () => {
    const result = await picket(
      'trace',
      scratchFile('a.js', "BT.AddAction(function go() { throw new Error('stuck') })"),
    )
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/^.*a\.js: a > go, entity 0: stuck\n$/) })
  })
})

test('check says that an unknown node belongs in the --nodes module', async () => {
  const file = jsonFile(fileOf(node('sequence', {}, node('moveTo'), node('Juggle'))))
  expect(linesOf((await picket('check', file, '--nodes', gameModule())).stderr)).toEqual([
    `${file}:1:72: unknown node "moveTo"; import it from picket-ai/navigation and export it from the --nodes module`,
    `${file}:1:104: unknown node "Juggle"; if it is the game's, export it from the --nodes module`,
  ])
})

test('check does not blame --nodes for a word that MDSL lacks', async () => {
  const file = scratchFile('a.mdsl', 'root { juggle }')
  expect((await picket('check', file)).stderr).toBe(`${file}:1:8: unknown node "juggle"\n`)
})

test('convert draws a Mermaid flowchart', async () => {
  expect((await picket('convert', scratchFile(...FORMS[1]), '--to', 'mermaid')).stdout).toBe(
    'flowchart TD\n  n0["sequence"]\n  n0 --> n1(["Sees"])\n  n0 --> n2("Chase")\n',
  )
})

test("schema knows the game's nodes", async () => {
  const fits = new Ajv().compile(JSON.parse((await picket('schema', '--nodes', gameModule())).stdout))
  expect(['Sees', 'Chases', 'Chase'].map((type) => fits(fileOf({ type })))).toEqual([true, true, false])
})

describe("the director's nodes", () => {
  const attack = node('sequence', {}, node('commitToken'), node('Chases'), node('releaseToken', { pool: 'melee' }))
  const imp = fileOf(node('withToken', { pool: 'melee' }, node('withToken', { pool: 'roar', wait: true }, attack)))

  test('are known to check, convert and schema, with or without --nodes', async () => {
    for (const nodes of [[], ['--nodes', gameModule()]]) {
      expect((await picket('check', jsonFile(imp), ...nodes)).stdout).toMatch(
        /6 nodes\nwithToken.*\nleaves: Chases\n$/s,
      )
    }
    expect(JSON.parse((await picket('convert', jsonFile(imp), '--to', 'json')).stdout).root.params).toEqual({
      pool: 'melee',
    })
    const fits = new Ajv().compile(JSON.parse((await picket('schema')).stdout))
    const files = [{ pool: 'melee' }, {}].map((params) => fileOf(node('withToken', params, node('commitToken'))))
    expect(files.map((file) => fits(file))).toEqual([true, false])
  })

  test("give way to a game's node of the same name", async () => {
    const module = scratchFile(
      'own.mjs',
      `import { action } from '${pathToFileURL(resolve('dist/index.js'))}'
      export const own = action('withToken', () => 1)`,
    )
    const file = jsonFile(fileOf(node('sequence', {}, node('withToken'), node('commitToken'))))
    expect((await picket('check', file, '--nodes', module)).stdout).toMatch(/leaves: withToken\n$/)
  })

  test('run in trace as if every token were granted', async () => {
    const { stdout, stderr } = await picket('trace', jsonFile(imp), '--ticks', '1', '--json')
    expect(JSON.parse(stdout)).toEqual({ status: 'S', calls: ['commitToken', 'Chases', 'releaseToken'], aborts: [] })
    expect(stderr).toContain('every token is granted at once')
  })
})

describe('state trees', () => {
  const sample = fixture('trees/state-tree-version-1.json')
  const town = (text = sample) => scratchFile('town.json', text)

  test("check lists only the game's leaves, and places an unknown target", async () => {
    expect((await picket('check', town())).stdout).toMatch(
      /24 nodes\nstateTree.*\nleaves: LookAround, IsOpen, Hour, Order, Chew, Run\n$/s,
    )
    expect(await picket('check', town(sample.replace('"to": "Flee"', '"to": "Flea"')))).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/town\.json:7:15: transition: unknown state "Flea"; did you mean "Flee"/),
    })
  })

  test('convert keeps them as JSON, and draws them', async () => {
    expect(JSON.parse((await picket('convert', town(), '--to', 'json')).stdout)).toEqual(JSON.parse(sample))
    expect((await picket('convert', town(), '--to', 'mermaid')).stdout).toMatch(
      /^flowchart TD.*transition\(alarm.*state\(Dine\)/s,
    )
  })

  test('trace follows their selection, bindings and delays', async () => {
    const mock = jsonFile({ Chew: { kind: 'action', script: 'R' } }, 'mock.json')
    const hungry = town(sample.replace('"weight": 0.1', '"weight": 0'))
    expect(await traced(hungry, '--mock', mock, '--ticks', '5')).toEqual([
      { status: 'R', calls: ['LookAround', 'Hour', 'IsOpen', 'Order'], aborts: [] },
      { status: 'R', calls: ['Chew'], aborts: [] },
      { status: 'R', calls: ['Chew'], aborts: [] },
      { status: 'R', calls: ['Chew'], aborts: ['Chew'] },
      { status: 'S', calls: [], aborts: [] },
    ])
  })
})

test.each([
  'check',
  'trace a.json b.json',
  'trace a.json --dt fast',
  'trace a.json --ticks 1.5',
  'convert a.json --to xml',
  'schema a.json',
])('"%s" is bad usage', async (line) => {
  const [command, ...args] = line.split(' ')
  const stderr = expect.stringMatching(new RegExp(`^picket ${command}: .*\\nSee picket ${command} --help\\.\\n$`))
  expect(await picket(command, ...args)).toMatchObject({ status: 2, stdout: '', stderr })
})
