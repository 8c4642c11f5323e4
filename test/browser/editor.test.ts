import { readFileSync } from 'node:fs'
import type { Locator } from '@playwright/test'
import { expect, onTestFinished, test } from 'vitest'
import { inGame, soon } from './support/game.js'

inGame('the tree editor', 'test/browser/editor-game', (openPage) => {
  async function open(query = '', width = 680) {
    const page = await openPage(query, { width, height: 640 })
    const ready = () => page.getByRole('status').getByText('agents').waitFor()
    const go = (to: string) => page.goto(`/?${to}`).then(ready)
    await ready()
    const named = (role) => (name: string) => page.getByRole(role, { name, exact: true })
    const text = named('textbox')('Text of the tree')
    return {
      page,
      go,
      text,
      row: named('treeitem'),
      button: named('button'),
      field: named('textbox'),
      crowd: () => page.evaluate('crowd()'),
      status: () => page.getByRole('status').innerText(),
      rows: () =>
        page.getByRole('treeitem').evaluateAll((all) => all.map((row) => `${row.ariaLevel} ${row.ariaLabel}`)),
      async retype(content: string) {
        await text.press('ControlOrMeta+a')
        await page.keyboard.insertText(content)
      },
      /** `down` is how far down the target the pointer is released. */
      async drag(source: Locator, target: Locator, down: number) {
        await source.hover()
        await page.mouse.down()
        const { x, y, width, height } = await target.boundingBox()
        await page.mouse.move(x + width / 2, y + height * down, { steps: 2 })
        await page.mouse.up()
      },
    }
  }

  test.each(['Graph', 'List'])(
    '%s: a range is changed, a branch is built by pointer, and both are undone',
    async (view) => {
      const { page, row, button, field, crowd, status, drag } = await open()
      await button(view).click()
      expect(await crowd()).toBe('CCCPPPPPPP')
      await row('IsNear(60)').click()
      await field('range').fill('120')
      await soon(crowd).toBe('CCCCCCPPPP')

      await page.getByRole('searchbox').fill('reactive seq')
      await drag(button('reactiveSequence'), row('reactiveSequence'), 0.1)
      await soon(status).toBe('Not applied: 1 fault. 10 agents still run the last valid version.')
      expect(await row('reactiveSequence').first().innerText()).toContain('needs at least one child')
      await button('IsNear').click()
      await button('Flee').click()
      expect(await crowd()).toBe('CCCCCCPPPP')
      await row('IsNear(?)').click()
      await field('range').pressSequentially('40')
      await soon(crowd).toBe('FFCCCCPPPP')
      await page.getByLabel('Source of range').selectOption('$sight')
      await soon(crowd).toBe('FFFFFCPPPP')

      await drag(row('Patrol'), row('reactiveSequence').first(), 0.1)
      await soon(crowd).toBe('PPPPPPPPPP')
      for (let i = 0; i < 7; i++) await page.keyboard.press('ControlOrMeta+z')
      await soon(status).toBe("10 agents run the game's own tree.")
      expect(await crowd()).toBe('CCCPPPPPPP')
    },
  )

  test('a typed fault is marked in both views, never runs, and comes back with the editor after a reload', async () => {
    const { page, go, row, button, text, retype, crowd, status } = await open()
    await button('Text').click()
    const original = await text.innerText()
    await retype(original.replace('60', '100'))
    await soon(crowd).toBe('CCCCCPPPPP')
    await button('Graph').click()
    await row('IsNear(100)').waitFor()
    await button('Text').click()
    await retype(original.replace('"Chase"', '"<b>Chase</b>"'))
    await soon(() => page.locator('.cm-lintRange-error').allInnerTexts()).toEqual(['"<b>Chase</b>"'])

    await page.goto('/?tab=agent')
    await page.getByText('edits are waiting in the Editor').waitFor()
    expect(await crowd()).toBe('CCCPPPPPPP')
    await page.getByRole('tab', { name: 'Editor' }).click()
    await soon(status).toMatch(/^Not applied/)
    expect(await row('<b>Chase</b>').innerText()).toContain('unknown node "<b>Chase</b>"')
    expect(await crowd()).toBe('CCCCCPPPPP')
    await button('Undo').click()
    await soon(status).toBe('10 agents run your edit.')

    await go('range=20')
    expect(await crowd()).toBe('CPPPPPPPPP')
    await button('Use it').click()
    await soon(crowd).toBe('CCCCCPPPPP')
    await button('Revert').click()
    await soon(crowd).toBe('CPPPPPPPPP')
  })

  test('a phone drags by the grip, and a keyboard does without a pointer', async () => {
    const { page, row, rows, button, crowd } = await open('', 375)
    await button('List').click()
    const screen = await page.context().newCDPSession(page)
    onTestFinished(() => screen.detach())
    await screen.send('Emulation.setTouchEmulationEnabled', { enabled: true })
    const grip = await row('Patrol').locator('.grip').boundingBox()
    const target = await row('reactiveSequence').boundingBox()
    const touch = (type, ...ys: number[]) =>
      screen.send('Input.dispatchTouchEvent', { type, touchPoints: ys.map((y) => ({ x: grip.x + 12, y })) })
    await touch('touchStart', grip.y + 12)
    await touch('touchMove', target.y + 2)
    await touch('touchEnd')
    await soon(crowd).toBe('PPPPPPPPPP')

    await row('Patrol').focus()
    for (const key of ['Alt+ArrowDown', 'w', ...'inv', 'Enter', 'Alt+ArrowRight', 'ArrowUp', 'Delete']) {
      await page.keyboard.press(key)
    }
    expect(await rows()).toEqual([
      '1 guard',
      '2 reactiveSelector',
      '3 reactiveSequence',
      '4 IsNear(60)',
      '4 invert',
      '5 Patrol',
    ])
    for (const key of ['End', 's', 'Enter', 'ControlOrMeta+a', ...'walk', 'Enter', 'ArrowUp', 'Delete']) {
      await page.keyboard.press(key)
    }
    expect((await rows()).slice(-3)).toEqual(['4 invert', '1 walk', '2 Patrol'])
    expect(await page.locator('.editor').evaluate((editor) => editor.scrollWidth)).toBe(375)
  })

  test('the graph lights the path through edits, keeps its view, refuses bad drops and has the form at the node', async () => {
    const { page, row, rows, button, field, crowd, drag } = await open('', 1000)
    const lit = () =>
      page.locator('.editable .node[aria-current]').evaluateAll((all) => all.map((node) => node.ariaLabel).join())
    await crowd()
    await soon(lit).toBe('guard,reactiveSelector,reactiveSequence,Chase')
    await button('Zoom the tree in').click()
    await row('IsNear(60)').click()
    const [before, form] = [await row('IsNear(60)').boundingBox(), await field('range').boundingBox()]
    expect(Math.abs(form.y - before.y)).toBeLessThan(100)
    await field('range').fill('10')
    await soon(() => crowd().then(lit)).toBe('guard,reactiveSelector,Patrol')
    expect(await row('IsNear(10)').boundingBox()).toMatchObject({ x: before.x, y: before.y, height: before.height })

    await field('range').fill('-1')
    await page.getByText('#0 runs the last valid version').waitFor()
    await row('reactiveSequence').press('Escape')
    await row('reactiveSequence').locator('.fold').click()
    await soon(() => row('reactiveSequence').getAttribute('aria-description')).toContain('has a fault inside')
    await drag(row('Patrol'), row('reactiveSequence'), 0.1)
    const moved = ['1 guard', '2 reactiveSelector', '3 Patrol', '3 reactiveSequence']
    expect([await rows(), await lit()]).toEqual([moved, 'guard,reactiveSelector,Patrol'])

    await row('reactiveSelector').hover()
    await page.mouse.down()
    await row('reactiveSequence').hover()
    await page.getByText('A branch cannot go inside itself').waitFor()
    await page.mouse.up()
    expect((await rows()).slice(0, 4)).toEqual(moved)
  })

  test('on the graph a finger pans, and drags a node that it has rested on', async () => {
    const { page, row, button, crowd } = await open('', 375)
    const screen = await page.context().newCDPSession(page)
    onTestFinished(() => screen.detach())
    await screen.send('Emulation.setTouchEmulationEnabled', { enabled: true })
    const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints })
    await button('Fit the tree').click()
    const start = await row('Patrol').boundingBox()
    await Promise.all([
      touch('touchStart', { x: start.x + 30, y: start.y + 8 }),
      touch('touchMove', { x: start.x + 30, y: start.y + 48 }),
      touch('touchEnd'),
    ])
    await soon(async () => (await row('Patrol').boundingBox()).y).toBeCloseTo(start.y + 40, -0.5)
    const target = await row('reactiveSequence').boundingBox()
    await touch('touchStart', { x: start.x + 30, y: start.y + 48 })
    await page.locator('.ghost').waitFor()
    await touch('touchMove', { x: target.x + 30, y: target.y })
    await page.getByText('before reactiveSequence').waitFor()
    await touch('touchEnd')
    await soon(crowd).toBe('PPPPPPPPPP')
  })

  test('the panel docks at the side or fills the window, and stays so after a reload', async () => {
    const { page, go, button } = await open('', 1000)
    const box = () => page.locator('picket-inspector').boundingBox()
    const room = () => page.evaluate("document.documentElement.style.getPropertyValue('--picket-side-width')")
    // A transform would trap a panel that was merely `position: fixed`.
    await page.evaluate("document.body.style.transform = 'scale(1)'")
    await button('Dock at the side').press('Enter')
    await page.getByRole('separator', { name: 'Width of the inspector' }).press('ArrowLeft')
    expect(await box()).toEqual({ x: 520, y: 0, width: 480, height: 640 })
    await go('')
    expect([await box(), await room()]).toEqual([
      { x: 520, y: 0, width: 480, height: 640 },
      expect.stringContaining('48vw'),
    ])
    await page.evaluate('inspector.close()')
    await soon(room).toBe('')

    await page.evaluate("Storage.prototype.setItem = () => { throw new Error('forbidden') }; inspector.open()")
    await button('Fill the window').click()
    expect([await box(), await room()]).toEqual([{ x: 0, y: 0, width: 1000, height: 640 }, ''])
  })

  test('MDSL and scripts are edited as text, and files are opened and downloaded', async () => {
    const { page, go, button, retype, crowd } = await open('lax&form=script')
    await retype("BT.AddAction(doing('Flee'))")
    await soon(crowd).toBe('FFFFFFFFFF')

    await go('form=mdsl')
    await retype('root { action [Chase] }')
    await soon(crowd).toBe('CCCCCCCCCC')
    const content = '{ "version": 1, "root": { "type": "Flee" } }'
    const choose = (buffer: Buffer) =>
      page.getByLabel('Tree file').setInputFiles({ name: 'coward.json', mimeType: '', buffer })
    await choose(Buffer.from([0xc3, 0x28]))
    await soon(() => page.getByRole('alert').allInnerTexts()).toEqual([expect.stringContaining('neither UTF-8')])
    await choose(Buffer.from(content))
    await soon(crowd).toBe('FFFFFFFFFF')
    const [saved] = await Promise.all([page.waitForEvent('download'), button('Download').click()])
    expect([saved.suggestedFilename(), readFileSync(await saved.path(), 'utf8')]).toEqual(['coward.json', content])

    await go('form=script')
    await soon(() => page.locator('footer').innerText()).toContain('forbids running scripts from text')
    expect(await crowd()).toBe('PPPPPPPPPP')
  })
})
