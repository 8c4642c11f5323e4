import { expect, test } from 'vitest'
import { tiledJson, tileLayer } from '../levels/files.js'
import { inBrowser } from './support/browser.js'
import { actionsOf, type Demo, framesOf, replay } from './support/demo.js'
import { isNear, type Rgb } from './support/picture.js'

const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true }
const SMALL = 'scene=squads&agents=24'
const [GRASS, MUD, STONE, RED_SQUAD]: Rgb[] = [
  [53, 86, 58],
  [74, 53, 36],
  [125, 135, 151],
  [240, 80, 60],
]
const MARKUP = '<img src=x onerror=alert(1)>'

const cells = (test: (column: number, row: number) => boolean) =>
  Array.from({ length: 16 * 12 }, (_, cell) => Number(test(cell % 16, Math.floor(cell / 16))))
const MAP = tiledJson(
  [
    tileLayer(
      MARKUP,
      cells((column, row) => column === 8 && row > 2),
    ),
    tileLayer(
      'floor',
      cells(() => true),
    ),
  ],
  { width: 16, height: 12 },
)

type Cell = readonly [column: number, row: number]

/** Where a place on the built-in level is on the canvas, while all of the level is in view. */
async function onCanvas(demo: Demo, [column, row]: Cell): Promise<[number, number]> {
  const { width, height } = await demo.box()
  const cell = Math.min((width - 28) / 42, (height - 28) / 30)
  return [width / 2 + (column - 21) * cell, height / 2 + (row - 15) * cell]
}

async function click(demo: Demo, cell: Cell, button: 'left' | 'right' = 'left'): Promise<void> {
  await demo.click(...(await onCanvas(demo, cell)), button)
  await demo.settle()
}

async function drag(demo: Demo, from: Cell, to: Cell, button: 'left' | 'right' = 'left'): Promise<void> {
  await demo.point(...(await onCanvas(demo, from)))
  await demo.page.mouse.down({ button })
  await demo.point(...(await onCanvas(demo, to)))
  await demo.page.mouse.up({ button })
  await demo.settle()
}

async function drop(demo: Demo, name: string, text: string): Promise<void> {
  await demo.page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File([text], name))
      document.querySelector('canvas.field').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))
    },
    [name, text],
  )
}

const usesIn = (recording: Buffer) => actionsOf(framesOf(recording)).filter(Boolean)

