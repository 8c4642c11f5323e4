import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { delimiter, join } from 'node:path'
import { type Browser, launch, type Page } from 'puppeteer-core'
import { afterAll, beforeAll, describe } from 'vitest'

const NAMES = ['firefox-esr', 'firefox', 'firefox.exe']
const INSTALLED = [
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  join(process.env.PROGRAMFILES ?? 'C:/Program Files', 'Mozilla Firefox/firefox.exe'),
]
/** Milliseconds for starting, and for each command. */
const PATIENCE = 60_000

/** `FIREFOX_PATH`, or else the PATH, or else where Firefox installs itself. */
export function findFirefox(env: NodeJS.ProcessEnv = process.env, installed: string[] = INSTALLED): string | undefined {
  if (env.FIREFOX_PATH) {
    if (existsSync(env.FIREFOX_PATH)) return env.FIREFOX_PATH
    throw new Error(`FIREFOX_PATH is ${env.FIREFOX_PATH}, which does not exist`)
  }
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean)
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)))
  const found = [...onPath, ...installed].find((path) => existsSync(path))
  if (!found && env.REQUIRE_BROWSER === '1') throw new Error('REQUIRE_BROWSER=1, but no Firefox was found')
  return found
}

/** A suite in one tab of the installed Firefox, which Playwright cannot drive. It is skipped if there is none. */
export function inFirefox(name: string, suite: (tab: () => Page) => void): void {
  describe.skipIf(!findFirefox())(name, { timeout: 120_000 }, () => {
    // Firefox calls home whatever its settings. All that is not for this machine goes to a proxy that hangs up.
    const proxy = createServer((socket) => socket.destroy())
    let browser: Browser | undefined
    let page: Page
    beforeAll(async () => {
      await once(proxy.listen(0, '127.0.0.1'), 'listening')
      browser = await launchFirefox((proxy.address() as AddressInfo).port)
      page = (await browser.pages())[0]
    }, 2 * PATIENCE)
    afterAll(async () => {
      const timer = setTimeout(() => browser?.process()?.kill('SIGKILL'), 10_000)
      await browser?.close().finally(() => clearTimeout(timer))
      proxy.close()
    }, PATIENCE)
    suite(() => page)
  })
}

function launchFirefox(proxyPort: number): Promise<Browser> {
  return launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    timeout: PATIENCE,
    protocolTimeout: PATIENCE,
    defaultViewport: { width: 1100, height: 700 },
    extraPrefsFirefox: {
      'network.proxy.type': 1,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': proxyPort,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': proxyPort,
      'network.proxy.allow_bypass': false,
      'network.proxy.failover_direct': false,
      'network.dns.disabled': true,
      'network.trr.mode': 5,
      'network.captive-portal-service.enabled': false,
      'dom.ipc.processPrelaunch.enabled': false,
    },
  })
}
