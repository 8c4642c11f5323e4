import { expect, test } from 'vitest'
import { inBrowser } from './support/browser.js'
import { framesOf, replay } from './support/demo.js'
import type { Rgb } from './support/picture.js'

const SMALL = 'scene=town&agents=300'
const HOME: Rgb = [111, 180, 255]
const FLEE: Rgb = [255, 83, 71]
const FAR_LEVEL: Rgb = [127, 140, 255]
const STREET_BY_DAY: Rgb = [93, 91, 88]

inBrowser('the town', { webgl: false }, (open) => {
  test('a click raises the alarm, and Node replays that with the switch', async () => {
    const demo = await open(SMALL, { hasTouch: true })
    await demo.press('#record')
    await demo.step(2)
    const { x, y, width, height } = await demo.box()
    // By mouse in a pause, a click on a person would only select them.
    await demo.page.touchscreen.tap(x + width * 0.35, y + height * 0.35)
    await demo.step(1)
    expect(await demo.count('Flee')).toBeGreaterThan(5)
    expect(await demo.count('Answer')).toBeGreaterThan(0)
    await demo.press('[data-action="lod-off"]')
    await demo.step(30)
    expect((await demo.picture()).find(FLEE, 25).count).toBeGreaterThan(10)

    const recording = await demo.download('#record')
    expect(framesOf(recording).flatMap((frame) => frame[3] ?? [])).toEqual(['alarm', 'lod-off'])
    expect((await replay('town', recording)).hash).toBe(await demo.text('#hash'))
  })

  test('key 6 colours people by level, and key 1 draws the navigation', async () => {
    const demo = await open(SMALL)
    await demo.step(20)
    const colours = async () => {
      const picture = await demo.picture()
      return [HOME, FAR_LEVEL].map((colour) => picture.find(colour).count > 20)
    }
    expect(await colours()).toEqual([true, false])
    await demo.page.keyboard.press('6')
    expect(await colours()).toEqual([false, true])
    await demo.press('[data-action="lod-off"]')
    await demo.step(20)
    expect(await colours()).toEqual([false, false])

    const before = (await demo.picture()).png.data
    await demo.page.keyboard.press('1')
    const after = (await demo.picture()).png.data
    expect(after.filter((byte, i) => byte !== before[i]).length).toBeGreaterThan(20_000)
  })

  test('night falls, and the automatic player raises alarms', async () => {
    const demo = await open('scene=town&agents=20')
    await demo.step(545)
    expect(await demo.text('#readout')).toBe('Day 1 · 08:10')
    const byDay = await demo.picture()
    expect(byDay.find(STREET_BY_DAY, 1).count).toBeGreaterThan(10_000)
    expect(byDay.find(FLEE, 40).count).toBeGreaterThan(5)
    await demo.step(4300)
    expect(await demo.text('#readout')).toBe('Day 1 · 22:30')
    expect((await demo.picture()).find(STREET_BY_DAY, 1).count).toBeLessThan(500)
  })
})
