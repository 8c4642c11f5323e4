import { cpSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { preview } from 'vite'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { limitWebGl, withBrowser } from '../browser/support/browser.js'
import { Picture } from '../browser/support/picture.js'
import { run } from '../package/project.js'
import { emptyProject, installPicket } from '../support/install.js'

const folder = emptyProject()
const at = (x: number, y: number, z: number) => ({ x, y, z })
const STILL = { run: at(0, 0, 0) }
const UP = 3.2
/** The game's own modules. */
const keep = {}

beforeAll(async () => {
  const filter = (path: string) => !['node_modules', 'dist'].includes(basename(path))
  cpSync('examples/snow-keep', folder, { recursive: true, filter })
  await installPicket(folder)
  for (const name of ['game', 'level', 'vectors', 'world'])
    Object.assign(keep, await import(join(folder, `src/game/${name}.ts`)))
}, 300_000)
afterAll(() => rmSync(folder, { recursive: true, force: true }), 60_000)

/** x and z: through the hall, behind the ramp, up it, off the ledge and home. */
const ROUTE = `-11 2, -11 -4, 0 -4, 2.2 -8.2, -1 -4, -1 0, 3 3, 9.2 3, 9.3 -4, 11.2 -8, 9.3 -4, 9.2 3.2, 6 3.2,
  6 -8.6, -12.2 -8.4, -12 -4, -7 -4, -7 0, -12 3, -12 8`

/** Plays the route as with a keyboard. Each move that it returns lasts some tenths of a second. */
function raid(mayThrow: boolean) {
  const game = keep.createGame()
  const { world, player, physics } = game
  const here = () => keep.placeOf(world, player)
  const isThreat = (guard: number) => {
    const [from, to] = [here(), keep.placeOf(world, guard)].map((place) => keep.above(place, 1))
    return (
      world.components.Guard.mood[guard] !== 'hiding' && keep.distance(from, to) < 4 && physics.lineOfSight(from, to)
    )
  }
  const moves = []
  for (const stop of ROUTE.split(/,\s+/)) {
    const [east, south] = stop.split(' ').map(Number)
    const way = () => at(east - here().x, 0, south - here().z)
    while (keep.lengthOf(way()) > 0.5 && world.state.phase === 'playing' && world.state.seconds < 60) {
      const { x, z } = keep.headingOf(way())
      const run = at(Math.round(1.3 * x), 0, Math.round(1.3 * z))
      const throws = mayThrow && keep.bodies(world, 'snowball').length === 0 && keep.guardsOf(world).some(isThreat)
      for (let i = 0; i < 6; i++) keep.step(game, { run, throwAt: throws && i === 0 ? 'nearest' : undefined })
      const last = moves.at(-1)
      if (!throws && last?.run.x === run.x && last.run.z === run.z) last.tenths++
      else moves.push({ run, throws, tenths: 1 })
    }
  }
  return { phase: world.state.phase, moves }
}

test('Snow Keep type-checks against the installed package', async () => {
  expect(await run(folder, 'node_modules/typescript/bin/tsc')).toMatchObject({ status: 0, stdout: '' })
})

describe('Snow Keep without a page', () => {
  /** Steps until `isDone`, for at most that many seconds. Returns whether it was. */
  function play(game, seconds: number, isDone = () => false, input = () => STILL): boolean {
    for (let time = 0; time < seconds && !isDone(); time += keep.STEP) keep.step(game, input())
    return isDone()
  }

  /** One guard at its post, looking toward the player. */
  function duel(size: string, post, playerAt) {
    const game = keep.createGame([{ size, route: [post] }])
    const { world, player, perception } = game
    const [guard] = keep.guardsOf(world)
    keep.write(world.components.Position, player, playerAt)
    keep.write(world.components.Facing, guard, keep.headingOf(keep.minus(playerAt, post)))
    const place = () => keep.placeOf(world, guard)
    return {
      game,
      guard,
      place,
      mood: () => world.components.Guard.mood[guard],
      /** Tells the guard where the player is. Returns where it went, and whether it caught them. */
      hunt(seconds: number) {
        perception.damage(guard, { source: player })
        const trail = []
        const isCaught = play(game, seconds, () => trail.push(place()) > 0 && world.state.hearts < keep.MAX_HEARTS)
        const passes = (box) => trail.some((point) => keep.contains(box, keep.above(point, 0.1)))
        const ways = { door: keep.DOOR, gate: keep.GATE, ramp: RAMP, ledge: BELOW_LEDGE }
        return { isCaught, by: Object.keys(ways).filter((name) => passes(ways[name])) }
      },
    }
  }
  const RAMP = { min: at(4, 1, -6), max: at(8.2, 2, 2) }
  const BELOW_LEDGE = { min: at(-8.2, 1, -2), max: at(-5.8, 2, 0) }

  test('every guard walks its whole round, and leaves a player who waits at the sled alone', () => {
    const game = keep.createGame()
    const rounds = keep.guardsOf(game.world).map((guard) => ({ guard, left: game.behavior.get(guard, 'route') }))
    play(game, 32, () => {
      for (const round of rounds)
        round.left = round.left.filter((point) => keep.distance(point, keep.placeOf(game.world, round.guard)) > 1)
      return game.world.state.hearts < keep.MAX_HEARTS
    })
    expect(rounds.map(({ left }) => left)).toEqual(keep.GUARDS.map(() => []))
    expect(game.world.state.hearts).toBe(keep.MAX_HEARTS)
  })

  test.each([
    ['on the terrace', UP, 'chasing'],
    ['in the hall below', 0, 'calm'],
  ])('a guard on the terrace, with the player %s', (_, height, expected) => {
    const { game, mood } = duel('small', at(-12, UP, -4), at(-6.5, height, -4))
    play(game, 0.3)
    expect(mood()).toBe(expected)
  })

  test.each([
    ['small', 'goes up the ramp', at(2, 0, 3), at(1, UP, -8), ['ramp']],
    ['large', 'goes up the ramp', at(7, 0, 4), at(1, UP, -8), ['ramp']],
    ['small', 'drops from the ledge', at(-7, UP, -5), at(-6, 0, 2), ['ledge']],
    ['large', 'goes round by the ramp', at(-2, UP, -4), at(-3, 0, 1.5), ['ramp']],
    ['small', 'takes the narrow door', at(-11, 0, 1), at(-11, 0, -6), ['door']],
    ['large', 'goes round by the gate', at(-11, 0, 1), at(-11, 0, -6), ['gate']],
  ])('a %s guard %s', (size, _, post, playerAt, by) => {
    expect(duel(size, post, playerAt).hunt(12)).toEqual({ isCaught: true, by })
  })

  test('a guard that sees the player jump from the ledge comes down after them', () => {
    const { game, place } = duel('small', at(-6.5, UP, -8), at(-7, UP, -3.6))
    play(game, 1.2, undefined, () => ({ run: at(0, 0, 1) }))
    expect(play(game, 3, () => place().y < 0.1)).toBe(true)
  })

  test.each([
    ['small', { isCaught: true, by: ['door'] }],
    ['large', { isCaught: false, by: [] }],
  ])('the gate is shut on a %s guard that was making for it', (size, expected) => {
    const { game, hunt, place } = duel(size, at(-1, 0, 2.5), at(-1, 0, -3.8))
    hunt(0.5)
    expect(place().z).toBeLessThan(2)
    keep.step(game, { ...STILL, useGate: true })
    expect(hunt(11)).toEqual(expected)
  })

  test.each([
    ['small', 1, at(1, 0, 7.5), at(1.5, 0, 1)],
    ['large', 2, at(1, 0, 7.5), at(1.5, 0, 1)],
    ['small', 1, at(-7, UP, -4), at(-13, UP, -4)],
  ])('a %s guard hides from the player once it has been hit (%i), and comes back', (size, throws, post, playerAt) => {
    const { game, place, mood } = duel(size, post, playerAt)
    const isInView = () => game.physics.lineOfSight(keep.above(playerAt, 1.1), keep.above(place(), 1.2))
    expect(isInView()).toBe(true)
    for (let i = 0; i < throws; i++) {
      keep.step(game, { ...STILL, throwAt: 'nearest' })
      play(game, 0.25)
    }
    expect(play(game, 1, () => mood() === 'hiding')).toBe(true)
    play(game, 3.5)
    expect([mood(), isInView()]).toEqual(['hiding', false])
    expect(play(game, 10, () => mood() === 'chasing')).toBe(true)
  })

  test('a player who throws snowballs wins, and one who only runs is caught', () => {
    expect([raid(true).phase, raid(false).phase]).toEqual(['won', 'lost'])
  })
})

/** Runs in the page. Frames come only from `advance`, and only the last is drawn, since software WebGL is slow. */
function takeOverFrames(): void {
  const waiting = new Map<number, FrameRequestCallback>()
  let [now, id, isDrawing] = [0, 0, false]
  window.requestAnimationFrame = (callback) => waiting.set(++id, callback) && id
  window.cancelAnimationFrame = (handle) => waiting.delete(handle)
  const gl = WebGL2RenderingContext.prototype
  for (const name of ['clear', 'drawArrays', 'drawElements', 'drawElementsInstanced']) {
    const draw = gl[name]
    gl[name] = function (...args) {
      if (isDrawing) draw.apply(this, args)
    }
  }
  window.advance = (seconds: number, draws = false) => {
    for (let left = Math.round(10 * seconds); left > 0; left -= 2) {
      now += 100 * Math.min(2, left)
      isDrawing = draws && left <= 2
      const callbacks = [...waiting.values()]
      waiting.clear()
      for (const callback of callbacks) callback(now)
    }
  }
  window.isWaiting = () => waiting.size > 0
}

withBrowser('Snow Keep in a browser', (newPage) => {
  const COAT = [190, 52, 61]
  const LINK = [217, 140, 255]

  test('the built game is won, begun again, and inspected', async () => {
    expect(await run(folder, 'node_modules/vite/bin/vite.js', 'build')).toMatchObject({ status: 0, stderr: '' })
    const server = await preview({ root: folder, preview: { host: '127.0.0.1', port: 0 }, logLevel: 'silent' })
    const page = await newPage({ viewport: { width: 720, height: 560 } })
    const faults: string[] = []
    page.on('pageerror', (error) => faults.push(error.message))
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
    onTestFinished(async () => {
      await page.close()
      await server.close()
      expect(faults).toEqual([])
    }, 60_000)
    await page.addInitScript(limitWebGl, { webgl: true, antialias: false })
    await page.addInitScript(takeOverFrames)
    await page.goto(server.resolvedUrls.local[0])
    await expect.poll(() => page.evaluate('isWaiting()'), { timeout: 60_000 }).toBe(true)

    const advance = (seconds: number) => page.evaluate(`advance(${seconds})`)
    const text = (id: string) => page.innerText(id)
    async function follow(moves): Promise<void> {
      let held: string[] = []
      for (const { run, throws, tenths = 1 } of [...moves, STILL]) {
        const keys = [['a', '', 'd'][run.x + 1], ['w', '', 's'][run.z + 1]].filter(Boolean)
        for (const key of held) if (!keys.includes(key)) await page.keyboard.up(key)
        for (const key of keys) if (!held.includes(key)) await page.keyboard.down(key)
        held = keys
        if (throws) await page.keyboard.press('Space')
        await advance(tenths / 10)
      }
    }
    async function picture(): Promise<Picture> {
      await page.evaluate('advance(0.1, true)')
      return new Picture(await page.screenshot({ clip: await page.locator('#keep').boundingBox() }))
    }

    const { moves } = raid(true)
    await advance(0.1)
    await page.click('#play')
    await follow(moves)
    expect([await text('#heading'), await text('#presents')]).toEqual(['Home free!', 'Presents 3/3'])

    await page.keyboard.press('Enter')
    await advance(0.1)
    await page.mouse.click(200, 400)
    await advance(0.1)
    expect([await text('#presents'), await text('#snowballs')]).toEqual(['Presents 0/3', '●●●○'])

    // In by the narrow door, where the player shows only if the terrace fades.
    await follow([
      { run: at(1, 0, -1), tenths: 2 },
      { run: at(0, 0, -1), tenths: 21 },
      { run: at(1, 0, 0), tenths: 2 },
    ])
    await page.keyboard.press('Enter')
    await page.addStyleTag({ content: '#card { display: none }' })
    await advance(1)
    expect((await picture()).find(COAT, 20).count).toBeGreaterThan(50)
    await page.keyboard.press('g')
    expect((await picture()).find(LINK).count).toBeGreaterThan(20)

    await page.click('#inspect')
    await advance(0.1)
    await page.getByRole('treeitem', { name: 'running, active' }).first().waitFor()
  })
})
