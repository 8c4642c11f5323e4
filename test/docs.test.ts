// The rules that this enforces are in docs/contributing.md.
import { existsSync, readdirSync } from 'node:fs'
import { dirname, join, posix } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { compileBlocks, isRunnable } from './support/manual-programs.js'
import { outputOf, readPage } from './support/markdown.js'

const PROGRAM_TAGS = ['ts', 'ts browser']
const TREE_TAGS = ['js', 'json', 'mdsl']
const UNCHECKED_TAGS = ['sh', 'text', 'html']
/** These need another package, or the rest of their page, so a test of their own checks them. */
const OWN_TESTS = {
  'docs/other-ecs.md': /^ts with /,
  'docs/recipes.md': /^ts with koota@/,
  'docs/threads.md': /^(js with webpack|sh with esbuild)$/,
  'docs/tutorial.md': /^diff$/,
}

const manual = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`)
const examples = ['.', ...(existsSync('examples') ? readdirSync('examples') : [])]
  .map((name) => posix.join('examples', name, 'README.md'))
  .filter((page) => existsSync(page))
const pages = ['README.md', ...manual, ...examples].map((page) => readPage(page))
const blocks = pages.flatMap((page) => page.blocks)

describe('code', () => {
  const withFile = (block) => {
    const name = block.name ?? `${block.line}.${block.tag.split(' ')[0]}`
    return { ...block, file: join(block.page, name) }
  }
  const programs = blocks.filter(({ tag }) => PROGRAM_TAGS.includes(tag)).map(withFile)
  const trees = blocks.filter(({ tag }) => TREE_TAGS.includes(tag)).map(withFile)

  let project: ReturnType<typeof compileBlocks>
  beforeAll(() => {
    // Padded, so that the line of a fault in types or in a tree is the page's.
    const padded = ({ file, line, code }) => ({ file, code: '\n'.repeat(line) + code })
    project = compileBlocks([...programs, ...trees].map(padded))
    return project.remove
  }, 60_000)

  test('every block has a tag that says how it is checked', () => {
    const known = [...PROGRAM_TAGS, ...TREE_TAGS, ...UNCHECKED_TAGS]
    const unknown = blocks.filter(({ page, tag }) => !known.includes(tag) && !OWN_TESTS[page]?.test(tag))
    expect(unknown.map(({ place }) => place)).toEqual([])
  })

  test('every TypeScript block compiles', () => {
    expect(programs[0].page).toBe('README.md')
    expect(project.compilation.output.replace(/\.md\/[^(\n]+\((\d+),\d+\)/g, '.md:$1')).toBe('')
    expect(project.compilation.status).toBe(0)
  })

  for (const { place, file, code } of programs.filter(isRunnable)) {
    test.concurrent(`${place} runs, and prints what it says`, async () => {
      expect(await project.run(file)).toBe(outputOf(code))
    })
  }

  for (const { place, file, tag, code } of trees) {
    test(`${place} loads`, async () => {
      if (tag === 'json' && !code.includes('"root"')) expect(() => JSON.parse(code)).not.toThrow()
      else expect(await project.checkTree(file)).toMatchObject({ stderr: '', status: 0 })
    })
  }
})

describe('links', () => {
  const leadsSomewhere = ({ page, target }) => {
    const [path, anchor] = target.split('#')
    const file = path ? join(dirname(page), path) : page
    return existsSync(file) && (anchor === undefined || readPage(file).anchors.includes(anchor))
  }

  test('each leads to a file, and to a heading in it', () => {
    const local = pages.flatMap((page) => page.links).filter(({ target }) => !/^https?:/.test(target))
    expect(local.length).toBeGreaterThan(manual.length)
    expect(local.filter((link) => !leadsSomewhere(link)).map(({ place, target }) => `${place} ${target}`)).toEqual([])
  })

  test("the README's table lists every page of the manual", () => {
    const listed = [...pages[0].prose.matchAll(/^\|[^|]*\| \[.*?\]\((docs\/.*?)\)/gm)].map(([, page]) => page)
    expect(listed.toSorted()).toEqual(manual.toSorted())
  })
})
