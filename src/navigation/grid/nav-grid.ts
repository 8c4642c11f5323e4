import { checkOptions, describe, PicketError } from '../../core/errors.js'
import { checkedNumber } from '../../core/settings.js'
import { isNumbers } from '../../spatial/plane.js'
import { checkedWalls, type Walls } from '../../spatial/walls.js'
import { isCost, refuseCost } from '../cell-costs.js'
import type { CellGrid } from '../cell-grid.js'
import { GuardedMap, type NavMap } from '../nav-map.js'
import { GridMaps } from './grid-maps.js'

/** The settings of `createNavGrid`. */
export interface NavGridOptions {
  /** How far agents keep from walls, unless they have a larger radius: at most half a cell, and by default a quarter. */
  readonly clearance?: number
  /** How many popular goals may have a flow field at once, at under half a byte a cell each. Default 16. */
  readonly flowFields?: number
  /** The first cost of each cell, row after row, as `loadLevel` gives them. They are copied. Default all 1. */
  readonly costs?: ArrayLike<number>
}

/** A map of square cells, each with a cost. */
export interface NavGrid extends NavMap {
  /** Makes a path through a cell count as so many times its length: from 0.01 to 1,000,000, and at first 1. */
  setCost(column: number, row: number, cost: number): void
  /** As a 32-bit float. */
  costOf(column: number, row: number): number
}

/** In cells. With no clearance, rounding a position to 32 bits could put an agent inside a wall. */
const MIN_CLEARANCE = 0.02

/** A navigation map on a grid of walls. It stays up to date as the walls change. */
export function createNavGrid(walls: Walls, options: NavGridOptions = {}): NavGrid {
  const cells = checkedWalls('createNavGrid', walls)
  checkOptions('createNavGrid', options, ['clearance', 'flowFields', 'costs'])
  const { columns, rows, cellSize } = cells
  const { clearance = cellSize / 4, flowFields = 16, costs } = options
  checkedNumber('clearance', clearance, { min: 0, max: cellSize / 2 })
  checkedNumber('flowFields', flowFields, { integer: true, min: 0, max: 1024 })
  if (costs !== undefined && !(isNumbers(costs) && costs.length === columns * rows)) {
    const got = isNumbers(costs) ? `a list of ${costs.length}` : describe(costs)
    throw new PicketError(`costs must list ${columns} × ${rows} numbers, row after row; got ${got}`)
  }
  const map = new GuardedGrid(new GridMaps(cells, Math.max(clearance, MIN_CLEARANCE * cellSize), flowFields))
  for (let cell = 0; costs && cell < costs.length; cell++) {
    map.setCost(cell % columns, Math.floor(cell / columns), costs[cell]!)
  }
  return map
}

class GuardedGrid extends GuardedMap implements NavGrid {
  private readonly grid: CellGrid

  constructor(maps: GridMaps) {
    super(maps)
    this.grid = maps.grid
  }

  setCost(column: number, row: number, cost: number): void {
    this.grid.walls.checkCell(column, row)
    if (!isCost(cost)) refuseCost(`the cost of cell ${column}, ${row}`, cost, 'setBlocked for a cell')
    this.grid.costs.set(column, row, cost)
  }

  costOf(column: number, row: number): number {
    const { walls, costs } = this.grid
    walls.checkCell(column, row)
    return costs.at(row * walls.columns + column)
  }
}
