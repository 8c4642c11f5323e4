import { describe, expect, test } from 'vitest'
import { Status } from '../../src/index.js'
import { moveTo } from '../../src/navigation/index.js'
import { forRandomLevels } from './random-levels.js'
import { dijkstra } from './reference.js'
import { CELL, centre, gap, MAPS, open, ROOMS, yard, yardOn } from './yard.js'

const BUILDING = open(30, 21).map((line, row) =>
  Math.abs(row - 10) < 2 ? `${line.slice(0, 19)}###${line.slice(22)}` : line,
)
const MIDDLE = centre(20, 10)
/** In `ROOMS`, and walled in. */
const CLOSET = centre(10, 1)

function send(game, from, goal, options) {
  const walker = game.place(from)
  game.navigation.moveTo(walker, goal, options)
  game.until(() => game.navigation.statusOf(walker) !== 'moving', 0.1)
  return { status: game.navigation.statusOf(walker), end: game.at(walker) }
}

describe.each(MAPS)('on the %s', (_, makeMap) => {
  test.each([1, 17])('from column %i, a walker comes within range of the middle of a building', (column) => {
    const { status, end } = send(yard(BUILDING, { makeMap }), centre(column, 10), MIDDLE, { acceptance: 4 * CELL })
    expect(status).toBe('arrived')
    expect(gap(end, MIDDLE)).toBeLessThanOrEqual(4 * CELL)
    expect(gap(end, MIDDLE)).toBeGreaterThan(2.9 * CELL)
  })

  test('but fails if no floor is in range', () => {
    expect(send(yard(BUILDING, { makeMap }), centre(1, 10), MIDDLE, { acceptance: CELL }).status).toBe('failed')
  })

  test('with partial, an order ends as near as it can, and tells that from arriving', () => {
    const game = yard(ROOMS, { makeMap, radius: 0 })
    const { status, end } = send(game, centre(0, 0), CLOSET, { partial: true })
    expect([status, Math.round(gap(end, CLOSET))]).toEqual(['partial', expect.toBeOneOf([17, 18])])
    expect(send(game, centre(0, 0), centre(8, 1), { partial: true }).status).toBe('arrived')
    expect(send(game, centre(0, 0), { x: -900, y: 35 }, { partial: true })).toMatchObject({ status: 'partial' })
    expect(send(game, centre(0, 0), CLOSET, {})).toEqual({ status: 'failed', end: centre(0, 0) })
  })

  test('the node walks there too, and then fails', () => {
    const { behavior, navigation, spawn, at, until } = yard(ROOMS, { makeMap })
    const agent = spawn(moveTo({ target: CLOSET, partial: true }), { position: centre(0, 0) })
    until(() => behavior.statusOf(agent) !== Status.Running)
    expect([behavior.statusOf(agent), navigation.statusOf(agent)]).toEqual([Status.Failure, 'partial'])
    expect(gap(at(agent), CLOSET)).toBeLessThan(2 * CELL)
  })

  test('a partial order arrives if the goal opens on the way, and goes on if it closes', () => {
    const { navigation, walls, place, until, tick } = yard(ROOMS, { makeMap })
    const walker = place(centre(0, 0))
    const endAfter = (goal, change) => {
      navigation.moveTo(walker, goal, { partial: true })
      for (let ticks = 0; ticks < 9; ticks++) tick()
      change()
      return until(() => navigation.statusOf(walker) !== 'moving') > 30 && navigation.statusOf(walker)
    }
    expect(endAfter(CLOSET, () => walls.setBlocked(10, 2, false))).toBe('arrived')
    expect(endAfter(centre(0, 0), () => walls.setBlocked(5, 5, true))).toBe('partial')
  })

  test('on any level, a partial order ends no further from its goal than any cell that can be reached', () => {
    let partials = 0
    forRandomLevels((level) => {
      const { columns, rows } = level.walls
      const [from, goal] = [level.placeFor(1), centre(level.below(columns), level.below(rows))]
      for (let row = 0; row < rows; row++) level.walls.setBlocked((Math.floor(from.x / CELL) + 9) % columns, row, true)
      const costTo = dijkstra(level.walls, () => 1, from)
      const cells = Array.from({ length: columns * rows }, (_, i) => centre(i % columns, Math.floor(i / columns)))
      const nearest = Math.min(...cells.filter((cell) => costTo(cell) < Infinity).map((cell) => gap(cell, goal)))
      const { status, end } = send(yardOn(level.walls, { makeMap }), from, goal, { partial: true, acceptance: 0 })
      expect(gap(end, goal)).toBeLessThan(nearest + 0.01)
      expect(status).toBe(nearest === 0 ? 'arrived' : 'partial')
      if (nearest > 0) partials++
    }, 0.5)
    expect(partials).toBeGreaterThan(10)
  })
})
