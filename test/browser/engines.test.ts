import { readFileSync } from 'node:fs'
import type { AddressInfo } from 'node:net'
import { runInThisContext } from 'node:vm'
import { buildSync } from 'esbuild'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { nodeHost } from '../../src/cli/host.js'
import { readRecording } from '../../src/demo/files.js'
import { step } from '../../src/demo/scaffold/scene.js'
import { SCENES } from '../../src/demo/scenes/index.js'
import { chooseScene } from '../../src/demo/setup.js'
import { hashState } from '../../src/index.js'
import { limitWebGl, pauseAtStart, serve, untilReady, withBrowser } from './support/browser.js'
import { inFirefox } from './support/firefox.js'

const ACTOR = readFileSync('src/demo/scenes/scripted/actor.js', 'utf8')
/** Under SIMD, trees that call JavaScript run compiled. */
const BACK_ENDS = { interpreted: ['interpreted'], compiled: ['compiled'], simd: ['compiled', 'simd'] }
const STEPS = 30

let bundle: string
let inNode: object

/** An expression that plays every scene. */
function playAll(backend: string): string {
  bundle ??= buildSync({
    entryPoints: ['test/browser/support/scene-hashes.ts'],
    // Its paths make the scenes import the source too, so that the bundle has one copy of the library.
    tsconfig: 'tsconfig.json',
    bundle: true,
    globalName: 'scenes',
    write: false,
    logLevel: 'error',
  }).outputFiles[0].text
  return `(() => { ${bundle}; return scenes.playAll('${backend}', ${JSON.stringify(ACTOR)}) })()`
}

function expectHashesOfNode(played: unknown, backend: string): void {
  inNode ??= runInThisContext(playAll('compiled')).hashes
  expect(Object.keys(inNode).length).toBeGreaterThan(SCENES.length)
  expect(played).toEqual({ hashes: inNode, backends: BACK_ENDS[backend] })
}

withBrowser('Chromium', (newPage) => {
  test("gives Node's hashes of states and checkpoints", async () => {
    const page = await newPage()
    onTestFinished(() => page.close())
    expectHashesOfNode(await page.evaluate(playAll('simd')), 'simd')
  })
})

inFirefox('Firefox', (tab) => {
  test.each(Object.keys(BACK_ENDS))("gives Node's hashes of states and checkpoints, %s", async (backend) => {
    expectHashesOfNode(await tab().evaluate(playAll(backend)), backend)
  })

  describe('on the page', () => {
    const faults: string[] = []
    let server: Awaited<ReturnType<typeof serve>>
    beforeAll(async () => {
      server = await serve()
      tab().on('pageerror', (error) => faults.push(String(error)))
      tab().on('console', (message) => message.type() === 'error' && faults.push(message.text()))
      // Without a display Firefox has no WebGL, so every machine draws as CI does.
      await tab().evaluateOnNewDocument(limitWebGl, { webgl: false })
      await tab().evaluateOnNewDocument(pauseAtStart)
    })
    afterAll(() => void server?.close())

    test.for(SCENES)('$name starts, draws, ticks as in Node and opens the inspector', async (scene) => {
      const page = tab()
      const { port } = server.address() as AddressInfo
      await page.goto(`http://127.0.0.1:${port}/?scene=${scene.name}&agents=${Math.min(30, scene.defaultAgents)}`)
      await page.evaluate(untilReady)
      await page.$eval('#record', (button: HTMLElement) => button.click())
      const [before, after] = [await page.evaluate(stepAndDraw, 0), await page.evaluate(stepAndDraw, STEPS)]
      expect(after.colours).toBeGreaterThan(10)
      expect(after.pixels).not.toBe(before.pixels)

      const recording = readRecording(Buffer.from(await page.evaluate(stopRecording)))
      const game = scene.create(chooseScene(recording).setup, { ...nodeHost, print() {} })
      for (const frame of recording.frames) step(game, frame)
      expect([recording.frames.length, after.hash]).toEqual([STEPS, hashState(game.behavior)])

      await page.$eval('#inspect', (button: HTMLElement) => button.click())
      await page.waitForSelector('>>> [role="tab"][aria-selected="true"]', { visible: true })
      expect((await page.evaluate(stepAndDraw, 1)).hash).not.toBe(after.hash)
      expect(faults.splice(0)).toEqual([])
    })
  })
})

/** Runs in the page. Steps with the automatic player, and sums up what is then on the canvas. */
async function stepAndDraw(ticks: number) {
  document.querySelector<HTMLElement>('#auto:not(:checked)')?.click()
  for (let tick = 0; tick < ticks; tick++) document.getElementById('step').click()
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame)
  const canvas = document.querySelector<HTMLCanvasElement>('canvas.field')
  const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer)
  return {
    hash: document.getElementById('hash').textContent,
    colours: new Set(pixels).size,
    pixels: pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0),
  }
}

/** Runs in the page. Takes the file that Record hands over, and keeps it out of the user's downloads. */
function stopRecording(): Promise<string> {
  return new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = function () {
      resolve(fetch(this.href).then((response) => response.text()))
    }
    document.getElementById('record').click()
  })
}
