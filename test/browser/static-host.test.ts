import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import sirv from 'sirv'
import { expect, onTestFinished, test } from 'vitest'
import { SCENES } from '../../src/demo/scenes/index.js'
import { limitWebGl, withBrowser } from './support/browser.js'

const PATH = '/a/b/'

/** Serves the built page under the path, with no headers of ours, and nothing outside it. */
async function serve(): Promise<string> {
  const files = sirv('dist/page')
  const server = createServer((request, response) => {
    if (!request.url.startsWith(PATH)) return response.writeHead(404).end()
    request.url = request.url.slice(PATH.length - 1)
    files(request, response)
  }).listen(0, '127.0.0.1')
  onTestFinished(() => void server.close())
  await once(server, 'listening')
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`
}

withBrowser('a plain host', (newPage) => {
  test('the built page works under a sub-path', async () => {
    const address = await serve()
    const page = await newPage({ viewport: { width: 900, height: 560 } })
    onTestFinished(() => page.close())
    const faults: string[] = []
    page.on('pageerror', (error) => faults.push(error.message))
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
    page.on(
      'request',
      (request) => /^http/.test(request.url()) && !request.url().startsWith(address) && faults.push(request.url()),
    )
    await page.addInitScript(limitWebGl, { webgl: false })
    const ticking = () => page.waitForFunction(() => document.getElementById('ticks').textContent !== '0')

    await page.goto(`${address}?agents=20`)
    await ticking()
    const fonts = await page.evaluate(() => document.fonts.load('16px "Inter Variable"').then(({ length }) => length))
    expect(fonts).toBe(1)
    await page.click('#stress')
    await page.getByText(/^Interpreted\. Keep/).waitFor()

    await page.goto(`${address}index.html?agents=20`)
    await ticking()
    await page.click('#pause')
    for (const { name } of SCENES) {
      await page.locator('#scenes').getByRole('button', { name }).click()
      await page.waitForURL((url) => url.pathname === `${PATH}index.html` && url.searchParams.get('scene') === name)
      await page.click('#step')
      await ticking()
    }

    // A script's text view needs every chunk that is loaded late.
    await page.locator('#scenes').getByRole('button', { name: 'scripted' }).click()
    await page.click('#inspect')
    await page.getByRole('tab', { name: 'Editor' }).click()
    await page.locator('.cm-content').getByText('AddSelector').first().waitFor()
    expect(faults).toEqual([])
  })
})
