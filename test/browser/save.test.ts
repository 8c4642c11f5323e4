import { appendFileSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { createServer } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { withBrowser } from './support/browser.js'
import { soon } from './support/game.js'
import { createGame, FORMS } from './support/hot-game.js'

withBrowser('Save in the editor', (newPage) => {
  test('writes each form of file with no page load, keeps undo, and refuses a changed file', async () => {
    const { write, config } = createGame()
    const json = '\uFEFF{"version": 1, // mine\r\n\t"root": {"type": "wait", "params": {"seconds": 5}}}'
    write('guard.json', json)
    appendFileSync(
      join(config.root, 'main.js'),
      `import { mountInspector } from 'picket-ai/inspector'
      const inspector = mountInspector(behavior, { resumeEdits: true })
      window.edit = (index) => { inspector.select(guards[index]); inspector.open('editor') }`,
    )
    const server = await createServer({
      ...config,
      base: '/game/',
      server: { host: '127.0.0.1', port: 0, fs: { allow: [config.root, resolve('.')] } },
    })
    onTestFinished(() => server.close())
    await server.listen()
    const page = await newPage()
    onTestFinished(() => page.close())
    await page.goto(server.resolvedUrls.local[0])
    let loads = 0
    page.on('load', () => loads++)
    const read = (name) => readFileSync(join(config.root, name), 'utf8')
    const button = (name) => page.getByRole('button', { name, exact: true })
    async function save(name, act = () => button('Save').click()) {
      await page.evaluate("document.getElementById('message').textContent = ''")
      await act()
      await page.getByText(`Saved to ${name}. 1 agent runs it.`).waitFor()
      await soon(() => page.innerText('#message')).toBe('reloaded')
      await soon(() => page.locator('picket-edits, [role="alert"]:visible').count()).toBe(0)
      return read(name)
    }

    for (const [index, name] of ['guard.mdsl', 'guard.js'].entries()) {
      await page.evaluate(`edit(${index + 1})`)
      const text = page.getByRole('textbox', { name: 'Text of the tree' })
      await text.getByText(FORMS[name]('').split('\n')[0]).waitFor()
      await text.press('ControlOrMeta+a')
      await page.keyboard.insertText(FORMS[name]('Attack'))
      expect(await save(name, () => page.keyboard.press('ControlOrMeta+s'))).toBe(FORMS[name]('Attack'))
    }

    await page.evaluate('edit(0)')
    await button('List').click()
    await page.getByText('wait(5)').last().click()
    const seconds = page.getByRole('textbox', { name: 'seconds', exact: true })
    await seconds.fill('7')
    expect(await save('guard.json')).toBe(json.replace('5', '7'))
    await button('Undo').click()
    expect(await save('guard.json')).toBe(json)

    await seconds.fill('9')
    write('guard.json', '{ "half written')
    await button('Save').click()
    await page.getByText('Not saved: guard.json has changed on disk').waitFor()
    const [download] = await Promise.all([page.waitForEvent('download'), button('Download it').click()])
    expect(readFileSync(await download.path(), 'utf8')).toContain('"seconds": 9')
    expect([read('guard.json'), loads]).toEqual(['{ "half written', 0])
  })
})
