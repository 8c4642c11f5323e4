import fc from 'fast-check'
import { expect, test } from 'vitest'
import { withToken } from '../../src/director/index.js'
import { defineTree, forceSuccess, restoreSnapshot, sequence, takeSnapshot, wait } from '../../src/index.js'
import { runsOf, seedOf } from '../support/property.js'
import { createArena, DT } from './arena.js'

const RUNS = runsOf(13)

test('every wait is within the documented bound, however the enemies ask and the scores swing', () => {
  const setups = fc.record({
    // Ticks between a refusal and the next request. 0 never stops asking.
    gaps: fc.array(fc.constantFrom(0, 0, 1, 2, 5, 8, 29), { minLength: 2, maxLength: 7 }),
    count: fc.integer({ min: 1, max: 3 }),
    turns: fc.constantFrom(1, 3, 7, Infinity),
    period: fc.integer({ min: 1, max: 12 }),
    waitBonus: fc.constantFrom(0, 0.25, 4),
    cooldown: fc.constantFrom(0, 0.5),
  })
  const property = fc.property(setups, ({ gaps, count, turns, period, waitBonus, cooldown }) => {
    const [keepPlace, maxHold] = [(Math.max(...gaps) + 2) * DT, 1]
    let now = 0
    const score = (one) => (one === enemies[0] ? 0 : (one + Math.floor(now / period)) % 3 === 0 ? 2 : 1)
    const { enemy, act, tick } = createArena({
      pools: { melee: { count, maxHold, cooldown } },
      score,
      waitBonus,
      keepPlace,
    })
    const enemies = gaps.map((gap) => {
      const attempt = withToken({ pool: 'melee', wait: gap === 0 }, act('hit', turns))
      return enemy(1, gap === 0 ? attempt : sequence(forceSuccess(attempt), wait({ seconds: gap * DT })))
    })
    const round = keepPlace + maxHold + cooldown + 3 * DT
    const bound = keepPlace + (2 + Math.floor((gaps.length - 1) / count)) * round
    const [since, began] = [enemies.map(() => 0), enemies.map(() => 0)]
    for (; now < 1200; now++) {
      const log = tick()
      enemies.forEach((one, i) => {
        // An attack that is robbed does not end the wait.
        const ranOut = log.includes(`${one} hit aborted`) && (now - began[i]) * DT >= maxHold
        if (log.includes(`${one} hit`)) began[i] = now
        if (ranOut || log.includes(`${one} hit success`)) since[i] = now
        if ((now - since[i]) * DT > bound + maxHold + keepPlace) expect.fail(`enemy ${i} has waited since ${since[i]}`)
      })
    }
  })
  fc.assert(property, { seed: seedOf(6), numRuns: RUNS })
})

/** A rival that always asks, and a worse-placed enemy that has asked by hand now and then for longer than `keepPlace`. */
function overdue() {
  const arena = createArena({ keepPlace: 1, stealMargin: Infinity })
  const { director, enemy, tick } = arena
  const [rival, shy] = [enemy(1), enemy(50)]
  const ask = (one) => {
    director.request(one, 'melee')
    tick()
    return director.holds(one)
  }
  tick()
  ask(rival)
  for (let i = 0; i < 3; i++) {
    tick(4)
    ask(shy)
    director.release(shy)
  }
  director.release(rival)
  return { ...arena, rival, shy, ask }
}

test('a token is kept for an enemy that asks by hand, which is not listed as waiting', () => {
  const { ask, rival, shy, pool } = overdue()
  expect(ask(rival)).toBe(false)
  expect(pool()).toMatchObject({ free: 1, waiting: [rival] })
  expect(ask(shy)).toBe(true)
})

test('it is kept no longer than keepPlace', () => {
  const { ask, rival } = overdue()
  expect(Array.from({ length: 10 }, () => ask(rival)).indexOf(true)).toBe(1 / DT)
})

test.each([
  ['despawns', ({ kill, shy }) => kill(shy)],
  ['is removed', ({ director, shy }) => director.remove(shy)],
  ['is no longer aggressive', ({ director }) => director.setDifficulty({ aggressive: 1 })],
  [
    'does not take it',
    ({ behavior, shy, director, act }) => {
      behavior.attach(shy, defineTree('shy', withToken({ pool: 'melee' }, act('hit'))))
      behavior.tick(DT)
      director.tick(DT)
      behavior.attach(shy, defineTree('gone', wait({ seconds: 9 })))
    },
  ],
])('it is not kept for one that %s', (_, leave) => {
  const fight = overdue()
  leave(fight)
  expect(fight.ask(fight.rival)).toBe(true)
})

test('a snapshot holds the place', () => {
  const [saved, other] = [overdue(), overdue()]
  other.director.remove(other.shy)
  restoreSnapshot(other.behavior, takeSnapshot(saved.behavior))
  expect([other.ask(other.rival), other.ask(other.shy)]).toEqual([false, true])
})

test.each([-1, Infinity, '2'])('keepPlace cannot be %s', (keepPlace) => {
  expect(() => createArena({ keepPlace })).toThrow(/keepPlace must be/)
})
