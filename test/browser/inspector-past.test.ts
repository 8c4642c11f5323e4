import { expect, test } from 'vitest'
import { inBrowser } from './support/browser.js'
import { soon } from './support/game.js'

inBrowser('the past in the inspector', { webgl: false, viewport: { width: 1366, height: 768 } }, (open) => {
  test('a guard that is clicked in a pause shows its path and its past, and the game can be rewound to it', async () => {
    const demo = await open('scene=lab', { strict: true })
    const { page } = demo
    const panel = page.getByRole('region', { name: 'Inspector' })
    const said = (name) => soon(() => panel.getByRole('group', { name }).innerText())
    const { x, y, width } = await demo.box()
    const scale = width / 900
    await demo.point(800 * scale, 100 * scale)
    await demo.step(20)
    await demo.point(420 * scale, 350 * scale)
    await demo.step(10)
    const hash = await demo.text('#hash')

    await page.mouse.click(x + 253 * scale, y + 350 * scale)
    await said('Doing').toContain('ChasePlayer')
    await said('Last abort').toContain('Patrol aborted: IsPlayerInRange(220) became true')
    expect([await demo.text('#hash'), await demo.text('#ticks')]).toEqual([hash, '30'])
    const step = (await page.locator('#step').boundingBox())!
    await page.mouse.move(step.x + 5, step.y + 5, { steps: 8 })
    await page.locator('#step').click()
    await soon(() => demo.text('#ticks')).toBe('31')
    expect(await demo.text('#readout')).toBe('Last node: Chase')
    const later = await demo.text('#hash')

    await panel.getByRole('slider', { name: 'Timeline' }).press('Home')
    await panel.getByRole('button', { name: 'Rewind' }).click()
    await soon(() => demo.text('#ticks')).toBe('1')
    await panel.getByText('30 frames left').waitFor()
    for (let i = 0; i < 30; i++) await page.locator('#step').dispatchEvent('click')
    await soon(() => demo.text('#hash')).toBe(later)
  })

  test('in the town, a click that selects raises no alarm, and a drag from a person still pans', async () => {
    const hashAfter = async (click: boolean) => {
      const demo = await open('scene=town&agents=300')
      const { page } = demo
      await page.keyboard.press("'")
      await demo.settle()
      const chosen = page.getByRole('region', { name: 'Inspector' }).getByRole('textbox', { name: 'position.x' })
      await chosen.waitFor()
      // The camera then keeps a person in the middle.
      await page.locator('#follow').click()
      await page.mouse.move(0, 0)
      await page.waitForTimeout(1000)
      const { x, y, width, height } = await demo.box()
      await page.evaluate(() => {
        const seen = Object.assign(window, { seen: [] }).seen
        for (const type of ['pointerdown', 'pointerup', 'mousedown', 'click'])
          document.querySelector('main canvas').addEventListener(type, () => seen.push(type), true)
      })
      if (click) await page.mouse.click(x + width / 2, y + height / 2)
      await page.mouse.move(0, 0)
      await demo.step(2)
      const hash = await demo.text('#hash')
      const seen = () => page.evaluate(() => window.seen.join(' '))
      expect(await seen()).toBe('')
      await page.mouse.move(x + width / 2, y + height / 2)
      await page.mouse.down()
      await page.mouse.move(x + width / 2 + 40, y + height / 2, { steps: 3 })
      await page.mouse.up()
      expect(await seen()).toBe('pointerdown mousedown pointerup click')
      return hash
    }
    expect(await hashAfter(true)).toBe(await hashAfter(false))
  })
})
