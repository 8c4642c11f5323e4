import type { Plane } from '../../spatial/plane.js'
import type { Point } from '../../spatial/point.js'
import { type Offsets, offsetsOf, type SystemContext, type Table } from '../../system/index.js'

const FIELDS = {
  /** Before the columns rounded it. Neighbours read the first six fields, so those lie together. */
  x: 'number',
  y: 'number',
  /** 0 for a walker that passes through others. */
  radius: 'number',
  kind: { max: 4 },
  vx: 'number',
  vy: 'number',
  /** The velocity that it would take if it were alone. Braking does not lower it, or a touch could keep it off its goal. */
  preferredX: 'scratch',
  preferredY: 'scratch',
  /** Its speed, but enough for a slow walker to be pushed aside. */
  topSpeed: 'scratch',
  /** The seconds over which it changes its velocity. 0 for one that is not in this step's `awake` list. */
  easeTime: 'scratch',
  /** The speed from which it can still brake for its goal. */
  speedLimit: 'scratch',
  /** How far off the point is that it must not step past. */
  stopDistance: 'scratch',
  /** After it has been steered: how near its corner it has to be steered again, to turn or to brake. */
  steerWithin: 'scratch',
  /** 1 if it touches another in this step. */
  isTouching: 'scratch',
  /** Its velocity in the step before. */
  lastVx: 'scratch',
  lastVy: 'scratch',
  /** Toward the immovable walkers that it touches. */
  blockerX: 'scratch',
  blockerY: 'scratch',
  /** As of its last search for neighbours. */
  pathLeft: 'scratch',
  /** The velocity that avoidance adds. */
  sidestepX: 'number',
  sidestepY: 'number',
  /** Of two that touch, the one with the higher number gives way. */
  yielding: 'number',
  /** Seconds for which it has made little headway or, if it is idle, has stayed near its anchor. */
  stall: 'number',
  /** 1 while it presses past those who would otherwise hold it up for good. */
  isSqueezing: { max: 1 },
  /** The row, plus 1, of a walker that it passes through. */
  ignored: 'number',
  /** The gap within which to search for neighbours next time. 0 makes it search in the next tick. */
  range: 'number',
  /** 1 if it has overlapped another since its last search. */
  isPressed: { max: 1 },
  neighbourCount: { max: 6 },
  /** Nearest first. After a removal, a row may be another walker's or nobody's until the next search. */
  neighbours: { repeat: 6, of: { row: { max: 536_870_912 } } },
  /** Where the neighbour index has it. */
  indexedX: 'number',
  indexedY: 'number',
  /** Seconds for which others, or an obstacle, have kept it near its anchor. For an idler: since a walker pushed it. */
  stuck: 'number',
  anchorX: 'number',
  anchorY: 'number',
  /** 1 or -1 while it follows a row of immovable walkers to one side. */
  side: 'number',
  /** How often it has gone back to its slot. A push by a walker who is not going back to a slot resets it. */
  returns: 'number',
  /** Its velocity when its last order ended, if that was just now. */
  resumeVx: 'number',
  resumeVy: 'number',
} as const

const INDEX = {
  /** 1 when a walker has come, gone or changed size since the neighbour index was built. */
  isStale: { max: 1 },
  /** The share of the rows that have had their search in this round. */
  turn: 'number',
  /** Since it was built: how many of its radii the fastest overlapping walker may have moved. */
  drift: 'number',
} as const

/** Files keep this in a constant of their own, which V8 folds as it does not an import. That saves a tenth of a tick. */
export const MEMBER: Offsets<typeof FIELDS> = offsetsOf(FIELDS)
export const MAX_NEIGHBOURS: number = FIELDS.neighbours.repeat

/** A member's `kind`. An idler is one that is `STANDING`. The last two cannot be pushed by the others. */
export const STANDING = 0
export const WALKING = 1
export const PAUSED = 2
export const IMMOVABLE = 3
export const IMMOVABLE_WALKING = 4

export function isWalking(kind: number): boolean {
  return kind === WALKING || kind === IMMOVABLE_WALKING
}

/** Whether the cosine between two members' preferred velocities is below `-cosine`. */
export function isOpposed(data: Float64Array, a: number, b: number, cosine: number): boolean {
  const ax = data[a + MEMBER.preferredX]!
  const ay = data[a + MEMBER.preferredY]!
  const bx = data[b + MEMBER.preferredX]!
  const by = data[b + MEMBER.preferredY]!
  const dot = ax * bx + ay * by
  return dot < 0 && dot * dot > cosine * cosine * (ax * ax + ay * ay) * (bx * bx + by * by)
}

/** An idler with a `stall` below this has just been moved. One that is only woken starts with this much. */
export const JUST_MOVED = 0.1
/** After this many returns to its slot, a walker passes through others. Otherwise two might displace each other for ever. */
export const MAX_RETURNS = 3

/** A list of rows that is filled afresh in each step. */
export class RowList {
  rows: Int32Array = new Int32Array(0)
  count = 0

  clear(capacity: number): void {
    if (this.rows.length < capacity) this.rows = new Int32Array(capacity)
    this.count = 0
  }

  push(row: number): void {
    this.rows[this.count++] = row
  }
}

/** What the crowd's phases share: this step's lists, and a table with a row for each walker, in the same order. */
export class Members {
  readonly table: Table
  /** The length of this step, in seconds. */
  dt: number = Number.NaN
  /** Those who move by a velocity, and are not at rest. */
  readonly awake: RowList = new RowList()
  /** Those who avoid nobody, and so keep exactly to their paths. */
  readonly exact: RowList = new RowList()
  /** The awake whose turn it is to search for neighbours. */
  readonly due: RowList = new RowList()
  readonly index: Record<keyof typeof INDEX, number>

  /** Called before a row goes, by `remove` or by a despawn. */
  onRemove: ((row: number) => void) | undefined

  private readonly position: Plane

  constructor(context: SystemContext, position: Plane) {
    this.position = position
    this.index = context.numbers('neighbourIndex', INDEX)
    // Makes V8 store it as a fraction from the start. A change in mid-game would discard the code that reads it.
    this.index.drift = Number.NaN
    this.index.drift = 0
    this.table = context.table('crowd', FIELDS, (row) => {
      this.onRemove?.(row)
      this.index.isStale = 1
    })
  }

  readPlace(row: number, into: Point): Point {
    const { data, entities } = this.table
    into.x = data[row * MEMBER.width + MEMBER.x]!
    into.y = data[row * MEMBER.width + MEMBER.y]!
    if (this.position.up !== undefined) into.height = this.position.heights![entities[row]!]!
    return into
  }

  /** Has a member start afresh in the next step, like a new one. */
  restart(row: number): void {
    this.table.data.fill(0, row * MEMBER.width, (row + 1) * MEMBER.width)
    this.index.isStale = 1
  }
}
