import type { Copier } from '../core/copier.js'
import { isJson, type Json } from '../core/data.js'
import { checkOptions, describe, type LeafError, PicketError } from '../core/errors.js'
import type { NumberArray } from '../core/keys.js'
import { checkedFunction, refuseSetting } from '../core/settings.js'
import type { Runtime } from '../runtime/runtime.js'
import { checkPart } from '../snapshot/format.js'
import { type FieldTypes, fieldsOf, offsetsOf } from '../state/fields.js'
import type { EntityHandles } from '../state/handles.js'
import { type Queue, RowQueue } from '../state/queue.js'
import { arrayCollection, numbersCollection } from '../state/store.js'
import type { SnapshotPart, SystemHooks, SystemState } from '../state/system-state.js'
import { EntityTable, type Table } from '../state/table.js'
import { NO_AGENTS, RuntimeAgents, type SystemAgents } from './agents.js'
import { type KeyValues, type SystemKey, systemKey } from './keys.js'
import { TickCheck } from './tick-check.js'

/** What a system is built with. The state that it declares, while it is created, joins snapshots and the hash. */
export interface SystemContext {
  readonly entities: EntityHandles
  readonly agents: SystemAgents

  /** `onRemove` is called just before a row goes, except in a restore. */
  table<F extends FieldTypes>(name: string, fields: F, onRemove?: (row: number) => void): Table<F>
  /** With `null` for a name, it is working memory, which snapshots leave out. */
  queue<F extends FieldTypes>(name: string | null, fields: F): Queue<F>
  /** Declares a typed array, such as a grid, and returns it. */
  array<T extends NumberArray>(name: string, array: T): T
  /** An object of single numbers, which start as 0. */
  numbers<F extends FieldTypes>(name: string, fields: F): { -readonly [Name in keyof F]: number }
  /** A value that gives the state its meaning, such as a grid's width. A snapshot with another is refused. */
  setting(name: string, value: Json): void
  /** For state that is no numbers. */
  part(name: string, part: SnapshotPart): void
  /** @internal For state that only checkpoints hold, such as which map is in use. */
  copier(copier: Copier): void
  /** @internal Whether the inspector is playing old frames again, which debug drawing should not show. */
  isReplaying(): boolean
  /** @internal Says that it writes some of the game's columns, so that checkpoints can tell if they lack them. */
  writes(option: string, columns: () => readonly object[]): void
  /** @internal Runs `check` once in a few ticks of the trees, to warn of a likely mistake. */
  audit(check: () => void): void
  /** @internal For a system that needs a tick. `effect` completes the warning "it has never been ticked, so …". */
  checkTicks(effect: string, hasWork: () => boolean): TickCheck
  /** @internal Tells other systems when the zeros in one of its vector keys stand for no value. */
  emptyWhen(key: string, isEmpty: (agent: number) => boolean): void
  /** @internal False unless the system that writes the key says so. */
  isEmpty(key: string, agent: number): boolean
  on(hooks: SystemHooks): void

  key(name: string): SystemKey
  /** A key that this system alone writes. `option` is what messages call the setting that named it. */
  claimKey<Kind extends keyof KeyValues>(name: string, kind: Kind, option?: string): SystemKey<KeyValues[Kind]>
  /** Throws once the system, or what it belongs to, has been disposed. */
  assertUsable(): void
}

/** What a system belongs to. */
export interface SystemHost {
  readonly entities: EntityHandles
  /** Absent in a world without trees. */
  readonly runtime?: Runtime
  assertUsable(): void
  /** Reports a throw that must not interrupt a despawn. */
  report(error: LeafError): void
  /** Returns a function that stops the calls. */
  onDespawn(listener: (entity: number) => void): () => void
}

const HOOKS = ['beforeSnapshot', 'afterRestore', 'onRestart'] as const
const NO_KEYS = 'a world has no keys; pass its behavior system instead'

/** By spelling alone, the nearest hook to `onRestore` would be `onRestart`, which is for something else. */
function checkHookNames(hooks: SystemHooks): void {
  const wrong = Object.keys(hooks ?? {}).find(
    (name) => /^(on|after)?(restore|rewind|load)/i.test(name) && name !== 'afterRestore',
  )
  if (wrong) throw new PicketError(`on: unknown option ${describe(wrong)}; did you mean "afterRestore"?`)
  checkOptions('on', hooks, HOOKS)
}

