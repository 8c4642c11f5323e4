import { cos, createRandom, sin } from 'picket-ai'
import { createWalls, type Walls } from 'picket-ai/spatial'
import type { Game } from '../harness/case.js'
import { createPoints, type Points, spawn } from '../harness/spawn.js'

const CELL = 20
/** Cells from one wall to the next. */
const ROOM = 12
const GUARDS_A_ROOM = 6
const THREAT_DISTANCE = 150

export interface Yard extends Game {
  readonly walls: Walls
  readonly position: Points
  /** Each guard's own enemy, who walks round it. */
  readonly threat: Points
  /** The last answer. */
  readonly spot: Points
}

/** Rooms with a doorway in each wall and a pillar. There are more of them for more guards. */
export function createYard(count: number): Yard {
  const { world, agents, length } = spawn(count)
  const side = ROOM * Math.ceil(Math.sqrt(count / GUARDS_A_ROOM))
  const walls = createWalls({ columns: side, rows: side, cellSize: CELL })
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) walls.setBlocked(column, row, isWall(column % ROOM, row % ROOM))
  }
  const random = createRandom(1)
  const position = createPoints(length, () => {
    for (;;) {
      const [x, y] = [random() * side, random() * side]
      if (!walls.isBlocked(Math.floor(x), Math.floor(y))) return { x: x * CELL, y: y * CELL }
    }
  })
  const bearing = createPoints(length, () => {
    const angle = 2 * Math.PI * random()
    return { x: THREAT_DISTANCE * cos(angle), y: THREAT_DISTANCE * sin(angle) }
  })
  const threat = createPoints(length, () => ({ x: 0, y: 0 }))
  const spot = createPoints(length, () => ({ x: 0, y: 0 }))
  const state = new Uint8Array(length)
  return {
    world,
    agents,
    walls,
    position,
    threat,
    spot,
    state,
    written: [spot.x, spot.y, state],
    advance(time) {
      const [along, across] = [cos(time), sin(time)]
      for (let entity = 0; entity < length; entity++) {
        threat.x[entity] = position.x[entity]! + bearing.x[entity]! * along - bearing.y[entity]! * across
        threat.y[entity] = position.y[entity]! + bearing.x[entity]! * across + bearing.y[entity]! * along
      }
    },
  }
}

function isWall(column: number, row: number): boolean {
  const isDoorway = (along: number): boolean => along >= 5 && along <= 7
  const isPillar = (column === 3 || column === 4) && (row === 8 || row === 9)
  return isPillar || (column === 0 && !isDoorway(row)) || (row === 0 && !isDoorway(column))
}
