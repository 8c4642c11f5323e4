// Converts version 2, in which navigation saved its searches. The names here must never change.
import type { Json } from '../core/data.js'
import type { SavedState, SavedSystem } from './format.js'
import { convertSystem, numbers, withZeros } from './migrating.js'
import { pack } from './packing.js'

interface SavedSearch {
  readonly turn: number
  /** A navmesh's has no walls, or is null. */
  readonly planner: { readonly walls?: { columns: number; rows: number; stretches: number[] } } | null
}

export function fromVersion2(state: SavedState, systems: ReadonlyMap<string, unknown>): SavedState {
  return convertSystem('navigation', state, systems, navigation)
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
