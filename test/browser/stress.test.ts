import { expect, test } from 'vitest'
import { crowd } from '../../src/demo/scenes/crowd/simulation.js'
import { hashState } from '../../src/index.js'
import { inBrowser } from './support/browser.js'
import type { Demo } from './support/demo.js'
import { CHASE, PATROL } from './support/picture.js'

const SMALL = { width: 720, height: 360 }

inBrowser('a large crowd', { webgl: false, viewport: SMALL }, (open) => {
  test('spawns behind a progress bar, can be changed or cancelled meanwhile, and equals one made at once', async () => {
    const demo = await open('agents=20')
    await demo.type('#agents', '1000000')
    expect(await demo.text('#spawn-text')).toMatch(/^Spawning [\d,]+ of 1,000,000 guards$/)
    await demo.press('#save')
    expect(await demo.text('#notice-text')).toContain('still spawning')
    await demo.type('#seed', '5')
    expect(demo.page.url()).toContain('agents=1000000&scene=crowd&seed=5')
    await demo.press('#spawn-cancel')
    expect(await demo.page.isVisible('#spawn')).toBe(false)
    expect([await demo.page.inputValue('#agents'), await demo.text('#readout')]).toEqual(['20', '20 guards'])

    await demo.type('#agents', '1000000')
    await demo.type('#agents', '10001')
    await demo.page.waitForSelector('#spawn', { state: 'hidden' })
    expect(await demo.text('#hash')).toBe(hashState(crowd.create({ agents: 10_001, seed: 1 }).behavior))

    await demo.press('#record')
    await demo.page.waitForSelector('#record.recording')
    await demo.step(1)
    expect(JSON.parse(String(await demo.download('#record')))).toMatchObject({ agents: 10_001, frames: { length: 1 } })
  })

  test('is dots from afar and shapes up close, is hashed on request, is not saved, and goes before the next', async () => {
    const demo = await open('agents=100001', { webgl: true, viewport: { width: 900, height: 560 } })
    await demo.point(300, 280)
    await demo.step(1)
    const afar = await demo.picture()
    expect(afar.find(PATROL, 25).count).toBeGreaterThan(10_000)
    // Unthinned, their dots would cover over 50,000 pixels.
    expect(afar.find(PATROL, 25).count).toBeLessThan(35_000)
    expect(afar.find(CHASE, 25).count).toBeGreaterThan(5)
    await demo.press('#follow')
    expect(await demo.text('#zoom')).toBe('100%')
    expect((await demo.picture()).find(PATROL).count).toBeGreaterThan(1000)
    await demo.press('#fit')

    expect(await demo.page.isVisible('#hash')).toBe(false)
    await demo.press('#hash-now')
    expect(await demo.page.isVisible('#hash')).toBe(true)
    await demo.press('#save')
    expect(await demo.text('#notice-text')).toContain('more than 100,000 agents')
    await demo.type('#agents', '1000000')
    expect(await demo.count('Patrol')).toBe(500)
    const zoom = await demo.text('#zoom')
    await demo.press('#fit')
    expect(await demo.text('#zoom')).toBe(zoom)
  })

  test('gets one tick a frame at any speed, once a tick is over budget', async () => {
    const demo = await open('agents=5')
    await demo.page.evaluate(() => {
      let now = performance.now()
      performance.now = () => (now += 20)
    })
    await demo.page.selectOption('#speed', '4')
    await demo.press('#pause')
    expect(await demo.ticksInAFrame()).toBe(1)
  })

  test('is found by the stress test, which plots each engine, offers JSON and puts the scene back', async () => {
    const demo = await open('agents=20&variant=expressions', { before: holdOnly500, strict: true })
    await demo.press('#stress')
    await demo.page.waitForSelector('#stress-chart canvas', { timeout: 90_000 })
    expect(await demo.text('#stress-drawn')).toBe('500 at 60 Hz')
    expect(await demo.text('#stress-note')).toMatch(/^Drawing without WebGL limits this device/)
    expect(await demo.text('#stress-failures')).toMatch(
      /Compiled.*needs eval.*SIMD.*WebAssembly.*cross-origin isolated/,
    )
    const result = JSON.parse(String(await demo.download('#stress-download')))
    expect(result).toMatchObject({ format: 'picket-stress', version: 2, outcome: 'limit', guards: 500 })
    expect(result).toMatchObject({ variant: 'expressions', backend: 'interpreted' })
    expect(result.device).toMatchObject({ renderer: 'canvas', gpu: null })
    expect(result.steps.at(-1)).toMatchObject({ guards: 2000, frameMs: 500, holds: false })
    const [loop, interpreted] = result.ticked
    expect([loop.engine, interpreted.engine]).toEqual(['hand-written', 'interpreted'])
    expect(loop.guards).toBeGreaterThan(interpreted.guards)
    expect(await demo.text('#stress-ticked')).toBe(interpreted.guards.toLocaleString('en'))
    await demo.press('#stress-close')
    expect([await demo.text('#readout'), await demo.text('#pause')]).toEqual(['20 guards', 'Play'])
  })

  test('of another scene is tested by system, and a stop shows what there is', async () => {
    const demo = await open('scene=arena&agents=7')
    await demo.press('#stress')
    const first = await demo.page.getByText(/^1 of 2: ticking/).innerText()
    await demo.page.waitForFunction((title) => document.getElementById('stress-title').textContent !== title, first)
    await demo.page.keyboard.press('Escape')
    expect(await demo.text('#stress-title')).toBe('Stress test of arena: stopped early')
    expect(await demo.text('#stress-ticked-note')).toContain('Extrapolated')
    expect(await demo.text('#stress-table')).toMatch(/Whole tick.*Behavior/s)
    expect(await demo.page.inputValue('#agents')).toBe('7')
  })

  test('comes back as dots and as shapes after a lost WebGL context, and so do textures', async () => {
    const demo = await open('agents=3000', { webgl: true })
    const dots = async () => (await demo.picture()).find(PATROL, 40).count
    const fitted = await dots()
    expect(fitted).toBeGreaterThan(1000)
    // Fewer are in view for a while, so the buffer shrinks and grows.
    await demo.press('#zoom-in')
    expect(await dots()).toBeGreaterThan(500)
    await demo.press('#fit')
    expect(await dots()).toBe(fitted)
    await expectRecovery(demo)
    await demo.press('#follow')
    await expectRecovery(demo)
    for (const scene of ['Fortress', 'Town', 'Squads']) {
      await demo.choose(scene)
      await expectRecovery(demo)
    }
  })
})

async function expectRecovery(demo: Demo): Promise<void> {
  const before = await demo.picture()
  const note = await demo.page.$eval('canvas.field', async (canvas: HTMLCanvasElement) => {
    const next = (name: string) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)))
    const context = canvas.getContext('webgl2').getExtension('WEBGL_lose_context')
    context.loseContext()
    await next('webglcontextlost')
    await new Promise(requestAnimationFrame)
    const isShown = !document.getElementById('lost').hidden
    context.restoreContext()
    await next('webglcontextrestored')
    return isShown
  })
  expect(note).toBe(true)
  const { data } = (await demo.picture()).png
  expect(data.filter((channel, i) => Math.abs(channel - before.png.data[i]) > 8).length).toBe(0)
}

/** A device on which the page's script and drawing take no time, and frames are late with more than 500 guards. */
function holdOnly500(): void {
  const request = requestAnimationFrame
  let [now, last] = [0, 0]
  performance.now = () => now
  CanvasRenderingContext2D.prototype.drawImage = () => {}
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      if (time !== last) now += document.querySelector<HTMLInputElement>('#agents').valueAsNumber > 500 ? 500 : 16
      last = time
      callback(now)
    })
}
