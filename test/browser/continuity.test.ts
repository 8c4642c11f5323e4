import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { picket, scratchFile } from '../support/command.js'
import { inBrowser } from './support/browser.js'
import { type Demo, replay } from './support/demo.js'

const soon = (read) => expect.poll(read, { timeout: 30_000 })
const texts = (demo: Demo, ...selectors: string[]) => Promise.all(selectors.map((selector) => demo.text(selector)))

/** Loads a save into another scene that is playing, as after a reload. */
async function loadAfresh(demo: Demo, saved: Buffer): Promise<void> {
  await demo.choose('Kickers')
  await demo.press('#pause')
  expect(await demo.load('game.json', saved)).toBe('Loaded game.json.')
  await demo.press('#dismiss')
}

inBrowser('a saved scene', { webgl: false }, (open) => {
  test('opens paused at its tick, with a walk in progress and a setting chosen in the pause', async () => {
    const demo = await open('scene=arena&agents=40', { hasTouch: true })
    await demo.step(70)
    await demo.page.tap('canvas.field', { position: { x: 60, y: 200 } })
    await demo.step(9)
    await demo.press('[data-action="hard"]')
    const saved = await demo.download('#save')
    const savedHash = await demo.text('#hash')
    await demo.step(30)
    const laterHash = await demo.text('#hash')

    await loadAfresh(demo, saved)
    expect(await texts(demo, '#pause', '#ticks', '#hash')).toEqual(['Play', '79', savedHash])
    expect(await demo.page.isChecked('#auto')).toBe(false)
    expect(await demo.page.locator('#settings [aria-pressed="true"]').allInnerTexts()).toEqual(['On', 'Hard'])
    await demo.step(30)
    expect(await texts(demo, '#ticks', '#hash')).toEqual(['109', laterHash])

    const { stdout } = await picket('sim', 'arena', '--load', scratchFile('game.json', saved), '--ticks', '0', '--json')
    expect(JSON.parse(stdout)).toMatchObject({ agents: 40, hash: savedHash })
  })

  test('looks as it did, with the same camera and its darts pointing the same way', async () => {
    const demo = await open('agents=200')
    await demo.press('#zoom-in', 2)
    // No frame is drawn between these, so the renderer has not seen them move.
    await demo.step(79)
    const saved = await demo.download('#save')
    await demo.press('#dismiss')
    const before = (await demo.picture()).png.data
    const { headings } = JSON.parse(String(saved)).play
    expect(headings.filter((angle) => angle !== 0).length).toBeGreaterThan(170)
    await loadAfresh(demo, saved)
    const after = (await demo.picture()).png.data
    expect(after.filter((channel, i) => Math.abs(channel - before[i]) > 24).length).toBe(0)
  })

  test('shows progress if it is large, and Cancel leaves the scene alone', async () => {
    const demo = await open('agents=30')
    const buffer = Buffer.concat([await demo.download('#save'), Buffer.alloc(2 ** 20, ' ')])
    await demo.choose('Lab')
    const shares = await demo.page.evaluateHandle(() => {
      const [bar, seen] = [document.querySelector<HTMLProgressElement>('#file-bar'), [] as number[]]
      new MutationObserver(() => {
        if (bar.checkVisibility() && seen.push(bar.value) === 4) document.getElementById('file-cancel').click()
      }).observe(bar, { attributes: true })
      return seen
    })
    await demo.page.setInputFiles('#file', { name: 'large.json', mimeType: 'application/json', buffer })
    await soon(() => shares.jsonValue()).toEqual([0, 0.1, 0.25, 0.5])
    await demo.settle()
    expect([await demo.page.isVisible('#file-progress'), await demo.page.title()]).toEqual([false, 'Picket · lab'])
    expect(await demo.load('large.json', buffer)).toBe('Loaded large.json.')
    expect((await shares.jsonValue()).slice(4)).toEqual([0, 0.1, 0.25, 0.5, 0.75])
  })
})

