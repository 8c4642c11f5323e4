import { addEntity, createWorld } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createRandom } from '../../src/core/random.js'
import { createDirector } from '../../src/director/index.js'
import { runsOf } from '../support/property.js'

const RUNS = runsOf(100)
const HOLDING = -1e300
const POOLS = ['melee', 'ranged']

/** Each gives a position from a source of random numbers. */
const SPREADS = {
  even: (r) => [100 * r(), 100 * r(), 100 * r()],
  lattice: (r) => [r(), r(), r()].map((one) => Math.floor(6 * one) / 10),
  heap: (r) => [50 + r() / 100, 50 + r() / 100, 0],
  point: () => [7, 7, 7],
  far: (r) => [1e9 + r(), r() - 1e9, r()],
  tower: (r) => [3, 3, 100 * r()],
  nested: (r) => [2 ** (-900 * r()), 0, 0],
  wild: (r) =>
    [r(), r(), r()].map((one) =>
      r() < 0.9 ? one : [Number.NaN, Infinity, -1e308, 1e308, 1e150, 5e-324][Math.floor(6 * r())],
    ),
}

/** Sorts the whole crowd for each target. Ties go to the enemy, and then the target, that was added first. */
function bruteForce({ enemies, targets, columns, wanted, margin: given, before, holds }) {
  const [share, margin] = given === undefined ? [0.9, 0] : [1, given]
  const distance = (a, b) => Math.sqrt(columns.reduce((sum, at) => sum + (at[a] - at[b]) * (at[a] - at[b]), 0))
  const marks = new Map()
  for (const target of targets) {
    const ranked = enemies
      .filter((enemy) => enemy !== target && distance(enemy, target) < Infinity)
      .map((enemy) => {
        const away = distance(enemy, target)
        if (before.get(enemy) === null) return { enemy, rank: away }
        return { enemy, rank: holds.has(`${enemy} ${target}`) ? HOLDING : away * share - margin }
      })
    for (const { enemy, rank } of ranked.sort((a, b) => a.rank - b.rank).slice(0, wanted)) {
      const fair = [null, target].includes(before.get(enemy)) ? rank : (rank + margin) / share
      if (!(marks.get(enemy)?.fair <= fair)) marks.set(enemy, { target, fair })
    }
  }
  return enemies.map((enemy) => marks.get(enemy)?.target ?? null)
}

test('any number of targets mark the enemies that brute force finds', () => {
  const spreads = fc.uniqueArray(fc.constantFrom(...Object.values(SPREADS)), { minLength: 1, maxLength: 2 })
  const setups = fc.record({
    seed: fc.nat(),
    enemyCount: fc.constantFrom(5, 60, 400),
    targetCount: fc.constantFrom(2, 12, 60),
    ofEnemies: spreads,
    ofTargets: spreads,
    margin: fc.constantFrom(undefined, 0, 0.3),
    is3d: fc.boolean(),
  })
  let held = 0
  const property = fc.property(setups, ({ seed, enemyCount, targetCount, ofEnemies, ofTargets, margin, is3d }) => {
    const random = createRandom(seed)
    const pick = (list) => list[Math.floor(random() * list.length)]
    const world = createWorld()
    const columns = Array.from({ length: is3d ? 3 : 2 }, () => new Float64Array(500))
    const [x, y, z] = columns
    const pools = { melee: { count: 2 }, ranged: { count: 1 } }
    const space = is3d ? { position: { x, y, z }, up: 'z' } : { position: { x, y } }
    const director = createDirector(world, { ...space, aggressive: 0, margin, pools })
    const place = (entity, among) => {
      const point = pick(among)(random)
      for (const [axis, column] of columns.entries()) column[entity] = point[axis]
      return entity
    }
    const enemies = Array.from({ length: enemyCount }, () => place(addEntity(world), ofEnemies))
    const targets = [enemies[1], ...Array.from({ length: targetCount }, () => place(addEntity(world), ofTargets))]
    for (const enemy of enemies) director.addEnemy(enemy)
    for (const target of targets) director.addTarget(target)

    let wanted = 2
    for (let tick = 0; tick < 8; tick++) {
      if (random() < 0.3) wanted = pick([1, 1, 3, 20, enemyCount - 1, Infinity, Infinity, 0])
      director.setDifficulty({ aggressive: wanted })
      const before = new Map(enemies.map((enemy) => [enemy, director.targetOf(enemy)]))
      const holders = (target) => POOLS.flatMap((pool) => director.poolOf(target, pool).holders)
      const holds = new Set(targets.flatMap((target) => holders(target).map((enemy) => `${enemy} ${target}`)))
      held += holds.size
      const expected = bruteForce({ enemies, targets, columns, wanted, margin, before, holds })
      director.tick(0.125)
      expect(enemies.map((enemy) => director.targetOf(enemy))).toEqual(expected)
      if (random() < 0.2 && enemies.length > 3) {
        // The last row takes the place of the one removed.
        const row = 2 + Math.floor(random() * (enemies.length - 2))
        director.remove(enemies[row])
        enemies[row] = enemies.at(-1)
        enemies.pop()
      }
      const moves = pick([1, 20])
      for (let i = 0; i < 20; i++) {
        director.request(pick(enemies), pick(POOLS), pick([undefined, pick(targets)]))
        if (i < moves) place(pick(enemies), ofEnemies)
      }
      if (moves > 1) place(pick(targets), ofTargets)
    }
  })
  fc.assert(property, { seed: 6, numRuns: RUNS })
  expect(held).toBeGreaterThan(10 * RUNS)
})

// Last tick's picks then limit each search closely, so that most of the crowd is left out of the index.
test.each([2, 3])('so do targets in a crowd that drifts, on %i axes', (axes) => {
  const property = fc.property(
    fc.nat(),
    fc.constantFrom(1, 2, 5),
    fc.constantFrom(undefined, 0, 0.3),
    (seed, wanted, margin) => {
      const random = createRandom(seed)
      const world = createWorld()
      const columns = [100, 100, 5]
        .slice(0, axes)
        .map((size) => Float32Array.from({ length: 700 }, () => size * random()))
      const [x, y, z] = columns
      const space = z ? { position: { x, y, z }, up: 'z' } : { position: { x, y } }
      const director = createDirector(world, { ...space, aggressive: wanted, margin, pools: {} })
      const [enemies, targets] = [600, 20].map((length) => Array.from({ length }, () => addEntity(world)))
      for (const enemy of enemies) director.addEnemy(enemy)
      for (const target of targets) director.addTarget(target)
      for (let tick = 0; tick < 6; tick++) {
        const before = new Map(enemies.map((enemy) => [enemy, director.targetOf(enemy)]))
        const expected = bruteForce({ enemies, targets, columns, wanted, margin, before, holds: new Set() })
        director.tick(0.125)
        expect(enemies.map((enemy) => director.targetOf(enemy))).toEqual(expected)
        for (const column of columns) column.set(column.map((at) => at + 3 * (random() - 0.5)))
      }
    },
  )
  fc.assert(property, { seed: 7, numRuns: Math.ceil(RUNS / 15), endOnFailure: true })
})
