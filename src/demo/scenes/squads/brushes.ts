import type { Vec2 } from 'picket-ai'
import { CELL, GROUND, type Ground } from './ground.js'
import type { Terrain } from './terrain.js'

export interface Brush {
  /** In cells. Mud and roads are as wide as an ogre needs. */
  readonly size: number
  /** What a cell becomes. */
  over(ground: Ground): Ground
}

const OPEN_GROUND: readonly Ground[] = [GROUND.grass, GROUND.road, GROUND.mud]

/** By the action that paints with each. */
export const BRUSHES: Readonly<Record<string, Brush>> = {
  'paint-wall': { size: 1, over: () => GROUND.wall },
  'paint-mud': { size: 2, over: (old) => (OPEN_GROUND.includes(old) ? GROUND.mud : old) },
  'paint-road': {
    size: 2,
    over: (old) => (OPEN_GROUND.includes(old) ? GROUND.road : old === GROUND.water ? GROUND.bridge : old),
  },
  'paint-door': { size: 1, over: () => GROUND.shutDoor },
  erase: { size: 1, over: (old) => (old === GROUND.bridge || old === GROUND.water ? GROUND.water : GROUND.grass) },
}

/** The top left cell that a brush covers at a point. */
export function cornerOf({ size }: Brush, { x, y }: Readonly<Vec2>): { column: number; row: number } {
  return { column: Math.floor(x / CELL - (size - 1) / 2), row: Math.floor(y / CELL - (size - 1) / 2) }
}

/** Paints a line. It steps along one axis at a time, so that a wall has no diagonal gaps. */
export function paint(terrain: Terrain, brush: Brush, from: Readonly<Vec2>, to: Readonly<Vec2>): void {
  const [start, end] = [cornerOf(brush, from), cornerOf(brush, to)]
  const [across, down] = [end.column - start.column, end.row - start.row]
  const [columns, rows] = [Math.abs(across), Math.abs(down)]
  for (let i = 0, j = 0; i + j <= columns + rows; (i + 0.5) * rows < (j + 0.5) * columns ? i++ : j++) {
    stamp(terrain, brush, start.column + i * Math.sign(across), start.row + j * Math.sign(down))
  }
}

function stamp(terrain: Terrain, { size, over }: Brush, left: number, top: number): void {
  for (let row = top; row < top + size; row++) {
    for (let column = left; column < left + size; column++) {
      const ground = terrain.at(column, row)
      if (ground) terrain.set(row * terrain.columns + column, over(ground))
    }
  }
}
