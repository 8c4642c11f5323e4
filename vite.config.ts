import { defineConfig } from 'vitest/config'
import { ISOLATION } from './src/cli/isolation.js'
import { picket } from './src/vite/index.js'
import { useBuild } from './test/support/use-build.js'

const ALL = ['test/**/*.test.ts']
/** These test what is built, and run once. Every other file runs on each back end. */
const PRODUCT = ['test/{api,bench,browser,cli,examples,package,threads}/**/*.test.ts', 'test/docs.test.ts']
/** These run once too: the demo's games, whose hashes one test compares across back ends, and tests that do the same. */
const COMPILED_ONLY = ['test/demo/**/*.test.ts', 'test/compiler/tiers.test.ts']
/** So do these. One that runs a tree fails. */
const TREELESS = [
  'test/core/define-tree.test.ts',
  'test/core/math.test.ts',
  'test/director/many-targets.test.ts',
  'test/formats/faults.test.ts',
  'test/formats/load-json.test.ts',
  'test/formats/saved-text.test.ts',
  'test/inspector/camera.test.ts',
  'test/inspector/kept-layout.test.ts',
  'test/inspector/layout.test.ts',
  'test/layout.test.ts',
  'test/levels/contents.test.ts',
  'test/levels/input.test.ts',
  'test/levels/ldtk.test.ts',
  'test/levels/tiled-layers.test.ts',
  'test/levels/tiled-objects.test.ts',
  'test/navigation/avoidance.test.ts',
  'test/navigation/changing-ways.test.ts',
  'test/navigation/costs.test.ts',
  'test/navigation/floors/build.test.ts',
  'test/navigation/floors/links.test.ts',
  'test/navigation/floors/trips-property.test.ts',
  'test/navigation/floors/walking.test.ts',
  'test/navigation/grid.test.ts',
  'test/navigation/groups.test.ts',
  'test/navigation/large-levels.test.ts',
  'test/navigation/nav-map.test.ts',
  'test/navigation/navmesh-own.test.ts',
  'test/navigation/navmesh.test.ts',
  'test/navigation/orders-property.test.ts',
  'test/navigation/paths-property.test.ts',
  'test/navigation/steering.test.ts',
  'test/pixi/checks.test.ts',
  'test/spatial/neighbour-grid.test.ts',
  'test/spatial/plan.test.ts',
  'test/spatial/walls.test.ts',
  'test/state/handles.test.ts',
  'test/three/renderer.test.ts',
]

/** The whole suite builds first, and then runs faster on the build. Single files run from the source, and need none. */
const isWholeSuite = process.env.npm_lifecycle_event === 'test'

const onBackEnd = (backend: string, exclude: string[]) => ({
  extends: true as const,
  test: {
    name: backend,
    include: ALL,
    exclude,
    provide: { backend, treeless: TREELESS },
    setupFiles: 'test/support/back-end-check.ts',
  },
})

export default defineConfig({
  base: './',
  plugins: [picket(), isWholeSuite && useBuild()],
  // The demo imports the library by its package name, as a game does, and gets the source.
  resolve: { tsconfigPaths: true },
  server: { host: '127.0.0.1', headers: ISOLATION },
  // The tests' pages import what only their own servers can resolve, and one failure ends the whole scan.
  optimizeDeps: { entries: ['index.html'] },
  worker: { format: 'es' },
  build: {
    outDir: 'dist/page',
    chunkSizeWarningLimit: 1300,
    assetsInlineLimit: 0,
    license: { fileName: 'licenses.md' },
  },
  test: {
    testTimeout: 60_000,
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: '100%',
    // A worker loads the library and starts a browser once, for all of its files.
    isolate: false,
    // Tests are too short to repay the time that V8 spends on inlining.
    execArgv: ['--no-turbo-inlining', '--max-semi-space-size=64'],
    restoreMocks: true,
    unstubGlobals: true,
    projects: [
      onBackEnd('compiled', PRODUCT),
      onBackEnd('interpreted', [...PRODUCT, ...COMPILED_ONLY, ...TREELESS]),
      { extends: true, test: { name: 'product', include: PRODUCT, globalSetup: 'test/support/build.ts' } },
    ],
  },
})