export function createContext(system: string, creator: string, host: SystemHost, state: SystemState): SystemContext {
  const { entities, runtime } = host
  const assertCreating = (what: string): void => {
    if (state.instance) throw new PicketError(`the system ${describe(system)} must declare ${what} while it is created`)
  }
  const declare = <T, U extends T>(into: Map<string, T>, name: string, value: U): U => {
    if (typeof name !== 'string') refuseSetting(`the name of the ${system}'s state`, 'a string', name)
    assertCreating(describe(name))
    if (into.has(name)) throw new PicketError(`the system ${describe(system)} declares ${describe(name)} twice`)
    into.set(name, value)
    return value
  }
  return {
    entities,
    agents: runtime ? new RuntimeAgents(runtime) : NO_AGENTS,
    table(name, fields, onRemove) {
      const table = new EntityTable(fieldsOf(fields), entities, checkedFunction('onRemove', onRemove))
      return declare(state.collections, name, Object.assign(table, { offsets: offsetsOf(fields) }))
    },
    queue(name, fields) {
      const queue = Object.assign(new RowQueue(fieldsOf(fields)), { offsets: offsetsOf(fields) })
      if (queue.width === 0) throw new PicketError(`queue ${describe(name)} needs a field`)
      return name === null ? queue : declare(state.collections, name, queue)
    },
    array(name, array) {
      if (!ArrayBuffer.isView(array) || /^Big|DataView/.test(array.constructor.name))
        refuseSetting(describe(name), 'a typed array of numbers', array)
      declare(state.collections, name, arrayCollection(array))
      return array
    },
    numbers(name, types) {
      const fields = fieldsOf(types)
      // A prototype of its own keeps V8 from sharing its layout with objects that would box the numbers.
      const numbers = Object.assign(Object.create({}), Object.fromEntries(fields.map((field) => [field.name, 0])))
      declare(state.collections, name, numbersCollection(numbers, fields))
      return numbers
    },
    setting: (name, value) =>
      void declare(state.settings, name, isJson(value) ? value : refuseSetting(describe(name), 'plain data', value)),
    part: (name, part) => void declare(state.parts, name, checkPart(name, part)),
    copier: (copier) => void state.copiers.push(copier),
    isReplaying: () => runtime?.isReplaying === true,
    writes: (option, columns) => void state.writtenColumns.set(option, columns),
    audit: (check) => void state.audits.push(check),
    checkTicks(effect, hasWork) {
      const check = new TickCheck(creator, effect, hasWork)
      if (runtime) state.audits.push(() => check.audit(runtime.clock))
      return check
    },
    emptyWhen: (key, isEmpty) => void state.emptyTests.set(key, isEmpty),
    isEmpty(key, agent) {
      if (runtime) for (const other of runtime.systems.values()) if (other.emptyTests.get(key)?.(agent)) return true
      return false
    },
    on(hooks) {
      checkHookNames(hooks)
      for (const name of HOOKS)
        if (checkedFunction(name, hooks[name]) && state.hooks[name])
          throw new PicketError(`the system ${describe(system)} has the hook ${name} already`)
      Object.assign(state.hooks, hooks)
    },
    key(name) {
      if (!runtime) throw new PicketError(`it reads key ${describe(name)}, but ${NO_KEYS}`)
      return systemKey(runtime, runtime.blackboard.key(name))
    },
    claimKey(name, kind, option = system) {
      assertCreating('its keys')
      if (!runtime) throw new PicketError(`${option}: ${NO_KEYS}`)
      const key = runtime.blackboard.key(name)
      const [writer] = [...runtime.systems].find(([, other]) => other.claimedKeys.includes(key)) ?? []
      const fault = key.type?.shared
        ? 'is shared, but each agent needs its own'
        : writer !== undefined
          ? `is written by the ${writer} already; give each its own`
          : key.kind !== kind
            ? `must be of the kind ${kind}, but is ${key.kind}`
            : state.claimedKeys.includes(key) && 'is named twice'
      if (fault) throw new PicketError(`${option}: key ${describe(name)} ${fault}`)
      state.claimedKeys.push(key)
      return systemKey(runtime, key) as SystemKey<never>
    },
    assertUsable() {
      host.assertUsable()
      if (state.isDisposed) throw new PicketError(`the system ${describe(system)} has been disposed`)
    },
  }
}
