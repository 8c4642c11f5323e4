import { type ArrayClass, overlap, storageOf } from '../core/arrays.js'
import { describe, PicketError } from '../core/errors.js'
import type { NumberArray } from '../core/keys.js'
import type { Group } from '../runtime/group.js'
import type { Runtime } from '../runtime/runtime.js'
import type { Heap } from './heap.js'
import { ANY_ID, type ArrayInput, type Inputs } from './inputs.js'

/** The range of ids to copy is rounded to this, so that it seldom changes. */
const ID_STEP = 256
/** Copying more bytes than these, for each agent and in all, takes longer than vectors save. */
const [COPY_PER_AGENT, COPY_FOR_FREE] = [192, 32_768]

const TOO_SPARSE = 'its agents are few among the ids that they span, so copying the columns would be slower'

/** Part of a game's own column, and its copy in the module's memory. */
interface ColumnCopy {
  readonly outside: NumberArray
  readonly inside: NumberArray
  readonly isWritten: boolean
}

export const outOfMemory = ({ buffer }: Heap): string =>
  `its ${buffer.byteLength / 2 ** 20} MB of WebAssembly memory are used up; give createSimd more "megabytes"`

/** Puts one tree's arrays where its module can reach them. The engine's are moved there, and a game's own are copied. */
export class Placement {
  /** The table that the module is called with. */
  readonly table: { data: NumberArray }
  /** The table's address. */
  address = 0
  private readonly heap: Heap
  private readonly group: Group
  private readonly runtime: Runtime
  private readonly inputs: readonly ArrayInput[]
  /** As of the last `place`: the inputs' arrays, the table and the scratch. */
  private placed: unknown[] = []
  private copies: ColumnCopy[] = []
  private copiedBytes = 0
  private firstId = 0
  private endId = 0
  private rowCount = 0
  private appended = 0
  private columnProblem: string | undefined
  private isPlaced = false
  private isOutOfMemory = false

  constructor(heap: Heap, runtime: Runtime, group: Group, inputs: Inputs) {
    this.heap = heap
    this.runtime = runtime
    this.group = group
    this.inputs = [...inputs.arrays.values()]
    this.table = { data: new Float64Array(inputs.size) }
  }

  /** Gets ready for the rows up to `end`, or says why vectors cannot be used now. `report` is called when memory first runs out. */
  prepare(end: number, report: (error: PicketError) => void): string | undefined {
    const hasMoved = this.hasMoved()
    if (hasMoved) this.columnProblem = this.findColumnProblem()
    if (this.columnProblem) {
      if (hasMoved) this.rememberArrays()
      return this.columnProblem
    }
    const isNewRange = (hasMoved || (this.copiedBytes > 0 && this.hasNewRows(end))) && this.findIdRange(end, hasMoved)
    if (this.copiedBytes > COPY_PER_AGENT * end + COPY_FOR_FREE) {
      this.isPlaced = false
      if (hasMoved) this.rememberArrays()
      return TOO_SPARSE
    }
    if (!hasMoved && !isNewRange && this.isPlaced) return undefined
    const wasOutOfMemory = this.isOutOfMemory
    this.isOutOfMemory = !this.place()
    this.isPlaced = !this.isOutOfMemory
    this.rememberArrays()
    if (this.isPlaced) return undefined
    if (!wasOutOfMemory) report(new PicketError(`the tree runs without vectors, as ${outOfMemory(this.heap)}`))
    return outOfMemory(this.heap)
  }

  copyIn(): void {
    for (let i = 0; i < this.copies.length; i++) this.copies[i]!.inside.set(this.copies[i]!.outside)
  }

  copyOut(): void {
    for (let i = 0; i < this.copies.length; i++) {
      const { outside, inside, isWritten } = this.copies[i]!
      if (isWritten) outside.set(inside)
    }
  }

