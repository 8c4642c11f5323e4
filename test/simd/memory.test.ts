import { expect, test } from 'vitest'
import { act } from '../../src/expr/index.js'
import { createBehaviorEngine, defineTree, hashState, key, sequence, wait } from '../../src/index.js'
import { createSimd } from '../../src/simd/index.js'
import { backend } from '../support/harness.js'

const tree = defineTree('drift', sequence(act('n += random()'), wait({ seconds: 0.15 })))

function game(backend, errors = []) {
  const behavior = createBehaviorEngine({
    blackboard: { n: key.f64() },
    backend,
    onError: ({ message }) => errors.push(message),
  })
  const grow = (count) => {
    for (let id = behavior.size; id < count; id++) behavior.attach(id, tree)
    for (let i = 0; i < 3; i++) behavior.tick(0.1)
    return hashState(behavior)
  }
  return { behavior, grow }
}

test('a column that does not fit is refused, and the others keep their values', () => {
  const simd = createSimd({ megabytes: 1 })
  const first = simd.column(Float32Array, 200_000).fill(7)
  expect(() => simd.column(Float32Array, 200_000)).toThrow(
    'its 1 MB of WebAssembly memory are used up; give createSimd more "megabytes"',
  )
  expect(
    simd
      .column(Uint8Array, 1000)
      .fill(1)
      .every((byte) => byte === 1),
  ).toBe(true)
  expect(first.every((value) => value === 7)).toBe(true)
})

test('a system that outgrows the memory says so once, and goes on without vectors', () => {
  const [simd, errors] = [createSimd({ megabytes: 0.25 }), []]
  const [plain, vector] = [game(backend), game(simd, errors)]
  for (const count of [100, 1000, 3000]) expect(vector.grow(count)).toBe(plain.grow(count))
  expect([errors, simd.reasonFor(vector.behavior, tree)]).toEqual([[], undefined])
  for (const count of [12_000, 13_000]) expect(vector.grow(count)).toBe(plain.grow(count))
  expect(errors).toEqual([expect.stringContaining('memory are used up')])
  expect(simd.reasonFor(vector.behavior, tree)).toContain('"megabytes"')
})

test('memory is reused after a disposal and after a reload', () => {
  const [simd, errors] = [createSimd({ megabytes: 0.25 }), []]
  for (let level = 0; level < 10; level++) {
    const { behavior, grow } = game(simd, errors)
    grow(2000)
    for (let reload = 0; reload < 10; reload++) {
      behavior.replace(behavior.treeOf(0), { ...tree })
      behavior.tick(0.1)
    }
    behavior.dispose()
  }
  expect(errors).toEqual([])
})

test('two systems share one back end, and a tree that comes back finds its arrays again', () => {
  const simd = createSimd({ megabytes: 1 })
  const games = [game(backend), game(simd), game(simd)]
  const other = defineTree('other', act('n--'))
  const hashes = games.map(() => [])
  for (const count of [50, 700, 2000]) {
    for (const [i, { behavior, grow }] of games.entries()) {
      hashes[i].push(grow(count))
      behavior.replace(tree, other)
      behavior.tick(0.1)
      behavior.replace(other, tree)
    }
  }
  expect(hashes.slice(1)).toEqual([hashes[0], hashes[0]])
})
