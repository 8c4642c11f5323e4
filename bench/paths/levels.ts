import { createRandom } from 'picket-ai'
import { createWalls, type Walls } from 'picket-ai/spatial'

/** Cells from one wall to the next. */
export const ROOM = 16
const CORRIDOR = 32

type Generator = (walls: Walls, random: () => number) => void

/** Like the room, maze and random maps of the Moving AI benchmarks. */
const GENERATORS = {
  /** Four walls in five have a doorway one cell wide. */
  rooms(walls, random) {
    drawPartitions(walls, ROOM)
    for (let row = 0; row < walls.rows; row += ROOM) {
      for (let column = 0; column < walls.columns; column += ROOM) {
        const along = (): number => 1 + Math.floor(random() * (ROOM - 1))
        if (row > 0 && random() < 0.8) open(walls, column + along(), row)
        if (column > 0 && random() < 0.8) open(walls, column, row + along())
      }
    }
  },
  /** Wide corridors with no loops, carved depth first. */
  maze(walls, random) {
    const across = Math.ceil(walls.columns / CORRIDOR)
    const down = Math.ceil(walls.rows / CORRIDOR)
    const visited = new Set([0])
    drawPartitions(walls, CORRIDOR)
    for (const stack = [0]; stack.length > 0; ) {
      const here = stack.at(-1)!
      const beside = [here % across > 0 ? here - 1 : -1, (here + 1) % across > 0 ? here + 1 : -1]
      const ways = [...beside, here - across, here + across].filter(
        (square) => square >= 0 && square < across * down && !visited.has(square),
      )
      const next = ways[Math.floor(random() * ways.length)]
      if (next === undefined) {
        stack.pop()
        continue
      }
      const later = Math.max(here, next)
      const [left, top] = [(later % across) * CORRIDOR, Math.floor(later / across) * CORRIDOR]
      for (let i = 1; i < CORRIDOR; i++) {
        if (beside.includes(next)) open(walls, left, top + i)
        else open(walls, left + i, top)
      }
      visited.add(next)
      stack.push(next)
    }
  },
  /** One cell in four is a wall. */
  scattered(walls, random) {
    for (let row = 0; row < walls.rows; row++) {
      for (let column = 0; column < walls.columns; column++) walls.setBlocked(column, row, random() < 0.25)
    }
  },
} satisfies Record<string, Generator>

export type LevelKind = 'rooms' | 'maze' | 'scattered'
export const LEVEL_KINDS: readonly LevelKind[] = ['rooms', 'maze', 'scattered']

export function createLevel(kind: LevelKind, side: number, cellSize = 1, seed = 1): Walls {
  const walls = createWalls({ columns: side, rows: side, cellSize })
  GENERATORS[kind](walls, createRandom(seed))
  return walls
}

/** A source of random places: the middles of cells in the largest open area, so that a path joins any two. */
export function createPlaces(walls: Walls, seed = 1): () => { x: number; y: number } {
  const { columns, rows, cellSize } = walls
  const random = createRandom(seed, 1)
  const isSeen = new Uint8Array(columns * rows)
  let largest: number[] = []
  for (let first = 0; first < isSeen.length; first++) {
    const area: number[] = []
    const visit = (column: number, row: number): void => {
      const isInside = column >= 0 && row >= 0 && column < columns && row < rows
      if (!isInside || isSeen[row * columns + column] || walls.isBlocked(column, row)) return
      isSeen[row * columns + column] = 1
      area.push(row * columns + column)
    }
    visit(first % columns, Math.floor(first / columns))
    for (const cell of area) {
      const [column, row] = [cell % columns, Math.floor(cell / columns)]
      for (const step of [-1, 1]) {
        visit(column + step, row)
        visit(column, row + step)
      }
    }
    if (area.length > largest.length) largest = area
  }
  return () => {
    const cell = largest[Math.floor(random() * largest.length)]!
    return { x: ((cell % columns) + 0.5) * cellSize, y: (Math.floor(cell / columns) + 0.5) * cellSize }
  }
}

function drawPartitions(walls: Walls, spacing: number): void {
  for (let row = 0; row < walls.rows; row++) {
    for (let column = 0; column < walls.columns; column++) {
      if (column % spacing === 0 || row % spacing === 0) walls.setBlocked(column, row, true)
    }
  }
}

function open(walls: Walls, column: number, row: number): void {
  if (column < walls.columns && row < walls.rows) walls.setBlocked(column, row, false)
}
