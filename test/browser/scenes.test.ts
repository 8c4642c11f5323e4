import { expect, test } from 'vitest'
import { inBrowser } from './support/browser.js'
import { replay } from './support/demo.js'
import { ATTACK, CHASE, isNear, PATROL, type Rgb, WHITE } from './support/picture.js'

const LAPTOP = { width: 1366, height: 768 }
const PLAYER: Rgb = [40, 40, 40]
const FLEE: Rgb = [79, 157, 255]
const [GOING, RESTING]: Rgb[] = [
  [224, 60, 60],
  [60, 130, 230],
]

const ringOnWhite = (color: Rgb) => color.map((channel) => 255 + (channel - 255) * (120 / 255)) as unknown as Rgb

inBrowser('what the scenes draw', { webgl: true }, (open) => {
  for (const strict of [false, true]) {
    const policy = strict ? 'under a strict policy' : 'with no policy'

    test(`the lab's guard patrols, chases and attacks, ${policy}`, async () => {
      const demo = await open('scene=lab', { strict, antialias: !strict, viewport: LAPTOP })
      expect(await demo.text('#backend')).toBe(strict ? 'interpreted back end' : 'compiled back end')
      expect(await demo.box()).toMatchObject({ width: 900, height: 700 })
      expect(await demo.text('#hint')).toBe('Move the mouse to control the player')

      await demo.point(800, 100)
      await demo.step(60)
      let picture = await demo.picture()
      expect(await demo.text('#readout')).toBe('Last node: Patrol')
      const guard = picture.find(PATROL)
      expect(guard.x).toBeCloseTo(290, 0)
      expect(guard.y).toBeCloseTo(350, 0)
      expect(Math.abs(Math.sqrt(guard.count / Math.PI) - 16)).toBeLessThan(1)
      expect(picture.at(290, 350)).toEqual(PATROL)
      expect(isNear(picture.at(290, 350 + 60), ringOnWhite(ATTACK))).toBe(true)
      expect(isNear(picture.at(290, 350 + 220), ringOnWhite(CHASE))).toBe(true)
      expect([picture.at(806, 100), picture.at(809, 100), picture.at(2, 2)]).toEqual([PLAYER, WHITE, WHITE])

      await demo.point(490, 350)
      await demo.step(30)
      picture = await demo.picture()
      expect(await demo.text('#readout')).toBe('Last node: Chase')
      expect(picture.at(400, 350)).toEqual(CHASE)

      await demo.step(60)
      picture = await demo.picture()
      expect(await demo.text('#readout')).toBe('Last node: Attack')
      expect(picture.at(432, 350)).toEqual(ATTACK)
    })
  }

  test('the crowd is the default, and changes colour around the pointer, under a strict policy', async () => {
    const demo = await open('', { strict: true })
    expect(await demo.text('#readout')).toBe('500 guards')
    await demo.press('#zoom-in', 2)
    let picture = await demo.picture()
    expect(picture.find(PATROL).count).toBeGreaterThan(1000)
    expect(picture.find(ATTACK).count).toBe(0)

    await demo.point(300, 280)
    await demo.step(25)
    picture = await demo.picture()
    for (const color of [CHASE, ATTACK]) {
      const { count, x, y } = picture.find(color)
      expect(count).toBeGreaterThan(30)
      expect(Math.hypot(x - 300, y - 280)).toBeLessThan(80)
    }
    const counts = await Promise.all(['Patrol', 'Chase', 'Attack'].map((state) => demo.count(state)))
    expect(Math.min(...counts)).toBeGreaterThan(0)
    expect(counts[0] + counts[1] + counts[2]).toBe(500)
    const shapes = await demo.page.$$eval('#states li:not([hidden]) path', (paths) =>
      paths.map((path) => path.getAttribute('d')),
    )
    expect(new Set(shapes).size).toBe(3)
  })

  test('kickers wait, go and rest, and the camera follows one', async () => {
    const demo = await open('scene=kickers&agents=12')
    await demo.step(1)
    expect([await demo.count('WaitForBall'), await demo.count('GoToBall')]).toEqual([9, 3])
    const picture = await demo.picture()
    expect(picture.find(PATROL).count).toBeGreaterThan(300)
    expect(picture.find(GOING).count).toBeGreaterThan(50)

    await demo.press('#follow')
    await demo.step(20)
    expect((await demo.picture()).at(300, 280)).toEqual(GOING)
    await demo.press('#fit')
    await demo.step(80)
    expect((await demo.picture()).find(RESTING).count).toBeGreaterThan(30)

    await demo.press('#action')
    await demo.step(2)
    expect(await demo.text('#action')).toBe('Put the ball back')
    expect(await demo.count('GoToBall')).toBe(0)

    await demo.page.selectOption('#variant', 'teams')
    expect(await demo.text('#readout')).toBe('Rings 0 : 0 Diamonds · Control: nobody')
    expect(demo.page.url()).toContain('variant=teams')
  })

  test.for([false, true])('the scripted scene plays its script as Node does (strict policy: %s)', async (strict) => {
    const demo = await open('scene=scripted', { strict, webgl: false })
    await demo.step(1)
    expect(await demo.text('#readout')).toBe('9 nodes · Success Hello!')
    await demo.step(13)
    expect(await demo.text('#sheet')).toMatch(/^selector\n.*SayHello.*Running {2}I'll turn 360 degrees!/s)
    expect(await demo.count('Turn')).toBe(1)

    await demo.press('#record')
    await demo.step(14)
    const recording = await demo.download('#record')
    const { hash, stderr } = await replay('scripted', recording)
    expect(hash).toBe(await demo.text('#hash'))
    expect(stderr).toMatch(/^Hello!\nStop\.\n/)
  })

  test('a guard whose edited tree flees is drawn, named and counted as Flee', async () => {
    const demo = await open('scene=lab', { webgl: false })
    expect(await demo.page.isVisible('[data-state="Flee"]')).toBe(false)
    await demo.press('#inspect')
    await demo.page.getByRole('tab', { name: 'Editor' }).click()
    const content = Buffer.from('{ "version": 1, "root": { "type": "Flee" } }')
    await demo.page.getByLabel('Tree file').setInputFiles({
      name: 'flee.json',
      mimeType: 'application/json',
      buffer: content,
    })
    await demo.page.getByText(/runs? your edit/).waitFor()
    await demo.step(2)
    expect(await demo.text('#readout')).toBe('Last node: Flee')
    expect([await demo.count('Patrol'), await demo.count('Flee')]).toEqual([0, 1])
    expect((await demo.picture()).find(FLEE).count).toBeGreaterThan(20)
  })

  test('the crowd is drawn without WebGL', async () => {
    const demo = await open('', { webgl: false })
    expect((await demo.picture()).find(PATROL, 25).count).toBeGreaterThan(1000)
  })
})
