import { offsetsOf, type SystemContext, type Table } from '../system/index.js'
import { Flag, WALKER } from './walker.js'

const Walker = WALKER

const FIELDS = {
  /** Of the path that it last changed to. */
  cost: 'number',
  /** How many of its changes of path have left it no nearer than the one before. */
  count: 'number',
  /** Left of its hold, or else until it may be reviewed again, which ends a commitment. */
  seconds: 'number',
  /** During a hold: a path up to this cost counts as the old way. */
  wantedCost: 'number',
  /** What its old way cost at its last hold, if it has not committed since. */
  costAtHold: 'number',
  /** The least that its old way has cost at any commitment, and how many have followed that one. */
  leastCost: 'number',
  stalls: 'number',
} as const
const Setback = offsetsOf(FIELDS)

/** After so many, it starts to back off: for a second, and then twice as long each time. */
const FREE_SETBACKS = 2
/** A commitment lasts this many times as long as a hold, and as many times again if the last one gained nothing. */
const COMMITMENT = 4
/** After so many commitments that have got it no nearer, the order fails. */
const MAX_STALLS = 5
/** A way is cheaper than before if it costs less than this share of that. It covers rounding. */
const PROGRESS = 1 - 1e-6

/** What a walker does about a detour. */
export const TAKE = 0
export const HOLD = 1
export const COMMIT = 2
export const GIVE_UP = 3

/**
 * Exponential backoff for walkers whose way keeps changing. Without it, a door that opens and shuts in turn would send
 * one to and fro for ever. With it, the walker waits for the door, and walks only while that is open. If that
 * gains nothing, it commits to the detour for a while.
 */
export class Setbacks {
  /** Set these before `judgeDetour` and `noteShortcut`: the cost of the new path, and of the old. */
  cost: number = Number.NaN
  oldCost: number = Number.NaN
  private readonly table: Table
  private readonly walkers: Table

  constructor(context: SystemContext, walkers: Table) {
    this.table = context.table('setbacks', FIELDS)
    this.walkers = walkers
  }

  forget(entity: number): void {
    this.table.remove(entity)
  }

  /** Calls `onExpiry` with the row of each walker whose time is up. */
  tick(clock: { readonly dt: number }, onExpiry: (row: number) => void): void {
    const { data, entities, count } = this.table
    for (let index = 0, at = Setback.seconds; index < count; index++, at += Setback.width) {
      if (data[at]! <= 0) continue
      data[at]! -= clock.dt
      const row = this.walkers.rowOf(entities[index]!)
      if (data[at]! <= 0 && row >= 0) onExpiry(row)
    }
  }

  isBackingOff(entity: number): boolean {
    const index = this.table.rowOf(entity)
    return index >= 0 && this.table.data[index * Setback.width + Setback.count]! >= FREE_SETBACKS
  }

  mayReview(entity: number): boolean {
    const index = this.table.rowOf(entity)
    return index < 0 || this.table.data[index * Setback.width + Setback.seconds]! <= 0
  }

  /** For a path that a review has found. */
  noteShortcut(row: number): void {
    const at = this.entryOf(row)
    const { data } = this.table
    if (this.cost >= data[at + Setback.cost]!) {
      this.startTimer(at)
      data[at + Setback.count]!++
    }
    data[at + Setback.cost] = this.cost
  }

  /** For a path that is costlier than the walker expected, or any path during a hold. */
  judgeDetour(row: number): number {
    const at = this.entryOf(row)
    const { data } = this.table
    const flags = this.walkers.data[row * Walker.width + Walker.flags]!
    if ((flags & Flag.Holding) !== 0) {
      if (this.cost > data[at + Setback.wantedCost]!)
        return data[at + Setback.seconds]! > 0 ? HOLD : this.commit(row, at)
      data[at + Setback.seconds] = 0
      return TAKE
    }
    // Where nothing opens, as when a player builds a maze, there is nothing to wait for.
    const isRepeat = (flags & Flag.SawEasing) !== 0 && this.cost >= PROGRESS * data[at + Setback.cost]!
    if (!isRepeat || data[at + Setback.count]! < FREE_SETBACKS) {
      if (isRepeat) data[at + Setback.count]!++
      this.noteDetour(row, at)
      return TAKE
    }
    if (this.oldCost >= PROGRESS * data[at + Setback.costAtHold]!) return this.commit(row, at)
    this.startTimer(at)
    data[at + Setback.costAtHold] = this.oldCost
    data[at + Setback.wantedCost] = (this.cost + this.oldCost) / 2
    return HOLD
  }

  private commit(row: number, at: number): number {
    const { data } = this.table
    const isNearer = this.oldCost < PROGRESS * data[at + Setback.leastCost]!
    data[at + Setback.stalls] = isNearer ? 0 : data[at + Setback.stalls]! + 1
    if (isNearer) data[at + Setback.leastCost] = this.oldCost
    this.startTimer(at)
    data[at + Setback.seconds]! *= isNearer ? COMMITMENT : COMMITMENT * COMMITMENT
    data[at + Setback.count]!++
    data[at + Setback.costAtHold] = Infinity
    this.noteDetour(row, at)
    return data[at + Setback.stalls]! > MAX_STALLS ? GIVE_UP : COMMIT
  }

  private noteDetour(row: number, at: number): void {
    this.table.data[at + Setback.cost] = this.cost
    this.walkers.data[row * Walker.width + Walker.flags]! &= ~Flag.SawEasing
  }

  private startTimer(at: number): void {
    const { data } = this.table
    const doublings = data[at + Setback.count]! - FREE_SETBACKS
    data[at + Setback.seconds] = doublings < 0 ? 0 : 1 << Math.min(20, doublings)
  }

  private entryOf(row: number): number {
    const entity = this.walkers.entities[row]!
    const isNew = this.table.rowOf(entity) < 0
    const at = this.table.add(entity) * Setback.width
    const { data } = this.table
    if (isNew) data[at + Setback.cost] = data[at + Setback.costAtHold] = data[at + Setback.leastCost] = Infinity
    return at
  }
}
