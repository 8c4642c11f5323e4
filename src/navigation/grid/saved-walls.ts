import { PicketError } from '../../core/errors.js'
import type { WallCells } from '../../spatial/walls.js'

export type SavedWalls = {
  readonly columns: number
  readonly rows: number
  /** Run-length encoding: the lengths of alternating open and blocked runs, starting with an open one. */
  readonly stretches: readonly number[]
}

export function saveWalls({ columns, rows, cells }: WallCells): SavedWalls {
  const stretches = [0]
  for (const blocked of cells) {
    if (blocked === stretches.length % 2) stretches.push(0)
    stretches[stretches.length - 1]!++
  }
  return { columns, rows, stretches }
}

export function loadWalls(walls: WallCells, saved: SavedWalls | undefined): () => void {
  if (!saved) throw new PicketError('it was not made on a grid')
  const { columns, rows, stretches } = saved
  if (columns !== walls.columns || rows !== walls.rows) {
    throw new PicketError(`its grid is ${columns} × ${rows}, but this one is ${walls.columns} × ${walls.rows}`)
  }
  const total = stretches.reduce((sum, length) => (length >>> 0 === length ? sum + length : Number.NaN), 0)
  if (total !== walls.cells.length) throw new PicketError('its walls cannot be read')
  return () => {
    let first = 0
    stretches.forEach((length, i) => {
      for (let cell = first; cell < first + length; cell++) {
        if (walls.cells[cell] !== i % 2) walls.setBlocked(cell % columns, Math.floor(cell / columns), i % 2 === 1)
      }
      first += length
    })
    walls.changes.version++
  }
}
