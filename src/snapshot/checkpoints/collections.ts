// A system's tables, queues and arrays. Scratch fields are copied with the rest, since that is faster than skipping them.
import type { Copier } from '../../core/copier.js'
import { RowQueue } from '../../state/queue.js'
import type { Collection } from '../../state/store.js'
import { EntityTable } from '../../state/table.js'
import { ArrayCopy } from './array-copy.js'
import { combine, hashArray, hashIds, RowHasher } from './hashing.js'
import { SparseTableCopier } from './sparse-table.js'

export function collectionCopier(collection: Collection): Copier {
  if (collection instanceof EntityTable) {
    const counter = collection.fields.find(({ counts }) => counts)
    return counter ? new SparseTableCopier(collection, counter) : new TableCopier(collection)
  }
  if (collection instanceof RowQueue) return new QueueCopier(collection)
  return {
    save(into: ArrayCopy = new ArrayCopy()) {
      into.save(collection.data)
      return into
    },
    load: (copy: ArrayCopy) => copy.load(collection),
    hash: hashArray,
    bytes: () => collection.data.byteLength,
  }
}

interface TableCopy {
  readonly data: ArrayCopy
  readonly entities: ArrayCopy
}

class TableCopier implements Copier<TableCopy> {
  private readonly table: EntityTable
  private readonly hasher: RowHasher

  constructor(table: EntityTable) {
    this.table = table
    this.hasher = new RowHasher(table.fields)
  }

  save(into: TableCopy = { data: new ArrayCopy(), entities: new ArrayCopy() }): TableCopy {
    const { data, entities, count, width } = this.table
    into.data.save(data, count * width)
    into.entities.save(entities, count)
    return into
  }

  load({ data, entities }: TableCopy): void {
    this.table.setMembers(entities.data as Int32Array, entities.length)
    data.loadStart(this.table)
  }

  hash({ data, entities }: TableCopy, handles: Float64Array): number {
    return combine(hashIds(entities.words, entities.length), this.hasher.hash(data, 0, entities.length, handles))
  }

  bytes(): number {
    return this.table.count * (8 * this.table.width + 4)
  }
}

interface QueueCopy {
  readonly data: ArrayCopy
  start: number
}

class QueueCopier implements Copier<QueueCopy> {
  private readonly queue: RowQueue
  private readonly hasher: RowHasher

  constructor(queue: RowQueue) {
    this.queue = queue
    this.hasher = new RowHasher(queue.fields)
  }

  /** A queue fills and empties from tick to tick, so its copy does not shrink with it. */
  save(into: QueueCopy = { data: new ArrayCopy(), start: 0 }): QueueCopy {
    const { data, start, end } = this.queue
    into.data.save(data, Math.min(data.length, Math.max(end, into.data.data.length)))
    into.data.length = end
    into.start = start
    return into
  }

  load({ data, start }: QueueCopy): void {
    data.loadStart(this.queue)
    this.queue.start = start
    this.queue.end = data.length
  }

  hash({ data, start }: QueueCopy, handles: Float64Array): number {
    const { width } = this.queue
    const count = ((data.length - start) / width) | 0
    return combine(count, this.hasher.hash(data, (start / width) | 0, count, handles))
  }

  bytes(): number {
    return 8 * this.queue.end
  }
}
