import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { withToken } from '../../src/director/index.js'
import { forceSuccess, sequence, wait } from '../../src/index.js'
import { seeded } from '../support/property.js'
import { createArena, DT } from './arena.js'

/** A world with no trees, in which an enemy at each place has asked for a melee token. */
function asking(places, options = {}) {
  const arena = createArena(options, { hasTrees: false })
  const ask = (x) => {
    const one = arena.enemy(x)
    arena.director.request(one, 'melee', arena.player)
    return one
  }
  const holders = (ticks = 1) => {
    arena.tick(ticks)
    return arena.pool().holders.map((one) => arena.position.x[one])
  }
  return { ...arena, ask, holders, enemies: places.map(ask) }
}

describe('the best placed wins', () => {
  test('whatever the ids and the order of asking', () => {
    const places = fc.uniqueArray(fc.integer({ min: -50, max: 50 }), { maxLength: 20 })
    const property = fc.property(places, fc.nat(6), (xs, count) => {
      const inViewThenNearest = xs.toSorted((a, b) => (a < 0) - (b < 0) || Math.abs(a) - Math.abs(b))
      fc.pre(!xs.includes(0))
      const { holders } = asking(xs, { pools: { melee: { count } } })
      expect(new Set(holders())).toEqual(new Set(inViewThenNearest.slice(0, count)))
    })
    fc.assert(property, { seed: 6 })
  })

  test.each([
    ['by distance alone without a facing', { facing: undefined }, -5],
    ['with a view all round', { viewHalfAngle: Math.PI }, -5],
    ['not behind a wall', { lineOfSight: (_, to) => to.x !== 10 }, 30],
    ["by the game's score, where NaN is worst", { score: (one) => [Number.NaN, -3, -2, -4][one - 2] }, -5],
  ])('%s', (_, options, winner) => {
    expect(asking([30, 10, -5, Number.NaN], options).holders()).toEqual([winner])
  })
})

test('each target has pools of its own', () => {
  const { director, enemy, target, tick } = createArena({}, { hasTrees: false })
  target(100, 0)
  const enemies = [5, 6, 105, 106].map((x) => enemy(x))
  tick()
  for (const one of enemies) director.request(one, 'melee')
  director.request(enemies[1], 'ranged')
  tick()
  expect(enemies.map((one) => director.holds(one, 'melee'))).toEqual([true, false, true, false])
  expect(enemies.map((one) => director.holds(one))).toEqual([true, true, true, false])
})

test.each(['release', 'despawn'])('a token rests after a %s', (end) => {
  const { director, enemies, holders, kill, pool } = asking([10, 11], { pools: { melee: { count: 1, cooldown: 1 } } })
  holders()
  if (end === 'release') director.release(enemies[0])
  else kill(enemies[0])
  expect(holders(7)).toEqual([])
  expect(pool()).toEqual({ count: 1, holders: [], cooling: 1, free: 0, waiting: [enemies[1]] })
  expect(holders()).toEqual([11])
})

test('the maximum hold ends even a committed attack', () => {
  const { director, enemies, holders } = asking([10, 11], { pools: { melee: { count: 1, maxHold: 1 } } })
  holders()
  director.commit(enemies[0])
  expect([holders(7), holders()]).toEqual([[10], [11]])
})

test("a request against the enemy's own target ends with its aggression", () => {
  const { director, enemy, tick, pool } = asking([], { pools: { melee: { count: 0 } } })
  const one = enemy(5)
  tick()
  director.request(one, 'melee')
  expect(pool().waiting).toEqual([one])
  director.setDifficulty({ aggressive: 0, counts: { melee: 1 } })
  tick()
  expect(pool()).toMatchObject({ holders: [], waiting: [] })
})

test('difficulty changes counts in mid-fight, and holders beyond them finish', () => {
  const difficulties = { hard: { counts: { melee: 3 } }, normal: {} }
  const { director, enemies, holders } = asking([10, 11, 12, 13], { difficulties })
  expect(holders()).toEqual([10])
  director.setDifficulty('hard')
  expect(holders()).toEqual([10, 11, 12])
  director.setDifficulty('normal')
  director.release(enemies[0])
  director.release(enemies[1])
  expect(holders()).toEqual([12])
  director.setCount('melee', Infinity)
  expect(holders()).toEqual([12, 13])
})

