import { describe, expect, test } from 'vitest'
import { centre, gap, MAPS, open, yard } from './yard.js'

/** A wall down column 50, with a door at row 5 and a gap at the far end. */
const DIVIDED = open(100, 100).map((line, row) =>
  row === 5 || row > 96 ? line : `${line.slice(0, 50)}#${line.slice(51)}`,
)
const DT = 1 / 20
const [START, GOAL] = [centre(20, 5), centre(80, 5)]
/** At 6 cells a second, by the door and by the gap. */
const [SHORT, LONG] = [10, 33]

function crossing(makeMap, options?) {
  const game = yard(DIVIDED, { makeMap, radius: 0, ...options })
  const walker = game.place(START)
  const secondsToArrive = (onTick) => {
    let ticks = 0
    game.navigation.moveTo(walker, GOAL)
    game.until(() => {
      onTick(++ticks * DT, ticks)
      return game.navigation.statusOf(walker) !== 'moving'
    }, DT)
    expect(game.navigation.statusOf(walker)).toBe('arrived')
    return ticks * DT
  }
  return { ...game, walker, secondsToArrive }
}

describe.each(MAPS)('on the %s', (_, makeMap) => {
  test('a walker on the long way turns back for a door that opens', () => {
    const { walls, secondsToArrive } = crossing(makeMap)
    walls.setBlocked(50, 5, true)
    expect(secondsToArrive((seconds) => walls.setBlocked(50, 5, seconds < 2))).toBeLessThan(SHORT + 3)
  })

  test('and does so even while others use up the budget', () => {
    const { navigation, walls, place, secondsToArrive } = crossing(makeMap, { budget: 300 })
    const others = Array.from({ length: 10 }, () => place(centre(5, 50)))
    walls.setBlocked(50, 5, true)
    const seconds = secondsToArrive((seconds, ticks) => {
      walls.setBlocked(50, 5, seconds < 2)
      for (const [i, other] of others.entries())
        navigation.moveTo(other, centre(60 + 3 * i, ticks % 2 ? 10 : 70), { speed: 0 })
    })
    expect(seconds).toBeLessThan(SHORT + 5)
  })

  test('a walker that is nearly round the long way keeps to it', () => {
    const { walls, secondsToArrive } = crossing(makeMap)
    walls.setBlocked(50, 5, true)
    expect(secondsToArrive((seconds) => walls.setBlocked(50, 5, seconds < 15))).toBeLessThan(LONG)
  })

  test.each([1, 7, 40, 90, 200])('a door that swings every %i ticks does not send it to and fro for ever', (period) => {
    const { walls, secondsToArrive } = crossing(makeMap)
    const seconds = secondsToArrive((_, ticks) => walls.setBlocked(50, 5, Math.floor(ticks / period) % 2 === 1))
    expect(seconds).toBeLessThan(3 * LONG)
  })

  test('nor does a door that shuts whenever it comes near', () => {
    const { walls, walker, at, secondsToArrive } = crossing(makeMap)
    const seconds = secondsToArrive(() => {
      const apart = gap(at(walker), centre(50, 5))
      if (apart < 50 || apart > 100) walls.setBlocked(50, 5, apart < 50)
    })
    expect(seconds).toBeLessThan(3 * LONG)
  })

  test('an order fails in the end if every way shuts whenever the walker comes near', () => {
    const { navigation, walls, walker, at, until } = crossing(makeMap)
    navigation.moveTo(walker, GOAL)
    const isOver = () => {
      for (const row of [5, 97, 98, 99]) walls.setBlocked(50, row, gap(at(walker), centre(50, row)) < 80)
      return navigation.statusOf(walker) !== 'moving'
    }
    expect(until(isOver, 0.25) * 0.25).toBeGreaterThan(3 * LONG)
    expect(navigation.statusOf(walker)).toBe('failed')
  })

  test('a long detour among rubble gets round a door that is never open for long enough', () => {
    const { walls, secondsToArrive } = crossing(makeMap)
    for (let row = 12; row < 92; row += 4) {
      for (let column = 0; column < 50; column++) walls.setBlocked(column, row, column !== (row % 8 ? 44 : 48))
    }
    expect(secondsToArrive((_, ticks) => walls.setBlocked(50, 5, ticks % 2 === 1))).toBeLessThan(4 * LONG)
  })

  test('nor do two doors that open in turn', () => {
    const { walls, secondsToArrive } = crossing(makeMap)
    const seconds = secondsToArrive((seconds) => {
      const isNearShut = Math.floor(seconds / 3) % 2 === 1
      walls.setBlocked(50, 5, isNearShut)
      for (let row = 97; row < 100; row++) walls.setBlocked(50, row, !isNearShut)
    })
    expect(seconds).toBeLessThan(3 * LONG)
  })
})

test.each([7, 90])('nor does a doorway that turns to mud every %i ticks', (period) => {
  const { map, secondsToArrive } = crossing(MAPS[0][1])
  expect(secondsToArrive((_, ticks) => map.setCost(50, 5, Math.floor(ticks / period) % 2 ? 1000 : 1))).toBeLessThan(
    3 * LONG,
  )
})
