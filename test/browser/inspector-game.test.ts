import { expect, test } from 'vitest'
import { inGame, soon } from './support/game.js'
import { Picture } from './support/picture.js'

const MARKUP = '<img src=x onerror=alert(1)>'

inGame('the inspector in a Canvas 2D game, with one option', 'test/browser/inspector-game', (open) => {
  /** Clicks the agent at `x` in the game's units, which are two CSS pixels each. */
  async function inspect(x: number) {
    const page = await open()
    await page.click('body > canvas', { position: { x: 2 * x, y: 100 } })
    return { page, panel: page.getByRole('region', { name: 'Inspector' }) }
  }

  test('markup stays text, shapes land on their agent, and a despawned agent stays on show', async () => {
    const { page, panel } = await inspect(100)
    await page.evaluate('behavior.tick(0); behavior.tick(0.25)')
    await panel.getByRole('treeitem', { name: 'timeLimit(1), running, active, 0.7 s left' }).waitFor()
    expect(await panel.getByRole('treeitem').last().innerText()).toBe(MARKUP)
    expect(await panel.getByLabel('note').inputValue()).toBe(`{MARKUP: ${MARKUP}}`)
    const disc = new Picture(await page.screenshot({ clip: await page.locator('body > canvas').boundingBox() }))
    expect(disc.find([255, 0, 255])).toMatchObject({ x: expect.closeTo(200, -1), y: expect.closeTo(100, -1) })

    await panel.getByRole('combobox').selectOption('plain')
    expect(await page.evaluate(`behavior.get(1, '${MARKUP}')`)).toBe('plain')
    await page.evaluate('behavior.remove(1); behavior.tick(1)')
    await panel.getByText(`${MARKUP} aborted: the agent was detached or despawned`).waitFor()
    await panel.getByRole('tab', { name: 'Events' }).click()
    await panel.getByRole('button', { name: 'Despawned or detached' }).waitFor()
    expect(await page.locator('img').count()).toBe(0)
    const style = await panel
      .getByRole('tab')
      .first()
      .evaluate((tab) => getComputedStyle(tab).font)
    expect(style).toContain('12px')
  })

  test("a game's own composite, decorator and system show as the stock ones do", async () => {
    const { page, panel } = await inspect(200)
    await page.evaluate('void threats.create(behavior); for (let i = 0; i < 3; i++) behavior.tick(0.25)')
    await panel.getByRole('treeitem', { name: 'roundRobin, running, active' }).waitFor()
    await panel.getByText('wait(2) aborted: it lost patience').waitFor()
    await panel.getByRole('button', { name: 'threats overlay' }).click()
    const clip = await page.locator('body > canvas').boundingBox()
    await soon(async () => new Picture(await page.screenshot({ clip })).find([0, 255, 0])?.x).toBeCloseTo(500, -1)
    await page.mouse.click(1, 1)
    await page.keyboard.press('6')
    expect(await page.evaluate('inspector.overlays')).toEqual([])
  })

  test('a tree of 931 nodes opens folded and works by keyboard, unheard by the game; closed, the panel does no work', async () => {
    const { page, panel } = await inspect(300)
    const items = panel.getByRole('treeitem')
    const after = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key)
      return page
        .locator('[role="treeitem"]:focus')
        .evaluate((item) => [item.ariaLevel, item.ariaPosInSet, item.ariaExpanded].join())
    }
    await items.first().focus()
    expect(await items.count()).toBe(121)
    expect(await after('End')).toBe('2,30,false')
    expect(await after('ArrowRight', 'ArrowRight', 'ArrowDown')).toBe('3,2,')
    expect(await after('ArrowLeft', 'ArrowLeft')).toBe('2,30,false')
    const [item, frame] = [await items.last().boundingBox(), await panel.boundingBox()]
    expect([item.y > frame.y, item.y < frame.y + frame.height]).toEqual([true, true])

    await page.keyboard.press('+')
    expect((await items.last().boundingBox()).width).toBeCloseTo(1.25 * item.width, 0)
    await items.last().hover()
    const before = await items.last().boundingBox()
    await page.mouse.down()
    await page.mouse.move(before.x + before.width / 2 + 50, before.y + before.height / 2)
    await page.mouse.up()
    expect((await items.last().boundingBox()).x).toBeCloseTo(before.x + 50, -0.5)
    await panel.getByLabel('position.x').pressSequentially("2'")
    expect(await page.evaluate('[keys, inspector.overlays, inspector.isOpen]')).toEqual([[], [], true])

    await page.mouse.click(1, 1)
    await page.keyboard.press("'")
    await soon(() => page.locator('picket-inspector, picket-overlay').count()).toBe(0)
    const requests = await page.evaluate(async () => {
      const request = requestAnimationFrame
      let count = 0
      window.requestAnimationFrame = (callback) => request(callback) && ++count
      for (let i = 0; i < 3; i++) await new Promise(request)
      return count
    })
    expect([requests, await page.evaluate('[inspector.isWatched(2), inspector.selected]')]).toEqual([0, [false, null]])
    await page.evaluate('inspector.dispose()')
    await page.keyboard.press("'")
    expect(await page.evaluate('inspector.isOpen')).toBe(false)
  })
})