describe('stealing', () => {
  test.each([
    ['takes a token from behind the player, with no cooldown', -10, {}, 9],
    ['needs a much better place', 20, {}, 20],
    ['can be forbidden', -10, { stealMargin: Infinity }, -10],
  ])('%s', (_, first, options, last) => {
    const { ask, holders } = asking([first], { pools: { melee: { count: 1, cooldown: 5 } }, ...options })
    holders()
    ask(9)
    expect(holders(2)).toEqual([last])
  })

  test('robs the worst-placed holder that has not committed', () => {
    const { ask, holders, director, enemies } = asking([-10, -20, -30], { pools: { melee: { count: 3 } } })
    holders()
    director.commit(enemies[2], 'melee')
    ask(9)
    expect(holders(5).sort()).toEqual([-10, -30, 9])
  })

  test('takes a token only once', () => {
    const { ask, holders } = asking([-100])
    holders()
    ask(100)
    holders(2)
    ask(1)
    expect(holders(5)).toEqual([100])
  })
})

describe('the longest wait', () => {
  /** In seconds, for an enemy that is always worst placed, while its rivals take turns at being best. */
  function longestWait({ rivals, count, turns, period, waitBonus, maxHold, cooldown }) {
    let now = 0
    const score = (one) => (one === last ? 0 : (one + Math.floor(now / period)) % rivals === 0 ? 2 : 1)
    const { enemy, act, tick } = createArena({ pools: { melee: { count, maxHold, cooldown } }, score, waitBonus })
    const [last] = Array.from({ length: rivals + 1 }, () =>
      enemy(1, withToken({ pool: 'melee', wait: true }, act('hit', turns))),
    )
    let [since, longest] = [0, 0]
    for (; now < 600; now++) {
      // An attack that is robbed or recalled early does not end the wait.
      const log = tick()
      if (log.includes(`${last} hit success`)) since = now
      if (log.includes(`${last} hit`) && now - since > 2 / waitBonus / DT) since = now
      longest = Math.max(longest, now - since)
    }
    return longest * DT
  }

  test('is within the documented bound', () => {
    const setups = fc.record({
      rivals: fc.integer({ min: 1, max: 8 }),
      count: fc.integer({ min: 1, max: 3 }),
      turns: fc.constantFrom(1, 3, 7, Infinity),
      period: fc.integer({ min: 1, max: 12 }),
      waitBonus: fc.constantFrom(0.25, 1, 4),
      maxHold: fc.constantFrom(1, 2),
      cooldown: fc.constantFrom(0, 0.5),
    })
    const property = fc.property(setups, (setup) => {
      const round = setup.maxHold + setup.cooldown + 3 * DT
      const bound = (2 * 2) / setup.waitBonus + (2 + Math.floor(setup.rivals / setup.count)) * round
      expect(longestWait(setup)).toBeLessThanOrEqual(bound)
    })
    fc.assert(property, seeded(6, 30))
  })

  test.each([false, true])(
    'without keepPlace, has a bound for an enemy that asks now and then only if it waits: %s',
    (waits) => {
      const { enemy, act, tick } = createArena()
      for (const x of [10, 11]) enemy(x, withToken({ pool: 'melee', wait: true }, act('hit', 3)))
      const attempt = forceSuccess(withToken({ pool: 'melee', wait: waits }, act('hit', 3)))
      const shy = enemy(20, sequence(wait({ seconds: 1 }), attempt))
      expect(tick(200).includes(`${shy} hit`)).toBe(waits)
    },
  )

  test('has no bound without the bonus', () => {
    const setup = { rivals: 3, count: 1, turns: 3, period: 5, waitBonus: 0, maxHold: 1, cooldown: 0 }
    expect(longestWait(setup)).toBeGreaterThan(70)
  })
})

test('shapes show the aggressive, the holders and the counts', () => {
  const { director, holders, player } = asking([10, 20])
  holders()
  const shapes = director.shapes()
  expect(shapes.map(({ kind }) => kind)).toEqual(['point', 'point', 'line', 'text', 'text'])
  expect(shapes[2].points).toEqual([10, 0, 0, 0])
  expect(director.shapes({ entity: player })).toMatchObject([{ text: 'melee 1/1  ranged 0/1' }])
})