inBrowser('the squads', { webgl: false }, (open) => {
  test('a drag selects, a click orders, and Node replays that with the painting and the switches', async () => {
    const demo = await open(SMALL)
    await demo.press('#record')
    await drag(demo, [3, 2], [12, 9])
    expect(await demo.text('#readout')).toBe('8 selected · 0 overlap')
    expect(await demo.page.isChecked('#auto')).toBe(false)
    await click(demo, [13, 17])
    await demo.step(30)
    expect(await demo.count('March')).toBe(8)

    await demo.page.keyboard.press('w')
    await drag(demo, [24.5, 20.5], [30.5, 20.5])
    await demo.press('[data-tool="paint-mud"]')
    await drag(demo, [28, 5], [31, 5])
    await drag(demo, [12, 18], [12, 25], 'right')
    await demo.page.keyboard.press('q')
    await click(demo, [27.5, 15.5])
    await demo.press('[data-action="ring"]')
    await demo.press('[data-action="avoidance-off"]')
    await demo.step(500)
    expect(await demo.count('Hold')).toBe(8)

    const picture = await demo.picture()
    const [redX, redY] = await onCanvas(demo, [12, 18])
    const red = picture.find(RED_SQUAD, 20)
    expect(Math.hypot(red.x - redX, red.y - redY)).toBeLessThan(40)
    expect(isNear(picture.at(...(await onCanvas(demo, [29.6, 20.5]))), STONE, 25)).toBe(true)
    expect(isNear(picture.at(...(await onCanvas(demo, [30, 5]))), MUD, 20)).toBe(true)

    const recording = await demo.download('#record')
    expect(usesIn(recording).join(' ')).toBe(
      'anchor select order anchor paint-wall anchor paint-mud anchor order-facing door ring avoidance-off',
    )
    expect((await replay('squads', recording)).hash).toBe(await demo.text('#hash'))
  })

  test('a click selects a unit and then its squad, keys select all or none, and Alt inspects', async () => {
    const demo = await open(SMALL)
    const selected = async () => Number.parseInt(await demo.text('#readout'), 10)
    const press = (key: string) => demo.page.keyboard.press(key).then(() => demo.settle())
    const counts = []
    for (const use of [
      () => click(demo, [7.7, 5.7]),
      () => click(demo, [7.7, 5.7]),
      () => press('a'),
      () => press('Escape'),
    ]) {
      await use()
      counts.push(await selected())
    }
    expect(counts).toEqual([1, 8, 24, 0])
    expect(await demo.page.getAttribute('#inspect', 'aria-pressed')).toBe('false')
    await demo.page.keyboard.down('Alt')
    await click(demo, [7.7, 5.7])
    await demo.page.keyboard.up('Alt')
    await demo.step(2)
    await demo.page.locator('#dock').getByText('Roam').first().waitFor()
    expect(await selected()).toBe(0)
  })

  test('a dropped level is previewed, played, recorded and saved, under a strict policy', async () => {
    const demo = await open(SMALL, { strict: true })
    const before = await demo.text('#hash')
    await drop(demo, `${MARKUP}.json`, MAP)
    await demo.page.waitForSelector('#level-dialog[open]')
    expect(await demo.text('#level-note')).toBe('This cannot be played: the level has no floor')
    expect(await demo.page.isDisabled('#level-play')).toBe(true)
    await demo.page.selectOption('#level-walls', { label: MARKUP })
    expect(await demo.text('#level-note')).toMatch(/^16 × 12 cells/)
    expect(await demo.text('#hash')).toBe(before)
    await demo.press('#level-play')
    expect(await demo.text('#level-name')).toBe(`${MARKUP}.json`)
    expect(await demo.page.locator('img').count()).toBe(1)

    await demo.press('#record')
    await demo.press('[data-tool="paint-mud"]')
    await demo.click(200, 280)
    await demo.point(500, 280)
    await demo.step(200)
    const hash = await demo.text('#hash')
    expect((await replay('squads', await demo.download('#record'))).hash).toBe(hash)
    const saved = await demo.download('#save')
    await demo.press('#level-reset')
    expect(await demo.text('#level-name')).toBe('The valley')
    expect(await demo.load('game.json', saved)).toBe('Loaded game.json.')
    expect([await demo.text('#level-name'), await demo.text('#hash')]).toEqual([`${MARKUP}.json`, hash])
    expect((await demo.picture()).find(MUD).count).toBeGreaterThan(1000)
  })

  test('a file that is no level is explained, and the scene is untouched', async () => {
    const demo = await open(SMALL)
    await demo.step(20)
    const before = await demo.text('#hash')
    await demo.page.setInputFiles('#level-file', {
      name: 'cave.tmx',
      mimeType: 'text/xml',
      buffer: Buffer.from('<map>'),
    })
    await demo.page.waitForSelector('#notice.error')
    expect(await demo.text('#notice-text')).toMatch(/^The level was not opened: cave\.tmx: .*XML/)
    expect(await demo.text('#hash')).toBe(before)
  })

  test('on a phone one finger selects, orders and paints, and two only move the camera', async () => {
    const demo = await open(SMALL, PHONE)
    expect(await demo.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360)
    const session = await demo.page.context().newCDPSession(demo.page)
    /** Each step gives the place of every finger. */
    const touch = async (...steps: Cell[][]) => {
      const box = await demo.box()
      for (const [index, fingers] of [...steps, []].entries()) {
        const places = await Promise.all(fingers.map((cell) => onCanvas(demo, cell)))
        const touchPoints = places.map(([x, y], id) => ({ id, x: box.x + x, y: box.y + y }))
        const type = index === 0 ? 'touchStart' : fingers.length > 0 ? 'touchMove' : 'touchEnd'
        await session.send('Input.dispatchTouchEvent', { type, touchPoints })
        await demo.settle()
      }
      await demo.settle()
    }
    await demo.press('#record')
    expect((await demo.picture()).find(GRASS, 12).count).toBeGreaterThan(100_000)
    await touch([[3, 2]], [[12, 9]])
    await touch([[13, 17]])
    await demo.step(5)
    expect(await demo.count('March')).toBe(8)
    await demo.press('[data-tool="paint-wall"]')
    await touch([[24, 22]], [[32, 22]])
    const fitted = Number.parseFloat(await demo.page.textContent('#zoom'))
    await touch(
      ...[3, 5, 8, 12].map((spread): Cell[] => [
        [21 - spread, 15],
        [21 + spread, 15],
      ]),
    )
    expect(Number.parseFloat(await demo.page.textContent('#zoom'))).toBeGreaterThan(1.5 * fitted)
    expect(usesIn(await demo.download('#record'))).toEqual(['anchor', 'select', 'order', 'anchor', 'paint-wall'])
  })
})
