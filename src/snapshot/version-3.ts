// Converts version 3, in which walkers had no velocity. The names here must never change.
import type { Json } from '../core/data.js'
import type { SavedState, SavedSystem } from './format.js'
import { convertSystem, numbers, withZeros } from './migrating.js'
import { unpack } from './packing.js'

const CROWD = [
  ...['x', 'y', 'radius', 'kind', 'vx', 'vy', 'sidestepX', 'sidestepY', 'yielding', 'stall', 'isSqueezing', 'ignored'],
  ...['range', 'isPressed', 'neighbourCount', ...Array.from({ length: 6 }, (_, i) => `neighbours.${i}.row`)],
  ...['indexedX', 'indexedY', 'stuck', 'anchorX', 'anchorY', 'side', 'returns', 'resumeVx', 'resumeVy'],
]

export function fromVersion3(state: SavedState, systems: ReadonlyMap<string, unknown>): SavedState {
  return convertSystem('navigation', state, systems, navigation)
}

/** It is as if avoidance had been off: the next tick switches it on, and walkers set out from standing. */
function navigation({ settings, state, parts }: SavedSystem): Json {
  const walkers = state.walkers!
  const { count, fields, rows } = walkers
  const hasOwnRadius = unpack('its walkers', rows, Float64Array, count * fields.length).some(
    (value, i) => fields[i % fields.length] === 'radius' && value > 0,
  )
  return {
    settings,
    state: {
      ...state,
      walkers: withZeros(walkers, ['seenX', 'seenY', 'goalVx', 'goalVy', 'lead', 'group']),
      crowd: withZeros({ ...walkers, fields: [], rows: '' }, CROWD),
      flocks: { count: 0, fields: ['group', 'headingX', 'headingY'], rows: '', entities: '' },
      bodies: numbers({ hasOwnRadius: Number(hasOwnRadius) }),
      avoidance: numbers({ choice: 0, wasAvoiding: 0 }),
      neighbourIndex: numbers({ isStale: 1, turn: 0, drift: 0 }),
    },
    parts,
  } satisfies SavedSystem
}
