import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { stripVTControlCharacters } from 'node:util'
import { publint } from 'publint'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { gzippedSize, TREES } from '../../bench/size/bundle.js'
import { SCENES } from '../../src/demo/scenes/index.js'
import { emptyProject, install, packed } from '../support/install.js'
import { bundle, commandIn, picket, run, TSC } from './project.js'

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'))
/** Each entry point's name, and its built file. */
const FILES = new Map<string, string>(
  Object.entries(exports).flatMap(([path, entry]) =>
    entry.default ? [[`picket-ai${path.slice(1)}`, entry.default]] : [],
  ),
)
const ENTRIES = [...FILES.keys()]
const PEERS = { 'picket-ai/pixi': 'pixi.js', 'picket-ai/three': 'three', 'picket-ai/navmesh': 'navcat' }
const PLUGIN = 'picket-ai/vite'
const PEERLESS = ENTRIES.filter((entry) => !(entry in PEERS) && entry !== PLUGIN)
const LEAST_TYPESCRIPT = readFileSync('docs/getting-started.md', 'utf8').match(/TypeScript (\d+\.\d+) or later/)[1]

/** The first has the package and what npm brings with it. The second has its own bitecs, the optional peers and an old TypeScript. */
const [bare, full] = [emptyProject(), emptyProject()]
/** The values that each entry point exports. */
let names: Record<string, string[]>

async function namesInNode(folder: string, entries: string[]): Promise<Record<string, string[]>> {
  const program = `const names = {}
    for (const entry of ${JSON.stringify(entries)}) names[entry] = Object.keys(await import(entry))
    console.log(JSON.stringify(names))`
  const { stdout, stderr } = await run(folder, '--input-type=module', '--eval', program)
  expect(stderr).toBe('')
  return JSON.parse(stdout)
}

/** Writes a file that wants a real type of every value, and returns the options to compile it with. */
function writeTypes(folder: string, entries: string[], options: object): object {
  const uses = entries.map(
    (entry, id) => `import * as entry${id} from '${entry}'
      ${names[entry].map((name) => `typed(entry${id}.${name})`).join('\n')}`,
  )
  const typed = 'declare function typed<T>(value: T, ...isAny: 0 extends 1 & T ? [never] : []): void'
  // Node and browsers both have these, so a project has them from whichever types it uses.
  const platform = 'declare global { interface AbortSignal {} interface URL {} }'
  writeFileSync(join(folder, 'types.ts'), [typed, platform, ...uses].join('\n'))
  return { strict: true, noEmit: true, skipLibCheck: false, target: 'es2023', types: [], ...options }
}

/** The compiler's errors, less those inside other packages. */
async function typeErrors(folder: string, entries: string[], options: object): Promise<string[]> {
  const compilerOptions = writeTypes(folder, entries, options)
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['types.ts'] }))
  const { stdout, stderr } = await run(folder, TSC, '--pretty', 'false')
  expect(stderr).toBe('')
  return stdout.split('\n').filter((line) => /^\S/.test(line) && !/^node_modules\/(?!picket-ai\/)/.test(line))
}

/** The same from the project's own TypeScript, whose API can leave other packages unchecked. */
function oldTypeErrors(folder: string, entries: string[], settings: object): string[] {
  const ts = createRequire(join(folder, 'package.json'))('typescript')
  expect(ts.versionMajorMinor).toBe(LEAST_TYPESCRIPT)
  const { options, errors } = ts.convertCompilerOptionsFromJson(writeTypes(folder, entries, settings), folder)
  const host = { ...ts.createCompilerHost(options), getCurrentDirectory: () => folder }
  const program = ts.createProgram([join(folder, 'types.ts')], options, host)
  const ours = program.getSourceFiles().filter(({ fileName }) => !/node_modules\/(?!picket-ai\/)/.test(fileName))
  expect(ours.length).toBeGreaterThan(entries.length)
  return [
    ...errors,
    ...program.getOptionsDiagnostics(),
    ...ours.flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]),
  ].map((error) => ts.formatDiagnostic(error, host))
}

