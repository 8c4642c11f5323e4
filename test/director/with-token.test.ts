import { describe, expect, test } from 'vitest'
import { commitToken, releaseToken, withToken } from '../../src/director/index.js'
import { loadTree } from '../../src/formats/index.js'
import {
  condition,
  cooldown,
  defineTree,
  fromKey,
  parallel,
  reactiveSelector,
  Status,
  selector,
  sequence,
  subtree,
  wait,
  when,
} from '../../src/index.js'
import { fileOf, node } from '../support/tree-files.js'
import { createArena } from './arena.js'

const melee = (child, params = {}) => withToken({ pool: 'melee', ...params }, child)
const ranged = (child, params = {}) => withToken({ pool: 'ranged', ...params }, child)
const isReady = condition('IsReady', { watches: ['ready'], check: (bb) => bb.ready })
const nap = () => wait({ seconds: 100 })

describe.each(Object.entries({ selector, reactiveSelector }))('under a %s', (_, choice) => {
  test('the refused enemy does something else, and takes over when the token comes free', () => {
    const { enemy, act, tick } = createArena()
    const [far, near] = [12, 10].map((x) => enemy(x, sequence(choice(melee(act('hit', 3)), act('circle')), nap())))
    expect(tick()).toEqual([])
    expect(tick(3)).toEqual([`${far} circle`, `${near} hit`, `${near} hit success`])
    expect(tick().sort()).toEqual([`${far} circle aborted`, `${far} hit`])
  })

  test('a theft aborts the holder before the thief starts', () => {
    const { enemy, act, tick, place } = createArena()
    const [thief, holder] = [-20, 10].map((x) => enemy(x, choice(melee(act('hit')), nap())))
    expect(tick(4)).toEqual([`${holder} hit`])
    place(holder, -10)
    place(thief, 10)
    expect(tick(9)).toEqual([`${holder} hit aborted`, `${thief} hit`])
  })

  test('an enemy whose branch failed asks again, though the next branch sleeps', () => {
    const { enemy, act, tick } = createArena({ pools: { melee: { count: 1, maxHold: 1, cooldown: 1 } } })
    const one = enemy(10, choice(melee(act('hit')), nap()))
    expect(tick(20)).toEqual([`${one} hit`, `${one} hit aborted`, `${one} hit`])
  })
})

test('a committed attack is not robbed', () => {
  const { enemy, act, tick } = createArena()
  const holder = enemy(-50, melee(sequence(commitToken(), act('hit', 9))))
  tick(2)
  const thief = enemy(1, melee(act('hit'), { wait: true }))
  expect(tick(12)).toEqual([`${holder} hit success`, `${thief} hit`])
})

test('a commit foils a theft that has not reached the branch, and the thief stops waiting for it', () => {
  const { enemy, act, tick, director, behavior } = createArena()
  const holder = enemy(-50, melee(act('hit')))
  tick(2)
  const thief = enemy(1, selector(melee(act('hit')), act('circle')))
  tick()
  director.tick(0)
  director.commit(holder)
  behavior.tick(0)
  expect(tick(5)).toEqual([`${thief} circle`])
})

test('a token handed back at launch serves another, while the branch runs on', () => {
  const { enemy, act, tick, pool } = createArena()
  const first = enemy(10, sequence(melee(sequence(releaseToken(), act('recover', 4))), nap()))
  const second = enemy(12, melee(act('hit'), { wait: true }))
  expect(tick(9)).toEqual([`${first} recover`, `${second} hit`, `${first} recover success`])
  expect(pool()).toMatchObject({ holders: [second], free: 0 })
})

