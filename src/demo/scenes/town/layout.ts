import { distance, type Vec2 } from 'picket-ai'
import { createWalls, type Walls } from 'picket-ai/spatial'
import type { Size } from '../../scaffold/field.js'

export const CELL = 16
/** The depth of a ring of buildings, in cells from the street to the yard. Streets are one cell wide. */
export const DEPTH = 5
/** Every yard extends at least this far from its middle in each direction. */
export const YARD_REACH: number = 3.5 * CELL

export type Use = 'home' | 'work' | 'market' | 'tavern' | 'green'

const USES: Readonly<Record<string, Use>> = { H: 'home', W: 'work', M: 'market', T: 'tavern', G: 'green' }
const DISTRICTS = ['HHWHWHG', 'HTHMHTH', 'WMGTWMH', 'HHWMHTW', 'GTHHWHH']
/** The size in cells of the yards in each column and each row. Sizes are odd, so that a gate faces the middle. */
const [YARD_WIDTHS, YARD_HEIGHTS] = [
  [9, 11, 9, 13, 11, 9, 11],
  [7, 9, 11, 9, 7],
]
/** The river runs before this column of blocks, and these streets cross it. */
const RIVER = { before: 4, cells: 8, bridges: [1, 2, 4] }
const SHUT_GATE_CHANCE = 0.6

export type Box = Readonly<Vec2> & Size

/** A yard in a ring of buildings. Everyone bound for it walks to its middle, `x` and `y`, and so shares a flow field. */
export interface TownPlace extends Vec2 {
  readonly use: Use
  readonly yard: Box
  /** Whether the north, east, south and west sides have a gate. */
  readonly gates: readonly boolean[]
}

export interface TownLayout {
  readonly walls: Walls
  readonly places: readonly TownPlace[]
  readonly river: Box
  readonly bridges: readonly Box[]
}

export function createLayout(random: () => number): TownLayout {
  const [columns, rows] = [streetsOf(YARD_WIDTHS), streetsOf(YARD_HEIGHTS)]
  for (let i = RIVER.before; i < columns.length; i++) columns[i]! += RIVER.cells + 1
  const walls = createWalls({ columns: columns.at(-1)! + 3, rows: rows.at(-1)! + 3, cellSize: CELL })
  const fill = (column: number, row: number, across: number, down: number, blocked = false): Box => {
    for (let y = row; y < row + down; y++)
      for (let x = column; x < column + across; x++) walls.setBlocked(x, y, blocked)
    return { x: column * CELL, y: row * CELL, width: across * CELL, height: down * CELL }
  }
  fill(0, 0, walls.columns, walls.rows, true)

  const places = DISTRICTS.flatMap((letters, j) =>
    [...letters].map((letter, i): TownPlace => {
      const [column, row, across, down] = [columns[i]!, rows[j]!, YARD_WIDTHS[i]!, YARD_HEIGHTS[j]!]
      const [wide, tall] = [across + 2 * DEPTH, down + 2 * DEPTH]
      fill(column, row, wide + 2, tall + 2)
      fill(column + 1, row + 1, wide, tall, true)
      const yard = fill(column + 1 + DEPTH, row + 1 + DEPTH, across, down)
      const use = USES[letter]!
      const shut = use !== 'market' && random() < SHUT_GATE_CHANCE ? Math.floor(random() * 4) : -1
      const gates = [0, 1, 2, 3].map((side) => side !== shut)
      const [midColumn, midRow] = [column + (wide + 1) / 2, row + (tall + 1) / 2]
      if (gates[0]) fill(midColumn, row + 1, 1, DEPTH)
      if (gates[1]) fill(column + 1 + DEPTH + across, midRow, DEPTH, 1)
      if (gates[2]) fill(midColumn, row + 1 + DEPTH + down, 1, DEPTH)
      if (gates[3]) fill(column + 1, midRow, DEPTH, 1)
      return { use, yard, gates, x: yard.x + yard.width / 2, y: yard.y + yard.height / 2 }
    }),
  )
  const bank = columns[RIVER.before]! - RIVER.cells
  const river = fill(bank, 0, RIVER.cells, walls.rows, true)
  return { walls, places, river, bridges: RIVER.bridges.map((j) => fill(bank, rows[j]!, RIVER.cells, 1)) }
}

/** The cell of the street before each block, and of the one after the last. */
function streetsOf(yards: readonly number[]): number[] {
  const streets = [2]
  for (const yard of yards) streets.push(streets.at(-1)! + yard + 2 * DEPTH + 1)
  return streets
}

/** The indices of the places of one use, from the nearest outward. */
export function nearestFirst(places: readonly TownPlace[], use: Use, from: Vec2): number[] {
  const indices = places.flatMap((place, index) => (place.use === use ? [index] : []))
  return indices.sort((a, b) => distance(places[a]!, from) - distance(places[b]!, from))
}

/** The middle of the nearest open cell. */
export function nearestFloor(walls: Walls, { x, y }: Vec2): Vec2 {
  const floor = { x: 0, y: 0 }
  let least = Infinity
  for (let row = 0; row < walls.rows; row++) {
    for (let column = 0; column < walls.columns; column++) {
      const dx = (column + 0.5) * CELL - x
      const dy = (row + 0.5) * CELL - y
      if (dx * dx + dy * dy >= least || walls.isBlocked(column, row)) continue
      least = dx * dx + dy * dy
      floor.x = (column + 0.5) * CELL
      floor.y = (row + 0.5) * CELL
    }
  }
  return floor
}
