import * as fs from 'node:fs'
import { request } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text as bodyOf } from 'node:stream/consumers'
import { build, createServer } from 'vite'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { hashOf } from '../../src/core/hash.js'
import { picket } from '../../src/vite/index.js'
import { saveRoute } from '../../src/vite/save-route.js'

const OLD = '// caf\u00e9\n{ "version": 1,\n  "root": { "type": "Patrol" } }\n'
const NEW = OLD.replace('Patrol', 'Attack')
const PLAIN = OLD.slice(OLD.indexOf('{'))
const FILES = {
  'guard.json': OLD,
  'guard.mdsl': 'root { action [Patrol] }',
  'guard.js': 'BT.AddAction(() => true)',
  'both.json': PLAIN,
  'target.json': OLD,
  'node_modules/pack/tree.json': OLD,
  'stranger.json': OLD,
}
const TREES = ['guard.json', 'guard.mdsl', 'guard.js', 'both.json', 'link.json', 'node_modules/pack/tree.json']
const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'picket-')))
const at = (name: string) => join(root, name)
const read = (name: string) => fs.readFileSync(at(name), 'utf8')
const config = { root, configFile: false as const, logLevel: 'silent' as const }
let game: Awaited<ReturnType<typeof serve>>

/** Vite's own checks are off, as they are in its older versions. */
async function serve(options?) {
  const server = await createServer({
    ...config,
    base: '/game/',
    plugins: [picket(options)],
    resolve: { preserveSymlinks: true },
    optimizeDeps: { noDiscovery: true },
    server: { host: '127.0.0.1', port: 0, watch: null, cors: true, allowedHosts: true },
  })
  await server.listen()
  for (const url of ['/main.js', '/both.json']) await server.transformRequest(url)
  const modules = await Promise.all(TREES.map((name) => server.transformRequest(`\0picket:${at(name)}.tree`)))
  const { host, port, origin } = new URL(server.resolvedUrls.local[0])
  const post = (change = {}, headers = {}, method = 'POST') =>
    new Promise((resolve, reject) => {
      const body =
        typeof change === 'string'
          ? change
          : JSON.stringify({ file: 'guard.json', base: hashOf(OLD), text: NEW, ...change })
      const all = Object.entries({ host, origin, 'content-type': 'application/json', ...headers }).filter(
        ([, one]) => one,
      )
      const to = { host: '127.0.0.1', port, path: '/game/__picket/save', agent: false }
      request({ ...to, method, headers: Object.fromEntries(all) }, async (response) =>
        resolve(`${response.statusCode} ${await bodyOf(response)}`.trim()),
      )
        .on('error', reject)
        .end(body)
    })
  return { server, port, post, code: modules.map(({ code }) => code) }
}

function writeFiles() {
  for (const [name, text] of Object.entries(FILES)) {
    fs.rmSync(at(name), { force: true })
    fs.writeFileSync(at(name), text)
  }
}

beforeAll(async () => {
  fs.mkdirSync(at('node_modules/pack'), { recursive: true })
  writeFiles()
  fs.symlinkSync(at('target.json'), at('link.json'))
  const imports = [...TREES.map((name) => `${name}?tree`), 'both.json']
  fs.writeFileSync(
    at('main.js'),
    imports.map((name, i) => `import t${i} from './${name}'; console.log(t${i})`).join('\n'),
  )
  game = await serve()
})
afterAll(async () => {
  await game.server.close()
  fs.rmSync(root, { recursive: true })
})
const check = (name, run) =>
  test(name, async () => {
    onTestFinished(writeFiles)
    await run()
    expect(fs.readdirSync(root).filter((file) => file.endsWith('.tmp'))).toEqual([])
  })

