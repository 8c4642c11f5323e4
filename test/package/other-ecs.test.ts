// The recipes of docs/other-ecs.md, in one project that depends on every ECS and installs the tarball.
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { emptyProject, installPicket } from '../support/install.js'
import { outputOf, readPage } from '../support/markdown.js'
import { bundle, picket, run, TSC } from './project.js'

const { blocks } = readPage('docs/other-ecs.md')
const shared = blocks.find(({ name }) => name === 'ai.ts')
const recipes = blocks.filter(({ tag }) => tag.startsWith('ts with ')).map(({ tag, code }) => [tag.split(' ')[2], code])
const shortRecipes = readPage('docs/recipes.md').blocks.filter(({ tag }) => tag.startsWith('ts with '))

test('there is a recipe for each ECS, and they use every system', () => {
  expect(recipes.map(([ecs]) => ecs.split('@')[0])).toEqual(['bitecs', 'koota', 'miniplex'])
  for (const { tag } of shortRecipes) expect(blocks.map((block) => block.tag)).toContain(tag)
  for (const system of ['Perception', 'Navigation', 'Queries', 'Director', 'Lod']) {
    expect(shared.code).toContain(`create${system}(behavior,`)
  }
})

const folder = emptyProject()

beforeAll(async () => {
  const dependencies = Object.fromEntries(recipes.map(([ecs]) => ecs.split('@')))
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'module', dependencies }))
  await installPicket(folder)
  writeFileSync(join(folder, 'ai.ts'), shared.code)
}, 300_000)
afterAll(() => rmSync(folder, { recursive: true, maxRetries: 5 }))

/** The versions of bitecs that have code in the bundle of a program. */
async function bitecsIn(source: string): Promise<string[]> {
  const folders = (await bundle(folder, source)).flatMap((id) => id.match(/.*\/node_modules\/bitecs\//) ?? [])
  return [...new Set(folders)].map((path) => JSON.parse(readFileSync(`${path}package.json`, 'utf8')).version)
}

describe.each(recipes)('a game on %s', (ecs, code) => {
  const [name, version] = ecs.split('@')
  const short = shortRecipes.find(({ tag }) => tag === `ts with ${ecs}`)?.code
  /** The compiler's, less those inside other packages. */
  let errors: string[]

  beforeAll(async () => {
    writeFileSync(join(folder, `${name}.ts`), code)
    writeFileSync(join(folder, `${name}-short.ts`), short ?? '')
    const flags = '--strict --module nodenext --target es2023 --skipDefaultLibCheck --pretty false'
    const { stdout, stderr } = await run(folder, TSC, ...flags.split(' '), `${name}.ts`, `${name}-short.ts`)
    errors = (stdout + stderr)
      .split('\n')
      .filter((line) => /^\S/.test(line) && !/^node_modules\/(?!picket-ai\/)/.test(line))
  }, 60_000)

  test('runs trees and every system, and prints what the recipe says', async () => {
    expect(outputOf(code)).not.toBe('')
    expect(await run(folder, `${name}.js`)).toEqual({ status: 0, stdout: outputOf(code), stderr: '' })
  })

  if (short) {
    test('runs its program in docs/recipes.md too', async () => {
      expect(await run(folder, `${name}-short.js`)).toEqual({ status: 0, stdout: outputOf(short), stderr: '' })
    })
  }

  // bitecs 0.3 declares the module 'bitecs' for the whole program, so our types cannot name those of 0.4.
  test("type-checks, Picket's declarations included", () => {
    expect(errors).toEqual([])
  })

  test('has no bitecs 0.4 in its bundle', async () => {
    expect(await bitecsIn(`import './${name}.js'`)).toEqual(name === 'bitecs' ? [version] : [])
  })
})

test('a game gets bitecs 0.4 only by importing picket-ai itself', async () => {
  const using = (name: string, entry: string) => `import { ${name} } from '${entry}'\nconsole.log(${name})`
  expect(await bitecsIn(using('createBehaviorEngine', 'picket-ai/core'))).toEqual([])
  expect(await bitecsIn(using('createBehaviorSystem', 'picket-ai'))).toEqual([expect.stringMatching(/^0\.4\./)])
})

test('it gets none from the entry points that the recipes leave out', async () => {
  const entries = ['state-tree', 'formats', 'script', 'threads', 'inspector']
  const source = entries.map((entry, id) => `import * as entry${id} from 'picket-ai/${entry}'\nconsole.log(entry${id})`)
  expect(await bitecsIn(source.join('\n'))).toEqual([])
})

test('it has the picket command', async () => {
  const outcome = await picket(folder, 'sim', 'lab', '--ticks', '2', '--json')
  expect(outcome).toMatchObject({ status: 0, stdout: expect.stringContaining('"hash"') })
})
