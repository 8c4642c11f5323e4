import type { Run } from '../../compiler/promises.js'
import { fingerprintOf } from '../../core/tree.js'
import { warnOnce } from '../../core/warnings.js'
import { groupStores } from '../../runtime/declared.js'
import type { Group } from '../../runtime/group.js'
import type { Store } from '../../state/store.js'
import { ArrayCopy } from './array-copy.js'
import { combine, hashText, RowHasher } from './hashing.js'
import { ListCopy } from './list-copy.js'
import type { ObjectCopy } from './object-copy.js'

/** What copying one tree's rows needs to know, worked out once. */
interface TreeLayout {
  readonly stores: readonly Store[]
  readonly hashers: readonly RowHasher[]
  /** Which of a row's objects are runs of async actions. */
  readonly runs: readonly number[]
  fingerprint?: number
}

const layouts = /* @__PURE__ */ new WeakMap<Group, TreeLayout>()

function layoutOf(group: Group): TreeLayout {
  return layouts.get(group) ?? addLayout(group)
}

function addLayout(group: Group): TreeLayout {
  const stores = Object.values(groupStores(group))
  const runs = group.rows.layout.objects.flatMap(({ name }, index) => (/^\d+\.run$/.test(name) ? index : []))
  const layout = { stores, hashers: stores.map(({ fields }) => new RowHasher(fields)), runs }
  layouts.set(group, layout)
  return layout
}

/** Adds the runs of async actions among a tree's objects to a set, which is made if there is a run. */
export function addRuns(group: Group, objects: readonly unknown[], into: Set<Run> | undefined): Set<Run> | undefined {
  const { runs } = layoutOf(group)
  const width = group.rows.layout.objects.length
  let found = into
  for (let i = 0; i < runs.length; i++) {
    for (let at = runs[i]!; at < objects.length; at += width) {
      if (objects[at] !== undefined) found = (found ?? new Set()).add(objects[at] as Run)
    }
  }
  return found
}

/** The rows of one tree's agents. */
export class TreeCopy {
  group!: Group
  id = 0
  count = 0
  readonly objects: ListCopy = new ListCopy()
  private readonly arrays: ArrayCopy[] = []

  /** A flagged agent is stored as `~entity`. */
  get entities(): Int32Array {
    return this.arrays[0]!.words
  }

  save(group: Group): void {
    const { rows } = group
    const { stores } = layoutOf(group)
    this.group = group
    this.id = group.id
    this.count = rows.count
    for (let i = 0; i < stores.length; i++) {
      const { data, fields } = stores[i]!
      this.arrays[i] ??= new ArrayCopy()
      this.arrays[i]!.save(data, Math.min(data.length, rows.count * fields.length))
    }
    this.objects.save(rows.objects)
  }

  load(contents: ObjectCopy): void {
    const { group, count } = this
    const { rows } = group
    const { stores, runs } = layoutOf(group)
    rows.count = 0
    rows.reserve(count)
    for (let i = 0; i < stores.length; i++) this.arrays[i]!.loadStart(stores[i]!)
    this.objects.load(rows.objects, contents.coded.replacements)
    rows.count = count
    // The SIMD back end then looks again at which ids the tree has.
    rows.appended++
    group.id = this.id
    for (let i = 0; i < runs.length; i++) this.resumeRuns(runs[i]!)
  }

  hash(handles: Float64Array): number {
    const layout = layoutOf(this.group)
    layout.fingerprint ??= hashText(fingerprintOf(this.group.tree))
    let hash = combine(layout.fingerprint, this.count)
    for (let i = 0; i < layout.hashers.length; i++)
      hash = combine(hash, layout.hashers[i]!.hash(this.arrays[i]!, 0, this.count, handles))
    return hash
  }

  /** A run that has ended starts again. One that goes on may have settled since, so its agent has to look. */
  private resumeRuns(index: number): void {
    const { rows } = this.group
    for (let row = 0, at = index; row < this.count; row++, at += rows.layout.objects.length) {
      const run = rows.objects[at] as Run | undefined
      if (!run) continue
      warnOnce('a rewind went back into an async action, which cannot repeat exactly; use an action with memory')
      if (run.ended) rows.objects[at] = undefined
      rows.wake(row)
    }
  }
}

export function bytesOfTree({ rows: { count, widths, objects } }: Group): number {
  return count * (4 + widths.bytes + 8 * (widths.floats + widths.alarms)) + 8 * objects.length
}

export function addMemory({ rows }: Group, contents: ObjectCopy): void {
  const fields = rows.layout.objects
  for (let i = 0; i < fields.length; i++) {
    const { memory } = fields[i]!
    for (let at = i; memory && at < rows.objects.length; at += fields.length)
      contents.add(rows.objects[at], memory.what, memory.type.codec)
  }
}
