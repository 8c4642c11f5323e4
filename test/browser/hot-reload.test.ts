import { join, resolve } from 'node:path'
import { build, createServer } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { runScript, toOutline } from '../../src/formats/index.js'
import { loadScript } from '../../src/formats/script/index.js'
import { withBrowser } from './support/browser.js'
import { createGame, FORMS } from './support/hot-game.js'

withBrowser('the dev server', (newPage) => {
  test('editing a tree file on disk changes its guard, with no page load', async () => {
    const { write, config } = createGame()
    const server = await createServer({
      ...config,
      server: { host: '127.0.0.1', port: 0, fs: { allow: [config.root, resolve('.')] } },
    })
    onTestFinished(() => server.close())
    await server.listen()
    const page = await newPage()
    onTestFinished(() => page.close())
    await page.goto(server.resolvedUrls.local[0])

    const soon = (read) => expect.poll(read, { timeout: 30_000 })
    const isRed = () =>
      page.$eval('canvas', (canvas) =>
        [0, 100, 200].map((x) => canvas.getContext('2d').getImageData(x, 0, 1, 1).data[0] > 0),
      )
    await soon(() => page.innerText('#guards')).toBe('0 0 0')
    let loads = 0
    page.on('load', () => loads++)

    for (const [index, [name, form]] of Object.entries(FORMS).entries()) {
      write(name, form('Attack'))
      await soon(isRed).toEqual([0, 1, 2].map((guard) => guard <= index))
    }
    await soon(() => page.innerText('#guards')).toBe('1 1 1')

    for (const [name, content, fault] of [
      ['guard.json', FORMS['guard.json']('Atack'), /^guard\.json:2:21: .*did you mean "Attack"/],
      ['guard.js', FORMS['guard.js']('('), /^guard\.js:2:\d+: Unexpected token/],
      ['guard.mdsl', 'root {', /^guard\.mdsl:1:6: .*never closed/],
      ['guard.js', FORMS['guard.js']('7'), /^guard\.js:2:\d+: a leaf needs a function/],
    ]) {
      write(name, content)
      await soon(() => page.innerText('#message')).toMatch(fault)
    }
    expect([await isRed(), await page.innerText('#guards')]).toEqual([[true, true, true], '1 1 1'])

    write('guard.js', FORMS['guard.js']('Patrol'))
    await soon(isRed).toEqual([true, true, false])
    expect(loads).toBe(0)
  })
})

test('a build bundles tree files, and stops at a script that does not parse', async () => {
  const { write, config } = createGame()
  const { output } = await build({ ...config, build: { write: false } })
  expect(output[0].code).toContain('action [Patrol]')
  expect(output[0].code).not.toContain(config.root)
  write('guard.js', '\nBT.AddAction(')
  await expect(build({ ...config, build: { write: false } })).rejects.toThrow('guard.js:2:14')
})

test("a minified script's leaves have the names that its text gives them", async () => {
  const script = `'use strict'
    const Object = 1, constant = () => true, { preset = () => true } = {}
    let assigned, inner
    const outer = () => inner = () => true
    assigned = function () {}
    const leaves = { method() {}, field: () => true, renamed: function own() {} }
    BT.AddSequence()
    BT.AddAction(function inline() {})
    for (const leaf of [hoisted, constant, preset, assigned, outer, outer(), () => true]) BT.AddAction(leaf)
    for (const name in leaves) { BT.AddAction(leaves[name]); function local() {} if (name === 'field') BT.AddAction(local) }
    function hoisted() {} // no line end`
  const { write, config } = createGame()
  write('guard.js', script)
  write('entry.js', "export { default } from './guard.js?tree'\nexport const game = () => function notKept() {}")
  const rolldownOptions = { input: join(config.root, 'entry.js'), preserveEntrySignatures: 'strict' as const }
  const { output } = await build({ ...config, build: { write: false, rolldownOptions } })
  expect(output[0].code).not.toContain('notKept')
  write('built.mjs', output[0].code)
  const { default: file } = await import(join(config.root, 'built.mjs'))
  const outline = toOutline(loadScript(script))
  expect(outline).toMatch(/inline.*hoisted.*constant.*preset.*assigned.*outer.*inner.*8.*method.*field.*local.*own/s)
  expect(toOutline(runScript(file.source))).toBe(outline)
})
