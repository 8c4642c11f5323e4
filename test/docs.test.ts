import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'

// Inside the package, so that "picket-ai" resolves to the built library.
const FOLDER = 'dist/snippets'
const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
]

/** A snippet that logs a result, with the result in a comment, is a whole program. */
const programs = pages
  .flatMap((page) => [...readFileSync(page, 'utf8').matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => ({ page, code })))
  .map((snippet, id) => ({
    ...snippet,
    id,
    output: [...snippet.code.matchAll(/^console\.log\(.*\) \/\/ (.*)$/gm)].map(([, line]) => line),
  }))
  .filter(({ output }) => output.length > 0)

let compilation: ReturnType<typeof spawnSync>
beforeAll(() => {
  mkdirSync(FOLDER, { recursive: true })
  for (const { id, code } of programs) writeFileSync(`${FOLDER}/${id}.ts`, code)
  const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', types: [], skipLibCheck: true }
  writeFileSync(`${FOLDER}/tsconfig.json`, JSON.stringify({ compilerOptions: { ...compilerOptions, rootDir: '.' } }))
  compilation = spawnSync(`npx tsc -p ${FOLDER}`, { shell: true, encoding: 'utf8' })
}, 60_000)
afterAll(() => rmSync(FOLDER, { recursive: true }))

test('the programs in the docs compile', () => {
  expect(programs[0].page).toBe('README.md')
  expect(compilation).toMatchObject({ status: 0, stdout: '' })
})

test.each(programs)('program $id, in $page, prints what it says', ({ id, output }) => {
  const { stdout, stderr } = spawnSync(process.execPath, [`${FOLDER}/${id}.js`], {
    encoding: 'utf8',
    env: { NO_COLOR: '1' },
  })
  expect(stderr + stdout).toBe(`${output.join('\n')}\n`)
})

test.each(pages)('the links in %s lead somewhere', (page) => {
  const targets = [...readFileSync(page, 'utf8').matchAll(/\]\((?!http|#)([^)#]+)/g)].map(([, target]) =>
    join(dirname(page), target),
  )
  expect(targets.filter((target) => !existsSync(target))).toEqual([])
})