beforeAll(async () => {
  await Promise.all([
    install(bare, packed.tarball),
    install(
      full,
      packed.tarball,
      'bitecs@0.4.0',
      `typescript@${LEAST_TYPESCRIPT}`,
      'vite',
      '@types/node',
      '@types/three',
      ...Object.values(PEERS),
    ),
  ])
  names = await namesInNode(full, ENTRIES)
}, 300_000)
afterAll(() => {
  for (const folder of [bare, full]) rmSync(folder, { recursive: true, maxRetries: 5 })
}, 60_000)

describe('the tarball', () => {
  test('passes publint in strict mode', async () => {
    const tarball = new Uint8Array(readFileSync(packed.tarball)).buffer
    expect((await publint({ pack: { tarball }, strict: true, level: 'warning' })).messages).toEqual([])
  })

  test('holds only what is built, and the two files that are used as written', () => {
    const isBuilt = (file: string) =>
      file.startsWith('dist/page/') || existsSync(file.replace(/^dist(.*)\.(js|d\.ts)$/, 'src$1.ts'))
    expect(packed.files.filter((file) => !(file.startsWith('dist/') && isBuilt(file))).sort()).toEqual([
      'LICENSE',
      'README.md',
      'package.json',
      'src/demo/scenes/scripted/actor.js',
      'src/vite/client.d.ts',
    ])
  })

  test("carries the licences of the page's code and font", () => {
    const licenses = readFileSync(join(bare, 'node_modules/picket-ai/dist/page/licenses.md'), 'utf8')
    for (const part of ['## pixi.js', 'Mozilla Public License', 'SIL OPEN FONT LICENSE'])
      expect(licenses).toContain(part)
  })

  test('brings bitecs and the command, and no optional peer', () => {
    const wanted = ['bitecs', '.bin/picket', 'vite', ...Object.values(PEERS)]
    expect(wanted.filter((name) => existsSync(join(bare, 'node_modules', name)))).toEqual(['bitecs', '.bin/picket'])
  })

  test.each([
    ['installs bitecs 0.4.0 itself', full],
    ['leaves bitecs to us', bare],
  ])('shares one bitecs with a game that %s', async (_, folder) => {
    const program = `import { addEntity, createWorld, removeEntity } from 'bitecs'
      import { createBehaviorSystem, defineTree, wait } from 'picket-ai'
      import { createDirector } from 'picket-ai/director'
      const world = createWorld()
      const behavior = createBehaviorSystem(world, { blackboard: {} })
      createDirector(createWorld(), { position: { x: [], y: [] }, aggressive: 1, pools: { melee: { count: 1 } } })
      const entity = addEntity(world)
      behavior.attach(entity, defineTree('idle', wait({ seconds: 1 })))
      console.log(behavior.size)
      removeEntity(world, entity)
      console.log(behavior.size)`
    expect(existsSync(join(folder, 'node_modules/picket-ai/node_modules/bitecs'))).toBe(false)
    expect(await run(folder, '--input-type=module', '--eval', program)).toEqual({
      status: 0,
      stdout: '1\n0\n',
      stderr: '',
    })
  })
})

