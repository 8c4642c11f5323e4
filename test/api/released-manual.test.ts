// The sample holds every program and tree of the first release's manual.
import { execFile, type SpawnSyncReturns } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { picket } from '../support/command.js'
import { linkedProject } from '../support/linked-project.js'
import { outputOf } from '../support/markdown.js'

const blocks = JSON.parse(readFileSync('test/fixtures/manual-0.1.0.json', 'utf8'))
const runnable = blocks.filter(
  ({ tag, code }) => tag.startsWith('ts') && (outputOf(code) !== '' || (tag === 'ts' && !/^declare /m.test(code))),
)
const trees = blocks.filter(({ tag, code }) => !tag.startsWith('ts') && (tag !== 'json' || code.includes('"root"')))

let project: string
let compilation: SpawnSyncReturns<string>
beforeAll(() => {
  const { folder, compile, remove } = linkedProject()
  project = folder
  for (const { file, code } of blocks) {
    mkdirSync(join(project, dirname(file)), { recursive: true })
    writeFileSync(join(project, file), code)
  }
  compilation = compile({ types: ['node', 'vite/client'], verbatimModuleSyntax: true, skipLibCheck: true })
  return remove
}, 60_000)

test("every program of the release's manual still compiles", () => {
  expect([compilation.stdout + compilation.stderr, compilation.status, runnable.length > 15]).toEqual(['', 0, true])
})

test.concurrent.each(runnable)('$file prints the same', async ({ file, code }) => {
  const printed = await new Promise((done) =>
    execFile(
      process.execPath,
      [file.replace(/ts$/, 'js')],
      { cwd: project, env: { NO_COLOR: '1' }, timeout: 50_000 },
      (error, stdout, stderr) => done(stdout + (error?.message ?? stderr)),
    ),
  )
  expect(printed).toBe(outputOf(code))
})

test.each(trees)('$file still loads', ({ file }) => {
  expect(picket('check', join(project, file))).toMatchObject({ stderr: '', status: 0 })
})
