import { execFile } from 'node:child_process'
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { promisify } from 'node:util'
import type { Page } from '@playwright/test'
import { createServer, preview } from 'vite'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { withBrowser } from '../browser/support/browser.js'
import { emptyProject, installPicket } from '../support/install.js'
import { botInput } from './bot.js'

// The examples share one install of the tarball, which is the slow part.
const folder = emptyProject()
const treeFile = (name: string) => join(folder, `src/trees/${name}.json`)
const node = (...args: string[]) =>
  promisify(execFile)(process.execPath, args, { cwd: folder, env: { ...process.env, NODE_ENV: 'production' } })

beforeAll(async () => {
  const filter = (path: string) => !['node_modules', 'dist'].includes(basename(path))
  cpSync('examples/night-reef', folder, { recursive: true, filter })
  await installPicket(folder)
}, 300_000)
afterAll(() => rmSync(folder, { recursive: true, force: true }), 60_000)

test('the engine drives entities that are plain objects', async () => {
  cpSync('examples/own-entities/main.js', join(folder, 'bees.js'))
  expect((await node('bees.js')).stdout.trim().split('\n')).toEqual([
    '2s Zip empties the poppy',
    '3s Bumble is too late',
    '5s Bumble empties the clover',
    '5s Zip is too late',
    '6s Bumble goes home',
    '6s Zip goes home',
  ])
})

test('Night Reef type-checks against the installed package', async () => {
  expect((await node('node_modules/typescript/bin/tsc').catch((failure) => failure)).stdout).toBe('')
})

describe('Night Reef without a page', () => {
  const reef = {}
  beforeAll(async () => {
    const modules = ['ai', 'game', 'nights', 'saves', 'world'].map(
      (name) => import(join(folder, `src/game/${name}.ts`)),
    )
    Object.assign(
      reef,
      await import(join(folder, 'node_modules/picket-ai/dist/index.js')),
      ...(await Promise.all(modules)),
    )
  }, 60_000)

  const file = (name: string) => ({ file: `${name}.json`, source: readFileSync(treeFile(name), 'utf8') })
  const files = () => ({ shark: file('shark'), eel: file('eel') })
  function start(seed: number, night = 0) {
    const game = reef.createGame(seed, { files: files() })
    reef.layOutNight(game.world, game, night)
    return game
  }
  function play(game, seconds: number, isWary: boolean, afterStep = () => {}) {
    for (let time = 0; time < seconds && !['won', 'lost'].includes(game.world.state.phase); time += reef.STEP) {
      reef.step(game, botInput(game, reef, isWary))
      afterStep()
    }
  }
  const stateOf = (game) => JSON.parse(reef.writeSave(game)).state

  test('a player who dodges wins, and one who does not is eaten', () => {
    const [wary, reckless] = [start(1), start(1)]
    play(wary, 400, true)
    play(reckless, 400, false)
    expect([wary.world.state.phase, reckless.world.state.phase]).toEqual(['won', 'lost'])
  })

  test('no more hunters strike at once than the night allows', () => {
    const game = start(2, 4)
    const { mood } = game.world.components.Hunter
    let most = 0
    play(game, 30, true, () => {
      most = Math.max(most, reef.bodies(game.world).filter((body) => reef.isStriking(mood[body])).length)
    })
    expect(most).toBe(reef.NIGHTS[4].strikers)
  })

  test('a dash is heard from inside kelp, where the fish is not seen', () => {
    const game = start(2, 4)
    const hunters = reef.bodies(game.world, 'shark', 'eel')
    const senses = () => new Set(hunters.flatMap((one) => game.perception.memoriesOf(one).map(({ sense }) => sense)))
    for (let step = 0; step < 120; step++) reef.step(game, { steer: { x: 0, y: 0 }, dash: false })
    expect(senses()).toEqual(new Set())
    reef.step(game, { steer: { x: 0, y: 0 }, dash: true })
    expect(senses()).toEqual(new Set(['hearing']))
  })

  test('a save continues identically in another game, whose entities have other ids', () => {
    const [game, other] = [start(3, 2), start(4)]
    for (let round = 0; round < 5; round++) {
      reef.loadSave(other, reef.writeSave(game))
      for (const one of [game, other]) play(one, 4, true)
      expect(stateOf(other)).toEqual(stateOf(game))
    }
    expect(reef.bodies(other.world)).not.toEqual(reef.bodies(game.world))
  })

  test("a save of the release's opens in mid-attack, and plays on as it did there", () => {
    const game = start(9)
    const { Position, Hunter } = game.world.components
    reef.loadSave(game, readFileSync('test/fixtures/night-reef/save-0.1.0.json', 'utf8'))
    const [shark] = reef.bodies(game.world, 'shark')
    const sight = () => [Hunter.mood[shark], reef.read(Position, shark), reef.bodies(game.world, 'pearl').length]
    const at = (x: number, y: number) => ({ x: expect.closeTo(x), y: expect.closeTo(y) })
    expect(game.world.state).toMatchObject({ seed: 3, night: 2, phase: 'playing', hearts: 3 })
    expect(sight()).toEqual(['windUp', at(811.661, 296.26), 7])
    for (let step = 0; step < 240; step++) reef.step(game, botInput(game, reef, true))
    expect(sight()).toEqual(['tired', at(619.581, 37.616), 6])
  })

  test('a save outlives an edit of a tree', () => {
    const game = start(3, 2)
    play(game, 6, true)
    const [save, { reef: before }] = [reef.writeSave(game), stateOf(game).parts]
    game.trees.shark.reload(readFileSync(treeFile('shark'), 'utf8').replace('"speed": 75', '"speed": 33'))
    play(game, 1, true)
    reef.loadSave(game, save)
    expect(stateOf(game).parts.reef).toEqual(before)
    for (const shark of reef.bodies(game.world, 'shark'))
      expect(game.behavior.treeOf(shark)).toBe(game.trees.shark.tree)
  })

  function saveOfVersion(version: number): string {
    const ai = reef.createAi(reef.createReefWorld(), { files: files() })
    reef.addSnapshotPart(ai.behavior, 'reef', { save: () => ({ version }), load: () => () => {} })
    return reef.writeSave(ai)
  }

  test.each([
    ['cut short', () => reef.writeSave(start(6)).slice(0, 500), /damaged/],
    ['altered', () => reef.writeSave(start(6)).replace('"hearts":3', '"hearts":9'), /damaged/],
    ['of another version', () => saveOfVersion(7), /version is 7/],
  ])('a save that is %s is refused, and changes nothing', (_, badSave, message) => {
    const game = start(5)
    play(game, 2, true)
    const before = reef.writeSave(game)
    expect(() => reef.loadSave(game, badSave())).toThrow(message)
    expect(reef.writeSave(game)).toBe(before)
  })
})

