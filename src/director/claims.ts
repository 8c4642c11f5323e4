import { type EntityHandles, type Offsets, offsetsOf, type SystemContext, type Table } from '../system/index.js'
import type { Cooling } from './cooling.js'

const CLAIM = {
  state: { max: 7 },
  target: 'entity',
  /** Seconds spent waiting. A holder keeps its bonus for them, which protects it from theft. */
  waited: 'number',
  /** Seconds since the token was granted, or since the claim fell idle. */
  age: 'number',
  /** The number of the node that asks or holds, plus 1; or `MANUAL`. */
  owner: 'number',
  /** It has stolen a token, and so is first in line. That token is not stolen again. */
  isThief: 'number',
  /** The request is against the enemy's own target, and ends when that changes. */
  followsTarget: 'number',
  /** How many nodes lie below the one that holds the token. Until one does, this field is `WAS_REFUSED`. */
  branch: 'number',
} as const

/** One enemy's request for, or hold on, a token of one kind of pool. */
export const Claim: Offsets<typeof CLAIM> = offsetsOf(CLAIM)

/** With `keepPlace`: 1 once a tick has left the request without a token. */
const WAS_REFUSED = Claim.branch

/** The owner of a claim that the game made with `request`. */
export const MANUAL = -1

// The states. A token is out from `GRANTED` on.
/** With a target, the enemy is not asking but keeps its place in line. */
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
  private readonly handles: EntityHandles
  private readonly cooling: Cooling
  private readonly keepsPlaces: boolean

  constructor(context: SystemContext, pools: number, cooling: Cooling, keepsPlaces: boolean) {
    this.keepsPlaces = keepsPlaces
    this.handles = context.entities
    this.pools = pools
    this.cooling = cooling
    this.table = context.table('claims', { pools: { repeat: pools, of: CLAIM } }, (row) => {
      for (let pool = 0; pool < pools; pool++) this.end(this.at(row, pool))
    })
  }

  /** Where the claims end in the table's data. They lie `Claim.width` apart. */
  get limit(): number {
    return this.table.count * this.pools * Claim.width
  }

  at(row: number, pool: number): number {
    return (row * this.pools + pool) * Claim.width
  }

  /** Where the enemy's claim is, or -1. */
  find(enemy: number, pool: number): number {
    const row = this.table.rowOf(enemy)
    return row < 0 ? -1 : this.at(row, pool)
  }

  enemyAt(at: number): number {
    return this.table.entities[(at / Claim.width / this.pools) | 0]!
  }

  poolAt(at: number): number {
    return ((at / Claim.width) | 0) % this.pools
  }

  /** Null if the target is gone. */
  targetAt(at: number): number | null {
    return this.handles.entityOf(this.table.data[at + Claim.target]!)
  }

  stateAt(at: number): number {
    return at < 0 ? IDLE : this.table.data[at + Claim.state]! | 0
  }

  /** Whether it has a token that has not been taken back. */
  isHolding(at: number): boolean {
    return this.stateAt(at) >= GRANTED && this.stateAt(at) <= COMMITTED
  }

  holdsAgainst(enemy: number, target: number): boolean {
    for (let pool = 0; pool < this.pools; pool++) {
      const at = this.find(enemy, pool)
      if (this.isHolding(at) && this.targetAt(at) === target) return true
    }
    return false
  }

  isCommitted(enemy: number): boolean {
    for (let pool = 0; pool < this.pools; pool++) if (this.stateAt(this.find(enemy, pool)) === COMMITTED) return true
    return false
  }

  /** Whether a token is in use by a branch that has this node in it, or by a manual request. */
  covers(at: number, node: number): boolean {
    if (this.stateAt(at) < HELD) return false
    const first = this.table.data[at + Claim.owner]!
    return first === MANUAL || (node >= first && node < first + this.table.data[at + Claim.branch]!)
  }

  /** Makes or renews a request, and returns where its claim is. A token in use stays as it is. */
  ask(enemy: number, pool: number, handle: number, owner: number, followsTarget: boolean): number {
    const at = this.at(this.table.add(enemy), pool)
    const { data } = this.table
    const state = this.stateAt(at)
    if (state >= HELD || (state !== IDLE && data[at + Claim.target] === handle)) return at
    data[at + Claim.state] = ASKED
    data[at + Claim.target] = handle
    data[at + Claim.owner] = owner
    data[at + Claim.followsTarget] = followsTarget ? 1 : 0
    data[at + Claim.age] = data[at + Claim.isThief] = data[at + WAS_REFUSED] = 0
    return at
  }

  /** Whether the enemy keeps a place in line without asking. */
  isAway(at: number): boolean {
    return this.stateAt(at) === IDLE && this.table.data[at + Claim.target] !== 0
  }

  refuse(at: number): void {
    if (this.keepsPlaces) this.table.data[at + WAS_REFUSED] = 1
  }

  /** This also cancels a theft that has not yet aborted the branch. */
  commit(at: number): void {
    if (this.stateAt(at) === HELD || this.stateAt(at) === STOLEN) this.table.data[at + Claim.state] = COMMITTED
  }

  /** The enemy's target has changed. */
  retarget(enemy: number): void {
    for (let pool = 0; pool < this.pools; pool++) {
      const at = this.find(enemy, pool)
      if (at >= 0 && this.table.data[at + Claim.followsTarget] !== 0 && this.stateAt(at) < HELD) this.cancel(at)
    }
  }

  /** Ends a request, unless its token is in use. */
  withdraw(at: number): void {
    if (this.stateAt(at) < HELD) this.end(at)
  }

  /** Ends a request, or hands a token back. One that was stolen or never used costs no cooldown and no place in line. */
  end(at: number): void {
    const { data } = this.table
    const state = this.stateAt(at)
    if (state === IDLE) return
    const wasUsed = state >= HELD && state !== STOLEN
    const wasRefused = state === STOLEN || (state < HELD && data[at + WAS_REFUSED] !== 0)
    // Otherwise an enemy that never takes what it asks for would have a token kept for it for ever.
    const wasSpurned = this.keepsPlaces && state === GRANTED && !wasRefused
    if (wasUsed) this.cooling.add(data[at + Claim.target]!, this.poolAt(at))
    if (wasUsed || wasSpurned) data[at + Claim.waited] = 0
    data[at + Claim.state] = IDLE
    data[at + Claim.age] = data[at + Claim.isThief] = data[at + Claim.branch] = 0
    if (!(this.keepsPlaces && wasRefused)) this.cancel(at)
  }

  /** As `end`, but no token will be kept for the enemy. */
  cancel(at: number): void {
    this.end(at)
    const { data } = this.table
    data[at + Claim.target] = data[at + Claim.owner] = data[at + Claim.followsTarget] = 0
  }
}
