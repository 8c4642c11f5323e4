import { expect, test, vi } from 'vitest'
import { readEngine, writeEngine } from '../../src/demo/page/engine/address.js'
import { backendFor, probeSupport, type Support } from '../../src/demo/page/engine/engines.js'
import { autoFrame, step } from '../../src/demo/scaffold/scene.js'
import { crowd } from '../../src/demo/scenes/crowd/simulation.js'
import { hashState } from '../../src/index.js'
import { backend } from '../support/harness.js'

const ABLE: Support = { refusals: {}, cores: 4, isIsolated: true }

test.each([
  ['agents=5', {}, {}, ''],
  ['engine=simd&threads=3', {}, { engine: 'simd', threads: 3 }, ''],
  ['engine=simd&variant=code', {}, {}, 'only the Expressions variant'],
  ['engine=compiled&threads=2', { refusals: { compiled: 'No eval.' } }, { threads: 2 }, 'No eval.'],
  ['threads=9', {}, { threads: 4 }, 'only 4 cores'],
  ['threads=2', { cores: 1 }, { threads: 1 }, 'only one core'],
  ['threads=2', { isIsolated: false }, { threads: 1 }, 'cross-origin isolated'],
  ['engine=fast&threads=2', {}, { threads: 2 }, 'unknown engine "fast"'],
  ['engine=interpreted&threads=0', {}, { engine: 'interpreted' }, 'threads must be a whole number'],
  ['scene=town&engine=simd', {}, {}, 'only the scene crowd'],
])('%s with %j gives what can be had, and says why not the rest', (query, support, expected, why) => {
  const { choice, faults, refusals } = readEngine(new URLSearchParams(query), { ...ABLE, ...support })
  expect(choice).toEqual(expected)
  expect([...faults, ...refusals]).toEqual(why ? [expect.stringContaining(why)] : [])
})

test('an address gains only what was chosen, and the variant that SIMD needs', () => {
  const query = new URLSearchParams('agents=5&threads=2')
  writeEngine(query, {})
  expect(String(query)).toBe('agents=5')
  writeEngine(query, { engine: 'simd', threads: 2 })
  expect(String(query)).toBe('agents=5&engine=simd&threads=2&variant=expressions')
})

test('a browser without WebAssembly SIMD is told so', () => {
  vi.stubGlobal('navigator', {})
  vi.spyOn(WebAssembly, 'validate').mockReturnValue(false)
  expect(probeSupport().refusals.simd).toBe('SIMD cannot run: this WebAssembly has no SIMD.')
})

test.each([1, 30_000])('%d guards fit in the memory that the page gives SIMD, and end as on any engine', (agents) => {
  const [vector, scalar] = [backendFor('simd', agents), backend].map((chosen) => {
    const simulation = crowd.create({ agents, seed: 1, variant: 'expressions', backend: chosen })
    for (let i = 0; i < 5; i++) step(simulation, autoFrame(simulation, 1 / 60))
    return simulation
  })
  expect(vector.simd.reasonFor(vector.behavior, vector.tree())).toBeUndefined()
  expect(hashState(vector.behavior)).toBe(hashState(scalar.behavior))
})
