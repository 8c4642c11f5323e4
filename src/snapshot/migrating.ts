// What the migrations share.
import type { Json } from '../core/data.js'
import { messageOf } from '../core/errors.js'
import { damaged, type SavedRows, type SavedState, type SavedSystem, SnapshotError } from './format.js'
import { pack, unpack } from './packing.js'

export function convertSystem(
  name: string,
  state: SavedState,
  systems: ReadonlyMap<string, unknown>,
  convert: (saved: SavedSystem) => Json,
): SavedState {
  const saved = state.parts[name] as SavedSystem | undefined
  if (!(saved && systems.has(name))) return state
  try {
    return { ...state, parts: { ...state.parts, [name]: convert(saved) } }
  } catch (error) {
    if (error instanceof SnapshotError) throw error
    return damaged(`its ${name} cannot be read (${messageOf(error)})`)
  }
}

export function numbers(values: Readonly<Record<string, number>>): SavedRows {
  const fields = Object.keys(values)
  return { count: 1, fields, rows: pack(Float64Array, fields.length, (i) => values[fields[i]!]!) }
}

export function withZeros(saved: SavedRows, added: readonly string[]): SavedRows {
  const { count, fields, rows } = saved
  const values = unpack('a system', rows, Float64Array, count * fields.length)
  const width = fields.length + added.length
  const valueAt = (i: number): number =>
    i % width < fields.length ? values[Math.floor(i / width) * fields.length + (i % width)]! : 0
  return { ...saved, fields: [...fields, ...added], rows: pack(Float64Array, count * width, valueAt) }
}
