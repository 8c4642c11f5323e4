import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import Ajv from 'ajv'
import { describe, expect, test } from 'vitest'
import { picket, scratchFile } from '../support/command.js'
import { fileOf, fixture, node } from '../support/tree-files.js'

const SAMPLE = 'test/fixtures/trees/expressions-version-1.json'
const sampleText = fixture('trees/expressions-version-1.json')
const jsonFile = (data) => scratchFile('tree.json', JSON.stringify(data))
const [check, act] = ['check', 'act'].map((type) => (code) => node(type, { code }))
const treeOf = (...leaves) => jsonFile(fileOf(node('sequence', {}, ...leaves)))

const gameModule = (text) =>
  scratchFile(
    'game.mjs',
    `import { action, defineTree, param } from '${pathToFileURL(resolve('dist/index.js'))}'
    import * as language from '${pathToFileURL(resolve('dist/expr/index.js'))}'
    const say = language.defineFunction('say', { params: ['string'], call: () => console.log('said') })
    ${text}`,
  )

async function traced(...args) {
  const { status, stdout, stderr } = await picket('trace', '--ticks', '1', '--json', ...args)
  expect(status, stderr).toBe(0)
  return stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
}

describe('check', () => {
  test("lists only the game's leaves, and the functions that are called", async () => {
    expect((await picket('check', SAMPLE)).stdout).toMatch(/: 10 nodes\n.*\nleaves: none\n$/s)
    const file = treeOf(check('canSee(foe) && abs(n)'), node('Go'), act("say('hi')"))
    expect((await picket('check', file)).stdout).toMatch(/\nleaves: Go\nfunctions: canSee, say\n$/)
  })

  test('places each fault within its expression', async () => {
    const file = scratchFile('a.json', sampleText.replace('anger / 80', 'angr / 80').replace('< limit"', '<"'))
    expect(await picket('check', file)).toMatchObject({
      status: 1,
      stderr: `${file}:10:59: wait: unknown name "angr"; did you mean "anger"?\n${file}:21:111: IsBelow: expected a value, got the end\n`,
    })
  })

  test.each([
    'export { say }',
    'export const functions = [say]',
    'export const functions = { say }',
    'export default { ...language, say }',
  ])('judges functions once it has a module with "%s"', async (text) => {
    const file = treeOf(act("say('hi')"), act("sai('hi')"), act('say(1)'), act('juggle()'), check('canSee()'))
    const { stderr } = await picket('check', file, '--nodes', gameModule(text))
    expect(
      stderr
        .replace(/^.*?:1:\d+: /gm, '')
        .trimEnd()
        .split('\n'),
    ).toEqual([
      'act: unknown function "sai"; did you mean "say"?',
      'act: say needs an enum, or a name in quotes here, got a number',
      `act: unknown function "juggle"; if it is the game's, export it from the --nodes module`,
      'check: canSee takes 1 argument, got 0',
    ])
  })

  test('finds a misspelt parameter once the file has shown that it uses the language', async () => {
    const { stderr } = await picket('check', treeOf(check('n'), node('check', { cod: 'n' })))
    expect(stderr).toContain('unknown parameter "cod"; did you mean "code"?')
  })
})

describe("a game's own check or act", () => {
  const mock = () => jsonFile({ act: { kind: 'action', script: 'R' } })

  test('is a leaf like any other if the file gives it no code, beside expressions too', async () => {
    const file = treeOf(node('check'), node('act', { code: '?', loud: true }), node('wait', { seconds: { expr: '1' } }))
    expect((await picket('check', file)).stdout).toMatch(/\nleaves: check, act\n$/)
    expect(await traced(file)).toMatchObject([{ status: 'R', calls: ['check', 'act'] }])
  })

  test('wins if the module exports it', async () => {
    const module = gameModule("export const own = action('act', { params: { code: param.string() }, tick: () => 1 })")
    const file = treeOf(check('true'), act('not code!'))
    expect((await picket('check', file, '--nodes', module)).stdout).toMatch(/\nleaves: act\n$/)
    expect(await traced(file, '--nodes', module)).toMatchObject([{ status: 'S', calls: ['act'] }])
  })

  test('wins if it is mocked', async () => {
    expect(await traced(treeOf(act('not code!')), '--mock', mock())).toEqual([
      { status: 'R', calls: ['act'], aborts: [] },
    ])
    const module = gameModule('')
    expect(await traced(treeOf(act('n++')), '--mock', mock(), '--nodes', module)).toMatchObject([{ calls: ['act'] }])
  })

  test("cannot be written to one file with the language's", async () => {
    const module = gameModule(`export const own = action('act', () => 1)
      export const subtrees = { part: defineTree('part', language.act('n++')) }`)
    const file = treeOf(node('act'), { type: 'subtree', tree: 'part' })
    expect(await picket('convert', file, '--to', 'json', '--nodes', module)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(`both the game's "act" and that of picket-ai/expr`),
    })
  })
})

