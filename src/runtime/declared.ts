// Every number and array that the engine's state consists of. Snapshots, checkpoints and thread pools work from this file.
import type { NumberArray } from '../core/keys.js'
import { type Field, fieldsOf } from '../state/fields.js'
import type { Key } from '../state/key.js'
import type { Store } from '../state/store.js'
import type { Group } from './group.js'
import type { Runtime } from './runtime.js'
import { SCHEDULE_FIELDS } from './schedule.js'

/** An array with a row for each entity id. */
interface EntityStore extends Store {
  /** For an array that grows only when it is used: whether the entity's row is, and how to make room for it. */
  readonly isUsed?: (entity: number) => boolean
  reserve?(entity: number): void
  /** Works out again what follows from the entity's row. */
  refresh?(entity: number): void
}

/** A number or an array, wherever its owner keeps it. */
export function property<Owner, Name extends keyof Owner, Value = Owner[Name]>(
  owner: Owner,
  name: Name,
  replaced?: () => void,
): { data: Value } {
  return {
    get data() {
      return owner[name] as Value
    },
    set data(value) {
      owner[name] = value as Owner[Name]
      replaced?.()
    },
  }
}

function store<Owner>(owner: Owner, name: keyof Owner, fields: readonly Field[], replaced?: () => void): Store {
  return Object.assign(property<Owner, keyof Owner, NumberArray>(owner, name, replaced), { fields })
}

/** Each one's owner and property, by the name that a snapshot gives it. */
export function engineNumbers({ clock, lifecycle, scheduler }: Runtime): Record<string, [object, string]> {
  const at = <Owner extends object>(owner: Owner, name: keyof Owner & string): [object, string] => [owner, name]
  return {
    time: at(clock, 'time'),
    seed: at(lifecycle, 'seed'),
    admitted: at(lifecycle, 'joins'),
    staggered: at(scheduler.schedule, 'staggered'),
  }
}

export function entityStores({ blackboard, handles, agents, scheduler }: Runtime): Record<string, EntityStore> {
  const { schedule } = scheduler
  const derived = fieldsOf({ value: 'scratch' })
  const scheduleFields = fieldsOf(Object.fromEntries(SCHEDULE_FIELDS.map((name) => [name, 'number'])))
  return {
    streams: store(blackboard, 'streams', fieldsOf({ stream: 'number' })),
    schedule: Object.assign(store(schedule, 'table', scheduleFields), {
      isUsed: (entity: number) => schedule.isRestricted(entity),
      reserve: (entity: number) => schedule.reserve(entity),
      refresh(entity: number) {
        schedule.updateEarliest(entity)
        scheduler.updateFlag(entity)
      },
    }),
    earliest: store(schedule, 'earliest', derived),
    handles: store(handles, 'handles', derived),
    groupIds: store(agents, 'groupIds', derived),
    rowNumbers: store(agents, 'rowNumbers', derived),
  }
}

/** One for each of a key's columns, by entity id, or with one row if the key is shared. An object key has none. */
export function keyStores({ blackboard }: Runtime, key: Key): Store[] {
  const { kind, type, columns } = key
  const fields = fieldsOf({
    value: kind === 'entity' ? kind : type?.options ? { max: type.options.length - 1 } : 'number',
  })
  return kind === 'object' ? [] : columns.map((column) => store(column, 'array', fields, () => blackboard.link(key)))
}

/** A tree's arrays, by row. The fields of `bytes` and `floats` are the slots that its nodes have asked for. */
export function groupStores({ rows }: Group): Record<string, Store> {
  const derived = fieldsOf({ value: 'scratch' })
  const slotsIn = (bank: string): Field[] => rows.layout.slots.filter(({ slot }) => slot.bank === bank)
  const publish = (): void => rows.publish()
  return {
    entities: store(rows, 'entities', derived, publish),
    alarms: store(rows, 'alarms', derived, publish),
    bytes: store(rows, 'bytes', slotsIn('bytes'), publish),
    floats: store(rows, 'floats', slotsIn('floats'), publish),
  }
}

/** Every array that a tick of these groups reads or writes, under a name that is the same on every thread. */
export function allStores(runtime: Runtime, groups: readonly Group[]): Map<string, Store> {
  const named = (prefix: string, stores: Record<string, Store> | Store[]): [string, Store][] =>
    Object.entries(stores).map(([name, store]) => [`${prefix} ${name}`, store])
  return new Map([
    ...named('engine', entityStores(runtime)),
    ...[...runtime.blackboard.keys].flatMap(([name, key]) => named(`key ${name}`, keyStores(runtime, key))),
    ...groups.flatMap((group, i) => named(`tree ${i}`, groupStores(group))),
  ])
}
