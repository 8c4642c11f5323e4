import { defineConfig } from 'vitest/config'
import { ISOLATION } from './src/cli/isolation.js'
import { picket } from './src/vite/index.js'
import { testProjects } from './test/support/projects.js'
import { useBuild } from './test/support/use-build.js'

const script = process.env.npm_lifecycle_event
/** npm's test commands build first, and then run faster on the build. `npx vitest` needs none for unit tests. */
const usesBuild = script?.startsWith('test') ?? false

export default defineConfig({
  base: './',
  plugins: [picket(), usesBuild && useBuild()],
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
    projects: testProjects({ usesBuild, isQuick: script === 'test:quick' }),
  },
})
