import { type Offsets, offsetsOf } from '../system/index.js'
/** Those that every tick reads come first. */
export const WALKER = {
  phase: { max: 4 },
  /** Bits of `Flag`. */
  flags: { max: 1_048_575 },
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

export const Walker: Offsets<typeof WALKER> = offsetsOf(WALKER)
/** A longer path is searched for again when these run out. */
export const MAX_CORNERS: number = WALKER.corners.repeat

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
  /** Its goal stands in for one that is out of reach, so arriving counts as `PARTIAL`. */
  FallsShort: 524_288,
} as const
/** The flags that outlast an order. */
export const BODY_FLAGS: number = Flag.OwnRadius | Flag.KeyRadius | Flag.OwnSpeed | Flag.Immovable | Flag.ShutIn
/** The flags that an order is given with. */
export const ORDER_FLAGS: number =
  Flag.AllowsPartial | Flag.Settles | Flag.Returns | Flag.Stays | Flag.PassesThrough | Flag.FallsShort
/** The flags that go with a path. */
export const PATH_FLAGS: number = Flag.HasCost | Flag.Holding | Flag.Committed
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
