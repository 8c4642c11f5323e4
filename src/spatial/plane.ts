import { describe, PicketError } from '../core/errors.js'
import type { NumberArray } from '../core/keys.js'
import type { SystemKey } from '../system/index.js'
import type { Point } from './point.js'

export type Numbers = NumberArray | number[]
export type KeyColumn = SystemKey['columns'][number]

/**
 * Two of a game's columns, by entity: `{ x, y }`, or `{ x, z }`. Either way, points call the second axis `y`.
 * The object is kept, so a game that reallocates a column only has to put the new one in it.
 */
export type Columns = { readonly x: Numbers; readonly y: Numbers } | { readonly x: Numbers; readonly z: Numbers }

export function isNumbers(column: unknown): column is Numbers {
  return Array.isArray(column) || (ArrayBuffer.isView(column) && 'length' in column)
}

/** A pair of columns as points. */
export class Plane {
  private readonly name: string
  private readonly columns: Readonly<Record<'x' | 'y' | 'z', Numbers>>
  private readonly usesZ: boolean

  constructor(name: string, columns: Columns) {
    this.name = name
    this.columns = columns as Plane['columns']
    this.usesZ = this.columns?.y === undefined
    if (!isNumbers(columns?.x) || !isNumbers(this.y)) {
      throw new PicketError(`${name} must be two columns, { x, y } or { x, z }; got ${describe(columns)}`)
    }
  }

  get x(): Numbers {
    return this.columns.x
  }

  get y(): Numbers {
    return this.usesZ ? this.columns.z : this.columns.y
  }

  /** False if the entity has no position: it is at NaN, or beyond the columns. */
  read(entity: number, into: Point): boolean {
    const { x, y } = this
    into.x = x[entity] ?? Number.NaN
    into.y = y[entity] ?? Number.NaN
    return Number.isFinite(into.x + into.y)
  }

  write(entity: number, point: Point): void {
    this.x[entity] = point.x
    this.y[entity] = point.y
  }

  /** A typed array drops a write past its end in silence. */
  checkRoom(entity: number): void {
    const length = Math.min(roomIn(this.x), roomIn(this.y))
    if (entity >= length) {
      throw new PicketError(`entity ${entity} is beyond the columns of ${this.name}, which have length ${length}`)
    }
  }

  /** The columns of a vector key that lie in this plane, if it has them. */
  columnsOf({ axes = [], columns }: SystemKey): readonly [KeyColumn, KeyColumn] | undefined {
    const second = axes.includes('z') && (this.usesZ || !axes.includes('y')) ? 'z' : 'y'
    const [x, y] = [columns[axes.indexOf('x')], columns[axes.indexOf(second)]]
    return x && y && [x, y]
  }
}

export function roomIn(column: Numbers): number {
  return Array.isArray(column) ? Infinity : column.length
}
