import type { Json } from '../core/data.js'
import { fingerprintOf } from '../core/tree.js'
import { engineNumbers, entityStores, groupStores, keyStores } from '../runtime/declared.js'
import type { Group } from '../runtime/group.js'
import type { Runtime } from '../runtime/runtime.js'
import type { Key } from '../state/key.js'
import type { SavedObjects, SavedState, SavedTree } from './format.js'
import { savedKeys } from './matching.js'
import { fieldCodec, objectCodec } from './objects.js'
import { typeName } from './packing.js'
import { RowWriter, savedFields } from './rows.js'
import { saveEach, saveSystem } from './systems.js'

export class Saver {
  readonly rows: RowWriter
  private readonly runtime: Runtime
  /** The agents, in tick order. */
  private readonly order: readonly number[]

  constructor(runtime: Runtime) {
    this.runtime = runtime
    this.order = runtime.agents.entities()
    this.rows = new RowWriter(runtime.handles, this.order)
  }

  state(): SavedState {
    const { runtime, rows, order } = this
    const engine: Record<string, Json> = saveEach(Object.entries(engineNumbers(runtime)), ([owner, name]) =>
      Reflect.get(owner, name),
    )
    for (const [name, store] of Object.entries(entityStores(runtime))) {
      if (savedFields(store).length > 0)
        engine[name] = store.isUsed && !order.some(store.isUsed) ? null : rows.save(store, order)
    }
    return {
      ...engine,
      trees: runtime.agents.groups.map((group) => this.tree(group)),
      keys: Object.fromEntries(savedKeys(runtime).map((key) => [key.name, this.key(key)])),
      parts: {
        ...saveEach(runtime.parts, (part, name) => rows.part(name, part)),
        ...saveEach(runtime.systems, (system, name) => saveSystem(name, system, rows)),
      },
    } as unknown as SavedState
  }

  objects(): SavedObjects {
    const keys = savedKeys(this.runtime).flatMap((key) => {
      const codec = key.kind === 'object' && objectCodec(`key "${key.name}"`, key.type!)
      return codec
        ? [[key.name, this.holdersOf(key).map((entity) => codec.save(key.columns[0]!.array[entity], entity))]]
        : []
    })
    return { keys: Object.fromEntries(keys), trees: this.runtime.agents.groups.map((group) => this.treeObjects(group)) }
  }

  private tree(group: Group): SavedTree {
    const {
      tree,
      rows: { count },
    } = group
    const slots = Object.values(groupStores(group)).flatMap((store) =>
      savedFields(store).map((field) => [field.name, this.rows.save(store, { first: 0, count }, { fields: [field] })]),
    )
    return { name: tree.name, fingerprint: fingerprintOf(tree), agents: count, slots: Object.fromEntries(slots) }
  }

  private treeObjects({ rows }: Group): Record<string, Json[]> {
    const saved = rows.layout.objects.flatMap((field, index, { length }) => {
      const codec = fieldCodec(field, this.runtime.blackboard)
      const saveRow = (_: unknown, row: number): Json =>
        codec!.save(rows.objects[row * length + index], rows.entityAt(row))
      return codec ? [[field.name, Array.from({ length: rows.count }, saveRow)]] : []
    })
    return Object.fromEntries(saved)
  }

  private key(key: Key): SavedState['keys'][string] {
    const lanes = keyStores(this.runtime, key).map((store) => this.rows.save(store, this.holdersOf(key), { gone: 0 }))
    return { type: typeName(key.type!), lanes }
  }

  private holdersOf(key: Key): readonly number[] {
    return key.type!.shared ? [0] : this.order
  }
}
