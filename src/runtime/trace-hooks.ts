import type { LeafError } from '../core/errors.js'
import type { Group } from './group.js'

/** Why a whole tree was aborted: an error, one of the engine's words, or a phrase from a system. */
export type AbortReason = LeafError | 'detached' | 'swapped' | 'reset' | 'restored' | { readonly phrase: string }

/** What the engine tells a tracer. A game without one carries none of its code. */
export interface TraceHooks {
  watches(entity: number): boolean
  /** Runs the turn of the watched agent under the cursor. */
  takeTurn(entity: number): void
  inserted(entity: number, group: Group): void
  aborted(entity: number, why: AbortReason): void
  left(entity: number): void
  /** A checkpoint has replaced every agent's state, and its flag. */
  rewound(): void
  /** The tick is over, and the system may be called. */
  ticked(): void
}
