import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { build, preview } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { ISOLATION } from '../../src/cli/isolation.js'
import { withBrowser } from './support/browser.js'

const policy = (more = '') => ({
  'Content-Security-Policy': `default-src 'none'; script-src 'self' ${more}; img-src data:`,
})

withBrowser('the SIMD back end in a page', (newPage) => {
  test('gives the same hash on a worker, without eval, and where it is forbidden', async () => {
    const outDir = mkdtempSync(join(tmpdir(), 'picket-'))
    onTestFinished(() => rmSync(outDir, { recursive: true }))
    const config = { root: 'test/browser/simd-game', configFile: false, logLevel: 'silent', build: { outDir } }
    await build(config)
    async function rain(headers, ...args) {
      const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0, headers } })
      onTestFinished(() => server.close())
      const page = await newPage()
      onTestFinished(() => page.close())
      await page.goto(server.resolvedUrls.local[0])
      // From a timer, since the policy does not apply to what the test itself evaluates.
      return page.evaluate((args) => new Promise((resolve) => setTimeout(() => resolve(window.rain(...args)))), args)
    }

    const two = await rain(ISOLATION, true, 2, 20)
    expect(two).toMatchObject({ metWorker: true, reason: undefined })
    const { hash, played } = two
    expect(await rain({}, false, 1, played)).toMatchObject({ hash, backend: 'compiled' })
    expect(await rain(policy("'wasm-unsafe-eval'"), true, 2, played)).toMatchObject({
      hash,
      backend: 'interpreted',
      reason: undefined,
    })
    expect(await rain(policy(), true, 2, played)).toMatchObject({
      hash,
      reason: expect.stringContaining('wasm-unsafe-eval'),
    })
  })
})
