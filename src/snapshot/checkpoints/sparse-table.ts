import type { Copier } from '../../core/copier.js'
import type { Field } from '../../state/fields.js'
import type { EntityTable } from '../../state/table.js'
import { ArrayCopy, atLeast } from './array-copy.js'
import { combine, hashIds, RowHasher } from './hashing.js'

interface SparseCopy {
  /** The part of each row that is in use, end to end. */
  readonly data: ArrayCopy
  /** By row, where it ends in `data`. */
  ends: Int32Array
  readonly entities: ArrayCopy
}

/** For a table whose rows are mostly empty slots, as perception's are. Those would be half of a checkpoint. */
export class SparseTableCopier implements Copier<SparseCopy> {
  private readonly table: EntityTable
  private readonly hasher: RowHasher
  private readonly counter: number
  private readonly fixedWidth: number
  private readonly groupWidth: number

  constructor(table: EntityTable, { offset, counts }: Field) {
    this.table = table
    this.hasher = new RowHasher(table.fields)
    this.counter = offset
    this.fixedWidth = counts!.from
    this.groupWidth = counts!.width
  }

  save(into: SparseCopy = { data: new ArrayCopy(), ends: new Int32Array(0), entities: new ArrayCopy() }): SparseCopy {
    const { data, entities, count, width } = this.table
    into.entities.save(entities, count)
    into.ends = atLeast(into.ends, count)
    const { ends } = into
    let packed = into.data.data as Float64Array
    let end = 0
    for (let row = 0, at = 0; row < count; row++, at += width) {
      const used = this.usedAt(data, at)
      if (end + used > packed.length) packed = into.data.grow(end + used)
      copyNumbers(data, at, packed, end, used)
      end += used
      ends[row] = end
    }
    into.data.length = end
    return into
  }

  load({ data: copy, ends, entities }: SparseCopy): void {
    const { table } = this
    const presentCount = table.count
    table.setMembers(entities.data as Int32Array, entities.length)
    const { data, count, width } = table
    const packed = copy.data as Float64Array
    for (let row = 0, at = 0, start = 0; row < count; row++, at += width) {
      const used = ends[row]! - start
      // A row past the present ones may hold anything.
      const stale = row < presentCount ? this.usedAt(data, at) : width
      copyNumbers(packed, start, data, at, used)
      for (let i = used; i < stale; i++) data[at + i] = 0
      start += used
    }
  }

  hash({ data, ends, entities }: SparseCopy, handles: Float64Array): number {
    const rows = this.hasher.hash(data, 0, entities.length, handles, undefined, ends)
    return combine(hashIds(entities.words, entities.length), rows)
  }

  bytes(): number {
    const { data, count, width } = this.table
    let numbers = 0
    for (let row = 0; row < count; row++) numbers += this.usedAt(data, row * width) + 1
    return 8 * numbers
  }

  private usedAt(data: Float64Array, at: number): number {
    return this.fixedWidth + (data[at + this.counter]! | 0) * this.groupWidth
  }
}

/** Apart from its callers, which run once a frame. V8 may optimise only their loops, and box the first row's numbers. */
function copyNumbers(from: Float64Array, start: number, to: Float64Array, at: number, count: number): void {
  for (let i = 0; i < count; i++) to[at + i] = from[start + i]!
}
