import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page, ViewportSize } from '@playwright/test'
import sirv from 'sirv'
import { build } from 'vite'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { withBrowser } from './browser.js'

const STRICT = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'"
const PATIENCE = 15_000

/** Under a strict policy unless the query says `lax`. The test fails if the page logs an error. */
type Open = (query?: string, viewport?: ViewportSize) => Promise<Page>

export const soon = (read) => expect.poll(read, { timeout: PATIENCE, interval: 20 })

/** A suite on a small game that is built from the folder `root`. It is skipped if there is no browser. */
export function inGame(name: string, root: string, suite: (open: Open) => void): void {
  withBrowser(name, (newPage) => {
    let server: Server
    let outDir: string
    // One for all the tests, since a new page costs several times more than loading the game again.
    let page: Page
    const errors: string[] = []

    beforeAll(async () => {
      outDir = mkdtempSync(join(tmpdir(), 'picket-'))
      const options = { outDir, emptyOutDir: true, minify: false, reportCompressedSize: false }
      await build({ root, configFile: false, logLevel: 'error', build: options })
      const files = sirv(outDir)
      server = createServer((request, response) => {
        if (!request.url.includes('lax')) response.setHeader('Content-Security-Policy', STRICT)
        files(request, response, () => response.writeHead(204).end())
      }).listen(0, '127.0.0.1')
      await once(server, 'listening')
      page = await newPage({ baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}` })
      page.setDefaultTimeout(PATIENCE)
      page.on('pageerror', (error) => errors.push(error.message))
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    }, 60_000)
    afterAll(async () => {
      await page?.close()
      server?.close()
      rmSync(outDir, { recursive: true })
    }, 60_000)

    suite(async (query = '', viewport = { width: 900, height: 620 }) => {
      onTestFinished(async () => {
        await page.evaluate('localStorage.clear()')
        expect(errors.splice(0)).toEqual([])
      }, 60_000)
      await page.setViewportSize(viewport)
      await page.goto(`/?${query}`)
      return page
    })
  })
}
