import { isRecord, type Json, own } from '../core/data.js'
import { describe, unknownName } from '../core/errors.js'
import type { NumberArrayType } from '../core/keys.js'
import type { Field } from '../state/fields.js'
import type { Collection } from '../state/store.js'
import type { SystemState } from '../state/system-state.js'
import { damaged, refuse, type SavedRows, type SavedSystem } from './format.js'
import { checkNames } from './matching.js'
import { copyOfData } from './objects.js'
import { pack, packArray, packSparse, unpack } from './packing.js'
import { type RowReader, type RowWriter, savedFields } from './rows.js'

/** In order of name, so that the order of declarations decides nothing. */
export function byName<T>(items: Iterable<[string, T]>): [string, T][] {
  return [...items].sort(([a], [b]) => (a < b ? -1 : 1))
}

export function saveEach<T, U>(items: Iterable<[string, T]>, save: (item: T, name: string) => U): Record<string, U> {
  return Object.fromEntries(byName(items).map(([name, item]) => [name, save(item, name)]))
}

export function saveSystem(
  system: string,
  { settings, collections, parts }: SystemState,
  writer: RowWriter,
): SavedSystem {
  return {
    settings: saveEach(settings, copyOfData),
    state: saveEach(
      [...collections].filter(([, { count }]) => count > 0),
      (rows) => saveRows(rows, writer),
    ),
    parts: saveEach(parts, (part, name) => writer.part(`${system}.${name}`, part)),
  }
}

function saveRows(collection: Collection, writer: RowWriter): SavedRows {
  const { count, entities } = collection
  const names = new Map<string, number>()
  const members = entities && pack(Int32Array, count, (row) => writer.numberOf(entities[row]!))
  const values = writer.values(collection, collection, { names })
  return {
    count,
    fields: savedFields(collection).map(({ name }) => name),
    ...(members !== undefined && { entities: members }),
    rows: values instanceof Float64Array ? packSparse(values) : packArray(values),
    ...(names.size > 0 && { names: [...names.keys()] }),
  }
}

/** Checks the data and changes nothing. The functions that it returns apply it. */
export function loadSystem(
  system: string,
  { settings, collections, parts }: SystemState,
  data: Json,
  reader: RowReader,
  migrate: boolean,
): (() => void)[] {
  const saved = data as SavedSystem
  if (![saved?.settings, saved?.state, saved?.parts].every(isRecord)) damaged(`its ${system} cannot be read`)
  checkUp(system, own(saved.settings, 'up'), settings.get('up'))
  for (const [name, value] of settings) {
    const [was, is] = [JSON.stringify(own(saved.settings, name)), JSON.stringify(value)]
    if (was !== is && was !== undefined)
      refuse(`the snapshot's ${system} was saved with ${name} ${was}, but this system has ${is}`)
  }
  const needed = [...collections].filter(([name, rows]) => (rows.isFixed && rows.count > 0) || own(saved.state, name))
  checkNames(
    `state in its ${system}`,
    Object.keys(saved.state),
    needed.map(([name]) => name),
    migrate,
  )
  checkNames(`parts in its ${system}`, Object.keys(saved.parts), [...parts.keys()])
  return [
    ...[...collections].map(([name, rows]) =>
      loadRows(describe(`${system}.${name}`), rows, own(saved.state, name), reader, migrate),
    ),
    ...[...parts].map(([name, part]) => reader.part(`${system}.${name}`, part, saved.parts[name]!)),
  ]
}

/** Other settings may be absent on one side, but not `up`: without it a system is flat, which no migration changes. */
function checkUp(system: string, was: Json | undefined, is: Json | undefined): void {
  if ((was === undefined) === (is === undefined)) return
  const [saved, ours] = [was, is].map((up) => (up === undefined ? 'no "up"' : `up ${JSON.stringify(up)}`))
  refuse(`the snapshot's ${system} was saved with ${saved}, but this system has ${ours}`)
}

function loadRows(
  what: string,
  collection: Collection,
  saved: SavedRows | undefined,
  reader: RowReader,
  migrate: boolean,
): () => void {
  if (saved === undefined) return () => collection.isFixed || collection.replace(new Float64Array(0), 0, [])
  if (!Number.isInteger(saved?.count) || !Array.isArray(saved.fields)) damaged(`its ${what} cannot be read`)
  const { count, names = [] } = saved
  const ours = new Map(savedFields(collection).map((field) => [field.name, field]))
  const storage = collection.data.constructor as NumberArrayType
  // An array's one field is named after its type, which no migration converts.
  checkNames(`fields in its ${what}`, saved.fields, [...ours.keys()], ours.has(storage.name) ? undefined : migrate)
  if (collection.isFixed && count !== collection.count)
    refuse(`the snapshot's ${what} has length ${count}, but here it has ${collection.count}`)

  const indexOf = ({ name: field, oneOf, grows }: Field, number: number): number => {
    const name = names[number]
    if (typeof name !== 'string') damaged(`its ${what} is out of range`)
    const index = oneOf!.indexOf(name)
    if (index >= 0) return index
    return grows
      ? (oneOf as string[]).push(name) - 1
      : refuse(`the snapshot's ${what} has an ${unknownName(field, name, oneOf!)}`)
  }
  const copy = reader.load(
    `its ${what}`,
    collection,
    saved.rows,
    count,
    saved.fields.map((name) => ours.get(name)),
    indexOf,
  )
  const members = Array.from(
    collection.entities ? unpack(`its ${what}`, saved.entities, Int32Array, count) : [],
    (number) => reader.entityOf(number),
  )
  if (new Set(members).size < members.length) damaged(`its ${what} lists a member twice`)
  return () => {
    const data = new storage(count * collection.fields.length)
    for (let row = 0; row < count; row++) copy(row, data, row)
    collection.replace(data, count, members)
  }
}
