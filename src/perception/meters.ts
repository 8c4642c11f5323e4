import type { Axes } from '../spatial/axes.js'
import { type EntityHandles, type Offsets, offsetsOf, type SystemContext, type Table } from '../system/index.js'

const METER_FIELDS = {
  source: 'entity',
  level: 'number',
  /** The change in a second. */
  rate: 'number',
  x: 'number',
  y: 'number',
  height: 'number',
} as const

export const METER: Offsets<typeof METER_FIELDS> = offsetsOf(METER_FIELDS)
const Meter = METER

/**
 * Levels that rise or fall at a steady rate, one for a perceiver and a source. A perceiver has a row only while it has
 * a meter, so the calm cost nothing. A meter is known by its offset in `table.data`.
 */
export class Meters {
  readonly table: Table
  private readonly capacity: number
  private readonly handles: EntityHandles

  constructor(context: SystemContext, name: string, axes: Axes, capacity: number) {
    this.table = context.table(name, {
      count: { max: capacity },
      meters: { repeat: capacity, of: { ...METER_FIELDS, height: axes.heightField } },
    })
    this.capacity = capacity
    this.handles = context.entities
  }

  /** For the row -1, this equals `end`. */
  first(row: number): number {
    return row < 0 ? 0 : row * this.table.width + 1
  }

  end(row: number): number {
    return row < 0 ? 0 : this.first(row) + (this.table.data[row * this.table.width]! | 0) * Meter.width
  }

  /** -1 if there is none. `source` is a handle. */
  find(row: number, source: number): number {
    const { data } = this.table
    for (let at = this.first(row), end = this.end(row); at < end; at += Meter.width) {
      if (data[at + Meter.source] === source) return at
    }
    return -1
  }

  /** Either may be -1, which is lower than any meter. */
  isHigher(at: number, other: number): boolean {
    const { data } = this.table
    return at >= 0 && (other < 0 || data[at + Meter.level]! > data[other + Meter.level]!)
  }

  /** The source's meter. A new one is at 0, and in a full row replaces the lowest that is not rising. */
  open(perceiver: number, source: number): number {
    const row = this.table.add(perceiver)
    const known = this.find(row, source)
    if (known >= 0) return known
    const { data, width } = this.table
    if (data[row * width] === this.capacity) this.drop(row, this.leastNeeded(row))
    const at = this.end(row)
    data[row * width]!++
    data[at + Meter.source] = source
    return at
  }

  /** Later meters move down. An empty row stays until the next `advance`. */
  drop(row: number, at: number): void {
    const { data, width } = this.table
    const last = this.end(row) - Meter.width
    for (let i = at; i < last; i++) data[i] = data[i + Meter.width]!
    for (let i = last; i < last + Meter.width; i++) data[i] = 0
    data[row * width]!--
  }

  /** Drops the meter of one source, a handle, or else all of a perceiver's. */
  forget(perceiver: number, source?: number): void {
    const row = this.table.rowOf(perceiver)
    const at = source === undefined ? -1 : this.find(row, source)
    if (source === undefined) this.table.remove(perceiver)
    else if (at >= 0) this.drop(row, at)
  }

  /** Drops the meters that run out, and those of despawned sources. If the row empties, the last takes its place. */
  advance(row: number, dt: number): void {
    const { data, entities } = this.table
    for (let at = this.first(row); at < this.end(row); ) {
      data[at + Meter.level]! += data[at + Meter.rate]! * dt
      const hasRunOut = data[at + Meter.level]! <= 0 && data[at + Meter.rate]! <= 0
      if (hasRunOut || this.handles.live(data[at + Meter.source]!) === 0) this.drop(row, at)
      else at += Meter.width
    }
    if (this.end(row) === this.first(row)) this.table.remove(entities[row]!)
  }

  private leastNeeded(row: number): number {
    const { data } = this.table
    let least = this.first(row)
    for (let at = least, end = this.end(row); at < end; at += Meter.width) {
      const isRising = data[at + Meter.rate]! > 0
      const isLower = data[at + Meter.level]! < data[least + Meter.level]!
      if (isRising === data[least + Meter.rate]! > 0 ? isLower : !isRising) least = at
    }
    return least
  }
}
