import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { inBrowser } from './support/browser.js'
import type { Demo } from './support/demo.js'
import { soon } from './support/game.js'

function partsOf({ page }: Demo) {
  page.setDefaultTimeout(15_000)
  const panel = page.getByRole('region', { name: 'Inspector' })
  const named = (role) => (name: string | RegExp) => panel.getByRole(role, { name, exact: true })
  return {
    page,
    panel,
    button: named('button'),
    node: named('treeitem'),
    field: named('textbox'),
    tab: (name: string) => named('tab')(name).click(),
    said: (title: string) => soon(() => named('group')(title).innerText()),
  }
}

/** Puts the lab's player at a place on its field, and takes the mouse away. */
async function place(demo: Demo, x: number, y: number): Promise<void> {
  await demo.settle()
  const scale = (await demo.box()).width / 900
  await demo.click(x * scale, y * scale)
  await demo.page.mouse.move(0, 0)
}

async function showStates(demo: Demo): Promise<void> {
  const { page, node, button } = partsOf(demo)
  await page.keyboard.press("'")
  await demo.step(70)
  await node('state(Folk), running, active').waitFor()
  await button('Close the inspector').click()
}

async function clickAndEditKeys(demo: Demo): Promise<void> {
  const { page, node, field, said, panel } = partsOf(demo)
  const { x, y, width } = await demo.box()
  await page.mouse.click(x + (200 * width) / 900, y + (350 * width) / 900)
  await place(demo, 800, 80)
  await demo.step(2)
  await place(demo, 400, 350)
  await demo.step(1)
  await said('Doing').toMatch(/ChasePlayer\s+IsPlayerInRange\(220\) was true/)
  await said('Last abort').toContain('Patrol aborted: IsPlayerInRange(220) became true')
  await node('ChasePlayer, running, active').waitFor()
  await node('IsPlayerInRange(60), failed').waitFor()

  await field('state').fill('300')
  await page.keyboard.press('Enter')
  expect(await panel.getByRole('alert').innerText()).toBe('state must be a whole number from 0 to 255, got 300')
  await field('position.x').fill('390')
  await page.keyboard.press('Enter')
  await demo.step(1)
  await said('Last abort').toContain('ChasePlayer aborted: IsPlayerInRange(60) became true')
}

async function breakScrubAndExport(demo: Demo): Promise<void> {
  const { page, panel, node, button, field, said, tab } = partsOf(demo)
  await node('AttackPlayer').click()
  await button('Break').click()
  await place(demo, 300, 350)
  await button('Resume').click()
  await node('AttackPlayer, succeeded, active, breakpoint, stopped here').waitFor()
  const stopped = Number(await demo.text('#ticks'))
  await button('Step').click()
  await soon(() => demo.text('#ticks')).toBe(`${stopped + 1}`)

  await panel.getByRole('slider').press('Home')
  await node('ChasePlayer, running, active').waitFor()
  expect(Number(await field('position.x').inputValue())).toBeLessThan(210)
  await tab('Events')
  await button(/ChasePlayer aborted/).click()
  await panel.getByText(`as it was at tick ${stopped}`).or(panel.getByText('stopped at AttackPlayer')).waitFor()
  await soon(() => panel.getByRole('slider').getAttribute('aria-valuenow')).toBe(`${stopped}`)

  const [download] = await Promise.all([page.waitForEvent('download'), button('Export').click()])
  const file = readFileSync(await download.path())
  const load = (buffer: Buffer) =>
    panel.getByLabel('Timeline file').setInputFiles({ name: 'run.json', mimeType: 'application/json', buffer })
  await page.getByRole('button', { name: 'Kickers' }).click()
  await tab('Agent')
  await load(file.subarray(0, 900))
  await soon(() => panel.getByRole('alert').innerText()).toMatch(/^run.json: .*cut short/)
  await load(file)
  await said('Last abort').toContain('ChasePlayer aborted: IsPlayerInRange(60) became true')
  await panel.getByRole('slider').click({ position: { x: 1, y: 10 } })
  await said('Doing').toContain('ChasePlayer')
}

