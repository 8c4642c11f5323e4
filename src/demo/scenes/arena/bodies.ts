import type { Vec2 } from 'picket-ai'
import { createField, createPoints, type Field, type Points } from '../../scaffold/field.js'

/** The arena's field, with the columns of the player and the enemies. */
export interface Bodies extends Field {
  readonly facing: Points
  readonly post: Points
  readonly health: Uint8Array
  readonly windUp: Float32Array
  /** When each enemy last spawned or was hit. */
  readonly markedAt: Float32Array
}

export const CELL = 100
const AREA_PER_ENEMY = 6000
const ASPECT = 1.5
const MIN_ROWS = 9
/** Nobody is put nearer than this to the arena's edge. */
export const MARGIN = 14

/** The arena grows with its enemies. */
export function createBodies(enemies: number): Bodies {
  const rows = Math.max(MIN_ROWS, Math.round(Math.sqrt((enemies * AREA_PER_ENEMY) / ASPECT) / CELL))
  // One more entity, for the player.
  return createField({ width: Math.round(rows * ASPECT) * CELL, height: rows * CELL }, enemies + 1, (length) => ({
    facing: createPoints(length),
    post: createPoints(length),
    health: new Uint8Array(length),
    windUp: new Float32Array(length),
    markedAt: new Float32Array(length),
  }))
}

export function clampToArena({ width, height }: Bodies, { x, y }: Vec2): Vec2 {
  return { x: Math.min(width - MARGIN, Math.max(MARGIN, x)), y: Math.min(height - MARGIN, Math.max(MARGIN, y)) }
}
