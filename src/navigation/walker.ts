import type { Axes } from '../spatial/axes.js'
import type { Point } from '../spatial/point.js'
import { type FieldTypes, type Offsets, offsetsOf } from '../system/index.js'

/** Those that every tick reads come first. */
const FIELDS = {
  phase: { max: 4 },
  /** Bits of `Flag`. */
  flags: { max: 4_194_303 },
  /** Its own, with `Flag.OwnRadius` or `Flag.KeyRadius`. */
  radius: 'number',
  speed: 'number',
  acceptance: 'number',
  /** The entity that it follows. */
  target: 'entity',
  goalX: 'number',
  goalY: 'number',
  /** The goal as it was when the path was planned. */
  plannedX: 'number',
  plannedY: 'number',
  /** The way that it last walked, of length 1. */
  headingX: 'number',
  headingY: 'number',
  /** It waits for a search, and meanwhile uses up the corners that it has. */
  waiting: 'number',
  /** The last corner is the goal, or as near to it as one can stand. */
  whole: 'number',
  /** `LOOK_ONCE` or `LOOK_HELD` while it turns toward `lookX`, `lookY`, whichever way it walks. */
  looking: 'number',
  /** Where its last step left it, before the columns rounded that. */
  lastX: 'number',
  lastY: 'number',
  /** What is known of the line to the next corner, for as long as nothing else moves it. */
  leg: 'number',
  cornerCount: { max: 6 },
  /** The next corner is first. */
  corners: { repeat: 6, of: { x: 'number', y: 'number' } },
  lookX: 'number',
  lookY: 'number',
  /** Which order it is on, so that a node can tell when another has taken over. */
  ticket: 'number',
  /** With `Flag.OwnSpeed`. */
  ownSpeed: 'number',
  /** With `Flag.HasCost`: the cost of its way after the last corner, and how much more is no setback. */
  costBeyond: 'number',
  costSlack: 'number',
  /** Where the goal was in the last step, and its velocity. */
  seenX: 'number',
  seenY: 'number',
  goalVx: 'number',
  goalVy: 'number',
  /** The most seconds by which it aims ahead of its target. */
  lead: 'number',
  /** A hash of the group order that it is on, or 0. */
  group: 'number',
} as const

/** These stay 0 in a flat game, whose snapshots leave them out. */
const IN_SPACE = {
  goalHeight: 'number',
  plannedHeight: 'number',
  /** The off-mesh link that starts at its last corner, or 0. */
  link: 'number',
  /** Seconds for which the entity that it follows has been in the air. */
  airborne: 'number',
  cornerHeights: { repeat: 6, of: { height: 'number' } },
  /** Of the floor where its last step left it. */
  lastHeight: 'number',
  /** Of the place that `wander` keeps to. */
  homeHeight: 'number',
  /** Seconds for which its own body has been off the mesh. */
  falling: 'number',
  /** The one that it stands on. */
  polygon: { max: 536_870_912 },
} as const

export function walkerFields({ up }: Axes): FieldTypes {
  if (up) return { ...FIELDS, ...IN_SPACE }
  return { ...FIELDS, unused: { repeat: offsetsOf(IN_SPACE).width, of: { value: 'scratch' } } }
}

/** Files keep this in a constant of their own, which V8 folds as it does not an import. */
export const WALKER: Offsets<typeof FIELDS & typeof IN_SPACE> = offsetsOf({ ...FIELDS, ...IN_SPACE })
const Walker = WALKER
/** A longer path is searched for again when these run out. */
export const MAX_CORNERS: number = FIELDS.corners.repeat

export function readGoal(data: Float64Array, at: number, into: Point): Point {
  into.x = data[at + Walker.goalX]!
  into.y = data[at + Walker.goalY]!
  into.height = data[at + Walker.goalHeight]!
  return into
}

export function writeGoal(data: Float64Array, at: number, goal: Point): void {
  data[at + Walker.goalX] = goal.x
  data[at + Walker.goalY] = goal.y
  data[at + Walker.goalHeight] = goal.height
}

/** Whether the goal is where it was when the path was planned. */
export function isAsPlanned(data: Float64Array, at: number): boolean {
  return (
    data[at + Walker.goalX] === data[at + Walker.plannedX] &&
    data[at + Walker.goalY] === data[at + Walker.plannedY] &&
    data[at + Walker.goalHeight] === data[at + Walker.plannedHeight]
  )
}