withBrowser('Night Reef in a browser', (newPage) => {
  const local = { host: '127.0.0.1', port: 0 }

  async function open(server): Promise<Page> {
    const page = await newPage({ viewport: { width: 700, height: 600 } })
    const faults: string[] = []
    page.on('pageerror', (error) => faults.push(error.message))
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
    onTestFinished(async () => {
      await page.close()
      await server.close()
      expect(faults).toEqual([])
    }, 60_000)
    await page.goto(`${server.resolvedUrls.local[0]}?seed=3`)
    await page.locator('#card').waitFor()
    return page
  }
  const sees = (page: Page, id: string, text: string | RegExp) => page.locator(id, { hasText: text }).waitFor()

  async function savedState(page: Page) {
    await page.click('#save')
    return JSON.parse(await page.evaluate(() => localStorage.getItem('night-reef'))).state
  }

  test('the built game plays, and its save outlives a reload', async () => {
    await node('node_modules/vite/bin/vite.js', 'build')
    const page = await open(await preview({ root: folder, preview: local, logLevel: 'silent' }))
    await page.click('#play')
    // With this seed, a pearl lies straight below the start.
    await page.keyboard.down('ArrowDown')
    await sees(page, '#pearls', '1/8')
    await page.keyboard.press('Enter')
    await sees(page, '#heading', 'Paused')
    const saved = await savedState(page)

    await page.reload()
    await sees(page, '#pearls', '0/8')
    await page.click('#load')
    await sees(page, '#pearls', '1/8')
    expect(await savedState(page)).toEqual(saved)

    await page.evaluate(() => localStorage.setItem('night-reef', '{"vers'))
    await page.click('#load')
    await sees(page, '#message', 'damaged')
    expect(await page.evaluate(() => localStorage.getItem('night-reef'))).toBe('{"vers')
    expect(await savedState(page)).toEqual(saved)
  }, 120_000)

  test("a tree that is broken at the start is shown and then mended, and keys steer after the inspector's Resume", async () => {
    const original = readFileSync(treeFile('eel'), 'utf8')
    onTestFinished(() => writeFileSync(treeFile('eel'), original))
    writeFileSync(treeFile('eel'), original.slice(0, -10))
    const server = await (await createServer({ root: folder, server: local, logLevel: 'silent' })).listen()
    const page = await newPage({ viewport: { width: 700, height: 600 } })
    onTestFinished(() => page.close().then(() => server.close()), 60_000)
    await page.goto(`${server.resolvedUrls.local[0]}?seed=3`)
    for (const place of ['#message', 'vite-error-overlay']) await sees(page, place, /eel\.json:\d+:\d+: expected/)
    writeFileSync(treeFile('eel'), original)
    await page.locator('#card').waitFor()

    await page.click('#inspect')
    await page.getByRole('region', { name: 'Inspector' }).getByRole('button', { name: 'Resume' }).click()
    await page.keyboard.down('ArrowDown')
    await sees(page, '#pearls', '1/8')
    await page.keyboard.press('Space')
    expect(await page.innerText('#pause')).toBe('Pause')
  }, 120_000)

  test('the inspector shows a shark, whose tree follows its file without a reload', async () => {
    const server = await createServer({ root: folder, server: local, logLevel: 'silent' })
    const page = await open(await server.listen())
    let reloads = 0
    page.on('load', () => reloads++)
    await page.click('#play')
    await page.click('#inspect')
    const panel = page.getByRole('region', { name: 'Inspector' })
    await panel.getByText('Roam(75)').first().waitFor()

    const original = readFileSync(treeFile('shark'), 'utf8')
    onTestFinished(() => writeFileSync(treeFile('shark'), original))
    writeFileSync(treeFile('shark'), original.replace('"Roam"', '"Rome"'))
    await sees(page, '#message', /shark\.json:\d+:\d+: unknown node "Rome"/)
    // Vite's watcher drops a change that comes within 50 ms of the last.
    await page.waitForTimeout(100)
    writeFileSync(treeFile('shark'), original.replace('"speed": 75', '"speed": 33'))
    await panel.getByText('Roam(33)').first().waitFor()
    await expect
      .poll(async () => (await savedState(page)).parts.reef.rows.flatMap(({ values }) => values), { timeout: 30_000 })
      .toContain(33)

    await panel.getByRole('tab', { name: 'Editor' }).click()
    await panel.getByRole('treeitem', { name: 'Roam(33)' }).waitFor()
    expect(reloads).toBe(0)
  }, 120_000)
})
