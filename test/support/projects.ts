// Sorts the test files into vitest's projects. docs/contributing.md says which command runs which.

const ALL = ['test/**/*.test.ts']
/** These test what is built, and run once. Every other file runs on each back end. */
const PRODUCT = ['test/{api,bench,browser,cli,examples,package,threads}/**/*.test.ts', 'test/docs.test.ts']
/** Of those, these are left to `test:slow`. */
const SLOW = [
  // They install the package, or try it with bundlers, other hosts and Firefox.
  'test/package/**/*.test.ts',
  'test/examples/{examples,snow-keep}.test.ts',
  'test/browser/{engines,hot-reload,save,static-host,threads}.test.ts',
  // They run the benchmark or the stress test.
  'test/bench/**/*.test.ts',
  'test/browser/stress.test.ts',
  // They draw the demo's larger games, whose rules `test/demo` checks in Node.
  'test/browser/{arena,fortress,layout,phone,squads,town}.test.ts',
]
/** These run once too, though they run trees. */
const COMPILED_ONLY = [
  // One of them compares every scene's hash across back ends.
  'test/demo/**/*.test.ts',
  // It compares the back ends itself.
  'test/compiler/tiers.test.ts',
  // They test geometry, and their few trees only give an order.
  'test/navigation/{goals,navmesh-doors,navmesh-nearest,physics}.test.ts',
]
/** So do these. One that runs a tree fails. */
const TREELESS = [
  'test/core/define-tree.test.ts',
  'test/core/math.test.ts',
  'test/director/many-targets.test.ts',
  'test/formats/faults.test.ts',
  'test/formats/limits.test.ts',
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
  'test/system/hook-names.test.ts',
  'test/three/renderer.test.ts',
]

/** `test:quick` leaves out these, which play thousands of ticks or cases each. */
const LONG = [
  'test/**/*{property,reference,fuzz,limits}.test.ts',
  'test/{demo,navigation/floors}/**/*.test.ts',
  'test/navigation/{avoidance,changing-ways,large-levels,physics}.test.ts',
  'test/compiler/tiers.test.ts',
  'test/inspector/replay.test.ts',
]

const BUILD = 'test/support/build.ts'

export function testProjects({ usesBuild, isQuick }: { usesBuild: boolean; isQuick: boolean }) {
  const onBackEnd = (backend: string, exclude: string[]) => ({
    name: backend,
    include: ALL,
    exclude,
    provide: { backend, treeless: TREELESS },
    globalSetup: usesBuild ? BUILD : [],
    setupFiles: 'test/support/back-end-check.ts',
  })
  return [
    onBackEnd('compiled', isQuick ? [...PRODUCT, ...LONG] : PRODUCT),
    onBackEnd('interpreted', [...PRODUCT, ...COMPILED_ONLY, ...TREELESS]),
    { name: 'product', include: PRODUCT, exclude: SLOW, globalSetup: BUILD },
    { name: 'slow', include: SLOW, globalSetup: [BUILD, 'test/support/pack.ts'] },
  ].map((test) => ({ extends: true as const, test }))
}
