// Converts version 2, in which navigation saved its searches. The names here must never change.
import type { Json } from '../core/data.js'
import { messageOf } from '../core/errors.js'
import { damaged, type SavedRows, type SavedState, type SavedSystem, SnapshotError } from './format.js'
import { pack, unpack } from './packing.js'

interface SavedSearch {
  readonly turn: number
  /** A navmesh's has no walls, or is null. */
  readonly planner: { readonly walls?: { columns: number; rows: number; stretches: number[] } } | null
}

export function fromVersion2(state: SavedState, systems: ReadonlyMap<string, unknown>): SavedState {
  const saved = state.parts.navigation as SavedSystem | undefined
  if (!(saved && systems.has('navigation'))) return state
  try {
    return { ...state, parts: { ...state.parts, navigation: navigation(saved) } }
  } catch (error) {
    if (error instanceof SnapshotError) throw error
    return damaged(`its navigation cannot be read (${messageOf(error)})`)
  }
}

/** A search under way is dropped. Its walker is still marked as waiting, and so gets a new one. */
function navigation({ settings, state, parts }: SavedSystem): Json {
  const { turn, planner } = parts.search as unknown as SavedSearch
  const { walls } = planner ?? {}
  return {
    settings,
    state: {
      ...state,
      ...(state.walkers && {
        walkers: withZeros(state.walkers, ['flags', 'radius', 'ownSpeed', 'costBeyond', 'costSlack']),
      }),
      search: numbers({ searcher: 0, kind: 0, fromX: 0, fromY: 0, toX: 0, toY: 0, oldCost: 0, work: 0 }),
      routing: numbers({ turn, reviewTurn: 0, reviewsLeft: 0, debt: 0, reviewDebt: 0 }),
      // Every walker checks its way, in case the walls changed just before the save, or were not saved.
      changes: numbers({ left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity, isEased: 0 }),
      goalClock: numbers({ requests: 0 }),
      goalTally: { count: 256, fields: ['Int32Array'], rows: pack(Int32Array, 256, () => 0) },
    },
    parts: {
      map: walls ? { kind: 'grid', columns: walls.columns, rows: walls.rows, walls: walls.stretches, costs: [] } : null,
    },
  } satisfies SavedSystem
}

function numbers(values: Readonly<Record<string, number>>): SavedRows {
  const fields = Object.keys(values)
  return { count: 1, fields, rows: pack(Float64Array, fields.length, (i) => values[fields[i]!]!) }
}

function withZeros(saved: SavedRows, added: readonly string[]): SavedRows {
  const { count, fields, rows } = saved
  const values = unpack('its walkers', rows, Float64Array, count * fields.length)
  const width = fields.length + added.length
  const valueAt = (i: number): number =>
    i % width < fields.length ? values[Math.floor(i / width) * fields.length + (i % width)]! : 0
  return { ...saved, fields: [...fields, ...added], rows: pack(Float64Array, count * width, valueAt) }
}