// Loading the page costs ten times more than changing its scene, so each test covers several.
inBrowser('the inspector', { webgl: false, strict: true, viewport: { width: 1100, height: 700 } }, (open) => {
  test('a state tree is shown; a guard is clicked, edited, stopped at a breakpoint and exported', async () => {
    const demo = await open('scene=town&agents=10')
    await showStates(demo)
    await demo.page.getByRole('button', { name: 'Lab' }).click()
    await clickAndEditKeys(demo)
    await demo.press('#restart')
    await breakScrubAndExport(demo)
  }, 120_000)

  test("the crowd is counted, and follows an edit of the guard's range, a new flee branch, and their undoing", async () => {
    const demo = await open('scene=crowd&agents=150')
    const { page, panel, node, button, field, tab, said } = partsOf(demo)
    const after = async (ticks: number) => {
      await demo.step(ticks)
      return { chase: await demo.count('Chase'), attack: await demo.count('Attack') }
    }
    await page.uncheck('#auto')
    await page.click('#inspect')
    await tab('Crowd')
    await panel.getByLabel('Count the crowd').check()
    const usual = await after(1)
    await node(`ChasePlayer, ${usual.chase} inside`).waitFor()
    await said('Time per system').toMatch(/behavior\s+[\d.]+ ms/)

    await tab('Editor')
    await button('List').click()
    await node('IsPlayerInRange(220)').click()
    await field('range').fill('2000')
    await soon(async () => (await after(1)).chase).toBeGreaterThan(130)
    await panel.getByRole('searchbox').fill('reactive seq')
    await button('reactiveSequence').hover()
    await page.mouse.down()
    const { x, y } = await node('reactiveSequence').first().boundingBox()
    await page.mouse.move(x + 150, y + 2, { steps: 2 })
    await page.mouse.up()
    await button('IsPlayerInRange').click()
    await button('Flee').click()
    await node('IsPlayerInRange(?)').click()
    await field('range').fill('300')
    await panel.getByText('150 agents run your edit.').waitFor()
    expect((await after(90)).attack).toBe(0)
    await tab('Crowd')
    await said('Never reached').toContain('AttackPlayer')
    await node(/^Flee.*, [1-9]\d* inside/).waitFor()

    await tab('Editor')
    for (let i = 0; i < 5; i++) await button('Undo').click()
    await panel.getByText("150 agents run the game's own tree.").waitFor()
    await page.locator('[data-state="Flee"]').waitFor({ state: 'hidden' })
    expect(await after(1)).toEqual({ chase: 0, attack: 0 })
  })

  test("the crowd's guard is rewritten as expressions, and each variant keeps its own work", async () => {
    const demo = await open('scene=crowd&agents=30')
    const { page, panel, node, button, field, tab } = partsOf(demo)
    expect(await page.inputValue('#variant')).toBe('code')
    await page.selectOption('#variant', 'expressions')
    await soon(() => page.url()).toContain('variant=expressions')
    await page.click('#inspect')
    await tab('Editor')
    await button('Undo').waitFor()
    await button('Fit the tree').click()
    await node('IsPlayerInRange(60)').click()
    const redAtEdge = async () => (await demo.picture()).at(3, 120)[0]
    const outsideRings = await redAtEdge()
    await field('range').fill('9000')
    await soon(redAtEdge).toBeGreaterThan(outsideRings + 5)
    await button('Undo').click()
    await panel.getByText("30 agents run the game's own tree.").waitFor()
    await field('Code of the leaf').fill('range > 100')
    await panel.getByText('30 agents run your edit.').waitFor()
    await demo.step(1)
    expect(await demo.count('Chase')).toBe(30)

    // The page must go on drawing, whatever a visitor makes of the keys.
    await node('ChasePlayer').click()
    await field('code').fill('state = 9; position.x = 1 / 0')
    await demo.press('#follow')
    await soon(() => demo.step(1).then(() => demo.count('Chase'))).toBe(0)
    expect(await demo.text('#hash')).toBe('none')
    await button('Revert').click()
    await soon(() => demo.step(1).then(() => demo.count('Patrol'))).toBe(30)
    await button('Undo').click()

    await page.selectOption('#variant', 'code')
    await panel.getByText("30 agents run the game's own tree.").waitFor()
    expect([page.url().includes('variant'), await button('Use it').count()]).toEqual([false, 0])
    await button('check').waitFor()
    await page.selectOption('#variant', 'expressions')
    await panel.getByText('30 agents run your edit.').waitFor()
  })

  test("the queries overlay shows each test's share of the best scores, and a script opens as text", async () => {
    const demo = await open('scene=fortress&agents=20')
    const { page, panel, tab } = partsOf(demo)
    await page.keyboard.press("'")
    await page.keyboard.press('3')
    await panel.getByRole('combobox', { name: 'Query' }).selectOption('cover')
    await demo.step(1)
    const [, ...shares] = (await panel.getByRole('row').nth(1).getByRole('cell').allInnerTexts()).map(Number)
    const score = shares.pop()
    expect(shares.reduce((sum, share) => sum + share)).toBeCloseTo(score, 1)

    await page.getByRole('button', { name: 'Scripted' }).click()
    await tab('Editor')
    await panel.getByText('AddSelector').first().waitFor()
  })
})