describe('trace', () => {
  test('shows the values behind the results of each tick', async () => {
    const { stdout, stderr } = await picket('trace', SAMPLE, '--ticks', '2', '--set', 'health=22')
    expect(stderr).toBe('')
    expect(stdout.split('\n')).toEqual([
      '   0  Running',
      '        success  IsBelow: value (22) < limit (30)',
      '        success  Raise: what (0) += by (10)',
      "        success  Sulk: // Twice is enough. ⏎ if (anger (10) >= 20) mood = 'angry'",
      '        running  wait: seconds: anger (10) / 80 = 0.125',
      '   1  Success',
      '',
    ])
  })

  test("sets keys of every kind, and another entity's", async () => {
    const code = "mood == 'angry' && alert == true && foe.health == 5 && distance(at, foe.at) == 3 && pal != foe"
    const values = ['mood=angry', 'alert=true', 'foe.health=5', 'foe.at={"x":1,"y":2,"z":2}', 'pal.health=1']
    const [tick] = await traced(treeOf(check(code)), ...values.flatMap((value) => ['--set', value]))
    const text =
      "mood ('angry') == 'angry' && alert (true) == true && foe.health (5) == 5 && distance(at, foe.at) (3) == 3 && pal (#2) != foe (#1)"
    expect(tick).toEqual({ status: 'S', calls: [], aborts: [], values: [{ node: 'check', result: 'success', text }] })
  })

  test.each([
    ['health', '--set takes KEY=VALUE, got "health"'],
    ['helth=1', '--set: unknown key "helth"; did you mean "health"?'],
    ['position={x:1}', '--set position: the value is not JSON'],
    ['position=1', '--set: key "position" must be { x, y }, got 1'],
    ['health.anger=1', '--set: "health" does not hold an entity'],
  ])('refuses --set %s', async (value, message) => {
    expect(await picket('trace', SAMPLE, '--set', value)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    })
  })

  test.each([
    ['a = b; b = c; c = vec3(1, 2, 3); return a.z == 0'],
    ['at += normalize(goal - at) * speed * dt; speed = 2; return at.x == 0'],
    ['at = from + way; return dot(at, vec2(1, 1)) == 0'],
    ['ground.z = 2; ground += vec2(1, 1); return ground.z == 3'],
    ["last = mood; mood = 'calm'; return last != mood"],
    ['foe = pal; pal = entity; return foe == null && pal.pal == entity'],
    ['done = n < 1; let was = done; return was'],
    ['alive = true; count = alive + 1; return count == 2'],
    ['let health = 1; { let health = vec2(1, 2) } return health == 1'],
  ])('infers the keys of %s', async (code) => {
    expect(await traced(treeOf(act(code)))).toMatchObject([{ status: 'S' }])
  })

  test("infers keys from other nodes and through leaves' parameters, and makes none of a state's name", async () => {
    const state = node(
      'state',
      { name: 'Running', bindings: { home: 'vector' } },
      node('prepare', {}, node('setKey', { key: 'mood', to: 'calm' })),
      node('Copy', { from: 'mood', into: 'last' }),
      act('at = home; if (at.x == 0 && last == mood) return Running; return Failure'),
    )
    const leaves = {
      Copy: { params: { from: { type: 'key' }, into: { type: 'key' } }, act: 'into = from; return Running' },
    }
    expect(await traced(jsonFile(fileOf(node('stateTree', {}, state), { leaves })))).toMatchObject([{ status: 'R' }])
  })

  test("mocks functions, the game's and the systems' alike", async () => {
    const file = treeOf(check("!nearest('a') && !nearest('a', 5) && fuel(1) < 1 && canSee(foe)"), act("say('hi')"))
    const mock = jsonFile({ canSee: { kind: 'condition', script: 'FS' } })
    const module = gameModule(
      "export const functions = [say, language.defineFunction('fuel', { params: ['number'], returns: 'number', call: () => 9 })]",
    )
    for (const more of [[], ['--nodes', module]]) {
      const { stdout, stderr } = await picket('trace', file, '--mock', mock, '--ticks', '2', ...more)
      expect(stderr).toBe('These functions have no mock, and give true, 0 or null: nearest, fuel, say\n')
      expect(stdout.match(/^ {0,3}\S.*/gm)).toEqual(['   0  Failure  canSee', '   1  Success  canSee'])
    }
  })

  test('places a fault that only the blackboard reveals', async () => {
    const file = jsonFile(fileOf(act('at.x = 1; at = true')))
    expect((await picket('trace', file)).stderr).toMatch(
      /^\S+tree\.json:1:66: .*"at" holds a vector { x, y }, not a boolean\n$/,
    )
  })
})

test('convert keeps expressions and leaves whole', async () => {
  expect(JSON.parse((await picket('convert', SAMPLE, '--to', 'json')).stdout)).toEqual(JSON.parse(sampleText))
  expect((await picket('convert', SAMPLE, '--to', 'mermaid')).stdout).toContain('Raise(anger)<br>what #43;#61; by')
})

test('schema knows the language with no flags', async () => {
  const fits = new Ajv().compile(JSON.parse((await picket('schema')).stdout))
  expect([JSON.parse(sampleText), fileOf(node('check'))].map((file) => fits(file))).toEqual([true, false])
})