describe('as an observer', () => {
  test.each(['none', 'both'])('it asks only while a "when" that aborts %s is true', (aborts) => {
    const { enemy, act, tick, pool, behavior } = createArena()
    const one = enemy(10, selector(when({ aborts }, isReady(), melee(act('hit'))), nap()), { ready: false })
    expect(tick(3)).toEqual([])
    expect(pool()).toMatchObject({ holders: [], waiting: [] })
    behavior.set(one, 'ready', true)
    expect(tick(2)).toEqual([`${one} hit`])
  })

  test('its request lapses when the condition falls', () => {
    const { enemy, act, tick, pool, behavior } = createArena({ pools: { melee: { count: 0 } } })
    const one = enemy(10, selector(when(isReady(), melee(act('hit'))), nap()))
    tick(4)
    expect(pool().waiting).toEqual([one])
    behavior.set(one, 'ready', false)
    tick()
    expect(pool().waiting).toEqual([])
  })

  test('it does not ask behind a cooldown', () => {
    const { enemy, act, tick, pool } = createArena()
    const one = enemy(10, selector(cooldown({ seconds: 1 }, melee(act('hit', 1))), nap()))
    expect(tick(2)).toEqual([`${one} hit`, `${one} hit success`])
    expect(tick(7)).toEqual([])
    expect(pool()).toMatchObject({ free: 1, waiting: [] })
    expect(tick(2)).toEqual([`${one} hit`, `${one} hit success`])
  })

  test.each([
    ['interrupts a lesser attack', [], 'shoot aborted'],
    ['lets a committed attack finish', [commitToken()], 'shoot success'],
  ])('it %s', (_, first, end) => {
    const { enemy, act, tick, director, pool } = createArena()
    director.setCount('melee', 0)
    const one = enemy(10, selector(melee(act('hit')), ranged(sequence(...first, act('shoot', 5)))))
    expect(tick(4)).toEqual([`${one} shoot`])
    director.setCount('melee', 1)
    expect(tick(6)).toEqual([`${one} ${end}`, `${one} hit`])
    expect(pool('ranged')).toMatchObject({ free: 1, waiting: [] })
  })
})

test('a sequence that asks now and then leaves no request standing, and gets a free token at once', () => {
  const { enemy, act, tick, pool, director } = createArena({ pools: { melee: { count: 0 } } })
  const one = enemy(10, sequence(wait({ seconds: 1 }), melee(act('hit'))))
  tick(13)
  director.setCount('melee', 1)
  expect(tick(5)).toEqual([])
  expect(pool()).toMatchObject({ free: 1, waiting: [] })
  expect(tick(2)).toEqual([`${one} hit`])
})

test('a thief that asks only once stays for the token that it stole', () => {
  const { enemy, act, tick } = createArena()
  const holder = enemy(-50, melee(act('hit')))
  tick(2)
  const thief = enemy(1, sequence(selector(sequence(isReady(), melee(act('hit'))), nap())))
  expect(tick(4)).toEqual([`${holder} hit aborted`, `${thief} hit`])
})

test('with wait it runs until it has a token, but fails without a target', () => {
  const { enemy, act, tick, behavior, kill, player } = createArena({ pools: { melee: { count: 0 } } })
  const one = enemy(10, melee(act('hit'), { wait: true }))
  tick(5)
  expect(behavior.statusOf(one)).toBe(Status.Running)
  kill(player)
  tick()
  expect(behavior.statusOf(one)).toBe(Status.Failure)
})

describe('several in one tree', () => {
  test('nested, they hold a token of each pool, and losing the outer returns both', () => {
    const { enemy, act, tick, director, pool } = createArena({
      pools: { melee: { count: 1, maxHold: 1 }, ranged: { count: 1 } },
    })
    const one = enemy(10, selector(melee(ranged(act('hit'))), nap()))
    expect(tick(9)).toEqual([`${one} hit`])
    expect([director.holds(one, 'melee'), director.holds(one, 'ranged')]).toEqual([true, true])
    expect(tick()).toEqual([`${one} hit aborted`])
    expect([pool().free, pool('ranged').free]).toEqual([1, 1])
  })

  test('nested in one pool, the inner fails', () => {
    const { enemy, act, tick, behavior, pool } = createArena({ pools: { melee: { count: 2 } } })
    const one = enemy(10, melee(melee(act('hit'))))
    expect(tick(2)).toEqual([])
    expect([behavior.statusOf(one), pool().free]).toEqual([Status.Failure, 2])
  })

  test('in parallel, two pools run together and one pool in turn', () => {
    const { enemy, act, tick } = createArena()
    const one = enemy(10, parallel(melee(act('left', 2)), melee(act('right'), { wait: true }), ranged(act('shoot'))))
    expect(tick(2)).toEqual([`${one} left`, `${one} shoot`])
    expect(tick(2)).toEqual([`${one} left success`, `${one} right`])
  })

  test('a branch that has let go does not return the token of another', () => {
    const { enemy, act, tick, pool } = createArena()
    const early = melee(sequence(releaseToken(), act('recover', 4)))
    const one = enemy(10, parallel(early, melee(act('hit'), { wait: true })))
    expect(tick(9)).toEqual([`${one} recover`, `${one} hit`, `${one} recover success`])
    expect(pool().holders).toEqual([one])
  })

  test('a leaf hands back only the tokens above it, also from a subtree', () => {
    const { enemy, act, tick, pool } = createArena()
    const launch = subtree(defineTree('launch', sequence(act('aim', 2), releaseToken())))
    const one = enemy(
      10,
      parallel(ranged(sequence(launch, nap())), melee(nap()), sequence(act('aim', 4), releaseToken())),
    )
    tick(3)
    expect(pool('ranged').holders).toEqual([])
    tick(3)
    expect(pool().holders).toEqual([one])
  })

  test('two that ask one pool of different targets do not undo each other', () => {
    const { enemy, act, tick, target, kill } = createArena({ stealMargin: Infinity })
    const blocker = enemy(5, melee(nap()))
    tick(2)
    const root = selector(melee(act('hit')), melee(act('other'), { target: fromKey('other'), wait: true }))
    const one = enemy(10, root, { other: target(100, 0) })
    tick(5)
    kill(blocker)
    expect(tick(2)).toEqual([`${one} hit`])
  })
})

