import { capacityFor, resized } from '../core/arrays.js'
import { CLOCK_SLACK } from '../core/math.js'
import type { Clock } from './clock.js'

/** An entity's row in `table`. */
export const SCHEDULE_FIELDS = ['paused', 'pausedAt', 'throttled', 'interval', 'due', 'lastTurn'] as const
const PAUSED = 0
const PAUSED_AT = 1
const THROTTLED = 2
const INTERVAL = 3
const DUE = 4
const LAST_TURN = 5
const WIDTH = 6

/** In `THROTTLED`, in place of 1: the next turn is in the next tick. */
const WOKEN = 2

/** Multiples of this spread evenly over [0, 1), however many there are. */
const GOLDEN = 0.6180339887498949

/** Pauses and tick intervals, by entity. It takes no memory until one is used. */
export class Schedule {
  /** How many intervals have been set, which picks the next one's phase. */
  staggered = 0
  /** By entity, a time before which a flagged agent has no turn. Kept apart from `table`, since every tick reads it. */
  earliest: Float64Array = new Float64Array(0)
  table: Float64Array = new Float64Array(0)
  private readonly clock: Clock

  constructor(clock: Clock) {
    this.clock = clock
  }

  isPaused(entity: number): boolean {
    return entity < this.earliest.length && this.earliest[entity] === Infinity
  }

  /** The time by the agent's timers, which a pause stops. */
  clockOf(entity: number): number {
    return this.isPaused(entity) ? this.field(entity, PAUSED_AT) : this.clock.time
  }

  /** Whether the agent is paused or throttled. */
  isRestricted(entity: number): boolean {
    return this.isPaused(entity) || this.field(entity, THROTTLED) !== 0
  }

  pause(entity: number): void {
    if (this.isPaused(entity)) return
    const at = this.reserve(entity)
    this.table[at + PAUSED] = 1
    this.table[at + PAUSED_AT] = this.clock.time
    this.updateEarliest(entity)
  }

  /** Returns how long the pause lasted. */
  resume(entity: number): number {
    if (!this.isPaused(entity)) return 0
    const at = entity * WIDTH
    const lasted = this.clock.time - this.table[at + PAUSED_AT]!
    this.table.fill(0, at + PAUSED, at + THROTTLED)
    if (this.table[at + THROTTLED] !== 0) {
      this.table[at + DUE]! += lasted
      this.table[at + LAST_TURN]! += lasted
    }
    this.updateEarliest(entity)
    return lasted
  }

  /** False if that is its interval already. */
  setInterval(entity: number, seconds: number): boolean {
    if (seconds === this.field(entity, INTERVAL)) return false
    const at = this.reserve(entity)
    const now = this.clockOf(entity)
    if (this.table[at + THROTTLED] === 0) this.table[at + LAST_TURN] = now
    // An interval of 0 stays throttled for one more turn, which hands over the time since the last.
    this.table[at + THROTTLED] ||= 1
    this.table[at + INTERVAL] = seconds
    this.table[at + DUE] = now + seconds * ((++this.staggered * GOLDEN) % 1)
    this.updateEarliest(entity)
    return true
  }

  /** Brings a throttled agent's next turn forward to the next tick, and leaves its later ones where they were. */
  skipWait(entity: number): void {
    if (this.field(entity, THROTTLED) === 0) return
    this.table[entity * WIDTH + THROTTLED] = WOKEN
    this.updateEarliest(entity)
  }

  /** Whether a flagged agent's turn has come. If so, sets the cursor's `dt`. */
  takeTurn(entity: number, cursor: { dt: number }): boolean {
    const { table, clock } = this
    const at = entity * WIDTH
    const late = clock.time - table[at + DUE]! + CLOCK_SLACK
    if (table[at + PAUSED] !== 0 || (late < 0 && table[at + THROTTLED] !== WOKEN)) return false
    const interval = table[at + INTERVAL]!
    cursor.dt = clock.time - table[at + LAST_TURN]!
    if (interval === 0) this.clear(entity)
    else {
      table[at + LAST_TURN] = clock.time
      table[at + THROTTLED] = 1
      if (late >= 0) table[at + DUE]! += interval * (Math.floor(late / interval) + 1)
    }
    this.updateEarliest(entity)
    return true
  }

  clear(entity: number): void {
    const at = entity * WIDTH
    if (at >= this.table.length) return
    this.table.fill(0, at, at + WIDTH)
    this.earliest[entity] = 0
  }

  private field(entity: number, field: number): number {
    const at = entity * WIDTH + field
    return at < this.table.length ? this.table[at]! : 0
  }

  /** Makes room for the entity, and returns where its fields are. */
  reserve(entity: number): number {
    const at = entity * WIDTH
    if (at >= this.table.length) {
      this.earliest = resized(this.earliest, capacityFor(entity + 1))
      this.table = resized(this.table, this.earliest.length * WIDTH)
    }
    return at
  }

  /** It is a little early, to allow for rounding. `takeTurn` makes the exact test. */
  updateEarliest(entity: number): void {
    const { table } = this
    const at = entity * WIDTH
    this.earliest[entity] = table[at + THROTTLED] === WOKEN ? 0 : table[at + DUE]! - 2 * CLOCK_SLACK
    if (table[at + PAUSED] !== 0) this.earliest[entity] = Infinity
  }
}
