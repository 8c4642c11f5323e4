import { expect, test } from 'vitest'
import { hashState, restoreSnapshot, takeSnapshot } from '../../src/index.js'
import { createNavGrid } from '../../src/navigation/index.js'
import { CELL, centre, open, yard } from './yard.js'

/** A walker who crosses from west to east, along row 2. Mud lies across its way from the top down to `lastRow`. */
function field() {
  const game = yard(open(60, 40))
  const walker = game.place(centre(2, 2))
  const pour = (cost, lastRow) => {
    for (let row = 0; row <= lastRow; row++)
      for (let column = 28; column < 32; column++) game.map.setCost(column, row, cost)
  }
  /** The row in which it passes the middle. */
  const cross = () => {
    game.until(() => game.at(walker).x > 30 * CELL)
    const row = Math.floor(game.at(walker).y / CELL)
    game.until(() => game.navigation.statusOf(walker) === 'arrived')
    return row
  }
  return { ...game, walker, pour, cross, order: () => game.navigation.moveTo(walker, centre(57, 2)) }
}

test.each([
  ['round mud when that is cheaper', 10, 12, 13],
  ['through mud when that is cheaper', 1.5, 12, 2],
  ['through mud when it must', 1000, 39, 2],
])('a walker goes %s', (_, cost, lastRow, row) => {
  const { pour, order, cross } = field()
  pour(cost, lastRow)
  order()
  expect(cross()).toBe(row)
})

test.each([
  [1, 10, 13],
  [10, 1, 3],
])('a walker under way notices a cost that goes from %i to %i', (before, after, row) => {
  const { pour, order, cross, tick } = field()
  pour(before, 12)
  order()
  for (let ticks = 0; ticks < 30; ticks++) tick()
  pour(after, 12)
  expect(Math.abs(cross() - row)).toBeLessThanOrEqual(1)
})

test('a road draws a walker out of its straight line', () => {
  const { map, order, cross } = field()
  for (let column = 0; column < 60; column++) map.setCost(column, 8, 0.25)
  order()
  expect(cross()).toBe(8)
})

test('a snapshot holds the costs', () => {
  const [first, second] = [field(), field()]
  first.pour(10, 12)
  second.map.setCost(1, 1, 7)
  first.order()
  first.tick()
  second.put(second.walker, first.at(first.walker))
  restoreSnapshot(second.behavior, JSON.stringify(takeSnapshot(first.behavior)))
  expect([second.map.costOf(28, 0), second.map.costOf(1, 1)]).toEqual([10, 1])
  expect([second.cross(), first.cross()]).toEqual([13, 13])
  expect(hashState(second.behavior)).toBe(hashState(first.behavior))
})

test('bad costs are refused, and change nothing', () => {
  const { map, walls } = field()
  for (const cost of [0, -1, Number.NaN, '2', 2e6]) {
    expect(() => map.setCost(3, 4, cost)).toThrow('the cost of cell 3, 4 must be a number from 0.01 to 1000000')
  }
  expect(() => map.setCost(3, 4, Infinity)).toThrow('use setBlocked')
  expect(() => map.setCost(60, 4, 2)).toThrow('60')
  expect(() => createNavGrid(walls, { costs: [1, 2] })).toThrow('costs must list 60 × 40 numbers')
  expect(map.costOf(3, 4)).toBe(1)
})

test('one that starts in mud takes the nearest way out, wherever the portals lie', () => {
  const { navigation, map, place, at, until } = yard(open(48, 48))
  for (let row = 10; row <= 17; row++) for (let column = 15; column <= 22; column++) map.setCost(column, row, 100)
  const walker = place(centre(16, 13))
  navigation.moveTo(walker, centre(34, 46))
  const isOut = () => map.costOf(Math.floor(at(walker).x / CELL), Math.floor(at(walker).y / CELL)) === 1
  until(isOut)
  expect([Math.floor(at(walker).x / CELL), Math.floor(at(walker).y / CELL)]).toEqual([14, 13])
})
