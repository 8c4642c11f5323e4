import { expect, test } from 'vitest'
import { inBrowser } from './support/browser.js'
import type { Demo } from './support/demo.js'

const SCENES = ['Crowd', 'Lab', 'Kickers', 'Scripted', 'Fortress', 'Arena', 'Town', 'Squads']

/** The controls and figures that are cut off or covered, as they stand or once scrolled to. */
function outOfView(demo: Demo, scrolls: boolean): Promise<string[]> {
  return demo.page.evaluate((scrolls) => {
    const parts = document.querySelectorAll<HTMLElement>(
      ':is(#side, #stage) :is(button, input, select), #states li, .costs b, #chart, #scene-chart, #ticks, #hash',
    )
    const shown = [...parts].filter((part) => part.checkVisibility())
    if (!['pause', 'save', 'chart', 'tick-cost'].every((id) => shown.some((part) => part.id === id)))
      return ['the panel']
    return shown
      .filter((part) => {
        if (scrolls) part.scrollIntoView({ block: 'center' })
        const { left, right, top, bottom, width, height } = part.getBoundingClientRect()
        const [x, y] = [left + width / 2, top + height / 2]
        const edges = [left + 2, y, right - 2, y, x, top + 2, x, bottom - 2]
        return [0, 2, 4, 6].some((i) => !part.contains(document.elementFromPoint(edges[i], edges[i + 1])))
      })
      .map((part) => part.id || part.textContent)
  }, scrolls)
}

inBrowser('the layout', { webgl: false }, (open) => {
  test('on a laptop every scene shows its controls, states and cost without scrolling', async () => {
    const demo = await open('scene=lab', { viewport: { width: 1366, height: 768 } })
    await demo.page.evaluate(() => document.fonts.ready)
    expect(await demo.page.locator('#scenes button').allInnerTexts()).toEqual(SCENES)
    for (const scene of SCENES) {
      await demo.choose(scene)
      // A browser's own bars leave about 650 of a screen's 768 pixels.
      for (const height of [768, 650]) {
        await demo.page.setViewportSize({ width: 1366, height })
        for (const mode of ['playing', 'paused']) {
          await demo.press('#pause')
          const overflow = await demo.page.$eval('aside', (aside) => aside.scrollHeight - aside.clientHeight)
          expect([overflow, await outOfView(demo, false)], `${scene}, ${height} high, ${mode}`).toEqual([0, []])
        }
      }
    }
  })

  test('in a small window every control can be scrolled to, and the field keeps its room', async () => {
    const demo = await open('scene=lab')
    for (const scene of ['Kickers', 'Fortress', 'Squads']) {
      await demo.choose(scene)
      for (const [width, height] of [
        [667, 331],
        [480, 320],
        [360, 640],
        [1120, 500],
      ]) {
        await demo.page.setViewportSize({ width, height })
        await demo.settle()
        expect(await outOfView(demo, true), `${scene} in ${width} × ${height}`).toEqual([])
        expect((await demo.box()).height).toBeGreaterThan(height / 3)
      }
    }
  })
})