inBrowser('leaving a run', { webgl: false }, (open) => {
  test('Back and Forward move among setups, and hand over a recording with its hash', async () => {
    const demo = await open('scene=kickers&agents=9')
    await demo.type('#seed', '5')
    await demo.press('#restart')
    await demo.choose('Lab')
    await demo.press('#record')
    await demo.step(12)
    const hash = await demo.text('#hash')
    const [download] = await Promise.all([demo.page.waitForEvent('download'), demo.page.goBack()])
    expect((await replay('lab', readFileSync(await download.path()))).hash).toBe(hash)
    const setup = async () => [await demo.page.title(), await demo.page.inputValue('#seed')]
    expect(await setup()).toEqual(['Picket · kickers', '5'])
    await demo.page.goBack()
    await soon(setup).toEqual(['Picket · kickers', '1'])
    expect(await demo.page.inputValue('#agents')).toBe('9')
    await demo.page.goForward()
    await demo.page.goForward()
    await soon(setup).toEqual(['Picket · lab', '5'])
    // A later message does not take the hash away.
    await demo.download('#save')
    expect(await demo.text('#notice-text')).toMatch(new RegExp(`Saved.*hash ${hash}`, 's'))
  })

  test('Back returns to a level of your own, and a stress test leaves no entries behind', async () => {
    const demo = await open('scene=lab')
    await demo.load('game.json', readFileSync('test/fixtures/squads/saved-level-version-1.json'))
    const level = await demo.text('#level-name')
    expect(level).not.toBe('The valley')
    await demo.choose('Crowd')
    await demo.press('#stress')
    await demo.page.goBack()
    await soon(() => demo.page.title()).toBe('Picket · squads')
    expect([await demo.text('#level-name'), await demo.page.isVisible('#stress-dialog')]).toEqual([level, false])
  })

  test('a reload asks first, and then offers the recording once', async () => {
    const demo = await open('scene=lab')
    await demo.page.click('#record')
    await demo.step(12)
    const hash = await demo.text('#hash')
    const asked = []
    demo.page.once('dialog', (dialog) => asked.push(dialog.type()) && dialog.accept())
    await demo.page.reload()
    expect(asked).toEqual(['beforeunload'])
    await soon(() => demo.text('#notice-text')).toContain(`tick 12, hash ${hash}`)
    expect((await replay('lab', await demo.download('.pinned button'))).hash).toBe(hash)
    expect(await demo.page.evaluate(() => Object.keys(localStorage).join())).not.toContain('recording')
  })
})

inBrowser('signs', { webgl: false }, (open) => {
  test('the page reports a leaf that throws, and a reload during a recording', async () => {
    const demo = await open('scene=lab')
    // Stands in for the development server, which swaps the file's source and calls its listeners.
    const file = await demo.page.evaluateHandle(`(async () => {
      const { name } = performance.getEntriesByType('resource').find(({ name }) => name.includes('/actor.js'))
      console.error = () => {}
      return Object.assign((await import(name)).default, { listeners: new Set() })
    })()`)
    await demo.choose('Scripted')
    await demo.press('#record')
    await demo.step(2)
    await file.evaluate((file) => {
      file.source = ({ BT }) =>
        BT.AddAction(function Trip() {
          throw new Error('<b>ouch</b>')
        })
      for (const listener of file.listeners) listener()
    })
    expect(await demo.text('#notice-text')).toMatch(/^Reloaded .*actor\.js\. The recording .* will not replay/)
    await demo.step(1)
    expect(await demo.text('#notice-text')).toMatch(/^A leaf in actor\.js threw.*Trip.*<b>ouch<\/b>/)
    await demo.press('#dismiss')
    await demo.step(1)
    expect(await demo.page.isVisible('#notice')).toBe(false)
    await demo.download('#record')
    expect(await demo.text('#notice-text')).toMatch(/^Recorded up to tick 4\. .*actor\.js was reloaded/s)
  })

  test('a button shows at once in a pause, and Enter in a field gives the keys back', async () => {
    const demo = await open('scene=kickers&agents=1')
    const ballPixels = async () => (await demo.picture()).find([255, 255, 255], 0).count
    const withBall = await ballPixels()
    await demo.press('#action')
    expect(await texts(demo, '#action', '#ticks')).toEqual(['Put the ball back', '0'])
    expect(await ballPixels()).toBeLessThan(withBall)
    await demo.step(1)
    await demo.press('#action')
    expect([await demo.text('#action'), await ballPixels()]).toEqual(['Take the ball away', withBall])

    await demo.choose('Fortress')
    await demo.type('#agents', '2')
    await demo.page.keyboard.press('Space')
    await demo.settle()
    expect(await demo.page.locator('#commands .queued span').allInnerTexts()).toEqual(['Strike'])
    await demo.page.keyboard.press('.')
    await demo.settle()
    expect([await demo.text('#ticks'), await demo.page.locator('.queued').count()]).toEqual(['1', 0])
  })
})
