import { expect, test } from 'vitest'
import { inBrowser } from './support/browser.js'
import { type Demo, replay } from './support/demo.js'

const SCENES = [
  ['Crowd', undefined],
  ['Crowd', 'expressions'],
  ['Lab', undefined],
  ...['plain', 'shy', 'aggressive', 'teams'].map((variant) => ['Kickers', variant]),
]

/** Both back ends should make the same recordings, and then one replay serves both. */
const replays = new Map<string, object>()

function replayOnce(scene: string, recording: Buffer): object {
  if (!replays.has(String(recording))) replays.set(String(recording), replay(scene, recording))
  return replays.get(String(recording))
}

async function playAWhile(demo: Demo, clicks = false): Promise<void> {
  await demo.point(170, 230)
  await demo.step(150)
  await (clicks ? demo.click(420, 330) : demo.point(420, 330))
  await demo.step(450)
}

inBrowser('saving and recording', { webgl: false }, (open) => {
  test.for(['compiled', 'interpreted'])('each scene, %s in Chromium, replays to its hash in Node', async (backend) => {
    const demo = await open('seed=7', { strict: backend === 'interpreted' })
    expect(await demo.text('#backend')).toContain(backend)
    for (const [tab, variant] of SCENES) {
      await demo.choose(tab)
      if (variant) await demo.page.selectOption('#variant', variant)
      // Time passes first, to show that recording starts afresh.
      if (!variant) await demo.step(3)
      await demo.press('#record')
      await playAWhile(demo, tab === 'Kickers')
      const recording = await demo.download('#record')
      const hash = await demo.text('#hash')
      expect(await demo.text('#notice-text')).toContain(hash)
      expect(await replayOnce(tab.toLowerCase(), recording), `${tab} ${variant}`).toMatchObject({
        hash,
        ticks: 600,
        stderr: '',
      })
      expect(String(recording).includes('"kick"')).toBe(tab === 'Kickers')
    }
  })

  test('live play replays too, and a restart hands over the recording', async () => {
    const demo = await open('agents=40')
    await demo.press('#record')
    await demo.press('#pause')
    await demo.page.waitForFunction(() => document.getElementById('ticks').textContent.length > 1)
    await demo.press('#pause')
    const hash = await demo.text('#hash')
    expect((await replay('crowd', await demo.download('#restart'))).hash).toBe(hash)
    expect(await demo.text('#record')).toBe('Record')
  })

  test('a save continues identically in another page, on the other back end', async () => {
    const first = await open('scene=kickers&variant=aggressive&agents=20&seed=3')
    await first.step(200)
    const saved = await first.download('#save')
    const second = await open('scene=lab', { strict: true })
    expect(await second.load('game.json', saved)).toBe('Loaded game.json.')
    expect(new URL(second.page.url()).search).toContain('scene=kickers&agents=20&seed=3&variant=aggressive')
    expect(await second.text('#hash')).toBe(await first.text('#hash'))
    await Promise.all([first.step(300), second.step(300)])
    expect(await second.text('#hash')).toBe(await first.text('#hash'))
  })

  test('a refused file shows its cause as text, and the scene is left alone', async () => {
    const demo = await open('agents=25')
    await demo.step(40)
    const saved = String(await demo.download('#save'))
    const savedHash = await demo.text('#hash')
    await demo.step(10)
    const hash = await demo.text('#hash')
    const edited = (change: object) => JSON.stringify({ ...JSON.parse(saved), ...change })
    for (const [content, cause] of [
      ['', 'empty'],
      [saved.slice(0, saved.length / 2), 'not JSON'],
      [edited({ version: 99 }), 'version 99'],
      [edited({ scene: '<i>maze</i>' }), '<i>maze</i>'],
      ['{"version":1,"frames":[]}', 'a recording'],
    ]) {
      const message = await demo.load('<b>.json', content)
      expect(message).toContain('<b>.json was not loaded: ')
      expect(message).toContain(cause)
      expect([await demo.text('#ticks'), await demo.text('#hash')]).toEqual(['50', hash])
    }
    await demo.load('good.json', saved)
    expect(await demo.text('#hash')).toBe(savedHash)
  })
})
