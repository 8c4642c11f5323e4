import type { Json } from '../core/data.js'
import { PicketError } from '../core/errors.js'
import { isCost } from './cell-costs.js'
import type { CellGrid } from './cell-grid.js'

type SavedCells = {
  readonly kind: string
  readonly columns: number
  readonly rows: number
  /** Run-length encoding: the lengths of alternating open and blocked runs, starting with an open one. */
  readonly walls: readonly number[]
  /** The length of a run and its cost, again and again. Empty if every cell costs 1. */
  readonly costs: readonly number[]
}

export function saveCells(kind: string, { walls: { columns, rows, cells }, costs: { count, values } }: CellGrid): Json {
  const walls = [0]
  for (const blocked of cells) {
    if (blocked === walls.length % 2) walls.push(0)
    walls[walls.length - 1]!++
  }
  const costs: number[] = []
  for (const cost of count > 0 ? values : []) {
    if (cost === costs.at(-1)) costs[costs.length - 2]!++
    else costs.push(1, cost)
  }
  return { kind, columns, rows, walls, costs } satisfies SavedCells
}

/** Only the cells that differ are written, so that a restore rebuilds no more of the map than it has to. */
export function loadCells(kind: string, { walls, costs }: CellGrid, data: Json): () => void {
  // Before version 3, snapshots did not hold the walls of a navmesh.
  if (data === null && kind === 'navmesh') return () => {}
  const saved = data as SavedCells | null
  if (saved?.kind !== kind) throw new PicketError(`it was not made on a ${kind}`)
  const { columns, rows } = saved
  const { length } = walls.cells
  if (columns !== walls.columns || rows !== walls.rows) {
    throw new PicketError(`its ${kind} is ${columns} × ${rows}, but this one is ${walls.columns} × ${walls.rows}`)
  }
  const costRuns = saved.costs.length > 0 ? saved.costs : [length, 1]
  const [costLengths, costValues] = [0, 1].map((half) => costRuns.filter((_, i) => i % 2 === half)) as [
    number[],
    number[],
  ]
  if (totalOf(saved.walls) !== length) throw new PicketError('its walls cannot be read')
  if (totalOf(costLengths) !== length || !costLengths.every((_, run) => isCost(costValues[run]))) {
    throw new PicketError('its costs cannot be read')
  }
  return () => {
    eachCell(saved.walls, (cell, run) => {
      if (walls.cells[cell] !== run % 2) walls.setBlocked(cell % columns, Math.floor(cell / columns), run % 2 === 1)
    })
    if (costs.count > 0 || saved.costs.length > 0) {
      eachCell(costLengths, (cell, run) => costs.set(cell % columns, Math.floor(cell / columns), costValues[run]!))
    }
    walls.changes.version++
  }
}

function totalOf(lengths: readonly number[]): number {
  return lengths.reduce((sum, length) => (length >>> 0 === length ? sum + length : Number.NaN), 0)
}

function eachCell(lengths: readonly number[], visit: (cell: number, run: number) => void): void {
  let cell = 0
  lengths.forEach((length, run) => {
    for (const end = cell + length; cell < end; cell++) visit(cell, run)
  })
}
