import { expect, test } from 'vitest'
import { inGame, soon } from './support/game.js'

inGame('expressions in the editor and the inspector', 'test/browser/editor-game', (openPage) => {
  async function open(width = 900) {
    const page = await openPage('form=expressions', { width, height: 640 })
    await page.getByRole('status').getByText('agents').waitFor()
    const named = (role) => (name: string | RegExp) => page.getByRole(role, { name, exact: true })
    return {
      page,
      row: named('treeitem'),
      button: named('button'),
      field: named('textbox'),
      group: named('group'),
      crowd: () => page.evaluate('crowd()'),
      status: () => page.getByRole('status').innerText(),
      offers: () => page.locator('.cm-completionLabel').allInnerTexts(),
      marks: () => page.locator('.cm-lintRange-error').allInnerTexts(),
    }
  }

  test('a check is typed with completion by keyboard and mouse, and undone in place', async () => {
    const { page, row, field, crowd, offers, status } = await open()
    const { keyboard } = page
    await row('check(sight > 0)').click()
    await keyboard.press('Enter')
    await soon(() => field('code').evaluate((code) => code.matches(':focus'))).toBe(true)
    await keyboard.type(' && dista')
    await soon(offers).toEqual(['distance', 'distance'])
    await keyboard.press('Enter')
    await keyboard.type(' > 30 && mood == ')
    await soon(offers).toEqual(["'angry'", "'calm'"])
    await page.getByRole('option', { name: 'calm' }).click()
    expect(await field('code').innerText()).toBe("sight > 0 && distance > 30 && mood == 'calm'")
    await soon(crowd).toBe('PCCPPPPPPP')

    await keyboard.type(' || target.')
    await soon(offers).toEqual(['distance', 'mood', 'sight', 'target'])
    await keyboard.press('Escape')
    await soon(offers).toEqual([])
    while ((await field('code').innerText()) !== 'sight > 0') await keyboard.press('ControlOrMeta+z')
    await soon(status).toBe("10 agents run the game's own tree.")
    await keyboard.type('.5')
    await keyboard.press('Enter')
    expect(await row('check(sight > 0.5)').evaluate((item) => item.matches(':focus'))).toBe(true)
  })

  test("a fault in a leaf's code is marked in both views, and the text outlives a reload", async () => {
    const { page, row, button, field, crowd, marks, status } = await open(375)
    await button('Fit the tree').click()
    await row('IsWithin(60)').click()
    await field('Code of the leaf').fill("distance < range &&\nmood == '<b>'")
    await soon(marks).toEqual(["'<b>'"])
    expect(await page.locator('.details').innerText()).toContain('"<b>"')
    expect(await crowd()).toBe('CCCPPPPPPP')
    expect(await page.locator('.editor').evaluate((editor) => editor.scrollWidth)).toBe(375)
    await button('Text').click()
    await soon(() => page.locator('.text .cm-lintRange-error').allInnerTexts()).toEqual(["'<b>'"])

    await page.reload()
    await button(/^Line \d+: IsWithin/).click()
    await soon(marks).toEqual(["'<b>'"])
    await page.keyboard.press('Shift+End')
    await page.keyboard.insertText("'calm'")
    await soon(status).toBe('10 agents run your edit.')
    expect([await crowd(), await marks()]).toEqual(['CCPPPPPPPP', []])
  })

  test('a number becomes an expression, whose values the Agent tab shows', async () => {
    const { page, row, field, group, crowd } = await open()
    await row('IsWithin(60)').click()
    await page.getByLabel('Source of range').selectOption('expression')
    await soon(() => field('range').innerText()).toBe('60')
    await field('range').fill('sight + 20')
    await soon(crowd).toBe('CCCCCCPPPP')

    await page.getByRole('tab', { name: 'Agent' }).click()
    await page.evaluate('inspector.select(1)')
    await crowd()
    await soon(() => group('Doing').innerText()).toMatch(/was true\s+sight \(100\) > 0/)
    expect(await group('Values').isVisible()).toBe(false)
    await row(/^IsWithin/).click()
    await soon(() => group('Values').innerText()).toMatch(/succeeded.*distance \(40\) <= range \(120\)/s)
  })
})
