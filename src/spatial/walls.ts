import type { Copier } from '../core/copier.js'
import { isRecord } from '../core/data.js'
import { checkOptions, describe, PicketError } from '../core/errors.js'
import type { Vec2 } from '../core/math.js'
import { checkedNumber } from '../core/settings.js'
import { warnOnce } from '../core/warnings.js'
import { CellsCopier } from './cells-copier.js'
import { ChangeLog } from './change-log.js'
import { type Plan, readPlan, type SolidMarks } from './plan.js'
import { checkPoint, Point } from './point.js'
import { type LineOfSight, ON_GROUND } from './sight-ray.js'
import { Sweep } from './sweep.js'

/** The settings of `createWalls`: a size, with every cell open, or a plan. */
export type WallsOptions = {
  readonly cellSize: number
  /** The corner of cell 0, 0. Default the origin. */
  readonly origin?: Readonly<Vec2>
} & (
  | { readonly columns: number; readonly rows: number }
  | {
      /** Rows of characters, in which `#` is a wall, or of numbers, in which all but 0 are. */
      readonly plan: Plan
      /** The characters or numbers that are walls instead, such as `'X@'` or `[1, 2]`. */
      readonly solid?: SolidMarks
    }
)

/** A map of square cells, each open or blocked. A cell includes its low edges. */
export interface Walls {
  readonly columns: number
  readonly rows: number
  readonly cellSize: number
  readonly origin: Readonly<Vec2>
  /** Rises with each change and each restore, so that a game can tell when to draw them again. */
  readonly version: number
  /** Cells off the map block no sight, and nobody walks there. A fraction is no cell, and gives a warning. */
  isBlocked(column: number, row: number): boolean
  /** Builds or clears a wall, or shuts or opens a door, at any time. Any number but 0 counts as true. */
  setBlocked(column: number, row: number, blocked: boolean | number): void
  readonly lineOfSight: LineOfSight
}

export const MAX_CELLS: number = 2 ** 24

const FRACTIONAL_CELL =
  'walls.isBlocked takes a whole column and row, and is false for a fraction. The column of a position is Math.floor((x - origin.x) / cellSize)'

export class WallCells implements Walls {
  readonly columns: number
  readonly rows: number
  readonly cellSize: number
  readonly origin: Readonly<Vec2>
  /** Row after row; 1 is blocked. */
  readonly cells: Uint8Array
  readonly lineOfSight: LineOfSight
  readonly changes: ChangeLog
  private copier: Copier | undefined

  constructor(columns: number, rows: number, cellSize: number, origin: Readonly<Vec2>) {
    this.columns = checkedNumber('columns', columns, { integer: true, min: 1 })
    this.rows = checkedNumber('rows', rows, { integer: true, min: 1 })
    this.cellSize = checkedNumber('cellSize', cellSize, { above: 0 })
    checkedNumber('columns × rows', columns * rows, { max: MAX_CELLS })
    checkPoint('origin', origin)
    this.origin = Object.freeze({ x: checkedNumber('origin.x', origin.x), y: checkedNumber('origin.y', origin.y) })
    this.cells = new Uint8Array(columns * rows)
    this.changes = new ChangeLog(columns, rows)
    const ray = new Sweep(this, 0)
    const [start, end] = [new Point(), new Point()]
    const isClear: LineOfSight = (from, to) => ray.isClear(start.orCopyOf('from', from), end.orCopyOf('to', to))
    this.lineOfSight = Object.assign(isClear, { [ON_GROUND]: true })
  }

  get version(): number {
    return this.changes.version
  }

  isBlocked(column: number, row: number): boolean {
    if (this.has(column, row)) return this.cells[row * this.columns + column] === 1
    if (Math.floor(column) < column || Math.floor(row) < row) warnOnce(FRACTIONAL_CELL)
    return false
  }

  setBlocked(column: number, row: number, value: boolean | number): void {
    this.checkCell(column, row)
    if (typeof value !== 'boolean' && !Number.isFinite(value)) {
      throw new PicketError(`blocked must be true, false or a number, got ${describe(value)}`)
    }
    const blocked = Boolean(value)
    if (this.isBlocked(column, row) === blocked) return
    this.cells[row * this.columns + column] = blocked ? 1 : 0
    this.changes.record(column, row, !blocked)
  }

  checkpointCopier(): Copier {
    const { columns, rows, changes, cells } = this
    const set = (column: number, row: number, value: number): void => this.setBlocked(column, row, value)
    this.copier ??= new CellsCopier({ columns, rows, changes, blank: 0, storage: Uint8Array, values: () => cells, set })
    return this.copier
  }

  checkCell(column: number, row: number): void {
    if (!this.has(column, row)) {
      throw new PicketError(`there is no cell ${describe(column)}, ${describe(row)} in ${this.columns} × ${this.rows}`)
    }
  }

  private has(column: number, row: number): boolean {
    return column >>> 0 === column && row >>> 0 === row && column < this.columns && row < this.rows
  }
}

/** Walls for sight, and for a grid or a navmesh to be made from. */
export function createWalls(options: WallsOptions): Walls {
  const hasPlan = Object.hasOwn(options ?? {}, 'plan')
  checkOptions('createWalls', options, ['cellSize', 'origin', ...(hasPlan ? ['plan', 'solid'] : ['columns', 'rows'])])
  const { cellSize, origin = { x: 0, y: 0 } } = options
  if (!('plan' in options)) return new WallCells(options.columns, options.rows, cellSize, origin)

  const plan = readPlan(options.plan, options.solid)
  const walls = new WallCells(plan[0]!.length, plan.length, cellSize, origin)
  for (const [row, cells] of plan.entries()) {
    for (const [column, blocked] of cells.entries()) walls.setBlocked(column, row, blocked)
  }
  return walls
}

export function checkedWalls(creator: string, walls: Walls): WallCells {
  if (walls instanceof WallCells) return walls
  const given = isLevel(walls) ? 'a level; pass its .walls' : describe(walls)
  throw new PicketError(`${creator} needs walls from createWalls, got ${given}`)
}

export function isLevel(value: unknown): boolean {
  return isRecord(value) && value.walls instanceof WallCells && 'spawns' in value
}
