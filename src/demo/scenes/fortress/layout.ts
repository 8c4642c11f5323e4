import type { Vec2 } from 'picket-ai'
import { createWalls, type Walls } from 'picket-ai/spatial'

export const CELL = 24
export const BODY_RADIUS = 7
/** The side, in cells, of the square that holds one room and the walls round it. */
const BLOCK = 14
const ASPECT = 1.6
/** The chance of an extra corridor, which makes a loop. Only such corridors can have doors. */
const LOOP_CHANCE = 0.55
const DOOR_CHANCE = 0.6

/** In cells. */
export interface Area {
  readonly column: number
  readonly row: number
  readonly columns: number
  readonly rows: number
}

export interface Room extends Area {
  /** The adjacent rooms that are joined to it by a corridor without a door. */
  readonly neighbours: Room[]
}

export interface FortressLayout {
  readonly walls: Walls
  /** The first is in a corner, and is where the player starts. */
  readonly rooms: readonly Room[]
  /** They start open. With all of them shut, every room can still be reached. */
  readonly doors: readonly Area[]
}

export function centreOf({ column, row, columns, rows }: Area): Vec2 {
  return { x: (column + columns / 2) * CELL, y: (row + rows / 2) * CELL }
}

/** Whether a body reaches into an area. Against walls, a body is a square. */
export function overlaps(area: Area, { x, y }: Vec2, radius: number): boolean {
  const middle = centreOf(area)
  const [reachX, reachY] = [(area.columns * CELL) / 2 + radius, (area.rows * CELL) / 2 + radius]
  return Math.abs(x - middle.x) < reachX && Math.abs(y - middle.y) < reachY
}

export function eachCell({ column, row, columns, rows }: Area, visit: (column: number, row: number) => void): void {
  for (let y = row; y < row + rows; y++) for (let x = column; x < column + columns; x++) visit(x, y)
}

export function fill(walls: Walls, area: Area, blocked: boolean): void {
  eachCell(area, (x, y) => walls.setBlocked(x, y, blocked))
}

/** A lattice of at least so many rooms, with pillars to hide behind, joined by corridors two cells wide. */
export function createLayout(minRooms: number, random: () => number): FortressLayout {
  const down = Math.max(2, Math.round(Math.sqrt(minRooms / ASPECT)))
  const across = Math.max(3, Math.ceil(minRooms / down))
  const walls = createWalls({ columns: across * BLOCK, rows: down * BLOCK, cellSize: CELL })
  fill(walls, { column: 0, row: 0, columns: walls.columns, rows: walls.rows }, true)
  const rooms: Room[] = []
  const doors: Area[] = []
  for (let i = 0; i < across * down; i++) {
    const [column, row] = [(i % across) * BLOCK, Math.floor(i / across) * BLOCK]
    const room = carveRoom(walls, column, row, random)
    rooms.push(room)
    const middle = BLOCK / 2 - 1
    const links = [
      column > 0 && { to: rooms[i - 1]!, door: { column, row: row + middle, columns: 1, rows: 2 } },
      row > 0 && { to: rooms[i - across]!, door: { column: column + middle, row, columns: 2, rows: 1 } },
    ].filter((link) => link !== false)
    const main = Math.floor(random() * links.length)
    links.forEach(({ to, door }, index) => {
      if (index !== main && random() > LOOP_CHANCE) return
      carveCorridor(walls, door, to, room)
      if (index !== main && random() < DOOR_CHANCE) doors.push(door)
      else {
        room.neighbours.push(to)
        to.neighbours.push(room)
      }
    })
  }
  return { walls, rooms, doors }
}

/** The middle of a room, and a lane along its walls, are always free. */
function carveRoom(walls: Walls, left: number, top: number, random: () => number): Room {
  const [west, north, east, south] = Array.from({ length: 4 }, () => 1 + Math.floor(random() * 3))
  const room = {
    column: left + west!,
    row: top + north!,
    columns: BLOCK - west! - east!,
    rows: BLOCK - north! - south!,
  }
  fill(walls, room, false)
  for (const row of [room.row + 2, room.row + room.rows - 3]) {
    for (const column of [room.column + 2, room.column + room.columns - 3]) {
      if (random() < 0.6) walls.setBlocked(column, row, true)
    }
  }
  return { ...room, neighbours: [] }
}

function carveCorridor(walls: Walls, door: Area, from: Room, to: Room): void {
  const [column, row] = [from.column + from.columns, from.row + from.rows]
  const stretch = door.columns === 1 ? { column, columns: to.column - column } : { row, rows: to.row - row }
  fill(walls, { ...door, ...stretch }, false)
}
