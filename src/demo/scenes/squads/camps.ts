// Decides where squads gather and where each unit starts, on any level.
import { distance, PicketError, type Vec2 } from 'picket-ai'
import { CELL, GROUND, type Ground, isSolid } from './ground.js'
import { RALLY_MARKS } from './level.js'
import type { Terrain } from './terrain.js'
import { SQUADS } from './units.js'

const MIN_RALLY_POINTS = 4
/** On a large level, rally points lie among this many cells round the first, so that squads still meet. */
const NEARBY_CELLS = 1500
/** One unit in this many is an ogre, where there is room for it. */
const OGRE_EVERY = 8
/** Goblins stand two to a cell, on its diagonal. */
const GOBLIN_OFFSETS = [-CELL / 5, CELL / 5]

export interface Start extends Readonly<Vec2> {
  readonly squad: number
  readonly isOgre: boolean
}

const isPassable = (ground: Ground): boolean => !isSolid(ground) || ground === GROUND.shutDoor

/** The cells that the plan marks. If those are too few, more are chosen in the open, far from each other. */
export function findRallyCells(terrain: Terrain, plan: readonly string[]): number[] {
  const marks = plan.join('')
  const chosen = [...RALLY_MARKS].map((mark) => marks.indexOf(mark)).filter((cell) => cell >= 0)
  if (chosen.length >= MIN_RALLY_POINTS) return chosen
  const first = chosen[0] ?? middleOf(terrain, largestRegion(terrain))
  const floor = terrain.flood(first, isPassable).slice(0, NEARBY_CELLS)
  const room = floor.map((cell) => roomAround(terrain, cell))
  while (chosen.length < MIN_RALLY_POINTS) {
    const scores = floor.map((cell, i) => {
      const gaps = chosen.map((other) => distance(terrain.centreOf(cell), terrain.centreOf(other)))
      return room[i]! ** 2 * Math.min(20 * CELL, ...gaps)
    })
    chosen.push(floor[scores.indexOf(Math.max(...scores))]!)
  }
  return chosen
}

/** Places units round their squads' camps, clear of walls and of each other. */
export function findStarts(terrain: Terrain, camps: readonly number[], count: number): Start[] {
  const { columns, cells } = terrain
  const taken = new Set<number>()
  const isFree = (cell: number): boolean => cell < cells.length && !isSolid(cells[cell]!) && !taken.has(cell)
  const squads = camps.slice(0, SQUADS).map((camp) => ({ floor: terrain.flood(camp, isPassable), spare: [] as Vec2[] }))
  // An ogre stands in the middle of four cells.
  const squareOf = (cell: number): number[] => [cell, cell + 1, cell + columns, cell + columns + 1]
  const fitsOgre = (cell: number): boolean => cell % columns < columns - 1 && squareOf(cell).every(isFree)

  return Array.from({ length: count }, (_, index) => {
    const squad = index % SQUADS
    const { floor, spare } = squads[squad]!
    const corner = Math.floor(index / SQUADS) % OGRE_EVERY === 1 ? floor.find(fitsOgre) : undefined
    if (corner !== undefined) {
      for (const cell of squareOf(corner)) taken.add(cell)
      const { x, y } = terrain.centreOf(corner)
      return { x: x + CELL / 2, y: y + CELL / 2, squad, isOgre: true }
    }
    if (spare.length === 0) {
      const cell = floor.find(isFree)
      if (cell === undefined) throw new PicketError(`the level has room for ${index} units, not ${count}`)
      taken.add(cell)
      const { x, y } = terrain.centreOf(cell)
      spare.push(...GOBLIN_OFFSETS.map((offset) => ({ x: x + offset, y: y + offset })))
    }
    return { ...spare.pop()!, squad, isOgre: false }
  })
}

/** How many units can start on a level and still have room to move. */
export function comfortableCount(terrain: Terrain, plan: readonly string[]): number {
  return Math.ceil(terrain.flood(findRallyCells(terrain, plan)[0]!, isPassable).length / 4)
}

function largestRegion(terrain: Terrain): number[] {
  const isSeen = new Uint8Array(terrain.cells.length)
  let largest: number[] = []
  for (const [start, ground] of terrain.cells.entries()) {
    if (isSeen[start] || isSolid(ground)) continue
    const region = terrain.flood(start, isPassable)
    for (const cell of region) isSeen[cell] = 1
    if (region.length > largest.length) largest = region
  }
  if (largest.length === 0) throw new PicketError('the level has no floor')
  return largest
}

function middleOf(terrain: Terrain, region: readonly number[]): number {
  const middle = { x: (terrain.columns * CELL) / 2, y: (terrain.rows * CELL) / 2 }
  const gapTo = (cell: number): number => distance(terrain.centreOf(cell), middle)
  return region.reduce((best, cell) => (gapTo(cell) < gapTo(best) ? cell : best))
}

/** The open cells among the 7 × 7 round one. */
function roomAround(terrain: Terrain, cell: number): number {
  const [column, row] = [cell % terrain.columns, Math.floor(cell / terrain.columns)]
  let open = 0
  for (let y = row - 3; y <= row + 3; y++) {
    for (let x = column - 3; x <= column + 3; x++) open += Number(!isSolid(terrain.at(x, y) ?? GROUND.wall))
  }
  return open
}
