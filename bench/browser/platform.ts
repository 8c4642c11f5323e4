import { type Browser, chromium } from '@playwright/test'
import type { Platform, Seat } from '../harness/platform.js'
import { V8_FLAGS } from '../node/heap.js'
import { findBrowser } from './find-browser.js'
import { serveCases } from './site.js'

const FLAGS = [
  `--js-flags=${V8_FLAGS.join(' ')}`,
  '--enable-precise-memory-info',
  '--disable-gpu',
  '--disable-background-networking',
  '--disable-component-update',
]

export async function launchBrowser(): Promise<Platform> {
  const executablePath = findBrowser()
  if (!executablePath) throw new Error('--browser needs Chromium or Chrome; install one, or set CHROME_PATH to one')
  const browser = await chromium.launch({ executablePath, args: FLAGS }).catch((error: Error) => {
    throw new Error(`${executablePath} did not start: ${error.message.split('\n')[0]}`)
  })
  const site = await serveCases()
  return {
    name: `Chromium ${browser.version()}`,
    openSeat: () => openSeat(browser, site.url),
    async close() {
      await browser.close()
      await site.close()
    },
  }
}

/** Each page has a context of its own, and so a process. */
async function openSeat(browser: Browser, url: string): Promise<Seat> {
  const page = await browser.newPage()
  page.on('pageerror', (error) => console.error(error.message))
  page.on('console', (message) => console.error(message.text()))
  await page.goto(url)
  return {
    ask: (request) =>
      page.evaluate((request) => (globalThis as unknown as { answer: Seat['ask'] }).answer(request), request),
    close: () => page.close(),
  }
}
