import { isRecord, type Json } from '../core/data.js'
import { describe, PicketError } from '../core/errors.js'
import type { EntityRefs } from './entity-refs.js'
import { capacityFor, isEntityId, resized } from './grow.js'
import type { SnapshotPart } from './snapshot/format.js'
import { pack, unpack } from './snapshot/packing.js'

/** In a field that holds a handle: its entity is gone. */
const GONE = -1

interface Shape {
  /** Numbers in a row. */
  readonly width: number
  /** The fields that hold entity handles, which a snapshot renumbers. */
  readonly handles?: readonly number[]
  /** Called just before a row goes, whether it was removed or its entity was. A restore does not call it. */
  readonly onRemove?: (row: number) => void
}

/**
 * A system's members, each with a row of numbers at `data[row * width]`. Removed entities leave by themselves. The
 * order of rows does not depend on ids, and survives a snapshot.
 */
export class Table implements SnapshotPart {
  count = 0
  entities: Int32Array = new Int32Array(0)
  data: Float64Array = new Float64Array(0)
  /** By entity: its row plus 1. */
  private rows = new Int32Array(0)
  private readonly refs: EntityRefs
  private readonly shape: Shape

  constructor(refs: EntityRefs, shape: Shape) {
    this.refs = refs
    this.shape = shape
    refs.listeners.push((entity) => this.remove(entity))
  }

  /** -1 for an entity that is no member. */
  rowOf(entity: number): number {
    return entity >= 0 && entity < this.rows.length ? (this.rows[entity] ?? 0) - 1 : -1
  }

  /** The entity's row, which starts as zeros. It may replace `data` and `entities`. */
  add(entity: number): number {
    const known = this.rowOf(entity)
    if (known >= 0) return known
    if (!isEntityId(entity) || this.refs.handleOf(entity) === 0) {
      throw new PicketError(`entity ${describe(entity)} does not exist`)
    }
    return this.append(entity)
  }

  /** The last row takes the place of the one removed. */
  remove(entity: number): void {
    const row = this.rowOf(entity)
    if (row < 0) return
    const { width, onRemove } = this.shape
    onRemove?.(row)
    const last = --this.count
    this.data.copyWithin(row * width, last * width, (last + 1) * width)
    this.entities[row] = this.entities[last]!
    this.rows[this.entities[row]!] = row + 1
    this.rows[entity] = 0
  }

  save(numberOf: (entity: number) => number): Json {
    const { width, handles = [] } = this.shape
    const isHandle = Array.from({ length: width }, (_, field) => handles.includes(field))
    const renumbered = (handle: number): number => {
      const entity = this.refs.entityOf(handle)
      return entity === null ? GONE : numberOf(entity) + 1
    }
    const { count, data, entities } = this
    return {
      count,
      entities: pack(Int32Array, count, (row) => numberOf(entities[row]!)),
      rows: pack(Float64Array, count * width, (i) =>
        isHandle[i % width] && data[i] !== 0 ? renumbered(data[i]!) : data[i]!,
      ),
    }
  }

  load(saved: Json, entityOf: (number: number) => number): () => void {
    const { width, handles = [] } = this.shape
    if (!isRecord(saved) || !isEntityId(saved.count)) throw new PicketError('its members cannot be read')
    const members = Array.from(unpack('its members', saved.entities, Int32Array, saved.count), (n) => entityOf(n))
    if (new Set(members).size < members.length) throw new PicketError('it lists a member twice')
    const data = unpack('its rows', saved.rows, Float64Array, members.length * width)
    const references = members.flatMap((_, row) =>
      handles
        .map((field) => row * width + field)
        .flatMap((at) => (data[at]! > 0 ? [[at, entityOf(data[at]! - 1)]] : [])),
    )
    return () => {
      for (const [at, entity] of references) data[at!] = this.refs.handleOf(entity) || GONE
      this.count = 0
      this.rows.fill(0)
      members.forEach((entity, from) => {
        // An exit hook may have removed it since it was checked.
        if (this.refs.handleOf(entity) === 0) return
        const row = this.append(entity)
        this.data.set(data.subarray(from * width, (from + 1) * width), row * width)
      })
    }
  }

  private append(entity: number): number {
    const { width } = this.shape
    if (entity >= this.rows.length) this.rows = resized(this.rows, capacityFor(entity + 1))
    if (this.count === this.entities.length) {
      this.entities = resized(this.entities, capacityFor(this.count + 1))
      this.data = resized(this.data, this.entities.length * width)
    }
    const row = this.count++
    this.data.fill(0, row * width, (row + 1) * width)
    this.entities[row] = entity
    this.rows[entity] = row + 1
    return row
  }
}
