// The sample holds every program and tree of the first release's manual.
import { readFileSync } from 'node:fs'
import { beforeAll, expect, test } from 'vitest'
import { compileBlocks, isRunnable } from '../support/manual-programs.js'
import { outputOf } from '../support/markdown.js'

const blocks = JSON.parse(readFileSync('test/fixtures/manual-0.1.0.json', 'utf8'))
const runnable = blocks.filter(isRunnable)
const trees = blocks.filter(({ tag, code }) => !tag.startsWith('ts') && (tag !== 'json' || code.includes('"root"')))

let project: ReturnType<typeof compileBlocks>
beforeAll(() => {
  project = compileBlocks(blocks)
  return project.remove
}, 60_000)

test("every program of the release's manual still compiles", () => {
  expect(project.compilation).toEqual({ output: '', status: 0 })
  expect(runnable.length).toBeGreaterThan(15)
})

test.concurrent.each(runnable)('$file prints the same', async ({ file, code }) => {
  expect(await project.run(file)).toBe(outputOf(code))
})

test.each(trees)('$file still loads', async ({ file }) => {
  expect(await project.checkTree(file)).toMatchObject({ stderr: '', status: 0 })
})
