import { isRecord, type Json, own } from '../core/data.js'
import { engineNumbers, entityStores, groupStores, keyStores } from '../runtime/declared.js'
import type { Group } from '../runtime/group.js'
import type { Runtime } from '../runtime/runtime.js'
import type { Key } from '../state/key.js'
import {
  damaged,
  type RestoreOptions,
  type SavedObjects,
  type SavedState,
  type SavedTree,
  type Snapshot,
} from './format.js'
import { checkNames, matchEntities, matchKeys, matchTrees } from './matching.js'
import { fieldCodec, objectCodec, type ValueCodec } from './objects.js'
import { RowReader, savedFields } from './rows.js'
import { loadSystem } from './systems.js'
import { fromVersion1 } from './version-1.js'
import { fromVersion2 } from './version-2.js'
import { fromVersion3 } from './version-3.js'
import { fromVersion4 } from './version-4.js'

/** Each converts to the version after its own. Version 5 needs none, since rows may still be dense. */
const MIGRATIONS = [fromVersion1, fromVersion2, fromVersion3, fromVersion4]

type Write = () => void

/** Reads and checks everything first, so that a refusal leaves the world as it was. */
export function restore(runtime: Runtime, snapshot: Snapshot, options: RestoreOptions): void {
  const { agents, lifecycle, parts, systems } = runtime
  const given = checkedState(runtime, snapshot.state)
  const state = MIGRATIONS.slice(snapshot.version - 1).reduce((older, migrate) => migrate(older, systems), given)
  const objects = snapshot.objects as SavedObjects
  if (!isRecord(objects?.keys) || !Array.isArray(objects.trees)) damaged('its objects cannot be read')

  const loader = new Loader(runtime, matchEntities(runtime, snapshot.entities, options), state)
  const matches = matchTrees(runtime, state.trees, options)
  const groups = matches.map(({ group }) => group)
  const keys = matchKeys(runtime, state.keys, groups, options)
  checkNames('parts', Object.keys(state.parts), [...systems.keys(), ...parts.keys()])
  const restarted = new Set(matches.flatMap(({ isChanged }, index) => (isChanged ? loader.membersOf(index) : [])))
  // Parts may bring back the game's columns, which a tree's copies of watched keys then read.
  const writes = [
    ...loader.engine(),
    ...keys.map((key) => loader.key(key, objects, restarted)),
    ...[...systems].flatMap(([name, system]) =>
      loadSystem(name, system, state.parts[name]!, loader.rows, !!options.migrate),
    ),
    ...[...systems.values()].map(
      ({ hooks }) =>
        () =>
          hooks.afterRestore?.(),
    ),
    ...[...parts].map(([name, part]) => loader.rows.part(name, part, state.parts[name]!)),
    ...matches.flatMap(({ group, isChanged }, index) => (isChanged ? [] : loader.tree(group, index, objects))),
  ]

  runtime.restores = (runtime.restores ?? 0) + 1
  lifecycle.whileClosing(() => {
    const staying = new Set(loader.order)
    for (const entity of agents.entities()) {
      if (!staying.has(entity)) lifecycle.detach(entity)
      else if (agents.groupOf(entity)) lifecycle.abort(entity, 'restored')
    }
  })
  loader.replaceAgents(groups)
  for (const write of writes) write()
  for (const { hooks } of systems.values()) for (const entity of restarted) hooks.onRestart?.(entity)
}

class Loader {
  readonly rows: RowReader
  /** The agents, in tick order. */
  readonly order: readonly number[]
  private readonly runtime: Runtime
  private readonly state: SavedState
  /** Each tree's first index in `order`. */
  private readonly starts: number[] = [0]

  constructor(runtime: Runtime, ids: readonly number[], state: SavedState) {
    this.runtime = runtime
    this.rows = new RowReader(runtime.handles, ids)
    this.state = state
    for (const tree of state.trees) this.starts.push(this.starts.at(-1)! + tree.agents)
    if (this.starts.at(-1)! > ids.length) damaged('it has more agents than entities')
    this.order = ids.slice(0, this.starts.at(-1))
    for (const entity of this.order) runtime.blackboard.checkNewAgent(entity, undefined)
  }

  replaceAgents(groups: readonly Group[]): void {
    const { agents, scheduler, lifecycle, handles } = this.runtime
    for (const entity of agents.entities()) {
      agents.remove(entity)
      scheduler.schedule.clear(entity)
    }
    agents.compact()
    groups.forEach((group, index) => {
      this.runtime.remember(group)
      // An exit hook may have removed an entity since it was checked.
      for (const entity of this.membersOf(index)) if (handles.exists(entity)) lifecycle.join(entity, group)
    })
  }

