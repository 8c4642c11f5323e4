import { isRecord, type Json } from '../core/data.js'
import { PicketError } from '../core/errors.js'
import type { EntityRefs } from '../runtime/entity-refs.js'
import { capacityFor, resized } from '../runtime/grow.js'
import type { SnapshotPart } from '../runtime/snapshot/format.js'
import { pack, unpack } from '../runtime/snapshot/packing.js'

/** Every record starts with two entity handles and a sense. */
export const Entry = { perceiver: 0, source: 1, sense: 2 } as const

/** Records that wait their turn, in `data` from `start` up to `end`. */
export class Queue implements SnapshotPart {
  data: Float64Array = new Float64Array(0)
  start = 0
  end = 0
  readonly width: number
  private readonly refs: EntityRefs
  private readonly senseCount: number

  constructor(refs: EntityRefs, width: number, senseCount: number) {
    this.refs = refs
    this.width = width
    this.senseCount = senseCount
  }

  /** Where the new record starts. It may replace `data`. */
  push(): number {
    const at = this.end
    this.end += this.width
    if (this.end > this.data.length) this.data = resized(this.data, capacityFor(2 * this.end))
    return at
  }

  clear(): void {
    this.start = 0
    this.end = 0
  }

  save(numberOf: (entity: number) => number): Json {
    const { data, start, end, width } = this
    const renumbered = (handle: number): number => {
      const entity = this.refs.entityOf(handle)
      return entity === null ? 0 : numberOf(entity) + 1
    }
    return {
      count: (end - start) / width,
      records: pack(Float64Array, end - start, (i) =>
        i % width < Entry.sense ? renumbered(data[start + i]!) : data[start + i]!,
      ),
    }
  }

  load(saved: Json, entityOf: (number: number) => number): () => void {
    const { width } = this
    if (!isRecord(saved) || !Number.isInteger(saved.count)) throw new PicketError('its queues cannot be read')
    const data = unpack('a queue', saved.records, Float64Array, (saved.count as number) * width) as Float64Array
    const references: [at: number, entity: number][] = []
    data.forEach((value, at) => {
      if (at % width < Entry.sense && value !== 0) references.push([at, entityOf(value - 1)])
      if (at % width === Entry.sense) checkIndex('a sense', value, this.senseCount)
    })
    return () => {
      for (const [at, entity] of references) data[at] = this.refs.handleOf(entity)
      this.data = data
      this.start = 0
      this.end = data.length
    }
  }
}

/** For a number out of a snapshot. */
export function checkIndex(what: string, value: unknown, length: number): void {
  if (!(Number.isInteger(value) && (value as number) >= 0 && (value as number) < length)) {
    throw new PicketError(`${what} is out of range`)
  }
}
