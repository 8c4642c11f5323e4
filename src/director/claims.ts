import type { EntityRefs } from '../runtime/entity-refs.js'
import { Table } from '../runtime/table.js'
import type { Cooling } from './cooling.js'

// The fields of a claim, which is one enemy's standing with one kind of pool.
export const STATE = 0
/** A handle. */
export const TARGET = 1
/** Seconds spent waiting. A holder keeps its bonus for them, as a guard against theft. */
export const WAITED = 2
/** Seconds since the token was granted, or since the claim fell idle. */
export const AGE = 3
/** The number of the node that asks or holds, plus 1; or `BY_HAND`. */
export const OWNER = 4
/** It has had a token taken from someone, and so is first in line. That token is not stolen again. */
export const IS_HEIR = 5
/** The request is against the enemy's own target, and ends when it turns away. */
export const IS_TIED = 6
/** How many nodes lie below the one that holds the token. */
export const BRANCH = 7
export const FIELDS = 8

export const BY_HAND = -1

// The states. A token is out from `GRANTED` on.
export const IDLE = 0
/** No tick has answered it yet. */
export const ASKED = 1
export const WAITING = 2
/** Set aside for a tree's next turn. */
export const GRANTED = 3
export const HELD = 4
export const COMMITTED = 5
/** In these two, the token stays out until the holder's branch has exited. */
export const STOLEN = 6
export const RECALLED = 7

/**
 * Who asks for a token, and who has one. No count of tokens is kept anywhere: what a pool has out is added up from the
 * claims on every tick, so none can be lost.
 */
export class Claims {
  /** Only enemies that have asked lately have a row. */
  readonly table: Table
  readonly pools: number
  private readonly refs: EntityRefs
  private readonly cooling: Cooling

  constructor(refs: EntityRefs, pools: number, cooling: Cooling) {
    this.refs = refs
    this.pools = pools
    this.cooling = cooling
    this.table = new Table(refs, {
      width: pools * FIELDS,
      handles: Array.from({ length: pools }, (_, pool) => pool * FIELDS + TARGET),
      onRemove: (row) => {
        for (let pool = 0; pool < pools; pool++) this.end(this.at(row, pool))
      },
    })
  }

  /** Where the claims end in the table's data. They lie `FIELDS` apart. */
  get limit(): number {
    return this.table.count * this.pools * FIELDS
  }

  at(row: number, pool: number): number {
    return (row * this.pools + pool) * FIELDS
  }

  /** Where the enemy's claim is, or -1. */
  find(enemy: number, pool: number): number {
    const row = this.table.rowOf(enemy)
    return row < 0 ? -1 : this.at(row, pool)
  }

  enemyAt(at: number): number {
    return this.table.entities[(at / FIELDS / this.pools) | 0]!
  }

  poolAt(at: number): number {
    return ((at / FIELDS) | 0) % this.pools
  }

  /** Null if the target is gone. */
  targetAt(at: number): number | null {
    return this.refs.entityOf(this.table.data[at + TARGET]!)
  }

  stateAt(at: number): number {
    return at < 0 ? IDLE : this.table.data[at + STATE]! | 0
  }

  holdsAgainst(enemy: number, target: number): boolean {
    for (let pool = 0; pool < this.pools; pool++) {
      const at = this.find(enemy, pool)
      if (this.stateAt(at) >= GRANTED && this.stateAt(at) <= COMMITTED && this.targetAt(at) === target) return true
    }
    return false
  }

  isCommitted(enemy: number): boolean {
    for (let pool = 0; pool < this.pools; pool++) if (this.stateAt(this.find(enemy, pool)) === COMMITTED) return true
    return false
  }

  /** Whether a token is in use by a branch that has this node in it, or by hand. */
  covers(at: number, node: number): boolean {
    if (this.stateAt(at) < HELD) return false
    const first = this.table.data[at + OWNER]!
    return first === BY_HAND || (node >= first && node < first + this.table.data[at + BRANCH]!)
  }

  /** Makes or renews a request, and returns where its claim is. A token in use stays as it is. */
  ask(enemy: number, pool: number, handle: number, owner: number, isTied: boolean): number {
    const at = this.at(this.table.add(enemy), pool)
    const { data } = this.table
    const state = this.stateAt(at)
    if (state >= HELD || (state !== IDLE && data[at + TARGET] === handle)) return at
    data[at + STATE] = ASKED
    data[at + TARGET] = handle
    data[at + OWNER] = owner
    data[at + IS_TIED] = isTied ? 1 : 0
    data[at + AGE] = data[at + IS_HEIR] = 0
    return at
  }

  /** This also foils a theft that has not yet reached the branch. */
  commit(at: number): void {
    if (this.stateAt(at) === HELD || this.stateAt(at) === STOLEN) this.table.data[at + STATE] = COMMITTED
  }

  /** The enemy's target has changed. */
  turnAway(enemy: number): void {
    for (let pool = 0; pool < this.pools; pool++) {
      const at = this.find(enemy, pool)
      if (at >= 0 && this.table.data[at + IS_TIED] !== 0) this.withdraw(at)
    }
  }

  /** Ends a request that has not come to a token in use. */
  withdraw(at: number): void {
    if (this.stateAt(at) < HELD) this.end(at)
  }

  /** Ends a request, or hands a token back. One that was stolen or never used costs no cooldown and no place in line. */
  end(at: number): void {
    const { data } = this.table
    const state = this.stateAt(at)
    if (state === IDLE) return
    const wasUsed = state >= HELD && state !== STOLEN
    const waited = wasUsed ? 0 : data[at + WAITED]!
    if (wasUsed) this.cooling.add(data[at + TARGET]!, this.poolAt(at))
    data.fill(0, at, at + FIELDS)
    data[at + WAITED] = waited
  }
}
