import type { NumberArray } from '../core/keys.js'
import type { Backend } from '../runtime/api.js'
import type { BoardArrays } from './board.js'
import type { SentKey } from './storage.js'

/** The name of a pool's workers, by which `serveTrees` knows that it is in one. */
export const WORKER_NAME = 'picket-pool'

/** From a worker, once: the fingerprints of the trees that it has. */
export interface Ready {
  readonly trees: readonly string[]
}

/** To a worker, whenever the trees in use or any of the arrays have changed. */
export interface Layout {
  readonly backend: Backend
  readonly schema: Record<string, SentKey>
  /** In tick order: each tree's fingerprint, and its number in the roster. */
  readonly trees: readonly (readonly [fingerprint: string, id: number])[]
  readonly stores: ReadonlyMap<string, NumberArray>
  readonly board: BoardArrays
  readonly outbox: SharedArrayBuffer
}