export function readCorner(data: Float64Array, at: number, index: number, into: Point): Point {
  into.x = data[at + Walker.corners + 2 * index]!
  into.y = data[at + Walker.corners + 2 * index + 1]!
  into.height = data[at + Walker.cornerHeights + index]!
  return into
}

export function writeCorner(data: Float64Array, at: number, index: number, corner: Point): void {
  data[at + Walker.corners + 2 * index] = corner.x
  data[at + Walker.corners + 2 * index + 1] = corner.y
  data[at + Walker.cornerHeights + index] = corner.height
}

/** For so many seconds, a target in the air is taken to be jumping, and not out of reach. */
export const MAX_JUMP = 1.5

/** Whether the walker has to wait for its target to come down. */
export function awaitsTarget(data: Float64Array, at: number): boolean {
  return data[at + Walker.airborne] !== 0 && data[at + Walker.airborne]! < MAX_JUMP
}

/** The off-mesh link at which the walker's corners end, or 0. */
export function linkAhead(data: Float64Array, at: number): number {
  return data[at + Walker.cornerCount] === 0 ? 0 : data[at + Walker.link]! | 0
}

export const Flag = {
  /** `add` gave it a radius. */
  OwnRadius: 1,
  KeyRadius: 2,
  OwnSpeed: 4,
  /** Its order named a speed. */
  OrderSpeed: 8,
  /** Its order lets it stop short of a goal that is out of reach. */
  AllowsPartial: 16,
  /** It cannot stand at the goal, and heads for a place within its acceptance. */
  EndsInRange: 32,
  /** It heads for the nearest place to a goal that is out of reach. */
  EndsShort: 64,
  HasCost: 128,
  /** The map has changed in a way that may offer a cheaper path. */
  NeedsReview: 256,
  /** Something has opened or become cheaper since its last setback. */
  SawEasing: 512,
  /** It waits for its old way to open again. */
  Holding: 1024,
  /** It keeps to its detour, whatever opens. */
  Committed: 2048,
  /** The map has changed in the middle of one of its searches. */
  Interrupted: 4096,
  /** Other walkers cannot push it. */
  Immovable: 8192,
  /** A wall has closed on it, and its next step lets it out. */
  ShutIn: 16_384,
  /** Its order ends at the edge of those who have arrived. */
  Settles: 32_768,
  /** After arriving, it goes back to its goal whenever it has been pushed off. */
  Returns: 65_536,
  /** Its order goes on at the goal, which is going to move. */
  Stays: 131_072,
  /** It does not brake for its goal, since another will follow. */
  PassesThrough: 262_144,
  /** Its goal replaces one that is out of reach, so arriving counts as `PARTIAL`. */
  FallsShort: 524_288,
  /** It is on an off-mesh link. */
  Crossing: 1_048_576,
  /** The rest of its path is stored, and the map has not changed there since. */
  HasStoredCorners: 2_097_152,
} as const
/** The flags that outlast an order. */
export const BODY_FLAGS: number =
  Flag.OwnRadius | Flag.KeyRadius | Flag.OwnSpeed | Flag.Immovable | Flag.ShutIn | Flag.Crossing
/** The flags that an order is given with. */
export const ORDER_FLAGS: number =
  Flag.AllowsPartial | Flag.Settles | Flag.Returns | Flag.Stays | Flag.PassesThrough | Flag.FallsShort
/** The flags that go with a path. */
export const PATH_FLAGS: number = Flag.HasCost | Flag.Holding | Flag.Committed | Flag.HasStoredCorners
/** Its path does not end at the goal itself. */
export const ENDS_ELSEWHERE: number = Flag.EndsInRange | Flag.EndsShort

export const UNTESTED = 0
export const CLEAR = 1
export const OBSTRUCTED = 2
/** The next corner has changed since the last step. */
export const NEW = 3

/** The first ends when the turn does, and the second when a node ends it. */
export const LOOK_ONCE = 1
export const LOOK_HELD = 2

export const PHASES = ['idle', 'moving', 'arrived', 'failed', 'partial'] as const
export const IDLE = 0
export const MOVING = 1
export const ARRIVED = 2
export const FAILED = 3
export const PARTIAL = 4
