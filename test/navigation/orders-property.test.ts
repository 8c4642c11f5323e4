import assert from 'node:assert'
import { expect, test } from 'vitest'
import { forRandomLevels, radiusFor } from './random-levels.js'
import { dijkstra, wallDistance } from './reference.js'
import { CELL, gap, MAPS, yardOn } from './yard.js'

const DT = 0.1
const SPEED = 8 * CELL

/** Walkers of several sizes, who never meet. */
function populate(level, build, budget) {
  const game = yardOn(level.walls, { makeMap: build, radius: 0, speed: SPEED, budget })
  const { navigation, map, place } = game
  level.paintCosts(map)
  const size = 1 + level.below(3)
  const large = level.placeFor(size)
  // Small walkers have no radius, and so pass through the large one and each other.
  const walkers = Array.from({ length: 11 }, () => ({
    entity: place(level.placeFor(1)),
    size: 1,
    margin: map.clearance,
  }))
  if (large) {
    walkers.push({ entity: place(large), size, margin: radiusFor(size) })
    navigation.add(walkers.at(-1).entity, { radius: radiusFor(size) })
  }
  return { ...game, walkers, costOf: (column, row) => map.costOf?.(column, row) ?? 1 }
}

test.each(MAPS)('on the %s, under random orders and edits, every order ends as Dijkstra says', (_, build) => {
  const ends = { arrived: 0, failed: 0 }
  forRandomLevels((level) => {
    const { walls } = level
    const budget = [200, 2000][level.below(2)]
    const { navigation, map, walkers, costOf, at, tick } = populate(level, build, budget)
    const shared = level.placeFor(1)
    const order = (walker) => {
      walker.goal =
        (walker.size === 1 && level.random() < 0.5 ? shared : level.placeFor(walker.size)) ?? at(walker.entity)
      walker.isOpen = true
      navigation.moveTo(walker.entity, walker.goal, { acceptance: 1 })
      check(walker, at(walker.entity))
    }
    const check = (walker, before) => {
      const here = at(walker.entity)
      const status = navigation.statusOf(walker.entity)
      // One who is walled in stays there, and a closing door pushes a walker out.
      if (wallDistance(walls, before, walker.margin) >= 0.89 * walker.margin) {
        // Not `expect`, which for each walker on each tick would take a third of the test's time.
        assert(wallDistance(walls, here, walker.margin) > 0.89 * walker.margin, 'it is in a wall')
        assert(gap(before, here) < 1.001 * SPEED * DT + 0.15 * walker.margin, 'it jumped')
      }
      if (status === 'moving' || !walker.isOpen) return
      walker.isOpen = false
      ends[status]++
      if (status === 'arrived') expect(gap(here, walker.goal)).toBeLessThan(1.01 + 1.52 * walker.margin)
      else expect([status, dijkstra(walls, costOf, here, walker.size)(walker.goal)]).toEqual(['failed', Infinity])
    }
    const step = () => {
      const before = walkers.map(({ entity }) => at(entity))
      tick(DT)
      for (const [i, walker] of walkers.entries()) check(walker, before[i])
    }
    walkers.forEach(order)
    for (let ticks = 0; ticks < 120; ticks++) {
      if (level.random() < 0.3) level.edit(map)
      if (level.random() < 0.2) order(walkers[level.below(walkers.length)])
      step()
    }
    for (let ticks = 0; walkers.some(({ isOpen }) => isOpen); ticks++) {
      expect(ticks).toBeLessThan(4000)
      step()
    }
  }, 0.5)
  expect(ends.arrived).toBeGreaterThan(130)
  expect(ends.failed).toBeGreaterThan(20)
})

test.each(MAPS)('on the %s, every order ends though the map never stops changing', (_, build) => {
  forRandomLevels((level) => {
    const { navigation, map, walkers, at, until } = populate(level, build, [200, 2000][level.below(2)])
    for (const { entity, size } of walkers) navigation.moveTo(entity, level.placeFor(size) ?? at(entity))
    const period = [1, 3, 20][level.below(3)]
    let ticks = 0
    const isOver = () => {
      if (ticks++ % period === 0) level.edit(map)
      return walkers.every(({ entity }) => navigation.statusOf(entity) !== 'moving')
    }
    expect(until(isOver, DT)).toBeLessThan(3000)
  }, 0.3)
})