describe('the installed command', () => {
  test('serves the page', async () => {
    const server = spawn(process.execPath, [commandIn(bare), 'demo', '--port', '0'], { cwd: bare })
    onTestFinished(() => void server.kill())
    const address = String(await once(server.stdout, 'data'))
    const page = await (await fetch(address)).text()
    const script = await fetch(new URL(page.match(/<script[^>]* src="([^"]+)"/)[1], address))
    expect([script.status, script.headers.get('content-type')]).toEqual([200, 'text/javascript'])
  })

  test('runs every scene', async () => {
    // In one process, since loading the command takes longer than the scenes do. A new query runs it again.
    const scenes = SCENES.map(({ name }) => name)
    const program = `for (const scene of ${JSON.stringify(scenes)}) {
      process.argv = ['node', 'picket', 'sim', scene, '--ticks', '2', '--json']
      await import(${JSON.stringify(pathToFileURL(commandIn(bare)))} + '?' + scene)
      console.log(',')
    }`
    const { status, stdout, stderr } = await run(bare, '--input-type=module', '--eval', program)
    expect(status, stderr).toBe(0)
    expect(JSON.parse(`[${stdout.trim().slice(0, -1)}]`)).toMatchObject(scenes.map((scene) => ({ scene, ticks: 2 })))
  })

  test('runs the navmesh variant if navcat is there, and asks for it if not', async () => {
    const args = ['sim', 'fortress', '--variant', 'navmesh', '--ticks', '2']
    expect(await Promise.all([picket(full, ...args), picket(bare, ...args)])).toMatchObject([
      { status: 0 },
      { status: 1, stderr: expect.stringContaining('npm install navcat') },
    ])
  })

  test('checks a tree', async () => {
    copyFileSync('test/fixtures/trees/version-1.json', join(bare, 'tree.json'))
    const outcome = await picket(bare, 'check', 'tree.json')
    expect(outcome).toMatchObject({ status: 0, stdout: expect.stringContaining('nodes') })
  })
})

describe('the entry points', () => {
  test.each(Object.keys(PEERS))('%s exports as much in Node as anywhere else', (entry) => {
    const lists = [...readFileSync(FILES.get(entry), 'utf8').matchAll(/^export \{(.*)\}/gm)]
    expect(names[entry]).toEqual(lists.flatMap(([, list]) => list.match(/\w+/g) ?? []).sort())
  })

  test('import in Node with no optional peer, unless they are for one', async () => {
    expect(await namesInNode(bare, PEERLESS)).toEqual(
      Object.fromEntries(PEERLESS.map((entry) => [entry, names[entry]])),
    )
  })

  test("have types that need neither Node's, nor the DOM's, nor an optional peer's", async () => {
    const headless = PEERLESS.filter((entry) => entry !== 'picket-ai/inspector')
    expect(await typeErrors(bare, headless, { module: 'nodenext', lib: ['es2023'] })).toEqual([])
  })

  test.each(['nodenext', 'preserve'])('all have types with "module": "%s"', async (module) => {
    expect(await typeErrors(full, ENTRIES, { module, types: ['picket-ai/vite/client'] })).toEqual([])
  })

  test.each(['node', 'bundler'])(
    'all have types in the least TypeScript, with "moduleResolution": "%s"',
    (moduleResolution) => {
      const settings = { target: 'es2022', module: 'esnext', moduleResolution, types: ['picket-ai/vite/client'] }
      // Vite's own types do not resolve with "node".
      const isVites = (error: string) => moduleResolution === 'node' && error.includes("Cannot find module 'vite' ")
      expect(oldTypeErrors(full, ENTRIES, settings).filter((error) => !isVites(error))).toEqual([])
    },
  )

  test('build with Vite, without a warning', async () => {
    const entries = ENTRIES.filter((entry) => entry !== PLUGIN)
    const source = entries.map((entry, id) => `import * as entry${id} from '${entry}'\nconsole.log(entry${id})`)
    const modules = await bundle(full, source.join('\n'))
    expect(modules.filter((id) => /in-node|browser-external/.test(id))).toEqual([])
    for (const peer of Object.values(PEERS)) expect(modules.join()).toContain(`/node_modules/${peer}/`)
  })

  test('cost a game of trees alone no more than the manual says', async () => {
    const [trees, saving] = [
      await gzippedSize(bare, TREES),
      await gzippedSize(bare, TREES, { 'picket-ai': ['takeSnapshot'] }),
    ]
    expect(trees).toBeLessThan(21_000)
    expect(saving).toBeGreaterThan(trees + 1000)
  })

  test.each(Object.entries(PEERS))('%s says how to install %s, in Node and in Vite', async (entry, peer) => {
    const advice = `${entry} needs the package ${peer}: npm install ${peer}`
    const source = `import { ${names[entry]} } from '${entry}'\nconsole.log(${names[entry]})`
    const outcome = await run(bare, '--input-type=module', '--eval', source)
    expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining(`PicketError: ${advice}`) })
    expect(await bundle(bare, source).catch((error) => stripVTControlCharacters(error.message))).toContain(advice)
  })
})
