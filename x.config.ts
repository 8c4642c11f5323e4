import { defineConfig } from 'vitest/config'

const native = !!process.env.NATIVE
export default defineConfig({
  resolve: { tsconfigPaths: true },
  test: {
    testTimeout: 60000,
    isolate: false,
    maxWorkers: 1,
    provide: { backend: 'compiled' },
    include: [
      'test/{nodes,runtime,ecs,formats,navigation,perception,eqs,director,state-tree,lod}/**/*.test.ts',
      'test/demo/scenes/**/*.test.ts',
    ],
    execArgv: [...(native ? ['--import', './test/support/reg.js'] : []), ...(process.env.FL?.split(' ') ?? [])],
    server: { deps: { external: native ? [/wt-tests\/src\//] : [] } },
  },
})
