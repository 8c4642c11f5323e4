import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import sirv from 'sirv'
import { expect, onTestFinished, test } from 'vitest'
import { ISOLATION } from '../../src/cli/isolation.js'
import { inBrowser, limitWebGl, withBrowser } from './support/browser.js'
import { Demo, framesOf, replay } from './support/demo.js'

const SMALL = { width: 720, height: 360 }

async function pick(demo: Demo, what: 'name' | 'threads', value: string): Promise<string> {
  await demo.page.selectOption(`#engine-${what}`, value)
  await demo.settle()
  return demo.page.textContent('#engine-note')
}

withBrowser('the engine control on an isolated page', (newPage) => {
  test('carries the scene and a recording across every engine and threads, to the hash that Node gets', async () => {
    const files = sirv('dist/page', { setHeaders: (response) => response.setHeaders(new Headers(ISOLATION)) })
    const server = createServer(files).listen(0, '127.0.0.1')
    onTestFinished(() => void server.close())
    await once(server, 'listening')
    const page = await newPage({ viewport: SMALL })
    onTestFinished(() => page.close())
    await page.addInitScript(limitWebGl, { webgl: false })
    await page.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 }))
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/?agents=2500&engine=simd`)
    await page.waitForSelector('#inspect:enabled')
    const demo = new Demo(page)
    await demo.press('#pause')
    await demo.press('#record')
    await demo.step(5)
    await pick(demo, 'threads', '2')
    await page.waitForSelector('#engine[data-threads="2"]')
    await demo.step(5)
    for (const engine of ['interpreted', 'compiled', 'simd']) {
      await pick(demo, 'name', engine)
      await page.waitForSelector('#engine[data-threads="2"]')
      await demo.step(10)
      expect(await page.textContent('#backend')).toContain(engine)
      expect(await page.textContent('#engine-note')).toMatch(/^Threads pay/)
    }
    expect(page.url()).toMatch(/engine=simd.*threads=2/)
    const hash = await demo.text('#hash')
    const recording = await demo.download('#record')
    expect(framesOf(recording)).toHaveLength(40)
    expect((await replay('crowd', recording)).hash).toBe(hash)

    await page.selectOption('#variant', 'code')
    await demo.settle()
    expect(await page.inputValue('#engine-name')).toBe('compiled')
    expect(page.url()).not.toMatch(/simd|variant/)
    expect(await pick(demo, 'name', 'simd')).toContain('Switched to Expressions')
    expect(await page.inputValue('#variant')).toBe('expressions')
  })
})

inBrowser('the engine control', { webgl: false, viewport: SMALL }, (open) => {
  test('says why a strict page without isolation has only the interpreter on one thread', async () => {
    const demo = await open('agents=20&engine=simd', { strict: true })
    expect(await demo.page.textContent('#engine-note')).toMatch(/WebAssembly.*Content-Security-Policy/)
    expect(await pick(demo, 'name', 'compiled')).toMatch(/eval.*Content-Security-Policy/)
    expect(await pick(demo, 'threads', '2')).toContain('cross-origin isolated')
    const shown = [await demo.page.inputValue('#engine-name'), await demo.page.inputValue('#engine-threads')]
    expect(shown).toEqual(['interpreted', '1'])
    expect(demo.page.url()).not.toMatch(/engine|threads/)
  })
})
