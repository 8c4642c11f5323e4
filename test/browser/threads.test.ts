import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { build, preview } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { findBrowser } from '../../bench/browser/find-browser.js'
import { MAIN } from '../support/command.js'
import { launch } from './support/browser.js'

const HEADERS = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }

/** A game in a folder of its own, built with Vite's defaults and the built package. */
async function buildGame() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'picket-')))
  onTestFinished(() => rmSync(root, { recursive: true, maxRetries: 5 }))
  cpSync('test/browser/threads-game', root, { recursive: true })
  mkdirSync(join(root, 'node_modules'))
  symlinkSync(resolve('.'), join(root, 'node_modules/picket-ai'), 'junction')
  symlinkSync(resolve('node_modules/bitecs'), join(root, 'node_modules/bitecs'), 'junction')
  const config = { root, configFile: false as const, logLevel: 'silent' as const }
  await build(config)
  return config
}

test.skipIf(!findBrowser())(
  'a built page ticks on a worker, or says why it cannot, with the same result as on one thread',
  async () => {
    const config = await buildGame()
    const browser = await launch()
    onTestFinished(() => browser.close())
    async function rain(headers, threads, ticks) {
      const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0, headers } })
      onTestFinished(() => server.close())
      const page = await browser.newPage()
      await page.goto(server.resolvedUrls.local[0])
      return page.evaluate((args) => window.rain(...args), [threads, ticks])
    }

    const two = await rain(HEADERS, 2, 60)
    expect(two).toMatchObject({ threads: 2, reason: undefined, metWorker: true })
    expect(two.state.left).toBeLessThan(19_990)

    const alone = { threads: 1, metWorker: false, state: two.state }
    expect(await rain(HEADERS, 1, two.played)).toMatchObject({ ...alone, reason: undefined })
    const reason = expect.stringContaining('Cross-Origin-Embedder-Policy: require-corp')
    expect(await rain({}, 2, two.played)).toMatchObject({ ...alone, reason })
  },
  120_000,
)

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
