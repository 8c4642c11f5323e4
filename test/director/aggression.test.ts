import fc from 'fast-check'
import { expect, test } from 'vitest'
import { withToken } from '../../src/director/index.js'
import { defineTree, wait } from '../../src/index.js'
import { seeded } from '../support/property.js'
import { createArena } from './arena.js'

const nap = () => wait({ seconds: 100 })
const coordinate = fc.oneof(
  { weight: 15, arbitrary: fc.integer({ min: -8, max: 8 }) },
  { weight: 1, arbitrary: fc.constantFrom(Number.NaN, Infinity, -Infinity) },
)
const events = fc.constantFrom('enemy', 'enemy', 'enemy', 'target', 'move', 'move', 'kill', 'remove', 'count')

/** Sorts the whole crowd for each target. */
function expectedTargets({ enemies, targets, position: { x, y }, wanted, margin, before }) {
  const distance = (a, b) => Math.sqrt((x[a] - x[b]) * (x[a] - x[b]) + (y[a] - y[b]) * (y[a] - y[b]))
  const rank = (enemy, target, isFavoured) => distance(enemy, target) - (isFavoured ? margin : 0)
  const marked = targets.map((target) =>
    enemies
      .filter((enemy) => Number.isFinite(distance(enemy, target)))
      .sort((a, b) => rank(a, target, before.has(a)) - rank(b, target, before.has(b)))
      .slice(0, wanted),
  )
  return enemies.map((enemy) => {
    const own = (target) => rank(enemy, target, before.get(enemy) === target)
    return targets.filter((_, i) => marked[i].includes(enemy)).sort((a, b) => own(a) - own(b))[0] ?? null
  })
}

test('the aggressive are those that sorting finds, as enemies and targets come, move and go', () => {
  const steps = fc.array(fc.tuple(events, fc.nat(40), coordinate, coordinate), { maxLength: 70, size: 'max' })
  const property = fc.property(fc.constantFrom(0, 1.37), steps, (margin, given) => {
    const arena = createArena({ aggressive: 3, margin }, { hasTrees: false })
    const { director, position, place } = arena
    const model = { enemies: [], targets: [arena.player], position, wanted: 3, margin, before: new Map() }
    for (const [event, n, x, y] of given) {
      const list = n % 5 === 0 ? model.targets : model.enemies
      const one = list[n % list.length]
      if (event === 'enemy') model.enemies.push(place(arena.enemy(0), x, y))
      else if (event === 'target') model.targets.push(arena.target(x, y))
      else if (event === 'count') {
        model.wanted = n > 34 ? Infinity : n % 9
        director.setDifficulty({ aggressive: model.wanted })
      } else if (one === undefined) continue
      else if (event === 'move') place(one, x, y)
      else {
        if (event === 'kill') arena.kill(one)
        else director.remove(one)
        list[list.indexOf(one)] = list.at(-1)
        list.pop()
      }
      arena.tick()
      const expected = expectedTargets(model)
      expect(model.enemies.map((enemy) => director.targetOf(enemy))).toEqual(expected)
      model.before = new Map(model.enemies.map((enemy, i) => [enemy, expected[i]]).filter(([, to]) => to !== null))
    }
  })
  fc.assert(property, seeded(6, 100))
})

test.each([
  [0, 20],
  [3, 1],
  [undefined, 1],
])('with a margin of %s, two enemies at the boundary are marked %i times', (margin, times) => {
  const { enemy, place, tick, director } = createArena({ aggressive: 1, margin })
  const [still, restless] = [enemy(100), enemy(101)]
  const marked = Array.from({ length: 20 }, (_, i) => {
    place(restless, i % 2 ? 99 : 101)
    tick()
    return director.targetOf(still) !== null
  })
  expect(marked.filter((now, i) => now !== marked[i - 1])).toHaveLength(times)
  place(restless, 89)
  tick()
  expect(director.targetOf(still)).toBeNull()
})

test('a holder stays aggressive until it lets go', () => {
  const { enemy, tick, director, player } = createArena({ aggressive: 1 })
  const holder = enemy(100, withToken({ pool: 'melee' }, nap()))
  tick(2)
  const nearer = enemy(1)
  tick()
  expect([director.targetOf(holder), director.targetOf(nearer)]).toEqual([player, null])
  director.release(holder)
  tick()
  expect([director.targetOf(holder), director.targetOf(nearer)]).toEqual([null, player])
})

test('keys follow the marks, through a fresh attach and a removal', () => {
  const { enemy, tick, behavior, director, player } = createArena({
    aggressive: 1,
    keys: { aggressive: 'angry', target: 'foe' },
  })
  const [near, far] = [enemy(1, nap()), enemy(9, nap())]
  const keys = () => [near, far].flatMap((one) => [behavior.get(one, 'angry'), behavior.get(one, 'foe')])
  tick()
  behavior.detach(near)
  behavior.attach(near, defineTree('again', nap()))
  tick()
  expect(keys()).toEqual([true, player, false, null])
  director.remove(near)
  tick()
  expect(keys()).toEqual([false, null, true, player])
})
