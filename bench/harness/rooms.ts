import { createWalls, type Walls } from 'picket-ai/spatial'
import { createPoints, type Points } from './spawn.js'

export const CELL = 20
/** Cells from one wall to the next. */
export const ROOM = 12
const GUARDS_A_ROOM = 6

/** Rooms with a doorway in each wall and a pillar, and a place on the floor for each guard. More guards get more rooms. */
export function createRooms(count: number, random: () => number): { walls: Walls; position: Points } {
  const side = ROOM * Math.ceil(Math.sqrt(count / GUARDS_A_ROOM))
  const walls = createWalls({ columns: side, rows: side, cellSize: CELL })
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) walls.setBlocked(column, row, isWall(column % ROOM, row % ROOM))
  }
  // One more for an entity of the case's own.
  const position = createPoints(count + 2, () => {
    for (;;) {
      const [x, y] = [random() * side, random() * side]
      if (!walls.isBlocked(Math.floor(x), Math.floor(y))) return { x: x * CELL, y: y * CELL }
    }
  })
  return { walls, position }
}

function isWall(column: number, row: number): boolean {
  const isDoorway = (along: number): boolean => along >= 5 && along <= 7
  const isPillar = (column === 3 || column === 4) && (row === 8 || row === 9)
  return isPillar || (column === 0 && !isDoorway(row)) || (row === 0 && !isDoorway(column))
}
