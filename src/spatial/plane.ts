import { describe, PicketError } from '../core/errors.js'
import type { NumberArray } from '../core/keys.js'
import { warnOnce } from '../system/index.js'
import { Axes, checkedUp, type Up } from './axes.js'
import type { Point } from './point.js'

export type Numbers = NumberArray | number[]

/**
 * A game's columns, by entity: `{ x, y }` or `{ x, z }`, where points call the second axis `y` either way; or with `up`,
 * `{ x, y, z }`. The object is kept, so a game that reallocates a column only has to put the new one in it.
 */
export type Columns =
  | { readonly x: Numbers; readonly y: Numbers }
  | { readonly x: Numbers; readonly z: Numbers }
  | { readonly x: Numbers; readonly y: Numbers; readonly z: Numbers }

type AllColumns = Readonly<Record<'x' | 'y' | 'z', Numbers>>

export function isNumbers(column: unknown): column is Numbers {
  return Array.isArray(column) || (ArrayBuffer.isView(column) && 'length' in column)
}

/** A system's `position`, on the axes that its `up` gives. */
export function positionPlane({ position, up }: { readonly position: Columns; readonly up?: Up }): Plane {
  const { x, y, z } = (position ?? {}) as Partial<AllColumns>
  const hasThree = [x, y, z].every(isNumbers)
  if (checkedUp(up) && !hasThree) {
    throw new PicketError(`position must be three columns, { x, y, z }, since "up" is given; got ${describe(position)}`)
  }
  if (hasThree && !up) {
    warnOnce(
      'position has x, y and z, but z is ignored without the option "up". Give each system up: "y" or "z", or for a flat game only two columns',
    )
  }
  return new Plane('position', position, up, up ? up === 'y' : y === undefined)
}

/** Columns as points: two on the ground, and in 3D one of heights. */
export class Plane extends Axes {
  private readonly name: string
  private readonly columns: AllColumns
  private readonly hasHeights: boolean

  constructor(name: string, columns: Columns, up: Up | undefined, usesZ: boolean) {
    super(up, usesZ)
    this.name = name
    this.columns = columns as AllColumns
    if (!isNumbers(columns?.x) || !isNumbers(this.y)) {
      const wanted = up ? `{ x, y, z } or { x, ${usesZ ? 'z' : 'y'} }` : 'two columns, { x, y } or { x, z }'
      throw new PicketError(`${name} must be ${wanted}; got ${describe(columns)}`)
    }
    this.hasHeights = up !== undefined && isNumbers(this.columns[up])
  }

  get x(): Numbers {
    return this.columns.x
  }

  get y(): Numbers {
    return this.usesZ ? this.columns.z : this.columns.y
  }

  get heights(): Numbers | undefined {
    return this.hasHeights ? (this.usesZ ? this.columns.y : this.columns.z) : undefined
  }

  /** Other columns on the same axes, such as a facing, if they are given. In 3D they may leave out the height. */
  beside(name: string, columns: Columns | undefined): Plane | undefined {
    if (columns === undefined) return undefined
    const { y, z } = (columns ?? {}) as Partial<AllColumns>
    return new Plane(name, columns, this.up, this.up ? this.usesZ : y === undefined || (this.usesZ && isNumbers(z)))
  }

  /** False if the entity has no position: it is at NaN, or beyond the columns. */
  read(entity: number, into: Point): boolean {
    const { x, y } = this
    into.x = x[entity] ?? Number.NaN
    into.y = y[entity] ?? Number.NaN
    if (this.up === undefined) return Number.isFinite(into.x + into.y)
    into.height = this.hasHeights ? (this.heights![entity] ?? Number.NaN) : 0
    return Number.isFinite(into.x + into.y + into.height)
  }

  /** It leaves the height as it is. */
  write(entity: number, point: Point): void {
    this.x[entity] = point.x
    this.y[entity] = point.y
  }

  writeWithHeight(entity: number, point: Point): void {
    this.write(entity, point)
    if (this.hasHeights) this.heights![entity] = point.height
  }

  /** A typed array drops a write past its end in silence. */
  checkRoom(entity: number): void {
    const length = Math.min(roomIn(this.x), roomIn(this.y), roomIn(this.heights ?? this.x))
    if (entity >= length) {
      throw new PicketError(`entity ${entity} is beyond the columns of ${this.name}, which have length ${length}`)
    }
  }
}

export function roomIn(column: Numbers): number {
  return Array.isArray(column) ? Infinity : column.length
}
