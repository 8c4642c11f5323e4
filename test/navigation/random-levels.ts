import fc from 'fast-check'
import { createRandom } from '../../src/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { runsOf } from '../support/property.js'
import { squareCost } from './reference.js'
import { CELL } from './yard.js'

const settings = fc.record({
  seed: fc.nat(),
  // Up to three blocks of clusters across, and seldom a whole number of either.
  columns: fc.integer({ min: 20, max: 150 }),
  rows: fc.integer({ min: 20, max: 90 }),
  roomSide: fc.constantFrom(9, 16, 23, 1000),
  rubble: fc.constantFrom(0, 0, 0.02, 0.25),
  hasCosts: fc.boolean(),
})

/** Checks a property on rooms with doorways of several widths, and rubble. `share` scales the number of runs. */
export function forRandomLevels(check, share = 1) {
  const numRuns = Math.ceil(share * runsOf(40))
  fc.assert(
    fc.property(settings, (chosen) => check(randomLevel(chosen))),
    { seed: 15, numRuns, endOnFailure: true },
  )
}

function randomLevel({ seed, columns, rows, roomSide, rubble, hasCosts }) {
  const random = createRandom(seed)
  const below = (limit) => Math.floor(random() * limit)
  const walls = createWalls({ columns, rows, cellSize: CELL })
  const forBox = (left, top, width, height, visit) => {
    for (let row = top; row < Math.min(rows, top + height); row++) {
      for (let column = left; column < Math.min(columns, left + width); column++) visit(column, row)
    }
  }
  const isPartition = (along) => along % roomSide === roomSide - 1
  forBox(0, 0, columns, rows, (x, y) => walls.setBlocked(x, y, isPartition(x) || isPartition(y) || random() < rubble))
  const doors = []
  for (let top = 0; top < rows; top += roomSide) {
    for (let left = 0; left < columns; left += roomSide) {
      doors.push([left + below(roomSide - 4), top + roomSide - 1, 1 + below(4), 1])
      doors.push([left + roomSide - 1, top + below(roomSide - 4), 1, 1 + below(4)])
    }
  }
  const setBox = (box, isBlocked) => forBox(...box, (x, y) => walls.setBlocked(x, y, isBlocked))
  for (const door of doors) setBox(door, random() < 0.2)

  const paint = (map) => {
    const cost = [0.5, 1, 3, 20][below(4)]
    forBox(below(columns), below(rows), 1 + below(25), 1 + below(25), (x, y) => map.setCost(x, y, cost))
  }
  return {
    walls,
    random,
    below,
    /** Lays mud and roads, if the level has costs. */
    paintCosts(map) {
      for (let patches = hasCosts && map.setCost ? 12 : 0; patches > 0; patches--) paint(map)
    },
    /** Swings a door, builds or clears a length of wall, or changes a patch's cost. */
    edit(map) {
      const kind = below(3)
      const line = random() < 0.5 ? [1 + below(30), 1] : [1, 1 + below(30)]
      if (kind === 0 && hasCosts && map.setCost) paint(map)
      else setBox(kind === 1 ? [below(columns), below(rows), ...line] : doors[below(doors.length)], random() < 0.5)
    },
    /** The middle of an open square of `size` cells, if one turns up. */
    placeFor(size) {
      for (let tries = 0; tries < 200; tries++) {
        const [left, top] = [below(columns), below(rows)]
        if (squareCost(walls, () => 1, left, top, size) === 1)
          return { x: (left + size / 2) * CELL, y: (top + size / 2) * CELL }
      }
    },
  }
}

/** A radius that needs a gap of `size` cells. */
export const radiusFor = (size) => (size / 2 - 0.2) * CELL
