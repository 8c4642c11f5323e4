import fc from 'fast-check'
import { expect, test } from 'vitest'
import { restoreSnapshot, takeSnapshot } from '../../src/index.js'
import { createSimd } from '../../src/simd/index.js'
import { backend } from '../support/harness.js'
import { runsOf, seedOf } from '../support/property.js'
import { collectWarnings } from '../support/walls.js'
import { anyInput, createGame } from './game.js'

const RUNS = runsOf(2)
const mispredictions = fc.array(anyInput, { maxLength: 7 })
const script = fc.array(fc.tuple(anyInput, mispredictions, fc.nat(20)), { minLength: 50, maxLength: 50 })

const ENGINES = { [backend]: () => backend, SIMD: () => createSimd({ megabytes: 4, always: true }) }

test.each([
  [backend, 'grid'],
  backend === 'compiled' ? ['SIMD', 'grid'] : [backend, 'navmesh'],
  ...(backend === 'compiled' ? [[backend, 'navmesh']] : []),
])('%s, on a %s: a game that guesses wrongly and rewinds is the same as one that never does', (engine, map) => {
  const warnings = collectWarnings()
  let hooksUndone = 0
  const property = fc.property(script, (frames) => {
    const [straight, game] = [backend, ENGINES[engine]()].map((one) => createGame(one, { onNavMesh: map !== 'grid' }))
    const hashes = []
    for (const [frame, [input, guesses, further]] of frames.entries()) {
      for (const { checkpoints } of [straight, game]) checkpoints.save(frame)
      hashes.push(straight.checkpoints.hash(frame))
      const before = game.log.hooks
      for (const [ahead, guess] of guesses.entries()) {
        game.step(guess)
        game.checkpoints.save(frame + ahead + 1)
      }
      const to = game.checkpoints.has(frame - further) ? frame - further : frame
      const hooks = game.log.hooks
      game.checkpoints.rewind(to)
      expect(game.log.hooks).toBe(hooks)
      hooksUndone += hooks - before
      for (let again = to; again <= frame; again++) {
        game.checkpoints.save(again)
        expect(game.checkpoints.hash(again)).toBe(hashes[again])
        game.step(frames[again][0])
      }
      straight.step(input)
      expect(game.describe()).toBe(straight.describe())
    }
    expect(new Set(hashes).size).toBe(frames.length)
  })
  fc.assert(property, { seed: seedOf(21), numRuns: RUNS, endOnFailure: true })
  expect(hooksUndone).toBeGreaterThan(100)
  expect(warnings).toEqual([])
})

test('the last tree runs on vectors, so that the SIMD back end is really tested', () => {
  const simd = ENGINES.SIMD()
  const { behavior, trees, step } = createGame(simd)
  step([])
  expect(simd.reasonFor(behavior, trees[3])).toBeUndefined()
})

test('two peers whose inputs reach each other late come to the same hash on every frame', () => {
  const FRAMES = 150
  const inputs = [1, 2].map((seed) => fc.sample(anyInput, { seed, numRuns: FRAMES }))
  const delays = [3, 4].map((seed) => fc.sample(fc.integer({ min: 1, max: 6 }), { seed, numRuns: FRAMES }))
  const peers = [backend, ENGINES.SIMD()].map((engine) => ({ ...createGame(engine), known: 0, hashes: [], rewinds: 0 }))
  for (let now = 0; now < FRAMES + 6; now++) {
    for (const [own, peer] of peers.entries()) {
      const other = 1 - own
      let from = now
      for (; peer.known < FRAMES && peer.known + delays[other][peer.known] <= now; peer.known++) {
        // The guess was that the other player does nothing.
        if (inputs[other][peer.known].length > 0) from = Math.min(from, peer.known)
      }
      if (from < now) {
        peer.checkpoints.rewind(from)
        peer.rewinds++
      }
      for (let frame = from; frame <= now; frame++) {
        peer.checkpoints.save(frame)
        peer.step(inputs.flatMap((all, player) => (player === own || frame < peer.known ? (all[frame] ?? []) : [])))
      }
      while (peer.hashes.length <= peer.known) peer.hashes.push(peer.checkpoints.hash(peer.hashes.length))
    }
  }
  const [a, b] = peers
  expect([a.hashes.length, new Set(a.hashes).size]).toEqual([FRAMES + 1, FRAMES + 1])
  expect(b.hashes).toEqual(a.hashes)
  expect(b.describe()).toBe(a.describe())
  expect(Math.min(a.rewinds, b.rewinds)).toBeGreaterThan(40)
})

test.each([3, 5, 7])('a peer that joins from a snapshot has the same hashes, with seed %i', (seed) => {
  const inputs = fc
    .sample(anyInput, { seed, numRuns: 60 })
    .map((input) => input.filter(([name]) => !/level|Later|door|mud/.test(name)))
  const [host, late] = [createGame(backend), createGame(backend)]
  for (const [frame, input] of inputs.entries()) {
    if (frame % 15 === 10) {
      const { position, facing, isAlive, energy, score } = host.columns
      for (const [name, column] of Object.entries({ isAlive, energy })) late.columns[name].set(column)
      for (const [name, pair] of Object.entries({ position, facing }))
        for (const axis of 'xy') late.columns[name][axis].set(pair[axis])
      Object.assign(late.columns.score, score)
      restoreSnapshot(late.behavior, takeSnapshot(host.behavior), { trees: late.trees })
    }
    for (const { checkpoints } of [host, late]) checkpoints.save(frame)
    expect(late.checkpoints.hash(frame) === host.checkpoints.hash(frame)).toBe(frame >= 10 || frame === 0)
    host.step(input)
    if (frame >= 10) late.step(input)
  }
})
