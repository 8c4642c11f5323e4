import type { RowLayout } from '../compiler/layout.js'
import type { BankArrays, Banks } from '../compiler/machine.js'
import type { Slot } from '../compiler/ops.js'
import { setConstants } from '../compiler/v8.js'
import { capacityFor, resized } from '../core/arrays.js'

/** Stands in `entities` for an agent that has left, until its row can be filled. */
export const VACANT: number = -(2 ** 31)

/** New arrays make the JIT start over, so a tree whose few agents come and go keeps its old ones. */
const MAX_KEPT_EMPTY = 4096

/** V8 keeps an array of this many doubles off its heap, where its address is a constant. */
const OFF_HEAP = 9

/** The state of one tree's agents, a row each. */
export class Rows implements Banks {
  count = 0
  /** How many rows have ever been added. */
  appended = 0
  /** A flagged agent is stored as `~entity`. */
  entities: Int32Array = new Int32Array(0)
  bytes: Uint8Array = new Uint8Array(0)
  floats: Float64Array = new Float64Array(0)
  alarms: Float64Array = new Float64Array(0)
  temps: Float64Array = new Float64Array(0)
  objects: unknown[] = []
  readonly widths: Banks['widths']
  readonly constants = {} as BankArrays
  readonly layout: RowLayout

  constructor(layout: RowLayout) {
    this.layout = layout
    this.widths = layout.widths
    this.resize(0)
  }

  entityAt(row: number): number {
    const stored = this.entities[row]!
    return stored < 0 ? ~stored : stored
  }

  read(row: number, { bank, index }: Slot): number {
    return this[bank][row * this.widths[bank] + index]!
  }

  write(row: number, { bank, index }: Slot, value: number): void {
    this[bank][row * this.widths[bank] + index] = value
  }

  wake(row: number): void {
    if (this.widths.alarms > 0) this.alarms[row] = 0
  }

  reserve(count: number): void {
    if (count > this.entities.length) this.resize(capacityFor(count))
  }

  append(stored: number): number {
    this.reserve(this.count + 1)
    this.entities[this.count] = stored
    this.clear(this.count)
    this.appended++
    return this.count++
  }

  clear(row: number): void {
    const { bytes, floats, objects, widths } = this
    const objectWidth = this.layout.objects.length
    for (let i = row * widths.bytes; i < (row + 1) * widths.bytes; i++) bytes[i] = 0
    for (let i = row * widths.floats; i < (row + 1) * widths.floats; i++) floats[i] = 0
    for (let i = row * objectWidth; i < (row + 1) * objectWidth; i++) objects[i] = undefined
    this.wake(row)
  }

  /** Fills `row` from the last row, and drops that one. */
  fillFromLast(row: number): void {
    const { bytes, floats, widths } = this
    const last = --this.count
    this.entities[row] = this.entities[last]!
    for (let i = 0; i < widths.bytes; i++) bytes[row * widths.bytes + i] = bytes[last * widths.bytes + i]!
    for (let i = 0; i < widths.floats; i++) floats[row * widths.floats + i] = floats[last * widths.floats + i]!
    if (widths.alarms > 0) this.alarms[row] = this.alarms[last]!
    const width = this.layout.objects.length
    if (width > 0) this.objects.copyWithin(row * width, last * width, (last + 1) * width).length = last * width
    if (last === 0 && this.entities.length > MAX_KEPT_EMPTY) this.resize(0)
  }

  private resize(capacity: number): void {
    const fit = <T extends Uint8Array | Int32Array | Float64Array>(array: T, width: number): T =>
      resized(array.subarray(0, this.count * width) as T, capacity * width)
    this.entities = fit(this.entities, 1)
    this.bytes = fit(this.bytes, this.widths.bytes)
    this.floats = fit(this.floats, this.widths.floats)
    this.alarms = fit(this.alarms, this.widths.alarms)
    this.publish()
  }

  /** Call it after replacing an array. */
  publish(): void {
    if (this.temps.length < this.layout.temps) this.temps = new Float64Array(Math.max(OFF_HEAP, this.layout.temps))
    const { entities, bytes, floats, alarms, temps } = this
    setConstants(this.constants, { entities, bytes, floats, alarms, temps })
  }
}
