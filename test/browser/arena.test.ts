import { expect, test } from 'vitest'
import { inBrowser } from './support/browser.js'
import { actionsOf, type Demo, framesOf, replay } from './support/demo.js'
import { Picture, type Rgb } from './support/picture.js'

const SMALL = 'scene=arena&agents=40'
const PLAYER: Rgb = [79, 240, 224]
const STATES: Rgb[] = [
  [77, 127, 120],
  [242, 181, 60],
  [255, 68, 56],
]
const MELEE: Rgb = [255, 122, 89]
const RANGED: Rgb = [197, 139, 255]

const figure = (demo: Demo, series: string) => demo.text(`[data-series="${series}"] b`)
const chosen = (demo: Demo) => demo.page.locator('#settings [aria-pressed="true"]').allInnerTexts()

inBrowser('the arena', { webgl: false }, (open) => {
  test('keys move while the mouse aims and fires, and Node replays that with the settings', async () => {
    const demo = await open(SMALL)
    await demo.page.click('[data-action="hard"]')
    await demo.press('#record')
    await demo.press('#fit')
    const before = (await demo.picture()).find(PLAYER)
    await demo.point(before.x, before.y - 150)
    await demo.page.mouse.down()
    await demo.hold('a', 60)
    await demo.page.mouse.up()
    await demo.step(1)
    await demo.press('#fit')
    const after = await demo.picture()
    const { x, y } = after.find(PLAYER)
    expect(Math.abs(before.x - x - 1.65 * parseFloat(await demo.text('#zoom')))).toBeLessThan(3)
    // The view lights the floor on the pointer's side.
    expect(after.at(x + 4, y - 16)[2]).toBeGreaterThan(after.at(x - 4, y + 16)[2] + 15)
    await demo.point(-50, 0)
    await demo.hold('Space', 1)

    const recording = await demo.download('#record')
    const actions = actionsOf(framesOf(recording))
    expect([actions[0], ...actions.slice(-3)]).toEqual(['aim,fire,left,hard', 'aim,fire,left', 'aim', 'fire,steer'])
    expect((await replay('arena', recording)).hash).toBe(await demo.text('#hash'))
  })

  test('the chart shows what the director does, and a save brings back its settings', async () => {
    const demo = await open(SMALL)
    await demo.step(120)
    expect(await figure(demo, 'Limit')).toBe('5')
    expect(Number(await figure(demo, 'Melee'))).toBeLessThanOrEqual(3)
    const saved = await demo.download('#save')
    await demo.page.click('[data-action="director-off"]')
    await demo.step(30)
    expect(await figure(demo, 'Limit')).toBe('none')
    expect(Number(await figure(demo, 'Melee'))).toBeGreaterThan(15)
    const chart = new Picture(await demo.page.locator('#scene-chart').screenshot())
    expect(chart.find(RANGED).y).toBeLessThan(chart.find(MELEE).y)
    for (let i = 0; i < 20 && !(await demo.text('#banner')).includes('Slain'); i++) await demo.step(60)
    expect(await demo.text('#banner')).toContain('Slain')

    expect(await chosen(demo)).toEqual(['Off', 'Normal'])
    await demo.load('arena.json', saved)
    expect(await chosen(demo)).toEqual(['On', 'Normal'])
    await demo.choose('Lab')
    expect([await demo.page.isVisible('#settings'), await demo.page.isVisible('#scene-chart')]).toEqual([false, false])
  })

  test('WebGL draws the states, both tokens and the overlay, under a strict policy', async () => {
    const demo = await open('scene=arena', { webgl: true, strict: true })
    await demo.step(20)
    const plain = await demo.picture()
    for (const color of [PLAYER, ...STATES, MELEE, RANGED])
      expect(plain.find(color, 12).count, `${color}`).toBeGreaterThan(20)
    await demo.page.keyboard.press('5')
    expect((await demo.picture()).png.data.equals(plain.png.data)).toBe(false)
  })
})
