// Saves and loads any declared array, by its fields alone.
import { capacityFor, ENTITY_LIMIT, resized } from '../core/arrays.js'
import type { Json } from '../core/data.js'
import { describe } from '../core/errors.js'
import type { NumberArray, NumberArrayType } from '../core/keys.js'
import type { Field } from '../state/fields.js'
import type { EntityHandles } from '../state/handles.js'
import type { Store } from '../state/store.js'
import type { SnapshotPart } from '../state/system-state.js'
import { damaged, GONE, loadedByGame, type Packed, refuse } from './format.js'
import { checkRange, gather, narrowed, numberNames, refuseStored } from './gathering.js'
import { checkedApply, copyOfData, savePart } from './objects.js'
import { packArray, unpack } from './packing.js'

export function savedFields({ fields }: Pick<Store, 'fields'>): Field[] {
  return fields.filter(({ role }) => role !== 'scratch')
}

interface SaveOptions {
  readonly fields?: readonly Field[]
  /** What a removed entity becomes. */
  readonly gone?: number
  /** For a system's rows: collects the names in `oneOf` fields, each with its number in the snapshot. */
  readonly names?: Map<string, number>
}

/** Numbers entities in the order in which it meets them, so that their ids decide nothing. */
export class RowWriter {
  readonly entities: number[] = []
  private readonly handles: EntityHandles
  /** By id: its number plus 1. */
  private numbers = new Int32Array(0)

  constructor(handles: EntityHandles, agents: readonly number[]) {
    this.handles = handles
    for (const agent of agents) this.numberOf(agent)
  }

  /** `rows` lists the rows to save, or gives a run of them. */
  save(store: Store, rows: readonly number[] | { first: number; count: number }, options: SaveOptions = {}): Packed {
    return packArray(this.values(store, rows, options))
  }

  /** What `save` packs, in an array of the store's type. */
  values(store: Store, rows: readonly number[] | { first: number; count: number }, options: SaveOptions): NumberArray {
    const { fields = savedFields(store), gone = GONE, names } = options
    const { data } = store
    const list = 'count' in rows ? Array.from({ length: rows.count }, (_, index) => rows.first + index) : rows
    const values = gather(store, list, fields)
    for (const [at, field] of fields.entries())
      if (names && field.role !== 'entity') checkRange(field, values, at, fields.length)
    // Both are numbered in the order in which they are met, row by row.
    const where = (test: (field: Field) => unknown): number[] => fields.flatMap((field, at) => (test(field) ? at : []))
    this.numberEntities(
      values,
      fields,
      where(({ role }) => role === 'entity'),
      gone,
    )
    if (names)
      numberNames(
        values,
        fields,
        where(({ oneOf }) => oneOf),
        names,
      )
    return data instanceof Float64Array ? values : narrowed(values, data.constructor as NumberArrayType)
  }

  part(name: string, part: SnapshotPart): Json {
    return copyOfData(savePart(name, part, (entity) => this.numberOf(entity)))
  }

  numberOf(entity: number): number {
    if (entity >= this.numbers.length) this.numbers = resized(this.numbers, capacityFor(entity + 1))
    this.numbers[entity] ||= this.entities.push(entity)
    return this.numbers[entity]! - 1
  }

  private numberEntities(
    values: Float64Array,
    fields: readonly Field[],
    places: readonly number[],
    gone: number,
  ): void {
    for (let start = 0; start < values.length && places.length > 0; start += fields.length) {
      for (const at of places) {
        const handle = values[start + at]!
        if (handle === 0) continue
        if (handle > 0 && handle < ENTITY_LIMIT) refuseStored(fields[at]!, handle, 'a handle from entities.handleOf')
        const entity = this.handles.entityOf(handle)
        values[start + at] = entity === null ? gone : this.numberOf(entity) + 1
      }
    }
  }
}

/** Copies the saved row of that index to a row of `into`. */
type RowCopier = (index: number, into: NumberArray, row: number) => void

export class RowReader {
  private readonly handles: EntityHandles
  /** The id that each of the snapshot's entities has now. */
  private readonly ids: readonly number[]

  constructor(handles: EntityHandles, ids: readonly number[]) {
    this.handles = handles
    this.ids = ids
  }

  readonly entityOf = (number: number): number =>
    this.ids[number] ?? damaged(`it has no entity number ${describe(number)}`)

  /** Checks the rows and changes nothing. An undefined field is left out. `indexOf` finds a saved name in its `oneOf`. */
  load(
    what: string,
    store: Store,
    packed: unknown,
    count: number,
    fields: readonly (Field | undefined)[] = savedFields(store),
    indexOf?: (field: Field, number: number) => number,
  ): RowCopier {
    const values = unpack(what, packed, store.data.constructor as NumberArrayType, count * fields.length)
    // A system's fields may have changed since. The engine's have been matched by type already.
    const misfit = ({ name }: Field): never =>
      indexOf
        ? refuse(`the snapshot has a value that field "${name}" of ${what} cannot hold`)
        : damaged(`${what} is out of range`)
    fields.forEach((field, at) => {
      const [min, max] = field?.role === 'entity' ? [GONE, this.ids.length] : [0, field?.max]
      for (let i = at; i < values.length && (max !== undefined || field?.oneOf); i += fields.length) {
        if (max === undefined) values[i] = indexOf!(field!, values[i]!)
        else if (!(Number.isInteger(values[i]) && values[i]! >= min && values[i]! <= max)) misfit(field!)
      }
    })
    return (index, into, row) => {
      for (let at = 0; at < fields.length; at++) {
        const [field, value] = [fields[at], values[index * fields.length + at]!]
        if (!field) continue
        const isEntity = field.role === 'entity' && value > 0
        into[row * store.fields.length + field.offset] = isEntity
          ? this.handles.handleOf(this.ids[value - 1]) || GONE
          : value
      }
    }
  }

  /** Checks the data and changes nothing. What it returns applies it. */
  part(name: string, part: SnapshotPart, data: Json): () => void {
    const write = loadedByGame(`part "${name}"`, () => part.load(copyOfData(data), this.entityOf))
    return checkedApply(name, write)
  }
}