const utf16 = (text: string) => Buffer.from(text, 'utf16le')
for (const [name, encode] of Object.entries({
  'a byte-order mark': (text) => Buffer.from(`\uFEFF${text}`),
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'mixed line ends': (text) => Buffer.from(text.replace('} }\n', '} }\r\n')),
  'decomposed accents': (text) => Buffer.from(text.normalize('NFD')),
  'UTF-16': (text) => utf16(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
  'big-endian UTF-16': (text) => utf16(`\uFEFF${text}`).swap16(),
  'UTF-16 with no mark': utf16,
}))
  check(`a file keeps ${name}`, async () => {
    fs.writeFileSync(at('guard.json'), encode(OLD))
    expect(await game.post()).toBe('204')
    expect(fs.readFileSync(at('guard.json'))).toEqual(encode(NEW))
  })

check('a file keeps its permissions, and a link stays a link', async () => {
  fs.chmodSync(at('target.json'), 0o660)
  const { mode } = fs.statSync(at('target.json'))
  expect(await game.post({ file: 'link.json' })).toBe('204')
  expect([read('target.json'), fs.statSync(at('target.json')).mode]).toEqual([NEW, mode])
  expect(fs.lstatSync(at('link.json')).isSymbolicLink()).toBe(true)
})

check('a file that is read-only, changed, gone or swapped for a link is left alone', async () => {
  fs.chmodSync(at('guard.json'), 0o444)
  expect(await game.post()).toBe('403 guard.json is read-only')
  writeFiles()
  fs.appendFileSync(at('guard.json'), '// mine')
  expect([await game.post(), read('guard.json')]).toEqual([expect.stringMatching(/^409 .*changed/), `${OLD}// mine`])
  fs.rmSync(at('guard.json'))
  expect([await game.post(), fs.existsSync(at('guard.json'))]).toEqual([expect.stringMatching(/^409/), false])
  fs.symlinkSync(at('stranger.json'), at('guard.json'))
  expect([await game.post(), read('stranger.json')]).toEqual([expect.stringMatching(/^409/), OLD])
})

check('of two saves at once, one is written and the other refused', async () => {
  const texts = [NEW, OLD.replace('Patrol', 'Flee')]
  const answers = await Promise.all(texts.map((text) => game.post({ text })))
  expect(answers.map((answer) => answer.slice(0, 3)).sort()).toEqual(['204', '409'])
  expect(read('guard.json')).toBe(texts[answers.indexOf('204')])
})

check('other origins, other files, bad requests and invalid trees are refused', async () => {
  const { post, port } = game
  const onto = (file, text) => post({ file, base: hashOf(FILES[file]), text })
  for (const [answer, expected] of [
    [post({}, { origin: undefined }), /^403 only a page/],
    [post({}, { origin: 'null' }), /^403 only a page/],
    [post({}, { origin: 'http://127.0.0.1:1' }), /^403 only a page/],
    [post({}, { 'sec-fetch-site': 'same-site' }), /^403 only a page/],
    [post({}, { host: `other.test:${port}`, origin: `http://other.test:${port}` }), /^403 .*allowedHosts/],
    [post({}, {}, 'PUT'), /^405/],
    [post({}, { 'content-type': 'text/plain' }), /^415/],
    [post({}, { 'transfer-encoding': 'chunked' }), /^411/],
    [post({}, { 'content-length': 2 ** 26 }), /^413/],
    ...['{', 'null', { text: 7 }, { base: null }].map((body) => [post(body), /^400/]),
    ...['stranger.json', 'main.js', './guard.json', at('guard.json'), 'node_modules/pack/tree.json'].map((file) => [
      post({ file }),
      /^403 the game does not import/,
    ]),
    [onto('guard.json', ''), /^422 .*empty/],
    [onto('guard.json', '{ "version": 1 }'), /^422 guard.json:1:1: .*root/],
    [onto('guard.mdsl', 'root {'), /^422 guard.mdsl:1:6/],
    [onto('guard.js', 'BT.AddAction('), /^422 guard.js:1:14/],
    [onto('both.json', NEW), /^422 .*plain JSON/],
  ])
    expect(await answer).toMatch(expected)
  expect(Object.keys(FILES).map(read)).toEqual(Object.values(FILES))
})

test.each([
  [false, 403],
  [true, 415],
])('with the network allowed: %s, an empty request from another machine gets %i', async (allowsNetwork, status) => {
  const headers = { host: 'game.test', origin: 'http://game.test' }
  const socket = { remoteAddress: '192.0.2.2', localAddress: '192.0.2.1' }
  const writeHead = vi.fn(() => ({ end() {} }))
  const route = saveRoute({ config: { server: { allowedHosts: ['.test'] } }, allowsNetwork, save() {} })
  await route({ url: '/__picket/save', method: 'POST', headers, socket }, { writeHead })
  expect(writeHead.mock.calls[0][0]).toBe(status)
})

check('a build, and a server with saving off, have none of it', async () => {
  expect(game.code.map((code) => code.includes('/game/__picket/save'))).toEqual(
    TREES.map((name) => !name.includes('/')),
  )
  const off = await serve({ save: false })
  onTestFinished(() => off.server.close())
  expect([await off.post(), read('guard.json')]).toEqual([expect.stringMatching(/^404/), OLD])
  const options = { write: false, minify: false, rolldownOptions: { input: at('main.js') } }
  const { output } = await build({ ...config, plugins: [picket()], build: options })
  expect(output[0].code).toContain('Patrol')
  expect(output[0].code).not.toMatch(/save|fetch/)
  expect(() => picket({ save: true })).toThrow('save must be "local", "network" or false')
})
