import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { expect, test } from 'vitest'

/** From the bottom up. A folder may import itself and the lines before its own, but no other folder on its line. */
const LAYERS = [
  ['core'],
  ['state'],
  ['compiler'],
  ['runtime'],
  ['snapshot'],
  ['nodes'],
  ['state-tree'],
  ['formats'],
  ['ecs'],
  ['system'],
  ['spatial'],
  ['navigation', 'levels'],
  ['perception', 'eqs', 'director', 'lod'],
  ['threads', 'vite', 'expr'],
  ['simd'],
  ['inspector', 'pixi', 'three'],
]
const { exports } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'))
const BY_PACKAGE_NAME = Object.fromEntries(
  Object.entries(exports)
    .filter(([, entry]) => entry.default)
    .map(([name, entry]) => [`picket-ai${name.slice(1)}`, entry.default.replace(/^\.\/dist(.*)js$/, 'src$1ts')]),
)
const ENTRIES = Object.values(BY_PACKAGE_NAME)
const APPLICATIONS = ['demo', 'cli', 'bench']
/** Helpers for reading files and their expressions, which applications share with the library. */
const HELPERS = ['core/errors', 'core/text', 'core/validate', 'formats/source', 'expr/tools'].map(
  (name) => `src/${name}.ts`,
)

const root = new URL('..', import.meta.url)
const files = ['src', 'bench'].flatMap((top) =>
  readdirSync(new URL(top, root), { recursive: true, encoding: 'utf8' })
    .map((name) => `${top}/${name.replaceAll('\\', '/')}`)
    .filter((file) => file.endsWith('.ts') && !file.includes('/.')),
)

/** The files and packages that a file names, whether for values or for types. */
function importsOf(file: string): string[] {
  const text = readFileSync(new URL(file, root), 'utf8')
  return [...text.matchAll(/(?:^(?:import|export|\})[^'\n]*\bfrom |^import |\bimport\()'([^']+)'/gm)].map(
    ([, name]) => {
      if (name.startsWith('.')) return posix.join(posix.dirname(file), name).replace(/\.js$/, '.ts')
      return BY_PACKAGE_NAME[name] ?? name.replace(/^#demo(.*)/, 'src/demo$1.ts')
    },
  )
}

const isOurs = (name: string) => /^(src|bench)\//.test(name)
const folderOf = (file: string) => (file.startsWith('bench/') ? 'bench' : file.split('/')[1])
const layerOf = (file: string) => LAYERS.findIndex((line) => line.includes(folderOf(file)))
const isHeadless = (file: string) => file.startsWith('src/demo/') && !/\/page\/|\/view[^/]*$/.test(file)

function mayImport(file: string, target: string): boolean {
  const folder = folderOf(file)
  if (folder === folderOf(target)) return true
  if (APPLICATIONS.includes(folder)) return [...ENTRIES, ...HELPERS].includes(target) || isHeadless(target)
  if (layerOf(file) < 0) return ENTRIES.includes(target) || layerOf(target) >= 0
  return layerOf(target) >= 0 && layerOf(target) < layerOf(file)
}

/** Every package that some files import, however indirectly. */
function packagesOf(start: string[]): string[] {
  const reached = new Set(start)
  for (const file of reached) if (files.includes(file)) for (const name of importsOf(file)) reached.add(name)
  return [...reached].filter((name) => !isOurs(name))
}

test('every file has a place in the layout', () => {
  const placed = (file: string) => layerOf(file) >= 0 || APPLICATIONS.includes(folderOf(file)) || ENTRIES.includes(file)
  expect(files.filter((file) => !placed(file))).toEqual([])
})

test('imports go down the layers, and applications use only public entries and headless scenes', () => {
  const edges = files.flatMap((file) => importsOf(file).map((target) => [file, target]))
  expect(edges).toContainEqual(['src/ecs/behavior-system.ts', 'src/runtime/engine.ts'])
  expect(edges.filter(([file, target]) => isOurs(target) && !mayImport(file, target))).toEqual([])
})

test('the engine needs no package, and the main entry only bitecs', () => {
  const engine = files.filter((file) => layerOf(file) >= 0 && layerOf(file) < layerOf('src/formats'))
  expect(packagesOf(['src/engine.ts', ...engine])).toEqual([])
  expect(packagesOf(['src/index.ts'])).toEqual(['bitecs'])
})

test('only the navmesh needs navcat', () => {
  expect(ENTRIES.filter((entry) => packagesOf([entry]).includes('navcat'))).toEqual(['src/navigation/navmesh/index.ts'])
})

test('only picket-ai/three needs three', () => {
  expect(ENTRIES.filter((entry) => packagesOf([entry]).includes('three'))).toEqual(['src/three/index.ts'])
})

test('a game that loads only JSON and MDSL carries no JavaScript parser', () => {
  expect(packagesOf(['src/formats/index.ts'])).toEqual(['jsonc-parser'])
  expect(packagesOf(['src/formats/script/index.ts'])).toEqual(['acorn'])
})

test('only levels need an XML parser and decompression', () => {
  const packages = ['@rgrove/parse-xml', 'fflate', 'fzstd']
  expect(packagesOf(['src/levels/index.ts']).sort()).toEqual([...packages, 'jsonc-parser'])
  const needsOne = (entry: string) => packagesOf([entry]).some((name) => packages.includes(name))
  expect(ENTRIES.filter(needsOne)).toEqual(['src/levels/index.ts'])
})

test('headless scenes, the command and the benchmark never reach pixi', () => {
  const tools = files.filter((file) => isHeadless(file) || ['cli', 'bench'].includes(folderOf(file)))
  expect(packagesOf(tools)).toContain('bitecs')
  expect(packagesOf(tools).filter((name) => name.includes('pixi'))).toEqual([])
})

test('the stock systems reach the engine through picket-ai/system alone', () => {
  const STOCK = ['spatial', 'navigation', 'perception', 'eqs', 'director', 'lod']
  // `core` holds pure helpers, and query files are read as tree files are. Neither can touch a world.
  const isAllowed = (target: string) =>
    target === 'src/system/index.ts' || [...STOCK, 'core', 'formats'].includes(folderOf(target))
  const edges = files
    .filter((file) => STOCK.includes(folderOf(file)))
    .flatMap((file) => importsOf(file).map((target) => [file, target]))
  expect(edges).toContainEqual(['src/lod/lod.ts', 'src/system/index.ts'])
  expect(edges.filter(([, target]) => isOurs(target) && !isAllowed(target))).toEqual([])
  expect(new Set(edges.filter(([, target]) => folderOf(target) === 'formats').map(([file]) => folderOf(file)))).toEqual(
    new Set(['eqs']),
  )
})

test('only the main entry needs bitecs', () => {
  expect(ENTRIES.filter((entry) => packagesOf([entry]).includes('bitecs'))).toEqual(['src/index.ts'])
})

test('no file imports itself, however indirectly', () => {
  const imports = new Map(files.map((file) => [file, importsOf(file)]))
  const isInCycle = (file: string) => {
    const reached = new Set(imports.get(file))
    for (const other of reached) for (const next of imports.get(other) ?? []) reached.add(next)
    return reached.has(file)
  }
  expect(files.filter(isInCycle)).toEqual([])
})
