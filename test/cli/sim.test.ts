import { spawnSync } from 'node:child_process'
import { readFileSync, truncateSync } from 'node:fs'
import { expect, test } from 'vitest'
import { MAIN, picket, scratchFile } from '../support/command.js'

const json = async (...args) => JSON.parse((await picket('sim', ...args, '--json')).stdout)
const recording = (fields) => JSON.stringify({ version: 1, frames: [[0.02, 300, 350]], ...fields })

test('--follow reproduces a recorded run', async () => {
  const rows = (text) =>
    text
      .trim()
      .split('\n')
      .map((line) => line.split(','))
  const [head, ...got] = rows(
    (await picket('sim', 'lab', '--input', 'test/fixtures/traces/lab/run-1.json', '--follow')).stdout,
  )
  const [, ...wanted] = rows(readFileSync('test/fixtures/traces/lab/run-1.csv', 'utf8'))
  expect(head).toEqual(['state', 'x', 'y'])
  expect(got.map(([state, x, y]) => [state, Number(x), Number(y)])).toEqual(
    wanted.map(([state, x, y]) => [state, expect.closeTo(Number(x), 1), expect.closeTo(Number(y), 1)]),
  )
})

test('--json accounts for every agent tick, and has the same hash where code generation is forbidden', async () => {
  const args = ['kickers', '--agents', '20', '--ticks', '300', '--seed', '4', '--variant', 'teams']
  const result = await json(...args)
  expect(result).toMatchObject({
    scene: 'kickers',
    agents: 20,
    ticks: 300,
    msPerTick: { behavior: expect.any(Number) },
  })
  expect(Object.values(result.states).reduce((a, b) => a + b)).toBe(6000)
  const strict = spawnSync(process.execPath, [
    '--disallow-code-generation-from-strings',
    MAIN,
    'sim',
    ...args,
    '--json',
  ])
  expect(JSON.parse(strict.stdout).hash).toBe(result.hash)
})

test('the crowd is in code unless a flag or a recording asks for expressions', async () => {
  const hash = async (fields, ...args) =>
    (await json('crowd', '--input', scratchFile('run.json', recording({ agents: 5, ...fields })), ...args)).hash
  const [plain, expressions] = [await hash({}), await hash({}, '--variant', 'expressions')]
  expect(expressions).not.toBe(plain)
  expect([await hash({}, '--variant', 'code'), await hash({ variant: 'expressions' })]).toEqual([plain, expressions])
})

test('every back end gives the same hash, and simd says which tree ran without vectors', async () => {
  const run = (backend, variant) =>
    picket('sim', 'crowd', '--agents', '50', '--ticks', '60', '--variant', variant, '--backend', backend, '--json')
  const runs = []
  for (const backend of ['compiled', 'interpreted', 'simd']) runs.push(await run(backend, 'expressions'))
  expect(new Set(runs.map(({ stdout, stderr }) => JSON.parse(stdout).hash + stderr)).size).toBe(1)
  expect((await run('simd', 'code')).stderr).toContain('IsPlayerInRange(60): it calls JavaScript')
  expect(await run('gpu', 'code')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('choose from compiled, interpreted, simd'),
  })
})

test("a recording's setup applies unless a flag says otherwise", async () => {
  const file = scratchFile('run.json', recording({ scene: 'crowd', agents: 7, seed: 3 }))
  const result = await json('crowd', '--input', file)
  expect(result).toMatchObject({
    agents: 7,
    ticks: 1,
    hash: (await json('crowd', '--input', file, '--seed', '3')).hash,
  })
  expect((await json('crowd', '--input', file, '--agents', '9')).agents).toBe(9)
})

test.each([
  ['a comment and a trailing comma', `// By hand.\n${recording().replace(']]', '],]')}`],
  ['a byte-order mark', Buffer.from(`\uFEFF${recording()}`)],
  ['UTF-16', Buffer.from(`\uFEFF${recording()}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${recording()}`, 'utf16le').swap16()],
])('reads a recording with %s', async (_, bytes) => {
  expect((await picket('sim', 'lab', '--follow', '--input', scratchFile('run.json', bytes))).stdout).toBe(
    'state,x,y\nChase,204.400,350.000\n',
  )
})

test.each([
  ['', 'the file is empty'],
  ['{"version":1,', 'not JSON'],
  [`{"version":1,"frames":${'['.repeat(20_000)}${']'.repeat(20_000)}}`, 'nested more than 500 levels'],
  [recording({ version: 2 }), 'version 2'],
  [recording({ scene: 'crowd' }), 'records the scene "crowd"'],
  [recording({ agents: -1 }), 'agents must be'],
  [
    recording({
      frames: [
        [0.1, 1, 1],
        [-1, 1, 1],
      ],
    }),
    'frames[1] has a negative dt',
  ],
  [
    recording({ frames: [[0.1, '1', 1]] }),
    'frames[0] must be [dt, x, y] in numbers, with an optional list of actions, got [0.1,"1",1]',
  ],
  [recording({ frames: [[0.1, 1, 1, ['jump']]] }), 'action "jump"'],
])('a bad recording exits 1 with its cause: %#', async (content, cause) => {
  const file = scratchFile('run.json', content)
  const { status, stdout, stderr } = await picket('sim', 'lab', '--input', file)
  expect({ status, stdout, stderr }).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(cause) })
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(`${file}: `)])
})

test('a recording of 180 MB is refused by its size', async () => {
  const file = scratchFile('run.json', recording())
  truncateSync(file, 180e6)
  const stderr = `${file}: the file is larger than 160 MiB\n`
  expect(await picket('sim', 'lab', '--input', file)).toMatchObject({ status: 1, stderr })
})

test('a missing recording is named', async () => {
  const stderr = 'absent.json: no such file\n'
  expect(await picket('sim', 'lab', '--input', 'absent.json')).toMatchObject({ status: 1, stderr })
})

test.each([
  [[], 'Usage'],
  [['fly'], 'unknown command "fly"'],
  [['sim'], 'name one scene'],
  [['sim', 'pub'], 'choose from crowd'],
  [['sim', 'lab', '--agents', '1.5'], 'agents must be a whole number'],
  [['sim', 'lab', '--fast'], '--fast'],
  [['demo', '--port', '70000'], 'port must be'],
])('bad usage exits 2: %j', async (args, cause) => {
  expect(await picket(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) })
})

test.each(['sim', 'demo'])('%s has --help', async (command) => {
  expect(await picket(command, '--help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Usage: picket ${command}`),
  })
})
