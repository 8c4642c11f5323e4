import { expect, test } from 'vitest'
import { inBrowser } from './support/browser.js'
import { actionsOf, type Demo, framesOf, replay } from './support/demo.js'
import { PATROL, type Rgb } from './support/picture.js'

/** Six rooms and one guard, who is in the second. The player starts at 168, 168, and there is a door at 504, 348. */
const SMALL = 'scene=fortress&agents=1&seed=2'
const START = [168, 168]
const PLAYER: Rgb = [79, 240, 224]
const GOLD: Rgb = [255, 201, 51]
const WOOD: Rgb = [168, 112, 58]
const PROMPT: Rgb = [255, 226, 184]
const INVESTIGATING: Rgb = [240, 220, 90]

const player = async (demo: Demo) => (await demo.picture()).find(PLAYER)

/** Shows the whole of the small fortress, and returns what turns a place in it into a place on the canvas. */
async function fit(demo: Demo): Promise<(x: number, y: number) => [number, number]> {
  await demo.press('#fit')
  const { width, height } = await demo.box()
  const zoom = (width - 28) / 1008
  return (x, y) => [width / 2 + (x - 504) * zoom, height / 2 + (y - 336) * zoom]
}

inBrowser('the fortress', { webgl: false }, (open) => {
  test('keys take over from the automatic player, steer, and replay in Node', async () => {
    const demo = await open(SMALL)
    // A real click, which must not leave the button to catch Space.
    await demo.page.click('#record')
    await demo.step(1)
    const before = await player(demo)
    await demo.hold('s', 20)
    await demo.hold('ArrowLeft', 10)
    expect(await demo.page.isChecked('#auto')).toBe(false)
    await demo.step(20)
    const after = await player(demo)
    const perTick = ((155 / 60) * parseFloat(await demo.text('#zoom'))) / 100
    expect(Math.abs(after.y - before.y - 20 * perTick)).toBeLessThan(1.5)
    expect(Math.abs(before.x - after.x - 10 * perTick)).toBeLessThan(1.5)

    for (const key of ['Space', 'q', 'e']) await demo.hold(key, 1)
    expect(await demo.text('#pause')).toBe('Play')
    const recording = await demo.download('#record')
    expect(actionsOf(framesOf(recording).slice(-4))).toEqual(['steer', 'strike,steer', 'throw', 'door,steer'])
    expect((await replay('fortress', recording)).hash).toBe(await demo.text('#hash'))
    await demo.page.keyboard.press('p')
    expect(await demo.text('#pause')).toBe('Pause')
  })

  test('keys do nothing in a field, and do not stick when the window loses focus', async () => {
    const demo = await open(SMALL)
    await demo.press('#auto')
    await demo.press('#record')
    await demo.page.focus('#seed')
    for (const key of ['d', 'q', 'ArrowLeft']) await demo.hold(key, 1)
    await demo.page.locator('#seed').blur()
    await demo.page.keyboard.down('d')
    await demo.page.evaluate(() => dispatchEvent(new Event('blur')))
    await demo.step(1)
    await demo.page.keyboard.up('d')
    const frames = framesOf(await demo.download('#record'))
    expect(frames.map((frame) => frame.slice(1))).toEqual(Array(4).fill([...START, ['steer']]))
  })

  test('a right click draws a guard, a hold walks round corners, and E shuts a door', async () => {
    const demo = await open(SMALL)
    const onCanvas = await fit(demo)
    await demo.click(...onCanvas(440, 168), 'right')
    await demo.step(30)
    expect(await demo.count('Investigate')).toBe(1)
    expect((await demo.picture()).find(INVESTIGATING, 25).count).toBeGreaterThan(5)

    const [x, y] = onCanvas(504, 300)
    await demo.page.mouse.down()
    await demo.point(x, y)
    await demo.step(1)
    await demo.page.mouse.up()
    await demo.step(200)
    // A blow from the guard turns the player red for a moment.
    if ((await player(demo)).count === 0) await demo.step(12)
    const ajar = await demo.picture()
    expect(Math.hypot(ajar.find(PLAYER).x - x, ajar.find(PLAYER).y - y)).toBeLessThan(6)
    expect(ajar.at(...onCanvas(492, 348))).not.toEqual(WOOD)
    expect(ajar.find(PROMPT, 20).count).toBeGreaterThan(20)
    await demo.hold('e', 1)
    expect((await demo.picture()).at(...onCanvas(492, 348))).toEqual(WOOD)
  })

  test('a player who is caught stays at the start', async () => {
    const demo = await open('scene=fortress&agents=12&seed=2')
    await demo.click(...(await fit(demo))(504, 168))
    for (let i = 0; i < 30 && (await demo.text('#banner')) === ''; i++) await demo.step(60)
    expect(await demo.text('#readout')).toBe('Loot 0 · Caught 1')
    await demo.step(30)
    const { x, y } = await player(demo)
    const [startX, startY] = (await fit(demo))(168, 168)
    expect(Math.hypot(x - startX, y - startY)).toBeLessThan(10)
  })

  test('the camera follows the player, lets go for a pan, and comes back', async () => {
    const demo = await open('scene=fortress')
    await demo.step(200)
    expect((await player(demo)).x).toBeCloseTo(300, -1)
    await demo.point(200, 300)
    await demo.page.mouse.down({ button: 'middle' })
    await demo.point(280, 300)
    await demo.page.mouse.up({ button: 'middle' })
    expect((await player(demo)).x).toBeCloseTo(380, -1)
    await demo.page.keyboard.press('w')
    await expect.poll(async () => (await player(demo)).x, { timeout: 30_000 }).toBeCloseTo(300, -1)
  })

  test('both maps and the overlays are drawn by WebGL, under a strict policy', async () => {
    const demo = await open('scene=fortress&agents=30', { webgl: true, strict: true })
    await demo.step(250)
    const plain = await demo.picture()
    for (const color of [PLAYER, GOLD, PATROL]) expect(plain.find(color).count).toBeGreaterThan(30)
    const shapes = await demo.page.$$eval('#states path', (paths) => paths.map((path) => path.getAttribute('d')))
    expect(new Set(shapes).size).toBe(8)
    for (const [key, name] of Object.entries({ 1: 'navigation', 3: 'queries', 4: 'perception' })) {
      await demo.page.keyboard.press(key)
      expect((await demo.picture()).png.data.equals(plain.png.data), name).toBe(false)
      await demo.page.keyboard.press(key)
    }
    expect((await demo.picture()).png.data.equals(plain.png.data)).toBe(true)

    await demo.page.selectOption('#variant', 'navmesh')
    for (let i = 0; i < 10 && (await demo.text('#readout')).includes('Loot 0'); i++) await demo.step(200)
    expect(demo.page.url()).toContain('variant=navmesh')
    expect(await demo.text('#readout')).toContain('Loot 1')
  })
})