  private hasMoved(): boolean {
    const { inputs, placed } = this
    for (let i = 0; i < inputs.length; i++) if (inputs[i]!.store.data !== placed[i]) return true
    return this.table.data !== placed[inputs.length] || this.heap.scratch.data !== placed[inputs.length + 1]
  }

  private hasNewRows(end: number): boolean {
    return end !== this.rowCount || this.group.rows.appended !== this.appended
  }

  private rememberArrays(): void {
    this.placed = [...this.inputs.map(({ store }) => store.data), this.table.data, this.heap.scratch.data]
  }

  /** The module assumes that each column keeps its type of array, and that one which it writes overlaps no other. */
  private findColumnProblem(): string | undefined {
    const columns = this.inputs.filter(({ isOfGame }) => isOfGame)
    for (const one of columns) {
      const { key, element, store, isWritten } = one
      if (storageOf(store.data) !== element.name) return `key ${describe(key)} was rebound to another type of array`
      const other = isWritten && columns.find((each) => each !== one && overlap(each.store.data, store.data))
      if (other) return `keys ${describe(key)} and ${describe(other.key)} share an array, which the tree writes`
    }
    return undefined
  }

  /** Finds the ids to copy. True if they have changed. */
  private findIdRange(end: number, hasMoved: boolean): boolean {
    const { entities, appended } = this.group.rows
    this.rowCount = end
    this.appended = appended
    let lowest = 0x7fffffff
    let highest = 0
    for (let row = 0; row < end; row++) {
      const id = entities[row]! ^ (entities[row]! >> 31)
      if (id < lowest) lowest = id
      // A vacant row gives the greatest integer.
      if (id > highest && id < 0x7fffffff) highest = id
    }
    const firstId = Math.min(lowest, highest) & -ID_STEP
    const endId = (highest + ID_STEP) & -ID_STEP
    if (!hasMoved && firstId === this.firstId && endId === this.endId) return false
    this.firstId = firstId
    this.endId = endId
    this.copiedBytes = this.toCopy().reduce((sum, [, part]) => sum + spaceFor(part), 0)
    return true
  }

  /** Each of the game's own columns, with the part of it that the agents can reach. */
  private toCopy(): [ArrayInput, NumberArray][] {
    return this.inputs
      .filter(({ isOfGame, store }) => isOfGame && !this.heap.holds(store.data))
      .map((input) => [
        input,
        input.isLookedUp ? input.store.data : input.store.data.subarray(this.firstId, this.endId),
      ])
  }

  private place(): boolean {
    const { heap, runtime, group } = this
    const isOpen = (): boolean => !runtime.isDisposed
    const hasAgents = (): boolean => isOpen() && group.id !== 0
    if (heap.scratch.data.length < this.copiedBytes) heap.scratch.data = new Uint8Array(this.copiedBytes)
    const fits =
      heap.adopt(this.table, 0, hasAgents) &&
      this.inputs.every(
        ({ store, isOfGame, isOfTree, padding = 0 }) =>
          isOfGame || heap.adopt(store, padding, isOfTree ? hasAgents : isOpen),
      ) &&
      heap.adopt(heap.scratch, 0, isOpen)
    if (!fits) {
      if (!heap.holds(heap.scratch.data)) heap.scratch.data = new Uint8Array(0)
      return false
    }
    const table = this.table.data
    this.address = table.byteOffset | 0
    for (const { index, store } of this.inputs) table.set([store.data.byteOffset, store.data.length], index)
    let start = heap.scratch.data.byteOffset
    this.copies = this.toCopy().map(([{ index, element, store, isWritten = false }, outside]) => {
      const inside = new (Reflect.get(globalThis, element.name) as ArrayClass)(heap.buffer, start, outside.length)
      table[index] = start - (outside.byteOffset - store.data.byteOffset)
      start += spaceFor(outside)
      return { outside, inside, isWritten }
    })
    table[ANY_ID] = this.copies.length > 0 ? this.firstId : 0
    return true
  }
}

const spaceFor = ({ byteLength }: NumberArray): number => (byteLength + 63) & -64
