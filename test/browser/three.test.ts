import { expect, test } from 'vitest'
import { inGame, soon } from './support/game.js'
import { Picture } from './support/picture.js'

const [RED, GREEN, BLUE, ORANGE] = [0xff0000, 0x00ff00, 0x0000ff, 0xe69628]
const rgb = (color: number) => [color >> 16, (color >> 8) & 255, color & 255]
const near = ({ x, y }, digits = -0.6) => ({ x: expect.closeTo(x, digits), y: expect.closeTo(y, digits) })

inGame('a three.js game', 'test/browser/three-game', (openPage) => {
  async function open(query = '') {
    const page = await openPage(query)
    const canvas = page.locator('body > canvas')
    const call = (name: string, ...args: unknown[]) => page.evaluate(`game.${name}(...${JSON.stringify(args)})`)
    const picture = async () => new Picture(await page.screenshot({ clip: await canvas.boundingBox() }))
    return {
      page,
      call,
      picture,
      find: async (color: number, tolerance?: number) => (await picture()).find(rgb(color), tolerance),
      /** Clicks where three.js projects a point to, and returns the selected agent. */
      async pick(point: number[]) {
        await canvas.click({ position: await call('pixelOf', point) })
        return page.evaluate('game.inspector.selected')
      },
    }
  }

  test.each(['perspective', 'orthographic'])(
    '%s: shapes are in place, and the floor hides only those below it',
    async (query) => {
      const { call, picture } = await open(query)
      const shapes = (height: number) => [
        { kind: 'circle', x: -4, y: 0, height, radius: 2, filled: true, color: ORANGE },
        { kind: 'line', points: [1, -3, 5, 3], heights: [height, height], color: GREEN },
        { kind: 'point', x: 0, y: 3, height, color: BLUE },
      ]
      const seenAt = async (height: number) => {
        await call('draw', shapes(height))
        const shot = await picture()
        return [ORANGE, GREEN, BLUE].map((color) => shot.find(rgb(color)))
      }
      await call('look', [1, 14, 14], [0, 0, 0])
      const [disc, line, point] = await seenAt(0)
      expect(disc).toMatchObject(near(await call('pixelOf', [-4, 0, 0])))
      expect(point).toMatchObject({ ...near(await call('pixelOf', [0, 0, 3])), count: 25 })
      const [from, to] = [await call('pixelOf', [1, 0, -3]), await call('pixelOf', [5, 0, 3])]
      expect(line.count).toBeCloseTo(Math.max(to.x - from.x, to.y - from.y), -0.6)
      // A little above the floor, nothing can be fighting with it.
      expect(disc.count / (await seenAt(0.05))[0].count).toBeCloseTo(1, 1.5)
      expect((await seenAt(3))[2]).toMatchObject(near(await call('pixelOf', [0, 3, 3])))
      expect((await seenAt(-1)).map(({ count }) => count)).toEqual([0, 0, 0])
    },
  )

  test('text keeps its size and stays text, and dispose frees everything', async () => {
    const { page, call, find } = await open()
    const write = (text: string) => call('draw', [{ kind: 'text', x: 2, y: 0, height: 1, text, color: RED }])
    await call('look', [0, 5, 10], [0, 0, 0])
    await write('Hi')
    const short = await find(RED, 90)
    await write('<img src=x onerror=alert(1)>')
    const long = await find(RED, 90)
    const at = await call('pixelOf', [2, 1, 0])
    expect(short).toMatchObject(near({ x: at.x, y: at.y - 10 }, -0.8))
    expect(long.count).toBeGreaterThan(5 * short.count)
    await call('look', [0, 50, 100], [0, 0, 0])
    expect((await find(RED, 90)).count / long.count).toBeCloseTo(1, 0.3)
    expect(await page.locator('img').count()).toBe(0)

    await call('draw', [{ kind: 'point', x: 0, y: 0, color: BLUE }])
    expect((await find(RED, 90)).count).toBe(0)
    const held = () => page.evaluate('({ ...game.renderer.info.memory })')
    const before = await held()
    await call('debug.dispose')
    expect(await held()).toMatchObject({ geometries: before.geometries - 3, textures: before.textures - 1 })
    await expect(call('draw', [])).rejects.toThrow('has been disposed')
  })

  test('a click picks the agent on its floor, the front one first, and none behind the camera', async () => {
    const { call, pick } = await open()
    await call('look', [0, 3, 7], [0, 3, 0])
    expect([await pick([0, 5.6, 0]), await pick([0, 1.6, 0])]).toEqual([2, 1])
    await call('inspector.close')
    await call('look', [0, 15, 0.01], [0, 0, 0])
    expect([await pick([0, 0, 0]), await pick([0, 0, 0]), await pick([0, 0, 0])]).toEqual([2, 1, 2])
    await call('inspector.close')
    await call('look', [0, 1, -5], [0, 1, -10])
    expect(await pick([0, 1, -10])).toBe(null)
  })

  test('overlays are cut at the camera, and follow it while the game stands still', async () => {
    const { call, find, picture } = await open()
    await call(
      'overlay.push',
      { kind: 'polygon', points: [1, -10, 3, -10, 3, 10, 1, 10], filled: true, color: GREEN },
      { kind: 'point', x: -2, y: -8, height: 3, color: BLUE },
      { kind: 'point', x: 1, y: 8, height: 2, color: RED },
    )
    await call('look', [0, 2, 0], [0, 2, -10])
    await call('inspector.setOverlay', 'navigation', true)
    await soon(() => find(BLUE)).toMatchObject(near(await call('pixelOf', [-2, 3, -8])))
    const shot = await picture()
    const [inside, mirrored] = [await call('pixelOf', [2, 0, -4]), await call('pixelOf', [2, 0, 9])]
    expect([shot.at(inside.x, inside.y), shot.at(mirrored.x, mirrored.y)]).toEqual([rgb(GREEN), rgb(0)])
    expect(shot.find(rgb(RED)).count).toBe(0)

    await call('look', [0, 5, 0], [0, 5, -10])
    await soon(() => find(BLUE)).toMatchObject(near(await call('pixelOf', [-2, 3, -8])))
  })

  test('the selection mark and the trail are at their heights, and a z can be edited', async () => {
    const { page, call, find } = await open()
    await call('look', [0, 3, 9], [0, 3, 0])
    await call('inspector.select', 2)
    for (const x of [-4, 0]) {
      await call('behavior.set', 2, 'position', { x, y: 4, z: 0 })
      await call('behavior.tick', 0.1)
    }
    await soon(() => find(0xffffff, 130)).toMatchObject(near(await call('pixelOf', [0, 4.9, 0])))
    expect(await find(0x3a6e99, 45)).toMatchObject({ y: expect.closeTo((await call('pixelOf', [-2, 4, 0])).y, -0.8) })

    await page.getByLabel('position.z').fill('-2.5')
    await page.keyboard.press('Enter')
    expect(await call('behavior.get', 2, 'position')).toEqual({ x: 0, y: 4, z: -2.5 })

    await page.getByRole('tab', { name: 'Editor' }).click()
    await page.getByRole('treeitem', { name: 'Guard([1, 2, 3])' }).click()
    const post = () => page.evaluate('game.behavior.treeOf(1).root.params.post')
    await page.getByLabel('post x').fill('7')
    await soon(post).toEqual({ x: 7, y: 2, z: 3 })
    await page.getByLabel('post z').fill('9')
    await soon(post).toEqual({ x: 7, y: 2, z: 9 })
  })
})
