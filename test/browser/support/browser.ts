import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { type Browser, type BrowserContextOptions, chromium, type Page } from '@playwright/test'
import sirv from 'sirv'
import { describe, expect, onTestFinished, test } from 'vitest'
import { findBrowser } from '../../../bench/browser/find-browser.js'
import { Demo } from './demo.js'

const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-compositing',
  '--disable-accelerated-2d-canvas',
  '--disable-background-networking',
  '--disable-component-update',
  // Each window would load two pages for its address bar. This replaces Playwright's list, so the rest is from there.
  `--disable-features=${[
    'WebUIOmniboxPopup,WebUIOmniboxAimPopup',
    'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding',
    'AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch',
  ]}`,
]
const WINDOW = { width: 900, height: 560 }
const BLANK = '<link rel="icon" href="data:,">'
const STRICT = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'"

interface Options extends BrowserContextOptions {
  /** Serves the page with a Content-Security-Policy that allows only its own files. */
  strict?: boolean
  /** False makes the page fall back to a 2D canvas, which is several times quicker than software WebGL. */
  webgl?: boolean
  /** True leaves WebGL's multisampling on, which is most of the cost of a frame in software. */
  antialias?: boolean
  /** Runs in the page before its scripts. */
  before?: () => void
}

/** Opens the built page, paused at tick 0. The test fails if the page logs an error or breaks its policy. */
type Open = (query: string, options?: Options) => Promise<Demo>

/** Each lasts as long as the worker, and so serves all of its files. */
const shared = test.extend({
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: vitest reads what a fixture needs from this pattern
    async ({}, use) => {
      const browser = await chromium.launch({ executablePath: findBrowser(), args: FLAGS })
      await use(browser)
      await browser.close()
    },
    { scope: 'worker' },
  ],
  servers: [
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async ({}, use) => {
      const servers = await Promise.all([serve(), serve(STRICT)])
      await use(servers)
      for (const server of servers) server.close()
    },
    { scope: 'worker' },
  ],
})

/** By the options that only a new tab can take. Loading the page in a used tab costs a quarter as much. */
const spareTabs = new Map<string, Page>()

/** A suite that opens tabs of its own, and must close them. It is skipped if there is no browser. */
export function withBrowser(name: string, suite: (newPage: Browser['newPage']) => void): void {
  describe.skipIf(!findBrowser())(name, { timeout: 120_000 }, () => {
    let running: Browser
    shared.beforeAll(({ browser }) => {
      running = browser
    }, 60_000)
    suite((options) => running.newPage(options))
  })
}

/** A suite on the built page. */
export function inBrowser(name: string, defaults: Options, suite: (open: Open) => void): void {
  withBrowser(name, (newPage) => {
    let ports: number[]
    shared.beforeAll(({ servers }) => {
      ports = servers.map((server) => (server.address() as AddressInfo).port)
    })

    suite(async (query, options) => {
      const {
        strict = false,
        webgl = true,
        antialias = false,
        before,
        viewport = WINDOW,
        ...device
      } = { ...defaults, ...options }
      const kind = JSON.stringify(device)
      const spare = spareTabs.get(kind)
      spareTabs.delete(kind)
      const page = spare ?? (await newPage(device))
      await page.setViewportSize(viewport)
      const origin = `http://127.0.0.1:${ports[Number(strict)]}`
      const faults = faultsOf(page)
      const scripts = [
        await page.addInitScript(limitWebGl, { webgl, antialias }),
        await page.addInitScript(pauseAtStart),
      ]
      if (before) scripts.push(await page.addInitScript(before))
      onTestFinished(async ({ task }) => {
        if (task.result.state === 'fail' || spareTabs.has(kind)) await page.close()
        else {
          for (const script of scripts) await script.dispose()
          await clear(page, origin)
          spareTabs.set(kind, page)
        }
        expect(faults).toEqual([])
      }, 60_000)
      await page.goto(`${origin}/?${query}`)
      await page.evaluate(untilReady)
      return new Demo(page)
    })
  })
}

function faultsOf(page: Page): string[] {
  const faults: string[] = []
  page.on('pageerror', (error) => faults.push(error.message))
  page.on('console', (message) => {
    if (message.type() === 'error' || /PixiJS|GL_INVALID|INVALID_/.test(message.text())) faults.push(message.text())
  })
  return faults
}

/** Leaves nothing of a test in its tab. The blank page has the same origin, so that the tab keeps its compiled scripts. */
async function clear(page: Page, origin: string): Promise<void> {
  await page.goto(`${origin}/blank`)
  page.removeAllListeners('pageerror').removeAllListeners('console')
  await page.evaluate(() => localStorage.clear())
  await page.mouse.move(0, 0)
}

export async function serve(policy?: string): Promise<Server> {
  const files = sirv('dist/page', {
    maxAge: 3600,
    setHeaders: (response) => policy && response.setHeader('Content-Security-Policy', policy),
    onNoMatch: (request, response) =>
      response.writeHead(request.url === '/blank' ? 200 : 404, { 'Content-Type': 'text/html' }).end(BLANK),
  })
  const server = createServer(files).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return server
}

export function limitWebGl({ webgl, antialias }: Pick<Options, 'webgl' | 'antialias'>): void {
  const { getContext } = HTMLCanvasElement.prototype
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    if (kind === '2d') return getContext.call(this, kind, options)
    return webgl ? getContext.call(this, kind, antialias ? options : { ...options, antialias }) : null
  }
}

export async function untilReady(): Promise<void> {
  const marks = ['#hash-row:not([hidden])', '#spawn[hidden]', '#inspect:enabled']
  while (!marks.every((mark) => document.querySelector(mark))) await new Promise((done) => setTimeout(done, 20))
}

/** Presses Pause as soon as the controls exist, which is before the first frame. */
export function pauseAtStart(): void {
  const observer = new MutationObserver(() => {
    if (!document.querySelector('#scenes button')) return
    observer.disconnect()
    document.getElementById('pause').click()
  })
  observer.observe(document, { childList: true, subtree: true })
}
