import { capacityFor, ENTITY_LIMIT, isEntityId, resized } from '../core/arrays.js'
import { describe, PicketError } from '../core/errors.js'
import type { NumberArray } from '../core/keys.js'
import { checkedNumber } from '../core/settings.js'
import type { Field, Offsets } from './fields.js'
import type { EntityHandles } from './handles.js'
import type { Collection } from './store.js'

/**
 * A system's members, each with a row of numbers at `data[row * width]`. A despawned entity leaves by itself. The order
 * of rows does not depend on ids, and survives a snapshot.
 */
export interface Table<F = unknown> {
  /** Where each field lies in a row. */
  readonly offsets: Offsets<F>
  readonly count: number
  readonly width: number
  /** By row. `add`, `reserve` and a restore may replace this and `data`. */
  readonly entities: Int32Array
  readonly data: Float64Array
  /** -1 for an entity that is no member. */
  rowOf(entity: number): number
  /** The entity's row. A new one starts as zeros. */
  add(entity: number): number
  /** Makes room for this many rows, so that `add` need not copy them all. A restore undoes it. */
  reserve(count: number): void
  /** The last row takes the place of the one removed. */
  remove(entity: number): void
}

export class EntityTable implements Omit<Table, 'offsets'>, Collection {
  count = 0
  entities: Int32Array = new Int32Array(0)
  data: Float64Array = new Float64Array(0)
  readonly first = 0
  readonly width: number
  readonly fields: readonly Field[]
  /** By entity: its row plus 1. */
  private rows = new Int32Array(0)
  /** The entities for which `onRemove` is running. */
  private readonly leaving: number[] = []
  private readonly handles: EntityHandles
  private readonly onRemove: ((row: number) => void) | undefined

  constructor(fields: readonly Field[], handles: EntityHandles, onRemove?: (row: number) => void) {
    this.fields = fields
    this.width = fields.length
    this.handles = handles
    this.onRemove = onRemove
  }

  rowOf(entity: number): number {
    return entity >= 0 && entity < this.rows.length ? (this.rows[entity] ?? 0) - 1 : -1
  }

  add(entity: number): number {
    const known = this.rowOf(entity)
    if (known >= 0) return known
    if (!isEntityId(entity) || this.handles.handleOf(entity) === 0) {
      throw new PicketError(`entity ${describe(entity)} does not exist`)
    }
    return this.append(entity)
  }

  reserve(count: number): void {
    checkedNumber('count', count, { integer: true, min: 0, max: ENTITY_LIMIT })
    if (count > this.entities.length) this.resize(count)
  }

  remove(entity: number): void {
    if (this.rowOf(entity) < 0 || this.leaving.includes(entity)) return
    this.leaving.push(entity)
    try {
      this.onRemove?.(this.rowOf(entity))
    } finally {
      this.leaving.pop()
      this.drop(entity)
    }
  }

  replace(data: NumberArray, _: number, entities: readonly number[]): void {
    const { width } = this
    this.count = 0
    this.rows = new Int32Array(0)
    this.entities = new Int32Array(0)
    this.data = new Float64Array(0)
    entities.forEach((entity, from) => {
      // An exit hook may have removed it since the snapshot was checked.
      if (this.handles.handleOf(entity) === 0) return
      const row = this.append(entity)
      this.data.set(data.subarray(from * width, (from + 1) * width), row * width)
    })
  }

  /** For a rewind, which fills in `data` afterwards. */
  setMembers(members: Int32Array, count: number): void {
    for (let row = 0; row < this.count; row++) this.rows[this.entities[row]!] = 0
    if (count > this.entities.length) this.resize(capacityFor(count))
    this.count = count
    for (let row = 0; row < count; row++) {
      const entity = members[row]!
      if (entity >= this.rows.length) this.rows = resized(this.rows, capacityFor(entity + 1))
      this.entities[row] = entity
      this.rows[entity] = row + 1
    }
  }

  /** `onRemove` may have moved the row, or emptied the table. */
  private drop(entity: number): void {
    const { width } = this
    const row = this.rowOf(entity)
    if (row < 0) return
    const last = --this.count
    this.data.copyWithin(row * width, last * width, (last + 1) * width)
    this.entities[row] = this.entities[last]!
    this.rows[this.entities[row]!] = row + 1
    this.rows[entity] = 0
  }

  private resize(capacity: number): void {
    this.entities = resized(this.entities, capacity)
    this.data = resized(this.data, capacity * this.width)
  }

  private append(entity: number): number {
    const { width } = this
    if (entity >= this.rows.length) this.rows = resized(this.rows, capacityFor(entity + 1))
    if (this.count === this.entities.length) this.resize(capacityFor(this.count + 1))
    const row = this.count++
    this.data.fill(0, row * width, (row + 1) * width)
    this.entities[row] = entity
    this.rows[entity] = row + 1
    return row
  }
}