test('a key names the target of an enemy that is not aggressive, and its death aborts the attack', () => {
  const { enemy, act, tick, behavior, player, kill } = createArena({ aggressive: 0 })
  const one = enemy(10, selector(melee(act('hit'), { target: fromKey('other') }), nap()))
  tick(3)
  behavior.set(one, 'other', player)
  expect(tick(2)).toEqual([`${one} hit`])
  kill(player)
  expect(tick()).toEqual([`${one} hit aborted`])
})

test('an enemy sleeps until it is made aggressive, and again while it holds', () => {
  const { enemy, tick, behavior, director, pool } = createArena({ aggressive: 0 })
  const one = enemy(10, selector(melee(nap()), nap()))
  tick(2)
  expect(behavior.isAsleep(one)).toBe(true)
  director.setDifficulty({ aggressive: 1 })
  tick(3)
  expect([behavior.isAsleep(one), pool().holders]).toEqual([true, [one]])
  director.remove(one)
  tick()
  expect(pool().free).toBe(1)
})

test('a paced enemy hears at once of a refusal, a grant and a recall', () => {
  const { enemy, act, tick, behavior, director } = createArena({ pools: { melee: { count: 0, maxHold: 1 } } })
  const one = enemy(10, selector(melee(act('hit')), act('circle')))
  behavior.setInterval(one, 1000)
  expect(tick(2)).toEqual([`${one} circle`])
  director.setCount('melee', 1)
  expect(tick()).toEqual([`${one} circle aborted`, `${one} hit`])
  expect(tick(8)).toEqual([`${one} hit aborted`, `${one} circle`])
})

test('a paused enemy is passed over, and loses what it holds at the maximum hold', () => {
  const { enemy, act, tick, behavior } = createArena({ pools: { melee: { count: 1, maxHold: 1 } } })
  const [near, far] = [10, 12].map((x) => enemy(x, melee(act('hit'), { wait: true })))
  tick()
  behavior.pause(near)
  expect(tick()).toEqual([`${far} hit`])
  behavior.pause(far)
  behavior.resume(near)
  expect(tick(7)).toEqual([])
  expect(tick(2)).toEqual([`${far} hit aborted`, `${near} hit`])
})

test('a grant is called off if the count falls before the branch starts', () => {
  const { enemy, act, tick, behavior, director } = createArena()
  enemy(10, melee(act('hit')))
  tick()
  director.tick(0)
  director.setCount('melee', 0)
  behavior.tick(0)
  expect(tick(3)).toEqual([])
})

test('a JSON tree uses the three nodes', () => {
  const { enemy, tick, behavior, pool } = createArena({ pools: { melee: { count: 1, cooldown: 5 } } })
  const attack = node('sequence', {}, node('commitToken'), node('wait', { seconds: 1 }), node('releaseToken'))
  const file = JSON.stringify(fileOf(node('withToken', { pool: 'melee' }, attack)))
  const one = enemy(10)
  behavior.attach(one, loadTree(file, { nodes: [withToken, commitToken, releaseToken] }))
  tick(9)
  expect(pool().holders).toEqual([one])
  tick()
  expect(pool()).toMatchObject({ holders: [], cooling: 1 })
})

test('an observer below it is refused', () => {
  const root = selector(melee(when({ aborts: 'both' }, isReady(), nap())), nap())
  expect(() => defineTree('imp', root)).toThrow(/withToken.*must go above withToken/)
})