  engine(): Write[] {
    const state = this.state as Record<string, Json>
    const numbers = Object.entries(engineNumbers(this.runtime)).map(([name, [owner, property]]) => () => {
      Reflect.set(owner, property, state[name])
    })
    const arrays = Object.entries(entityStores(this.runtime)).flatMap(([name, store]) => {
      if (savedFields(store).length === 0 || (store.isUsed && state[name] === null)) return []
      const copy = this.rows.load(`its "${name}"`, store, state[name], this.order.length)
      return () =>
        this.eachAgent(this.order, (entity, i) => {
          store.reserve?.(entity)
          copy(i, store.data, entity)
          store.refresh?.(entity)
        })
    })
    return [...numbers, ...arrays]
  }

  key(key: Key, objects: SavedObjects, restarted: ReadonlySet<number>): Write {
    const { blackboard } = this.runtime
    const type = key.type!
    const what = `key "${key.name}"`
    const saved = own(this.state.keys, key.name)
    // Joining has given each agent the initial value already.
    if (!saved) return () => type.shared && blackboard.write(0, key, type.initial)
    const count = type.shared ? 1 : this.order.length
    const eachHolder = (write: (entity: number, index: number) => void): void =>
      type.shared
        ? write(0, 0)
        : this.eachAgent(this.order, (entity, i) => (key.isLocal && restarted.has(entity)) || write(entity, i))

    if (!type.storage) {
      const values = loadAll(what, objectCodec(what, type), own(objects.keys, key.name), count)
      return () => eachHolder((entity, i) => blackboard.write(entity, key, values?.[i]?.(entity)))
    }
    const columns = keyStores(this.runtime, key).map(
      (store, i) => [store, this.rows.load(what, store, saved.lanes?.[i], count)] as const,
    )
    return () => {
      for (const [store, copy] of columns) eachHolder((entity, i) => copy(i, store.data, entity))
    }
  }

  tree(group: Group, index: number, objects: SavedObjects): Write {
    const { agents, blackboard } = this.runtime
    const { rows } = group
    const saved = this.state.trees[index]!
    const slots = Object.values(groupStores(group)).flatMap((store) =>
      savedFields(store).map((field) => {
        const what = `slot ${field.name} of tree "${saved.name}"`
        return [store, this.rows.load(what, store, saved.slots[field.name], saved.agents, [field])] as const
      }),
    )
    const fields = rows.layout.objects.map((field) =>
      loadAll(
        `${field.name} of tree "${saved.name}"`,
        fieldCodec(field, blackboard),
        own(objects.trees[index] ?? {}, field.name),
        saved.agents,
      ),
    )
    return () =>
      this.eachAgent(this.membersOf(index), (entity, i) => {
        const row = agents.rowOf(entity)
        for (const [store, copy] of slots) copy(i, store.data, row)
        for (const [at, values] of fields.entries()) rows.objects[row * fields.length + at] = values?.[i]?.(entity)
      })
  }

  membersOf(tree: number): number[] {
    return this.order.slice(this.starts[tree], this.starts[tree + 1])
  }

  private eachAgent(entities: readonly number[], visit: (entity: number, index: number) => void): void {
    entities.forEach((entity, index) => {
      if (this.runtime.agents.groupOf(entity)) visit(entity, index)
    })
  }
}

function loadAll(
  what: string,
  codec: ValueCodec | undefined,
  saved: readonly Json[] | undefined,
  count: number,
): ((entity: number) => unknown)[] | undefined {
  if (!codec || saved === undefined) return undefined
  if (!Array.isArray(saved) || saved.length !== count) damaged(`${what} has the wrong length`)
  return saved.map((data) => codec.load(data))
}

function checkedState(runtime: Runtime, data: Json): SavedState {
  const state = data as SavedState
  const isTree = (tree: SavedTree): boolean => isRecord(tree?.slots) && Number.isInteger(tree.agents) && tree.agents > 0
  const isSound =
    isRecord(state?.keys) &&
    isRecord(state.parts) &&
    Array.isArray(state.trees) &&
    state.trees.every(isTree) &&
    Object.keys(engineNumbers(runtime)).every((name) => Number.isFinite(own(state, name)))
  return isSound ? state : damaged('its state cannot be read')
}
