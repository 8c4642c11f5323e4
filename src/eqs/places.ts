import { isRecord, type Json } from '../core/data.js'
import { PicketError } from '../core/errors.js'
import type { EntityRefs } from '../runtime/entity-refs.js'
import { pack, unpack } from '../runtime/snapshot/packing.js'
import type { Point } from '../spatial/point.js'
import type { ScoredItem } from './api.js'
import { MAX_ITEMS } from './query.js'

export const X = 0
export const Y = 1
/** An entity's handle, or 0 for a point. */
export const HANDLE = 2
export const SCORE = 3
export const WIDTH = 4
/** In place of a handle whose entity is gone. */
const GONE = -1

/** A reusable list of points or entities, with their scores. Place `i` is at `data[i * WIDTH]`. */
export class Places {
  count = 0
  /** A plain array, because each waiting query has one, and a typed array's header is several times this size. */
  readonly data: number[] = [Number.NaN, Number.NaN, Number.NaN, Number.NaN]
  private readonly refs: EntityRefs

  constructor(refs: EntityRefs) {
    this.refs = refs
  }

  /** An entity that is gone is left out. -1 adds a point. */
  add(point: Point, entity = -1): void {
    const handle = entity < 0 ? 0 : this.refs.handleOf(entity)
    if (entity >= 0 && handle === 0) return
    if (this.count === MAX_ITEMS) throw tooManyItems()
    const at = this.count++ * WIDTH
    this.data[at + X] = point.x
    this.data[at + Y] = point.y
    this.data[at + HANDLE] = handle
    this.data[at + SCORE] = 0
  }

  addFrom(other: Places, index: number): void {
    const at = this.count++ * WIDTH
    for (let field = 0; field < WIDTH; field++) this.data[at + field] = other.data[index * WIDTH + field]!
  }

  read(index: number, into: Point): Point {
    into.x = this.data[index * WIDTH + X]!
    into.y = this.data[index * WIDTH + Y]!
    return into
  }

  move(index: number, to: Point): void {
    this.data[index * WIDTH + X] = to.x
    this.data[index * WIDTH + Y] = to.y
  }

  /** Null for a point, and for an entity that is gone. */
  entityAt(index: number): number | null {
    const handle = this.data[index * WIDTH + HANDLE]!
    return handle === 0 ? null : this.refs.entityOf(handle)
  }

  isGone(index: number): boolean {
    return this.data[index * WIDTH + HANDLE] !== 0 && this.entityAt(index) === null
  }

  itemAt(index: number): ScoredItem {
    const at = index * WIDTH
    return { x: this.data[at + X]!, y: this.data[at + Y]!, entity: this.entityAt(index), score: this.data[at + SCORE]! }
  }

  /** Best first, less the entities that are gone. */
  ranked(): ScoredItem[] {
    const items: ScoredItem[] = []
    for (let index = 0; index < this.count; index++) if (!this.isGone(index)) items.push(this.itemAt(index))
    return items.sort((a, b) => b.score - a.score)
  }

  save(numberOf: (entity: number) => number): Json {
    const renumbered = (index: number): number => (this.isGone(index) ? GONE : numberOf(this.entityAt(index)!) + 1)
    const data = pack(Float64Array, this.count * WIDTH, (i) =>
      i % WIDTH === HANDLE && this.data[i] !== 0 ? renumbered(Math.floor(i / WIDTH)) : this.data[i]!,
    )
    return { count: this.count, data }
  }
}

export interface SavedPlaces {
  readonly count: number
  restore(into: Places, refs: EntityRefs): void
}

export function loadPlaces(saved: unknown, entityOf: (number: number) => number): SavedPlaces {
  if (!isRecord(saved) || !isIndex(saved.count, MAX_ITEMS + 1)) throw new PicketError('its items cannot be read')
  const { count } = saved
  const data = unpack('its items', saved.data, Float64Array, count * WIDTH)
  const isEntity = (i: number): boolean => i % WIDTH === HANDLE && data[i]! > 0
  const values = Array.from(data, (value, i) => (isEntity(i) ? entityOf(value - 1) : value))
  return {
    count,
    restore(into, refs) {
      into.count = count
      for (const [i, value] of values.entries()) into.data[i] = isEntity(i) ? refs.handleOf(value) || GONE : value
    },
  }
}

export function isIndex(value: unknown, length: number): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < length
}

export function tooManyItems(): PicketError {
  return new PicketError(`it found more than ${MAX_ITEMS} items or members of a context; use a smaller radius`)
}
