import { entityStores, keyStores } from '../../runtime/declared.js'
import type { Runtime } from '../../runtime/runtime.js'
import type { Key } from '../../state/key.js'
import type { Store } from '../../state/store.js'
import { savedFields } from '../rows.js'
import { ArrayCopy } from './array-copy.js'
import { hashText, RowHasher } from './hashing.js'
import { ListCopy } from './list-copy.js'
import type { ObjectCopy } from './object-copy.js'

interface Column {
  readonly store: Store
  /** Absent if all of it is scratch. */
  readonly hasher: RowHasher | undefined
  /** An odd number from its name. The hash is a weighted sum of columns, so their order decides nothing. */
  readonly weight: number
  readonly isShared: boolean
}

export class EntityArraysCopy {
  readonly arrays: ArrayCopy[] = []
  readonly lists: ListCopy[] = []
}

/** The engine's arrays and keys, by entity id. They only grow, and a tree that is attached later may add keys. */
export class EntityArrays {
  private readonly runtime: Runtime
  private readonly columns: Column[] = []
  private readonly objectKeys: { readonly key: Key; readonly what: string }[] = []
  private readonly indexOf: Record<string, number> = {}
  private keyCount = 0

  constructor(runtime: Runtime) {
    this.runtime = runtime
    for (const [name, store] of Object.entries(entityStores(runtime))) {
      this.indexOf[name] = this.columns.length
      this.addColumn(name, store, false)
    }
  }

  handlesIn({ arrays }: EntityArraysCopy): Float64Array {
    return arrays[this.indexOf.handles!]!.data as Float64Array
  }

  groupIdsIn({ arrays }: EntityArraysCopy): Uint16Array {
    return arrays[this.indexOf.groupIds!]!.data as Uint16Array
  }

  save({ arrays, lists }: EntityArraysCopy): void {
    const { columns, objectKeys } = this
    this.findNewKeys()
    for (let i = 0; i < columns.length; i++) {
      arrays[i] ??= new ArrayCopy()
      arrays[i]!.save(columns[i]!.store.data)
    }
    for (let i = 0; i < objectKeys.length; i++) {
      lists[i] ??= new ListCopy()
      lists[i]!.save(objectKeys[i]!.key.columns[0]!.array)
    }
  }

  addObjects(contents: ObjectCopy): void {
    this.findNewKeys()
    for (let i = 0; i < this.objectKeys.length; i++) {
      const { key, what } = this.objectKeys[i]!
      const values = key.columns[0]!.array
      for (let entity = 0; entity < values.length; entity++) contents.add(values[entity], what, key.type!.codec)
    }
  }

  load({ arrays, lists }: EntityArraysCopy, contents: ObjectCopy): void {
    const { columns, objectKeys } = this
    this.findNewKeys()
    for (let i = 0; i < columns.length; i++) {
      if (i < arrays.length) arrays[i]!.load(columns[i]!.store)
      else columns[i]!.store.data.fill(0)
    }
    for (let i = 0; i < objectKeys.length; i++) {
      const values = objectKeys[i]!.key.columns[0]!.array as unknown[]
      if (i < lists.length) lists[i]!.load(values, contents.coded.replacements)
      else values.length = 0
    }
  }

  /** Only the rows of agents count, since those of other ids may hold anything. */
  hash(copy: EntityArraysCopy, agents: Int32Array, count: number): number {
    const handles = this.handlesIn(copy)
    let sum = 0
    for (let i = 0; i < copy.arrays.length; i++) {
      const { hasher, weight, isShared } = this.columns[i]!
      const array = copy.arrays[i]!
      const hash = isShared ? hasher?.hash(array, 0, 1, handles) : hasher?.hash(array, 0, count, handles, agents)
      sum = (sum + Math.imul(hash ?? 0, weight)) | 0
    }
    return sum
  }

  bytes(): number {
    this.findNewKeys()
    const lists = this.objectKeys.reduce((sum, { key }) => sum + 8 * key.columns[0]!.array.length, 0)
    return this.columns.reduce((sum, { store }) => sum + store.data.byteLength, lists)
  }

  private findNewKeys(): void {
    const { keys } = this.runtime.blackboard
    if (keys.size === this.keyCount) return
    for (const key of [...keys.values()].slice(this.keyCount)) if (key.type) this.addKey(key)
    this.keyCount = keys.size
  }

  private addKey(key: Key): void {
    if (key.kind === 'object') this.objectKeys.push({ key, what: `key "${key.name}"` })
    for (const [axis, store] of keyStores(this.runtime, key).entries())
      this.addColumn(`${key.name}.${axis}`, store, key.type!.shared)
  }

  private addColumn(name: string, store: Store, isShared: boolean): void {
    // A key cannot tell an entity that is gone from none.
    const hasher = savedFields(store).length > 0 ? new RowHasher(store.fields, 0) : undefined
    this.columns.push({ store, hasher, weight: hashText(name) | 1, isShared })
  }
}
