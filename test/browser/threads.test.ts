import { execFileSync, execSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join, resolve } from 'node:path'
import { build, preview } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { MAIN } from '../support/command.js'
import { readPage } from '../support/markdown.js'
import { withBrowser } from './support/browser.js'

const HEADERS = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }

const { blocks, prose } = readPage('docs/threads.md')
const recipe = (bundler: string) => blocks.find(({ tag }) => tag.endsWith(`with ${bundler}`)).code

/** Follows the manual where the trees are an entry point of their own. */
function useOwnEntry(root: string): void {
  const [, url] = prose.match(/^\| esbuild, webpack +\| `(.*?)`/m)
  writeFileSync(join(root, 'module.js'), `export default ${url}`)
  cpSync(join(root, 'index.html'), join(root, 'dist/index.html'))
}

/** Each builds the game in `root` into its `dist`. */
const BUNDLERS = {
  vite: (root: string) => build({ root, configFile: false, logLevel: 'silent' }),
  esbuild(root: string) {
    useOwnEntry(root)
    const PATH = resolve('node_modules/.bin') + delimiter + process.env.PATH
    execSync(recipe('esbuild').replace('npx ', ''), { cwd: root, env: { ...process.env, PATH }, stdio: 'pipe' })
  },
  webpack(root: string) {
    useOwnEntry(root)
    writeFileSync(join(root, 'webpack.config.mjs'), recipe('webpack'))
    // Minifying would take most of the time, and esbuild's build covers it.
    const program = `import webpack from 'webpack'
      import configs from './webpack.config.mjs'
      webpack(configs.map((config) => ({ ...config, optimization: { minimize: false } })), (error, stats) => {
        if (error || stats.hasErrors()) throw error ?? new Error(stats.toString('errors-only'))
      })`
    execFileSync(process.execPath, ['--input-type=module', '--eval', program], { cwd: root })
  },
}

/** A game in a folder of its own, with the built package. */
function createGame(): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'picket-')))
  onTestFinished(() => rmSync(root, { recursive: true, maxRetries: 5 }))
  cpSync('test/browser/threads-game', root, { recursive: true })
  mkdirSync(join(root, 'node_modules'))
  symlinkSync(resolve('.'), join(root, 'node_modules/picket-ai'), 'junction')
  for (const name of ['bitecs', 'webpack']) {
    symlinkSync(resolve('node_modules', name), join(root, 'node_modules', name), 'junction')
  }
  return root
}

withBrowser('a built page', (newPage) => {
  async function rain(root, headers, threads, ticks) {
    const local = { host: '127.0.0.1', port: 0, headers }
    const server = await preview({ root, configFile: false, logLevel: 'silent', preview: local })
    onTestFinished(() => server.close())
    const page = await newPage()
    onTestFinished(() => page.close())
    await page.goto(server.resolvedUrls.local[0])
    return page.evaluate((args) => window.rain(...args), [threads, ticks])
  }

  test('ticks on a worker, or says why it cannot, with the same result as on one thread', async () => {
    const root = createGame()
    await BUNDLERS.vite(root)
    const two = await rain(root, HEADERS, 2, 60)
    expect(two).toMatchObject({ threads: 2, reason: undefined, metWorker: true })
    expect(two.state.left).toBeLessThan(19_990)

    const alone = { threads: 1, metWorker: false, state: two.state }
    expect(await rain(root, HEADERS, 1, two.played)).toMatchObject({ ...alone, reason: undefined })
    const reason = expect.stringContaining('Cross-Origin-Embedder-Policy: require-corp')
    expect(await rain(root, {}, 2, two.played)).toMatchObject({ ...alone, reason })
  })

  test.for(['esbuild', 'webpack'])("ticks on a worker with the manual's recipe for %s", async (bundler) => {
    const root = createGame()
    BUNDLERS[bundler](root)
    expect(await rain(root, HEADERS, 2, 1)).toMatchObject({ threads: 2, reason: undefined, metWorker: true })
  })
})

test('picket demo sends the headers with the page, and with its scripts, as a worker needs', async () => {
  const server = spawn(process.execPath, [MAIN, 'demo', '--port', '0'])
  onTestFinished(() => void server.kill())
  const address = new URL(String(await once(server.stdout, 'data')))
  const page = await fetch(address)
  const script = await fetch(new URL((await page.text()).match(/<script[^>]* src="([^"]+)"/)[1], address))
  for (const { headers } of [page, script]) {
    expect(Object.keys(HEADERS).map((name) => headers.get(name))).toEqual(Object.values(HEADERS))
  }
})
