import type { Cursor } from '../compiler/machine.js'
import { capacityFor, resized } from './grow.js'
import { CLOCK_SLACK } from './scope.js'

const PAUSED = 0
const PAUSED_AT = 1
const PACED = 2
const INTERVAL = 3
const DUE = 4
const LAST_TURN = 5
export const SCHEDULE_WIDTH = 6

/** In `PACED`, in place of 1. */
const HURRIED = 2

/** Multiples of this spread evenly over [0, 1), however many there are. */
const GOLDEN = 0.6180339887498949

/** Pauses and tick intervals, by entity. It takes no memory until one is used. */
export class Schedule {
  /** How many intervals have been set, which picks the next one's phase. */
  staggered = 0
  /** By entity, a time before which a marked agent has no turn. Compact, since a tick reads it for every one. */
  gates: Float64Array = new Float64Array(0)
  table: Float64Array = new Float64Array(0)
  private readonly cursor: Cursor

  constructor(cursor: Cursor) {
    this.cursor = cursor
  }

  isPaused(entity: number): boolean {
    return entity < this.gates.length && this.gates[entity] === Infinity
  }

  /** The time by the agent's timers, which a pause stops. */
  clockOf(entity: number): number {
    return this.isPaused(entity) ? this.field(entity, PAUSED_AT) : this.cursor.time
  }

  /** Whether the agent has to ask for its turns. */
  isMarked(entity: number): boolean {
    return this.isPaused(entity) || this.field(entity, PACED) !== 0
  }

  pause(entity: number): void {
    if (this.isPaused(entity)) return
    const at = this.reserve(entity)
    this.table[at + PAUSED] = 1
    this.table[at + PAUSED_AT] = this.cursor.time
    this.setGate(entity)
  }

  /** Returns how long the pause lasted. */
  resume(entity: number): number {
    if (!this.isPaused(entity)) return 0
    const at = entity * SCHEDULE_WIDTH
    const lasted = this.cursor.time - this.table[at + PAUSED_AT]!
    this.table.fill(0, at + PAUSED, at + PACED)
    if (this.table[at + PACED] !== 0) {
      this.table[at + DUE]! += lasted
      this.table[at + LAST_TURN]! += lasted
    }
    this.setGate(entity)
    return lasted
  }

  /** False if that is its interval already. */
  setInterval(entity: number, seconds: number): boolean {
    if (seconds === this.field(entity, INTERVAL)) return false
    const at = this.reserve(entity)
    const now = this.clockOf(entity)
    if (this.table[at + PACED] === 0) this.table[at + LAST_TURN] = now
    // An interval of 0 stays paced for one more turn, which hands over the time since the last.
    this.table[at + PACED] ||= 1
    this.table[at + INTERVAL] = seconds
    this.table[at + DUE] = now + seconds * ((++this.staggered * GOLDEN) % 1)
    this.setGate(entity)
    return true
  }

  /** Brings a paced agent's next turn forward to the next tick, and leaves its later ones where they were. */
  hurry(entity: number): void {
    if (this.field(entity, PACED) === 0) return
    this.table[entity * SCHEDULE_WIDTH + PACED] = HURRIED
    this.setGate(entity)
  }

  /** Whether a marked agent's turn has come. If so, sets the cursor's `dt`. */
  takeTurn(entity: number): boolean {
    const { table, cursor } = this
    const at = entity * SCHEDULE_WIDTH
    const late = cursor.time - table[at + DUE]! + CLOCK_SLACK
    if (table[at + PAUSED] !== 0 || (late < 0 && table[at + PACED] !== HURRIED)) return false
    const interval = table[at + INTERVAL]!
    cursor.dt = cursor.time - table[at + LAST_TURN]!
    if (interval === 0) this.clear(entity)
    else {
      table[at + LAST_TURN] = cursor.time
      table[at + PACED] = 1
      if (late >= 0) table[at + DUE]! += interval * (Math.floor(late / interval) + 1)
    }
    this.setGate(entity)
    return true
  }

  clear(entity: number): void {
    const at = entity * SCHEDULE_WIDTH
    if (at >= this.table.length) return
    this.table.fill(0, at, at + SCHEDULE_WIDTH)
    this.gates[entity] = 0
  }

  field(entity: number, field: number): number {
    const at = entity * SCHEDULE_WIDTH + field
    return at < this.table.length ? this.table[at]! : 0
  }

  restore(entity: number, fields: ArrayLike<number>): void {
    const at = this.reserve(entity)
    this.table.set(fields, at)
    this.setGate(entity)
  }

  /** Makes room for the entity's gate, and returns where its fields are. */
  reserve(entity: number): number {
    const at = entity * SCHEDULE_WIDTH
    if (at >= this.table.length) {
      this.gates = resized(this.gates, capacityFor(entity + 1))
      this.table = resized(this.table, this.gates.length * SCHEDULE_WIDTH)
    }
    return at
  }

  /** It opens a little early, and `takeTurn` decides. */
  private setGate(entity: number): void {
    const { table } = this
    const at = entity * SCHEDULE_WIDTH
    this.gates[entity] = table[at + PACED] === HURRIED ? 0 : table[at + DUE]! - 2 * CLOCK_SLACK
    if (table[at + PAUSED] !== 0) this.gates[entity] = Infinity
  }
}
